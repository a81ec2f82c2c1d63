//! Suppressions: comments in the documents, and per-file ignores in the configuration.
//!
//! ```rst
//! .. creqlint: ignore RULE, RULE -- reason
//! .. creqlint: ignore-file RULE -- reason
//! ```

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use crate::config::glob_index::GlobIndex;
use crate::config::globs::Globs;
use crate::config::settings::Settings;
use crate::corpus::Corpus;
use crate::diagnostic::{Diagnostic, Problem, ProblemKind};
use crate::document::{NodeId, NodeKind, Tree};
use crate::engine;
use crate::error::{Error, Mistake};
use crate::rule::{RuleOptions, RuleSet, family, selects};
use crate::text::{Place, Span, nearest};

const TOOL: &str = "creqlint";
const MARKER: &str = "creqlint:";
const NEXT_BLOCK: &str = "ignore";
const WHOLE_FILE: &str = "ignore-file";
const EVERY_RULE: &str = "ALL";
const BEFORE_REASON: &str = "--";

/// One rule or family, switched off somewhere.
struct Suppression {
    selector: String,
    reach: SuppressedRange,
}

enum SuppressedRange {
    /// Where a comment has the selector, and offsets in that file.
    Offsets(Place, RangeInclusive<u32>),
    /// A position in the per-file ignores.
    Files(usize),
}

/// The globs of the per-file ignores.
struct IgnoredFiles {
    globs: Vec<Globs>,
    index: GlobIndex,
}

impl IgnoredFiles {
    fn new(settings: &Settings) -> Result<Self, Mistake> {
        let lists = Vec::from_iter(settings.per_file_ignores.iter().map(|ignore| ignore.files.as_slice()));
        let globs = lists.iter().map(|list| settings.globs(&["per_file_ignores", "files"], list));
        Ok(Self { globs: globs.collect::<Result<_, _>>()?, index: GlobIndex::new(&lists) })
    }

    /// For each ignore, the stretches of the sorted diagnostics that lie in its files.
    fn stretches(&self, diagnostics: &[Diagnostic]) -> Vec<Vec<Range<usize>>> {
        let (mut stretches, mut start) = (vec![Vec::new(); self.globs.len()], 0);
        for of_file in diagnostics.chunk_by(|a, b| a.place.path() == b.place.path()) {
            let path = of_file[0].place.path();
            for ignore in self.index.candidates(path).into_iter().filter(|&at| self.globs[at].matches(path)) {
                stretches[ignore].push(start..start + of_file.len());
            }
            start += of_file.len();
        }
        stretches
    }
}

