//! How much of each source file the requirements speak of.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::claims::{ClaimVerdict, NeedVerdict};
use crate::code::{Fact, FactKind, Source};
use crate::operations::check::Checked;
use crate::text::Span;

#[derive(Serialize)]
pub struct SourceFile<'a> {
    path: &'a str,
    readable: bool,
    /// How many of the requirements that are tied to it are confirmed, contradicted and unchecked.
    verdicts: [usize; 3],
    /// Public functions that hold evidence for some requirement.
    confirmed: usize,
    /// The names of the other public functions.
    unconfirmed: Vec<&'a str>,
}

#[derive(Default)]
struct Cited {
    verdicts: [usize; 3],
    /// Where evidence starts.
    evidence: BTreeSet<u32>,
}

/// The files that the reported requirements cite, and the code that no requirement at all cites.
pub fn of(checked: &Checked) -> Vec<SourceFile<'_>> {
    let mut files = BTreeMap::<&str, (&Source, Cited)>::new();
    for grounding in &checked.groundings {
        let sources: BTreeMap<&str, &Source> =
            checked.need(grounding).ties().map(|it| (&*it.source.path, &*it.source)).collect();
        for (path, source) in sources {
            let (_, cited) = files.entry(path).or_insert((source, Cited::default()));
            cited.verdicts[match grounding.verdict {
                NeedVerdict::Confirmed => 0,
                NeedVerdict::Contradicted => 1,
                NeedVerdict::Unchecked | NeedVerdict::Untied => 2,
            }] += 1;
            let confirmed = grounding.claims().iter().filter(|claim| claim.verdict == ClaimVerdict::Confirmed);
            let code = confirmed.filter_map(|claim| Some(&claim.evidence.first()?.place));
            cited.evidence.extend(code.filter(|place| place.path() == path).map(|place| place.span.start));
        }
    }
    let mut rows: Vec<_> = files.into_values().map(|(source, cited)| SourceFile::cited(source, &cited)).collect();

    let (corpus, settings) = (&checked.corpus, &checked.corpus.workspace.settings);
    if !rows.is_empty() || !settings.sources.is_empty() {
        let needs = corpus.projects.iter().flat_map(|project| &project.needs.local);
        let mut cited: FxHashSet<&str> = needs.flat_map(|need| need.ties()).map(|it| &*it.source.path).collect();
        // Python, but no part of the product.
        cited.extend(corpus.projects.iter().filter_map(|project| project.sphinx.conf_path.as_deref()));
        let uncited = settings.code_files(&corpus.sources).iter().filter(|source| !cited.contains(&*source.path));
        rows.extend(uncited.map(|source| SourceFile::uncited(&source.path)));
    }
    rows
}

impl<'a> SourceFile<'a> {
    fn uncited(path: &'a str) -> Self {
        Self { path, readable: true, verdicts: [0; 3], confirmed: 0, unconfirmed: Vec::new() }
    }

    fn cited(source: &'a Source, cited: &Cited) -> Self {
        let facts = source.parsed();
        let holds_evidence = |Span { start, end }| cited.evidence.range(start..end).next().is_some();
        let public = facts.all[facts.range_of(FactKind::Function as u8)].iter().filter(|function| function.public);
        let (confirmed, unconfirmed): (Vec<&Fact>, Vec<&Fact>) = public.partition(|it| holds_evidence(it.extent));
        Self {
            path: &source.path,
            readable: source.file().is_ok(),
            verdicts: cited.verdicts,
            confirmed: confirmed.len(),
            unconfirmed: unconfirmed.into_iter().filter_map(|function| facts.scope_of(function)).collect(),
        }
    }
}
