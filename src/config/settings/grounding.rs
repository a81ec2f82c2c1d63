use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How requirements are checked against code.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GroundingSettings {
    /// Make `check` fail on every blocker of a findings object, and not only on what is wrong.
    pub strict: bool,
    /// Options, such as `statement`, whose text is read for claims as the body is.
    pub prose_options: Vec<String>,
}
