use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::code::{BareIds, Language, MarkerStyle, Markers, Relation, Source, Sources};
use crate::config::globs::Globs;

/// Links from code to needs.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TraceSettings {
    /// Markers tie a need to the code that implements it, unless this is `false`. With `true`, a marked need also
    /// gets a findings object.
    pub ground_marked: Option<bool>,
    /// What precedes, in a comment, the IDs of the needs that the code implements.
    pub implements_comments: Vec<String>,
    /// The keys under which code lists the IDs of the needs that it implements.
    pub implements_properties: Vec<String>,
    /// What precedes, in a comment, the IDs of the needs that a test verifies.
    pub verifies_comments: Vec<String>,
    /// The keys under which a test lists the IDs of the needs that it verifies.
    pub verifies_properties: Vec<String>,
    /// Globs of files not to search for markers.
    pub exclude: Vec<String>,
}

impl Default for TraceSettings {
    fn default() -> Self {
        let list = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        Self {
            ground_marked: None,
            implements_comments: list(&[
                "req-Id:",
                "@need-ids:",
                "req-traceability:",
                "@implements",
                "@satisfies",
                "@requirement",
                "@design",
                "@relation",
            ]),
            implements_properties: Vec::new(),
            verifies_comments: list(&["@tests", "@verifies"]),
            verifies_properties: list(&[
                "FullyVerifies",
                "PartiallyVerifies",
                "fully_verifies",
                "partially_verifies",
                "verifies",
            ]),
            exclude: Vec::new(),
        }
    }
}

impl Settings {
    /// The files that match `sources` or, without that setting, those in a language with a grammar.
    pub fn code_files<'a>(&self, sources: &'a Sources) -> &'a [Arc<Source>] {
        sources.code(|| {
            let (listed, excluded) = (checked_globs(&self.sources), checked_globs(&self.exclude));
            move |path: &str| {
                let is_code = if listed.is_empty() { Language::of_path(path).is_some() } else { listed.matches(path) };
                is_code && !excluded.matches(path)
            }
        })
    }

    /// The markers in all code, since tests are seldom among the `sources`. See [`Sources::markers`].
    pub fn markers(&self, sources: &Sources, bare_ids: BareIds) -> Markers {
        let trace = &self.trace;
        let style = |relation, comments, properties| MarkerStyle { relation, comments, properties };
        let styles = [
            style(Relation::Implements, &trace.implements_comments, &trace.implements_properties),
            style(Relation::Verifies, &trace.verifies_comments, &trace.verifies_properties),
        ];
        let listed = checked_globs(&self.sources);
        let excluded = [checked_globs(&self.exclude), checked_globs(&trace.exclude)];
        sources.markers(&styles, bare_ids, |path| {
            (Language::of_path(path).is_some() || listed.matches(path)) && !excluded.iter().any(|it| it.matches(path))
        })
    }
}

/// A malformed pattern has been reported when the settings were read.
fn checked_globs(patterns: &[String]) -> Globs {
    Globs::new(patterns).unwrap_or_default()
}
