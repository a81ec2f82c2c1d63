use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What an ID looks like.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct IdSettings {}
