//! One rule of the library. Of a built-in rule only the heading is read at first, since most runs need few rules.

use std::sync::OnceLock;

use serde::Deserialize;

use super::library::Written;
use super::shorthand::{Map, Texts};
use super::syntax::{Finder, ON_REQUEST, Parameter, RuleFile};
use crate::config::embedded::{Embedded, Examples};
use crate::diagnostic::Severity;

/// The part of a [`RuleFile`] that says whether a run needs the rest.
#[derive(Debug, Deserialize)]
pub struct Heading {
    pub id: String,
    pub severity: Option<Severity>,
    pub enabled: Option<Texts>,
    #[serde(default)]
    pub params: Map<Parameter>,
    #[serde(rename = "for")]
    pub subjects: Finder,
}

impl Heading {
    pub fn is_on_request(&self) -> bool {
        self.enabled.as_ref().is_some_and(|enabled| enabled.0 == [ON_REQUEST])
    }
}

pub struct RuleEntry {
    pub heading: Written<Heading>,
    whole: WholeFile,
}

enum WholeFile {
    Read(Box<Written<RuleFile>>),
    Waiting(&'static Embedded, OnceLock<Box<Written<RuleFile>>>),
}

impl RuleEntry {
    pub fn of_whole(whole: Written<RuleFile>) -> Self {
        Self { heading: whole.beside(heading_of(&whole.value)), whole: WholeFile::Read(Box::new(whole)) }
    }

    pub fn of_embedded(embedded: &'static Embedded) -> Self {
        let heading = Written { value: embedded.read_heading(), file: embedded.file(Examples::Omit), built_in: true };
        Self { heading, whole: WholeFile::Waiting(embedded, OnceLock::new()) }
    }

    pub fn id(&self) -> &str {
        &self.heading.value.id
    }

    pub fn is_built_in(&self) -> bool {
        self.heading.built_in
    }

    /// Read on first use.
    pub fn whole(&self) -> &Written<RuleFile> {
        match &self.whole {
            WholeFile::Read(whole) => whole,
            WholeFile::Waiting(embedded, whole) => whole.get_or_init(|| Box::new(self.heading.beside(embedded.read()))),
        }
    }
}

fn heading_of(rule: &RuleFile) -> Heading {
    let RuleFile { id, severity, enabled, params, subjects, .. } = rule;
    Heading {
        id: id.clone(),
        severity: *severity,
        enabled: enabled.clone(),
        params: params.clone(),
        subjects: subjects.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Library;

    #[test]
    fn each_built_in_rule_reads_the_same_from_its_json_as_from_its_yaml() {
        let read = |examples| Library::read(&Default::default(), &[], examples).unwrap().rules;
        let (from_json, from_yaml) = (read(Examples::Omit), read(Examples::Read));
        assert!(from_json.len() > 100 && from_json.len() == from_yaml.len());
        for (quick, written) in from_json.iter().zip(&from_yaml) {
            let without_examples = RuleFile { examples: Vec::new(), ..written.whole().value.clone() };
            assert_eq!(format!("{:?}", quick.heading.value), format!("{:?}", written.heading.value));
            assert_eq!(format!("{:?}", quick.whole().value), format!("{without_examples:?}"));
        }
    }
}
