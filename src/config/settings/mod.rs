//! `creqlint.toml`, or `[tool.creqlint]` in `pyproject.toml`.

pub mod graph;
pub mod grounding;
pub mod ids;
mod reading;
pub mod review;
pub mod trace;

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::diagnostic::Severity;
use crate::text::TextFile;

pub const RULE_ID: &str = r"^[a-z][a-z0-9_]*\.[a-z][a-z0-9_]*$";
const SELECTOR: &str = r"^(ALL|[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*)?)$";

/// The configuration of creqlint. Paths and globs are relative to the project root.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The version of this format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: Option<u32>,
    /// Globs of the files to report on. Default: all.
    pub include: Vec<String>,
    /// Globs of files to leave out.
    pub exclude: Vec<String>,
    /// Folders outside the project root that documents may include from or cite.
    pub allow_folders: Vec<String>,
    /// Globs of the project's source code.
    pub sources: Vec<String>,
    /// Rule IDs or families to run in place of the default rules. `ALL` is every rule.
    #[schemars(inner(regex(pattern = SELECTOR)))]
    pub select: Option<Vec<String>>,
    /// Rule IDs or families to run as well.
    #[schemars(inner(regex(pattern = SELECTOR)))]
    pub extend_select: Vec<String>,
    /// Rule IDs or families not to run.
    #[schemars(inner(regex(pattern = SELECTOR)))]
    pub ignore: Vec<String>,
    /// Rules not to report in some files.
    pub per_file_ignores: Vec<PerFileIgnore>,
    /// Severities, by rule ID or family.
    #[schemars(extend("propertyNames" = {"pattern": SELECTOR}))]
    pub severity: BTreeMap<String, Severity>,
    /// Parameters, by rule ID.
    #[schemars(extend("propertyNames" = {"pattern": RULE_ID}))]
    pub params: BTreeMap<String, BTreeMap<String, Param>>,
    /// Folders of the project's own rules.
    pub rule_dirs: Vec<String>,
    /// A baseline of findings that do not fail the run.
    pub baseline: Option<String>,
    /// The source folders of Sphinx projects, where they are several, or neither beside `conf.py` nor one level below it.
    pub sphinx: Vec<SphinxSettings>,
    pub rst: RstSettings,
    pub needs: NeedsSettings,
    pub ids: ids::IdSettings,
    pub graph: graph::GraphSettings,
    pub grounding: grounding::GroundingSettings,
    pub review: review::ReviewSettings,
    pub trace: trace::TraceSettings,
    /// The file that these settings were read from.
    #[serde(skip)]
    pub file: Option<Arc<TextFile>>,
}

/// A rule parameter: text, a whole number, true or false, a list of texts, or a table of such lists.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Param(#[schemars(schema_with = "param_schema")] pub serde_json::Value);

fn param_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({
        "type": ["string", "integer", "boolean", "array", "object", "null"],
        "items": {"type": "string"},
        "additionalProperties": {"type": "array", "items": {"type": "string"}},
    })
}

/// Rules not to report in some files.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PerFileIgnore {
    /// Globs.
    pub files: Vec<String>,
    /// Rule IDs or families.
    #[schemars(inner(regex(pattern = SELECTOR)))]
    pub rules: Vec<String>,
    /// Why, for the next reader.
    pub reason: Option<String>,
}

/// How documents are parsed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RstSettings {
    /// More directives whose bodies are reStructuredText.
    pub containers: Vec<String>,
}

/// What `conf.py` cannot tell about needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NeedsSettings {
    /// More directives that are needs.
    pub types: Vec<String>,
    /// More options that are links.
    pub links: Vec<String>,
    /// Need types that must cite their source.
    pub grounded_types: Vec<String>,
    /// `needs.json` files that hold the needs of other projects.
    pub external: Vec<String>,
    /// The version of Sphinx-Needs that builds the project, such as `5.1`. Default: the one that its requirements pin.
    pub version: Option<String>,
    /// A file in the form of S-CORE's `metamodel.yaml`, whose types, options, links and checks apply to the needs.
    pub metamodel: Option<String>,
}

/// Where a Sphinx project keeps its documents, as `sphinx-build -c` would be told.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SphinxSettings {
    /// The path of its `conf.py`.
    pub conf: String,
    /// Its source folder. A further table with the same `conf` adds a folder that the build mounts.
    pub source: String,
    /// Where a mounted folder appears in the main source folder. Default: at its path from the project root.
    pub mount_at: Option<String>,
}
