use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How links form a graph.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GraphSettings {}
