//! The stored form of a review: one need and its code, as someone read them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::evidence::RecordedClaim;
use super::fingerprint::{ALGORITHM, Fingerprint};
use super::outline::{Outlines, REST_OF_FILE, name_of};
use super::wording::{Wording, carries_meaning};
use crate::claims::{Examination, Focus};
use crate::code::{FactKind, Relation, Source, Symbol};
use crate::config::settings::review::ReviewSettings;
use crate::corpus::Project;
use crate::needs::{Need, Needs, Tie};

pub const VERSION: u32 = 1;

/// How the names start of what runs around a test or switches it off, in lower case and without underscores.
const FIXTURE_NAMES: [&str; 5] = ["setup", "teardown", "pytestmark", "beforeeach", "testmain"];

/// The record of one need's review. Only `creqlint review` writes it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewRecord {
    /// The version of this format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// How the fingerprints were made.
    #[schemars(extend("const" = ALGORITHM))]
    pub algorithm: String,
    pub id: String,
    /// The path of the `conf.py` of the need's project. It only tells apart needs that have the same ID.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    /// What the reviewer gave as `--reason`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub wording: Wording,
    /// The needs that it links to, by ID.
    pub links: BTreeMap<String, LinkedNeed>,
    pub code: RecordedCode,
    /// The tests that verify it.
    pub tests: RecordedCode,
    /// The claims that the code bore out.
    pub claims: Vec<RecordedClaim>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LinkedNeed {
    /// Whether it belongs to another project, whose needs may not always be at hand.
    pub external: bool,
    pub wording: Wording,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordedCode {
    /// What was cited or marked.
    pub ties: BTreeSet<RecordedTie>,
    /// That code with what it reaches, by path.
    pub files: BTreeMap<String, RecordedFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordedTie {
    pub file: String,
    /// Absent for a whole file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symbol: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordedFile {
    /// The ID that git gives the file's text, with plain line feeds. Empty if it could not be read.
    pub blob: String,
    /// By qualified name. `(file)` is what stands outside all definitions.
    pub symbols: BTreeMap<String, Fingerprint>,
    /// The types, or `(file)`, in which a new function is a change too.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub whole: BTreeSet<String>,
}

impl ReviewRecord {
    pub(super) fn new(
        (project, need): (&Project, &Need),
        (examination, focus): (&Examination, &Focus),
        outlines: &Outlines,
        settings: &ReviewSettings,
    ) -> Self {
        let needs = &project.needs;
        let linked = linked_needs(need, needs, settings).map(|target| {
            let wording = Wording::without_links(target, needs, settings);
            (target.id.clone(), LinkedNeed { external: target.is_external(), wording })
        });
        let tests = Vec::from_iter(marked_symbols(need, Relation::Verifies));
        let mut record = Self::without_code(project, need, settings);
        record.links = linked.collect();
        record.code.add_all(&focus.whole, &focus.symbols, outlines);
        record.tests.add_all(&tests, &support_of(&tests, outlines), outlines);
        record.claims = examination.claims.iter().filter_map(RecordedClaim::of).collect();
        record
    }

    pub(super) fn without_code(project: &Project, need: &Need, settings: &ReviewSettings) -> Self {
        let tied = |relation| RecordedCode { ties: ties_of(need, relation), files: BTreeMap::new() };
        Self {
            version: VERSION,
            algorithm: ALGORITHM.to_owned(),
            id: need.id.clone(),
            project: project.sphinx.conf_path.clone(),
            reason: None,
            wording: Wording::of(need, &project.needs, settings),
            links: BTreeMap::new(),
            code: tied(Relation::Implements),
            tests: tied(Relation::Verifies),
            claims: Vec::new(),
        }
    }
}

impl RecordedCode {
    /// A file or a type in `whole` is recorded with all that it holds.
    fn add_all(&mut self, whole: &[Symbol], others: &[Symbol], outlines: &Outlines) {
        for symbol in whole.iter().chain(others) {
            self.add(symbol, outlines);
        }
        for container in whole.iter().filter(|it| it.is_file() || it.is(FactKind::Type)) {
            let name = name_of(container);
            outlines.of(&container.source).members(&name).iter().for_each(|member| self.add(member, outlines));
            self.file(&container.source, outlines).whole.insert(name);
        }
    }

    fn add(&mut self, symbol: &Symbol, outlines: &Outlines) {
        let (outline, name) = (outlines.of(&symbol.source), name_of(symbol));
        if let Some(fingerprint) = outline.fingerprint(&name) {
            self.file(&symbol.source, outlines).symbols.insert(name, fingerprint.clone());
        } else if !symbol.is_file() {
            // What is no definition of its own, such as a namespace, is told by all that it holds.
            let members = outline.members(REST_OF_FILE);
            members.iter().filter(|member| symbol.contains(member)).for_each(|member| self.add(member, outlines));
        }
    }

    fn file(&mut self, source: &Arc<Source>, outlines: &Outlines) -> &mut RecordedFile {
        let blob = || outlines.blob(source).as_deref().unwrap_or_default().to_owned();
        self.files.entry(source.path.clone()).or_insert_with(|| RecordedFile { blob: blob(), ..Default::default() })
    }
}

/// What decides whether and how some tests run. The code that they call is no part of that, unless it is in a test file.
fn support_of(tests: &[Symbol], outlines: &Outlines) -> Vec<Symbol> {
    let mut all = IndexSet::<_>::from_iter(tests.iter().cloned());
    for test in tests {
        let outline = outlines.of(&test.source);
        let runs_with_it = |it: &Symbol| {
            let name = it.name().to_lowercase().replace('_', "");
            (it.owner().is_empty() || it.owner() == test.owner())
                && FIXTURE_NAMES.iter().any(|start| name.starts_with(start))
        };
        all.extend(outline.members(REST_OF_FILE).into_iter().filter(runs_with_it));
    }
    let mut next = 0;
    while let Some(user) = all.get_index(next).cloned() {
        // pytest hands a fixture to each parameter of its name.
        let parameters = user.facts(FactKind::Parameter).map(|(_, it)| user.source.slice(it.name));
        let folders = user.source.path.match_indices('/').map(|(end, _)| &user.source.path[..=end]).chain([""]);
        let shared = folders.map(|folder| outlines.sources.get(&format!("{folder}conftest.py")));
        let files =
            Vec::from_iter(shared.chain([Arc::clone(&user.source)]).filter(|_| user.source.path.ends_with(".py")));
        all.extend(parameters.flat_map(|name| Vec::from_iter(files.iter().flat_map(|file| file.definitions(name)))));
        let used = outlines.linker.uses(&user).into_iter();
        all.extend(used.filter(|(it, is_certain)| *is_certain && it.source.is_test()).map(|(it, _)| it));
        next += 1;
    }
    all.into_iter().collect()
}

pub(super) fn linked_needs<'a>(
    need: &'a Need,
    needs: &'a Needs,
    settings: &'a ReviewSettings,
) -> impl Iterator<Item = &'a Need> {
    let links = need.links.iter().filter(|link| carries_meaning(&link.option, settings));
    links.filter_map(|link| link.target).filter(|&target| target != need.index).map(|target| needs.get(target))
}

/// A marker counts here even where the settings keep it from grounding its need.
pub(super) fn ties_of(need: &Need, relation: Relation) -> BTreeSet<RecordedTie> {
    let of_symbol = |it: Symbol| RecordedTie { file: it.source.path.clone(), symbol: it.qualified_name() };
    let of_tie = |tie: &Tie| match tie.is_in_code() {
        true => of_symbol(tie.source.symbol_marked_at(tie.place.span.start)),
        false => RecordedTie { file: tie.source.path.clone(), symbol: tie.function.clone() },
    };
    let cited = need.ties().filter(|_| relation == Relation::Implements).map(of_tie);
    cited.chain(marked_symbols(need, relation).map(of_symbol)).collect()
}

fn marked_symbols(need: &Need, relation: Relation) -> impl Iterator<Item = Symbol> {
    let markers = need.markers.iter().filter(move |marker| marker.relation == relation);
    markers.map(|marker| marker.source.symbol_marked_at(marker.place.span.start))
}
