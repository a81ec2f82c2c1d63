use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::code::{BareIds, Language, MarkerStyle, Markers, Relation, Source, Sources};
use crate::config::globs::Globs;
use crate::error::Mistake;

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
    /// Globs of JUnit XML files with test results. `--test-results` takes their place.
    pub test_results: Vec<String>,
    /// More types of need that are tests, besides `tc` and those with the word `test` in their names.
    pub test_types: Vec<String>,
    /// More link options that mean verification, besides `tests`, `tested_by` and those with `verif` in their names.
    pub test_links: Vec<String>,
    /// The shares of needs below which `check` fails, by type.
    pub min_coverage: BTreeMap<String, MinCoverage>,
}

/// The least shares of the needs of one type, in percent.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MinCoverage {
    /// Of needs that code implements.
    #[schemars(range(min = 0, max = 100))]
    pub implemented: Option<f64>,
    /// Of needs that a test verifies fully.
    #[schemars(range(min = 0, max = 100))]
    pub verified: Option<f64>,
}

impl TraceSettings {
    pub fn is_test_type(&self, name: &str) -> bool {
        // `test_req` and `testability_req` are requirements.
        let is_requirement = name.ends_with("req") || name.ends_with("requirement");
        (name.contains("test") && !is_requirement) || name == "tc" || self.test_types.iter().any(|it| it == name)
    }

    pub fn is_test_link(&self, option: &str) -> bool {
        option.contains("verif")
            || matches!(option, "tests" | "tested_by")
            || self.test_links.iter().any(|it| it == option)
    }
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
            test_results: Vec::new(),
            test_types: Vec::new(),
            test_links: Vec::new(),
            min_coverage: BTreeMap::new(),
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
        sources.markers(&styles, bare_ids, self.searched_files())
    }

    /// Whether a file, by its path, is searched for markers and tests.
    pub fn searched_files(&self) -> impl Fn(&str) -> bool + use<> {
        let listed = checked_globs(&self.sources);
        let excluded = [checked_globs(&self.exclude), checked_globs(&self.trace.exclude)];
        move |path| {
            (Language::of_path(path).is_some() || listed.matches(path)) && !excluded.iter().any(|it| it.matches(path))
        }
    }

    pub fn check_coverage_goals(&self) -> Result<(), Mistake> {
        for (type_name, minimum) in &self.trace.min_coverage {
            for (key, share) in [("implemented", minimum.implemented), ("verified", minimum.verified)] {
                // A fraction such as 0.8 would ask for less than one percent, and let nearly every run pass.
                if share.is_some_and(|it| it != 0.0 && !(1.0..=100.0).contains(&it)) {
                    let place = self.locate(&["trace", "min_coverage", type_name, key]);
                    return Err(Mistake::new(place, format!("`{key}` takes a percentage from 1 to 100, or 0"))
                        .with_help("For four needs in five, write 80."));
                }
            }
        }
        Ok(())
    }
}

/// A malformed pattern has been reported when the settings were read.
fn checked_globs(patterns: &[String]) -> Globs {
    Globs::new(patterns).unwrap_or_default()
}
