//! How much of each source file the requirements speak of.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::check::Checked;
use crate::report::findings::blockers;
use crate::source::{Fact, FactKind, Source};
use crate::text::Span;

#[derive(Serialize)]
pub struct SourceFile<'a> {
    path: &'a str,
    readable: bool,
    /// Requirements that cite it.
    passing: usize,
    failing: usize,
    /// Public functions that hold evidence for some requirement.
    confirmed: usize,
    /// The names of the other public functions.
    unconfirmed: Vec<&'a str>,
}

#[derive(Default)]
struct Cited {
    passing: usize,
    failing: usize,
    /// Where evidence starts.
    evidence: BTreeSet<u32>,
}

/// The files that the reported requirements cite, and the code that no requirement at all cites.
pub fn of(checked: &Checked) -> Vec<SourceFile<'_>> {
    let mut files = BTreeMap::<&str, (&Source, Cited)>::new();
    for grounding in &checked.groundings {
        let citations = &checked.need(grounding).citations;
        let sources: BTreeMap<&str, &Source> = citations.iter().map(|it| (&*it.source.path, &*it.source)).collect();
        for (path, source) in sources {
            let (_, cited) = files.entry(path).or_insert((source, Cited::default()));
            match blockers(grounding).next() {
                Some(_) => cited.failing += 1,
                None => cited.passing += 1,
            }
            let code = grounding.verdicts.iter().flat_map(|verdict| verdict.code()).map(|code| &code.place);
            cited.evidence.extend(code.filter(|place| place.path() == path).map(|place| place.span.start));
        }
    }
    let mut rows: Vec<_> = files.into_values().map(|(source, cited)| SourceFile::cited(source, &cited)).collect();

    let (corpus, settings) = (&checked.corpus, &checked.corpus.workspace.settings);
    if !rows.is_empty() || !settings.sources.is_empty() {
        let needs = corpus.projects.iter().flat_map(|project| &project.needs.local);
        let mut cited: FxHashSet<&str> = needs.flat_map(|need| &need.citations).map(|it| &*it.source.path).collect();
        // Python, but no part of the product.
        cited.extend(corpus.projects.iter().filter_map(|project| project.sphinx.conf_path.as_deref()));
        let uncited = settings.code_files(&corpus.sources).iter().filter(|source| !cited.contains(&*source.path));
        rows.extend(uncited.map(|source| SourceFile::uncited(&source.path)));
    }
    rows
}

impl<'a> SourceFile<'a> {
    fn uncited(path: &'a str) -> Self {
        Self { path, readable: true, passing: 0, failing: 0, confirmed: 0, unconfirmed: Vec::new() }
    }

    fn cited(source: &'a Source, cited: &Cited) -> Self {
        let facts = source.parsed();
        let holds_evidence = |Span { start, end }| cited.evidence.range(start..end).next().is_some();
        let public = facts.all[facts.range_of(FactKind::Function as u8)].iter().filter(|function| function.public);
        let (confirmed, unconfirmed): (Vec<&Fact>, Vec<&Fact>) = public.partition(|it| holds_evidence(it.span));
        Self {
            path: &source.path,
            readable: source.file().is_ok(),
            passing: cited.passing,
            failing: cited.failing,
            confirmed: confirmed.len(),
            unconfirmed: unconfirmed.into_iter().filter_map(|function| facts.scope_of(function)).collect(),
        }
    }
}
