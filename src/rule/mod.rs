//! Rule files: their syntax, validation and compilation.

use std::path::PathBuf;
use std::sync::Arc;

use crate::corpus::Workspace;
use crate::diagnostic::Severity;
use crate::error::Error;

/// The flags that choose rules. They win over the configuration.
#[derive(Clone, Debug, Default)]
pub struct RuleOptions {
    pub select: Option<Vec<String>>,
    pub ignore: Vec<String>,
    pub dirs: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct Rule {
    pub id: Arc<str>,
    pub summary: String,
    pub why: String,
    pub severity: Severity,
    pub enabled: bool,
}

#[derive(Debug)]
pub struct RuleSet {
    /// Sorted by ID, those that are off too.
    pub rules: Vec<Rule>,
}

impl RuleSet {
    pub fn load(_workspace: &Workspace, _options: &RuleOptions) -> Result<Self, Error> {
        Ok(Self { rules: Vec::new() })
    }
}

/// Whether `selector`, a rule ID or a family, names the rule `id`.
pub fn selects(selector: &str, id: &str) -> bool {
    id.strip_prefix(selector).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
