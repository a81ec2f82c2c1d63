use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Links from code to needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TraceSettings {}