/// Takes the suppressed diagnostics out and returns them. Adds one for each suppression that is unused or misspelt.
pub fn apply(
    corpus: &Corpus,
    rules: &RuleSet,
    flags: &RuleOptions,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<Diagnostic>, Error> {
    let (mut suppressions, mut problems) = from_comments(corpus);
    let settings = &corpus.workspace.settings;
    let ignored = IgnoredFiles::new(settings)?;
    for (position, ignore) in settings.per_file_ignores.iter().enumerate() {
        let reach = || SuppressedRange::Files(position);
        suppressions.extend(ignore.rules.iter().map(|rule| Suppression { selector: rule.clone(), reach: reach() }));
    }

    let (mut suppressed, used) = take_suppressed(&suppressions, &ignored, diagnostics);
    // A per-file ignore may be there for files that this run did not read.
    let was_tried =
        |it: &Suppression| matches!(it.reach, SuppressedRange::Offsets(..)) || corpus.workspace.covers_root();
    let unused = suppressions.iter().zip(used).filter(|(suppression, used)| !used && was_tried(suppression));
    // The configuration is searched for a selector by its text, so each text has one place there.
    let mut configured = BTreeSet::new();
    let unused = unused.map(|(suppression, _)| suppression);
    let unused =
        unused.filter(|it| matches!(it.reach, SuppressedRange::Offsets(..)) || configured.insert(&it.selector));
    problems.extend(unused.filter_map(|suppression| suppression.why_unused(settings, rules, flags)));
    let mut about_suppressions = engine::report_problems(corpus, rules, &problems);
    if !about_suppressions.is_empty() {
        suppressed.extend(take_suppressed(&suppressions, &ignored, &mut about_suppressions).0);
        super::add_sorted(diagnostics, about_suppressions);
    }
    Ok(suppressed)
}

/// Also says of each suppression whether it took any. The diagnostics must be sorted.
fn take_suppressed(
    suppressions: &[Suppression],
    ignored: &IgnoredFiles,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Vec<Diagnostic>, Vec<bool>) {
    let mut hidden = vec![false; diagnostics.len()];
    let stretches = ignored.stretches(diagnostics);
    let mark = |suppression: &Suppression| {
        let taken = suppression.positions_in(diagnostics, &stretches);
        taken.iter().for_each(|&position| hidden[position] = true);
        !taken.is_empty()
    };
    let used = suppressions.iter().map(mark).collect();
    let mut hidden = hidden.into_iter();
    (diagnostics.extract_if(.., |_| hidden.next() == Some(true)).collect(), used)
}

impl Suppression {
    fn positions_in(&self, diagnostics: &[Diagnostic], stretches: &[Vec<Range<usize>>]) -> Vec<usize> {
        let named = |&position: &usize| selects(&self.selector, &diagnostics[position].rule);
        match &self.reach {
            SuppressedRange::Offsets(place, offsets) => {
                let path = place.path();
                let first =
                    diagnostics.partition_point(|it| (it.place.path(), &it.place.span.start) < (path, offsets.start()));
                let end =
                    diagnostics.partition_point(|it| (it.place.path(), &it.place.span.start) <= (path, offsets.end()));
                (first..end).filter(named).collect()
            }
            SuppressedRange::Files(ignore) => stretches[*ignore].iter().cloned().flatten().filter(named).collect(),
        }
    }

    /// `None` when a rule that it names did not run, and might have needed it.
    fn why_unused(&self, settings: &Settings, rules: &RuleSet, flags: &RuleOptions) -> Option<Problem> {
        let named = || rules.rules.iter().filter(|rule| selects(&self.selector, &rule.id));
        let selector = &self.selector;
        let place = match &self.reach {
            SuppressedRange::Offsets(place, _) => place.clone(),
            SuppressedRange::Files(_) => settings.locate(&["per_file_ignores", "rules", selector]),
        };
        if named().next().is_none() {
            return Some(malformed(place, &format!("no rule is called `{selector}`"), meant_selector(selector, rules)));
        }
        let flags_narrow = flags.select.is_some() || !flags.ignore.is_empty();
        let ran = if flags_narrow { named().all(|rule| rule.enabled) } else { named().any(|rule| rule.enabled) };
        ran.then(|| Problem::new(ProblemKind::UnusedSuppression, place, selector.clone()))
    }
}

fn malformed(place: Place, why: &str, meant: Option<&str>) -> Problem {
    let detail = meant.map_or_else(|| why.to_owned(), |meant| format!("{why}; did you mean `{meant}`?"));
    Problem::new(ProblemKind::MalformedSuppression, place, detail)
}

/// The rule whose family was left out, or else the nearest rule or family.
fn meant_selector<'a>(wrong: &str, rules: &'a RuleSet) -> Option<&'a str> {
    let ids = || rules.rules.iter().map(|rule| &*rule.id);
    let families = ids().map(family);
    let same_name = ids().find(|id| id.rsplit('.').next() == wrong.rsplit('.').next());
    same_name.or_else(|| nearest(wrong, ids().chain(families)))
}

