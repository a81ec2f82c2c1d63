use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The link types that are acyclic unless the configuration says otherwise. A project need not have them.
pub const DEFAULT_ACYCLIC: [&str; 4] = ["requires", "satisfies", "derived_from", "parent_needs"];

/// How links form a graph.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GraphSettings {
    /// The link types that must form no cycle, and that a context follows to the end. `parent_needs` is nesting.
    pub acyclic: Vec<String>,
    /// How many links away from a need its context follows the other link types.
    pub context_depth: u32,
}

impl Default for GraphSettings {
    fn default() -> Self {
        Self { acyclic: DEFAULT_ACYCLIC.map(str::to_owned).into(), context_depth: 1 }
    }
}

impl GraphSettings {
    pub fn is_acyclic(&self, relation: &str) -> bool {
        self.acyclic.iter().any(|name| name == relation)
    }
}
