use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Which needs must have a review, and what a review covers.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReviewSettings {
    /// Needs of these types must have a review.
    pub required_types: Vec<String>,
    /// So must needs with one of these statuses.
    pub required_statuses: Vec<String>,
    /// Options, such as `assignee`, whose change outdates no review.
    pub ignore_options: Vec<String>,
}

impl ReviewSettings {
    pub fn requires_any(&self) -> bool {
        !self.required_types.is_empty() || !self.required_statuses.is_empty()
    }

    /// Why a need must have a review, as in "the type req". Absent if it need not.
    pub fn demand_on(&self, type_name: &str, status: Option<&str>) -> Option<String> {
        let by_type = self.required_types.iter().find(|it| *it == type_name).map(|it| format!("the type {it}"));
        by_type.or_else(|| {
            self.required_statuses.iter().find(|it| Some(it.as_str()) == status).map(|it| format!("the status {it}"))
        })
    }
}
