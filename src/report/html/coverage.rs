//! How much of each source file the requirements speak of.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::claims::{ClaimVerdict, NeedVerdict};
use crate::code::{FactKind, Source};
use crate::engine::Grounding;
use crate::operations::check::Checked;

/// The script counts the needs of each file itself, so that a count always agrees with the list that it leads to.
#[derive(Default, Serialize)]
pub struct SourceFile<'a> {
    path: &'a str,
    readable: bool,
    /// The public functions that hold evidence for confirmed needs only.
    confirmed: Vec<&'a str>,
    /// Those that a contradicted need is about.
    contradicted: Vec<&'a str>,
    unconfirmed: Vec<&'a str>,
}

/// The offsets in one file that the verdicts of needs rest on.
#[derive(Default)]
struct DecidedCode {
    confirmed: BTreeSet<u32>,
    contradicted: BTreeSet<u32>,
}

/// The files that the reported requirements cite or have evidence in, and the code that no requirement at all cites.
pub fn of(checked: &Checked) -> Vec<SourceFile<'_>> {
    let mut decided = FxHashMap::<&str, DecidedCode>::default();
    for grounding in &checked.groundings {
        for (path, offset) in deciding_code(grounding) {
            let file = decided.entry(path).or_default();
            let is_contradicted = grounding.verdict == NeedVerdict::Contradicted;
            if is_contradicted { &mut file.contradicted } else { &mut file.confirmed }.insert(offset);
        }
    }
    let ties = checked.groundings.iter().flat_map(|grounding| checked.need(grounding).ties());
    let tied: BTreeMap<&str, &Source> = ties.map(|tie| (&*tie.source.path, &*tie.source)).collect();
    let nothing = DecidedCode::default();
    let mut rows =
        Vec::from_iter(tied.iter().map(|(path, it)| SourceFile::new(it, decided.get(path).unwrap_or(&nothing))));

    let (corpus, settings) = (&checked.corpus, &checked.corpus.workspace.settings);
    if !rows.is_empty() || !settings.sources.is_empty() {
        let needs = corpus.projects.iter().flat_map(|project| &project.needs.local);
        let mut cited: FxHashSet<&str> = needs.flat_map(|need| need.ties()).map(|it| &*it.source.path).collect();
        // Python, but no part of the product.
        cited.extend(corpus.projects.iter().filter_map(|project| project.sphinx.conf_path.as_deref()));
        let code = settings.code_files(&corpus.sources).iter();
        let uncited = code.filter(|source| !cited.contains(&*source.path) && !source.is_test());
        rows.extend(uncited.map(|source| match decided.get(&*source.path) {
            Some(code) => SourceFile::new(source, code),
            None => SourceFile { path: &source.path, readable: true, ..SourceFile::default() },
        }));
    }
    rows
}

/// All the evidence of a need's decided claims, and the functions that it is about.
fn deciding_code(grounding: &Grounding) -> impl Iterator<Item = (&str, u32)> {
    let decided = grounding.claims().iter().filter(|claim| claim.verdict != ClaimVerdict::Unconfirmed);
    let evidence = decided.flat_map(|claim| &claim.evidence).map(|site| (site.place.path(), site.place.span.start));
    // The evidence may be a constant that the function uses, or the lack of something. Of several functions, it is
    // not known which a confirmed claim speaks of.
    let roots = grounding.examination.as_ref().map_or(&[][..], |examination| &examination.roots);
    let is_about_roots = match grounding.verdict {
        NeedVerdict::Contradicted => true,
        NeedVerdict::Confirmed => roots.len() == 1,
        NeedVerdict::Unchecked | NeedVerdict::Untied => false,
    };
    let functions = roots.iter().filter(move |root| is_about_roots && root.is(FactKind::Function));
    evidence.chain(functions.map(|root| (root.source.path.as_str(), root.extent().start)))
}

impl<'a> SourceFile<'a> {
    fn new(source: &'a Source, decided: &DecidedCode) -> Self {
        let mut row = Self { path: &source.path, readable: source.file().is_ok(), ..Self::default() };
        for function in source.facts_of(FactKind::Function).iter().filter(|function| function.public) {
            let holds =
                |offsets: &BTreeSet<u32>| offsets.range(function.extent.start..function.extent.end).next().is_some();
            let names = match (holds(&decided.contradicted), holds(&decided.confirmed)) {
                (true, _) => &mut row.contradicted,
                (false, true) => &mut row.confirmed,
                (false, false) => &mut row.unconfirmed,
            };
            names.extend(source.parsed().scope_of(function));
        }
        row
    }
}