fn from_comments(corpus: &Corpus) -> (Vec<Suppression>, Vec<Problem>) {
    let documents = corpus.projects.par_iter().flat_map(|project| &project.documents);
    let read: Vec<_> = documents
        .flat_map_iter(|document| {
            let tree = &document.tree;
            let candidates = tree.of_kind(NodeKind::Comment).chain(tree.of_kind(NodeKind::Directive));
            candidates.filter(|&id| is_meant_for_us(tree, id)).map(|id| read_comment(tree, id))
        })
        .collect();
    let (mut suppressions, mut problems) = (Vec::new(), Vec::new());
    for comment in read {
        match comment {
            Ok(found) => suppressions.extend(found),
            Err(problem) => problems.push(*problem),
        }
    }
    (suppressions, problems)
}

/// A suppression, or an attempt at one. Prose that merely starts with our name is neither.
fn is_meant_for_us(tree: &Tree, id: NodeId) -> bool {
    match tree.node(id).kind {
        NodeKind::Directive => tree.name(id).eq_ignore_ascii_case(TOOL),
        NodeKind::Comment => {
            let text = tree.text(id).trim_start();
            let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
            let (first, second) = (words.next().unwrap_or_default(), words.next());
            let is_attempt = || first == TOOL || nearest(first, [TOOL]).is_some();
            text.starts_with(MARKER) || (matches!(second, Some(NEXT_BLOCK | "disable")) && is_attempt())
        }
        _ => false,
    }
}

fn read_comment(tree: &Tree, id: NodeId) -> Result<Vec<Suppression>, Box<Problem>> {
    let text = tree.text(id);
    let place_of = |word| tree.locate(id, tree.node(id).text.slice(Span::of_slice(text, word)));

    let is_comment = tree.node(id).kind == NodeKind::Comment;
    let Some(request) = text.trim_start().strip_prefix(MARKER).filter(|rest| is_comment && !rest.starts_with(':'))
    else {
        let comment = if tree.is_markdown(id) { "%" } else { ".." };
        return Err(malformed(tree.place(id), &format!("it must start with `{comment} {MARKER}`"), None).into());
    };
    let (request, _reason) = request.split_once(BEFORE_REASON).unwrap_or((request, ""));
    let mut words = request.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let offsets = match words.next() {
        Some(NEXT_BLOCK) => next_block(tree, id),
        Some(WHOLE_FILE) => 0..=u32::MAX,
        other => {
            let detail = format!("`{NEXT_BLOCK}` or `{WHOLE_FILE}` must follow `{MARKER}`");
            let meant = other.and_then(|word| nearest(word, [NEXT_BLOCK, WHOLE_FILE]));
            return Err(malformed(other.map_or_else(|| tree.place(id), place_of), &detail, meant).into());
        }
    };
    let suppression = |word| Suppression {
        selector: String::from(word),
        reach: SuppressedRange::Offsets(place_of(word), offsets.clone()),
    };
    let suppressions: Vec<Suppression> = words.map(suppression).collect();
    if suppressions.is_empty() || suppressions.iter().any(|suppression| suppression.selector == EVERY_RULE) {
        return Err(malformed(tree.place(id), "it must name the rules to ignore", None).into());
    }
    Ok(suppressions)
}

/// From a comment to the end of the last line of the block after it. A label belongs to the block that it labels.
fn next_block(tree: &Tree, comment: NodeId) -> RangeInclusive<u32> {
    let (node, file) = (tree.node(comment), tree.file(comment));
    let end_of_parent = tree.node(node.parent).end;
    let mut last = comment;
    while tree.node(last).end < end_of_parent && tree.are_of_one_file(tree.node(last).end, comment) {
        last = tree.node(last).end;
        // In Markdown each line of a long comment is a node.
        let is_passed_over = match tree.node(last).kind {
            NodeKind::Comment if tree.is_markdown(last) => true,
            kind => matches!(kind, NodeKind::Target | NodeKind::Problem),
        };
        if !is_passed_over && !is_meant_for_us(tree, last) {
            break;
        }
    }
    let end = tree.node(last).span.end.max(node.span.end);
    node.span.start..=file.line_span(file.line(end.saturating_sub(1))).end
}
