//! `ids`: the declared IDs, the rejected references and the coverage.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::corpus::{Corpus, Workspace};
use crate::engine::tally::{Tally, tally};
use crate::error::Error;
use crate::needs::{Need, Needs, Reference, ReferenceOrigin, ReferenceStatus};
use crate::rule::{RuleOptions, RuleSet};

const SCHEMA_VERSION: &str = "1.0";
/// The rules whose passes and failures are the coverage of the code.
const COVERAGE_FAMILY: &str = "trace";

pub fn inventory(corpus: &Corpus) -> Result<Inventory<'_>, Error> {
    let mut inventory = Inventory::take(corpus);
    inventory.coverage.trace = trace(corpus)?;
    Ok(inventory)
}

/// `None` until `sources` says what the project's code is.
fn trace(corpus: &Corpus) -> Result<Option<BTreeMap<String, Tally>>, Error> {
    if corpus.workspace.settings.sources.is_empty() {
        return Ok(None);
    }
    let options = RuleOptions { select: Some(vec![COVERAGE_FAMILY.to_owned()]), ..RuleOptions::default() };
    let mut rules = RuleSet::load(&corpus.workspace, &options)?;
    // The rules that are always on judge test results and goals, and say nothing of what is covered.
    for (rule, written) in rules.rules.iter_mut().zip(&rules.library.rules) {
        rule.enabled &= !written.is_built_in() || written.heading.value.enabled.is_some();
    }
    let tallies = tally(corpus, &rules).into_iter();
    Ok(Some(tallies.filter_map(|it| Some((it.rule.split_once('.')?.1.to_owned(), it))).collect()))
}

#[derive(Default, Serialize)]
pub struct Inventory<'a> {
    pub schema_version: &'static str,
    /// By kind.
    pub parsed_spec_ids: BTreeMap<String, Vec<String>>,
    /// By the need that holds them.
    pub rejected_requirement_refs: BTreeMap<String, Vec<Rejected<'a>>>,
    /// Those in running text and in code.
    pub rejected_other_refs: Vec<Rejected<'a>>,
    pub coverage: Coverage,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Rejected<'a> {
    #[serde(rename = "ref")]
    pub reference: &'a str,
    pub reason: &'static str,
    pub detail: String,
    pub nearest: Option<&'a str>,
    /// Whether `check` takes it for an error.
    pub fails: bool,
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
}

#[derive(Default, Serialize)]
pub struct Coverage {
    pub needs: usize,
    pub linked: usize,
    pub unlinked: Vec<String>,
    /// By the name of a rule.
    pub trace: Option<BTreeMap<String, Tally>>,
}

impl<'a> Inventory<'a> {
    fn take(corpus: &'a Corpus) -> Self {
        let mut inventory = Self { schema_version: SCHEMA_VERSION, ..Self::default() };
        for project in &corpus.projects {
            inventory.add_ids(&project.needs, &corpus.workspace);
            inventory.add_references(&project.needs, &corpus.workspace);
        }
        // A document under two nested conf.py is in two projects.
        for ids in inventory.parsed_spec_ids.values_mut().chain([&mut inventory.coverage.unlinked]) {
            ids.sort_unstable_by(|one, other| natord::compare(one, other).then_with(|| one.cmp(other)));
            ids.dedup();
        }
        for rejected in inventory.rejected_requirement_refs.values_mut().chain([&mut inventory.rejected_other_refs]) {
            rejected.sort_by_key(|it| (it.file, it.line, it.column));
            rejected.dedup();
        }
        inventory.coverage.needs = inventory.parsed_spec_ids.values().map(Vec::len).sum();
        inventory.coverage.linked = inventory.coverage.needs - inventory.coverage.unlinked.len();
        inventory
    }

    fn add_ids(&mut self, needs: &Needs, workspace: &Workspace) {
        let is_parsed =
            |need: &&Need| workspace.selects_need(need) && needs.scheme.preset_complaint(&need.id).is_none();
        for need in needs.accepted().filter(is_parsed) {
            let id = needs.scheme.canonical(&need.id);
            let kind = needs.scheme.preset_kind(&id).unwrap_or(&need.type_name);
            self.parsed_spec_ids.entry(kind.to_owned()).or_default().push(id.to_string());
            if needs.incoming(need).all(|link| link.from == Some(need.index)) {
                self.coverage.unlinked.push(id.into_owned());
            }
        }
    }

    fn add_references(&mut self, needs: &'a Needs, workspace: &Workspace) {
        let is_listed = |it: &&Reference| {
            !matches!(it.verdict, ReferenceStatus::Accepted | ReferenceStatus::Unverified)
                && it.origin != ReferenceOrigin::Prose
        };
        for reference in needs.references().filter(is_listed) {
            let list = match reference.from.map(|holder| needs.get(holder)) {
                Some(holder) if workspace.selects_need(holder) => {
                    self.rejected_requirement_refs.entry(needs.scheme.canonical(&holder.id).into()).or_default()
                }
                None if workspace.is_selected(reference.place.path()) => &mut self.rejected_other_refs,
                _ => continue,
            };
            let start = reference.place.start();
            list.push(Rejected {
                reference: &reference.text,
                reason: reference.verdict.name(),
                detail: needs.reason(reference).unwrap_or_default(),
                nearest: needs.nearest(reference),
                fails: reference.is_rejected(),
                file: reference.place.path(),
                line: start.line,
                column: start.column,
            });
        }
    }
}
