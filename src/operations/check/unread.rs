//! The faults that an unread document would hide.
//!
//! Such a document may define any need or label, so references to unknown ones are only noted. That is right while the
//! document itself fails the run. Once a baseline accepts it, nothing would fail again. So the project is then checked
//! a second time, with as much of the document as can be made out.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Request;
use crate::corpus::Corpus;
use crate::diagnostic::{Diagnostic, Problem, ProblemKind};
use crate::engine::{self, Results, RunOptions};
use crate::error::Error;
use crate::rule::RuleSet;

/// Corrects `results`, and returns the corpus of the second run if there was one.
pub fn look_past(
    accepted: &[&Problem],
    (corpus, rules, request): (&Corpus, &RuleSet, &Request),
    options: RunOptions,
    results: &mut Results,
) -> Result<Option<Arc<Corpus>>, Error> {
    let files = &corpus.workspace.files;
    let unread = Vec::from_iter(accepted.iter().filter_map(|problem| Some((unread_markup(corpus, problem)?, problem))));
    if unread.is_empty() || request.load.commit.is_some() {
        return Ok(None);
    }
    let mut load = request.load.clone();
    let stand_in = |path: &str| files.read_source(path).map(|file| file.text.clone()).unwrap_or_default();
    load.overlay.extend(unread.iter().map(|(path, _)| (files.absolute(path), stand_in(path))));
    let again = Corpus::open(&load)?;
    let Results { diagnostics, notes, .. } = engine::run(&again, rules, options);

    // A stand-in is not the text that its author wrote, so nothing in it is reported.
    let stand_ins = FxHashSet::from_iter(unread.iter().map(|(path, _)| path.as_str()));
    let places = FxHashSet::from_iter(unread.iter().map(|(_, it)| (it.place.path(), it.place.span)));
    let is_elsewhere =
        |it: &Diagnostic| !stand_ins.contains(it.place.path()) && !places.contains(&(it.place.path(), it.place.span));
    results.diagnostics.retain(|it| !is_elsewhere(it));
    super::add_sorted(&mut results.diagnostics, diagnostics.into_iter().filter(is_elsewhere).collect());
    results.notes = notes;
    Ok(Some(again))
}

/// The document or included file that a problem kept from being read.
fn unread_markup(corpus: &Corpus, problem: &Problem) -> Option<String> {
    use ProblemKind::{Limit, OutsideRoot, Undecodable, Unreadable};
    let written =
        problem.path.as_ref().filter(|_| matches!(problem.kind, Unreadable | Undecodable | OutsideRoot | Limit))?;
    let (files, at) = (&corpus.workspace.files, problem.place.path());
    let path = corpus.projects.iter().find_map(|project| {
        if written == at {
            return (at.ends_with(".rst") || project.sphinx.sources.docname(at).is_some()).then(|| at.to_owned());
        }
        let mut trees = project.documents.iter().map(|document| &document.tree);
        let tree =
            trees.find(|tree| !tree.include_faults.is_empty() && tree.files.iter().any(|file| file.path == at))?;
        Some(project.sphinx.resolve(files, &tree.files[0].path, written))
    });
    path.filter(|path| files.read(path).is_err())
}
