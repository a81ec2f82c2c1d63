//! Baselines: the faults that a project has accepted for now.

mod entry;
mod sight;
mod tangles;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::identity::{Identity, quoted_text};
use super::scope::{ReportScope, document_paths};
use super::untracked;
use crate::corpus::{Corpus, Workspace};
use crate::diagnostic::{Diagnostic, Note, Problem, ProblemKind};
use crate::error::{Error, Mistake};
use crate::files::Files;
use crate::rule::{GROUNDING, RuleSet, family};
use crate::text::{Place, Span, TextFile, counted, last_segment};

pub use entry::Baseline;
use entry::{BaselineEntry, values_of};
use sight::BaselineSight;
use tangles::Tangles;

#[derive(Clone, Default)]
pub enum BaselineUse {
    /// The one that the configuration names, if any.
    #[default]
    Configured,
    None,
    Read(PathBuf),
    /// Accept every finding, keeping the reasons that this file already has.
    Renew(PathBuf),
}

/// A baseline as it was read.
pub struct Stored {
    file: Arc<TextFile>,
    entries: Vec<BaselineEntry>,
    is_renewed: bool,
}

/// What a baseline made of a run.
#[derive(Default)]
pub struct BaselineMatches {
    pub diagnostics: Vec<Diagnostic>,
    /// One for each entry that no longer applies.
    pub stale: Vec<Problem>,
    pub renewed: Option<Baseline>,
    pub notes: Vec<Note>,
}

/// For each diagnostic, the position of the entry that is about it.
type Pairs = Vec<Option<usize>>;

impl Stored {
    pub fn open(request: &BaselineUse, workspace: &Workspace) -> Result<Option<Self>, Error> {
        let file = match (request, &workspace.settings.baseline) {
            (BaselineUse::None, _) | (BaselineUse::Configured, None) => return Ok(None),
            (BaselineUse::Configured, Some(path)) => workspace.files.read(path).map_err(|error| {
                let help = untracked::advice(&workspace.files, path).unwrap_or_else(|| {
                    format!("Make it with `creqlint check --write-baseline {path}`, and commit it.")
                });
                Mistake::new(workspace.settings.locate(&["baseline"]), format!("cannot read the baseline: {error}"))
                    .with_help(help)
            })?,
            (BaselineUse::Renew(path), _) if path.metadata().map_or(true, |file| file.len() == 0) => {
                return Ok(Some(Self { file: TextFile::new("", ""), entries: Vec::new(), is_renewed: true }));
            }
            (BaselineUse::Read(path) | BaselineUse::Renew(path), _) => read_named(path, &workspace.files)?,
        };
        let entries = Baseline::parse(&file)?.entries;
        Ok(Some(Self { entries, file, is_renewed: matches!(request, BaselineUse::Renew(_)) }))
    }

    /// The problems of the input that this baseline may keep out of the report.
    pub fn covered<'a>(&self, problems: &'a [Problem]) -> Vec<&'a Problem> {
        let files = FxHashSet::from_iter(self.entries.iter().map(|entry| entry.file.as_str()));
        problems.iter().filter(|problem| self.is_renewed || files.contains(problem.place.path())).collect()
    }

    /// The IDs of the needs that entries in scope are about. Such a need may have moved to another file since.
    pub fn needs_in<'a>(&'a self, scope: &'a ReportScope) -> impl Iterator<Item = &'a str> {
        let in_scope = self.entries.iter().filter(|entry| scope.has(&entry.file, entry.need_id.as_deref()));
        in_scope.filter_map(|entry| entry.need_id.as_deref())
    }

    /// Takes the accepted diagnostics out.
    pub fn accept(
        &self,
        diagnostics: &mut Vec<Diagnostic>,
        corpus: &Corpus,
        scope: &ReportScope,
        rules: &RuleSet,
    ) -> BaselineMatches {
        let (moved, tangles) = (self.moved(corpus), Tangles::new(corpus));
        let pairs = self.pair(diagnostics, &moved);
        // To drop an entry loses its reason, so that takes more certainty than to call it stale.
        let new =
            diagnostics.iter().zip(&pairs).filter(|(_, pair)| self.is_renewed && pair.is_none()).map(|(it, _)| it);
        let sight = BaselineSight::new(corpus, rules, new);
        let was_checked =
            |entry: &BaselineEntry| scope.has(&entry.file, entry.need_id.as_deref()) && sight.could_judge(entry);
        if !self.is_renewed {
            return self.take_known(diagnostics, pairs, &moved, &tangles, was_checked);
        }
        let kept = self.left_over(&pairs).map(|(_, entry)| entry).filter(|entry| !was_checked(entry));
        let mut entries = Vec::from_iter(kept.cloned());
        let mut accepted = Vec::new();
        let mut unjudged = entries.len();
        for (diagnostic, pair) in diagnostics.drain(..).zip(pairs) {
            let old = pair.map(|position| &self.entries[position]);
            if diagnostic.is_withheld || !scope.has_diagnostic(&diagnostic) {
                unjudged += usize::from(old.is_some());
                entries.extend(old.cloned());
            } else {
                let reason = old.map(|entry| entry.reason.clone()).unwrap_or_default();
                entries.push(BaselineEntry {
                    reason,
                    involves: tangles.links(&diagnostic),
                    ..BaselineEntry::new(&diagnostic)
                });
                accepted.push(diagnostic);
            }
        }
        let note = format!("The baseline keeps {} that this run could not judge.", counted(unjudged, "finding"));
        let notes = Vec::from_iter((unjudged > 0).then(|| Note::new(note)));
        BaselineMatches { renewed: Some(Baseline::new(entries)), diagnostics: accepted, stale: Vec::new(), notes }
    }

    /// For each entry, whether its need has left its file. Only then may the entry accept a finding in another file,
    /// which could otherwise be that of another project's need of the same ID.
    fn moved(&self, corpus: &Corpus) -> Vec<bool> {
        let needs = corpus.projects.iter().flat_map(|project| &project.needs.local);
        let homes = FxHashSet::from_iter(needs.map(|need| (need.place.path(), need.id.as_str())));
        let loaded = FxHashSet::from_iter(document_paths(corpus));
        // A PATH may have spared us the project that holds the file.
        let is_at_home = |file: &str, id: &str| match loaded.contains(file) {
            true => homes.contains(&(file, id)),
            false => corpus.sources.get(file).text().contains(id),
        };
        let has_moved = |entry: &BaselineEntry| entry.need_id.as_deref().is_some_and(|id| !is_at_home(&entry.file, id));
        self.entries.iter().map(has_moved).collect()
    }

    fn pair(&self, diagnostics: &[Diagnostic], moved: &[bool]) -> Pairs {
        let identities = Vec::from_iter(diagnostics.iter().map(|it| Identity::of(it).exact(&it.message)));
        let (mut pairs, mut is_taken) = (vec![None; diagnostics.len()], vec![false; self.entries.len()]);
        for in_any_file in [false, true] {
            let mut free = FxHashMap::<(Identity, &str), Vec<usize>>::default();
            for (position, entry) in self.entries.iter().enumerate().rev().filter(|(at, _)| !is_taken[*at]) {
                if !in_any_file || moved[position] {
                    let file = if in_any_file { "" } else { &entry.file };
                    free.entry((entry.identity(), file)).or_default().push(position);
                }
            }
            for ((diagnostic, identity), pair) in diagnostics.iter().zip(&identities).zip(&mut pairs) {
                let file = if in_any_file { "" } else { diagnostic.place.path() };
                *pair = pair.or_else(|| free.get_mut(&(*identity, file))?.pop());
            }
            pairs.iter().flatten().for_each(|&position: &usize| is_taken[position] = true);
        }
        pairs
    }

    /// The entries that accept nothing, with their positions.
    fn left_over(&self, pairs: &[Option<usize>]) -> impl Iterator<Item = (usize, &BaselineEntry)> + use<'_> {
        let mut paired = vec![false; self.entries.len()];
        pairs.iter().flatten().for_each(|&position| paired[position] = true);
        self.entries.iter().enumerate().filter(move |(position, _)| !paired[*position])
    }

    /// `was_checked` says whether this run could have found an entry's fault.
    fn take_known(
        &self,
        diagnostics: &mut Vec<Diagnostic>,
        pairs: Pairs,
        moved: &[bool],
        tangles: &Tangles,
        was_checked: impl Fn(&BaselineEntry) -> bool,
    ) -> BaselineMatches {
        let places: Vec<Span> = values_of("message", &self.file).collect();
        let stale = self.left_over(&pairs).filter(|(_, entry)| was_checked(entry)).map(|(position, entry)| {
            Problem::new(
                ProblemKind::StaleBaselineEntry,
                Place::new(&self.file, places.get(position).copied().unwrap_or_default()),
                format!("{} in {}", entry.rule, entry.need_id.as_ref().unwrap_or(&entry.file)),
            )
        });
        let stale = stale.collect();
        let (mut pairs, claims) = (pairs.into_iter(), self.accepted_claims());
        let is_accepted_claim = |it: &Diagnostic| {
            let name = claimed_name(&quoted_text(&it.place)).to_owned();
            let about = it.need_id.as_deref().and_then(|id| claims.get(&(id, name))).into_iter().flatten();
            let own = about.filter(|&&at| moved[at] || self.entries[at].file == it.place.path());
            let rules = Vec::from_iter(own.map(|&at| self.entries[at].rule.as_str()));
            family(&it.rule) == GROUNDING && !rules.is_empty() && !rules.contains(&&*it.rule)
        };
        let is_accepted = |it: &mut Diagnostic| match pairs.next().flatten() {
            Some(position) => !tangles.tell_of_growth(it, &self.entries[position]),
            None => is_accepted_claim(it),
        };
        BaselineMatches { diagnostics: diagnostics.extract_if(.., is_accepted).collect(), stale, ..Default::default() }
    }

    /// By a need's ID and the words of a claim, the positions of the entries about it. When another rule learns to
    /// read those words, it finds the same fault and no new one.
    fn accepted_claims(&self) -> FxHashMap<(&str, String), Vec<usize>> {
        let mut claims = FxHashMap::<_, Vec<_>>::default();
        for (position, entry) in self.entries.iter().enumerate().filter(|(_, it)| family(&it.rule) == GROUNDING) {
            let Some(id) = entry.need_id.as_deref() else { continue };
            claims.entry((id, claimed_name(&entry.text).to_owned())).or_default().push(position);
        }
        claims
    }
}

/// Some rules underline all of `errors.Late()`, and others only `Late`.
fn claimed_name(text: &str) -> &str {
    if text.contains(' ') { text } else { last_segment(text.trim_end_matches("()")) }
}

/// A file named by a flag may lie anywhere. One in the project is read in the version that is being checked.
fn read_named(path: &Path, files: &Files) -> Result<Arc<TextFile>, Error> {
    let name = path.canonicalize().map_or_else(|_| path.display().to_string(), |real| files.relative(&real));
    let in_project = path.is_file().then(|| files.read(&name).ok()).flatten();
    in_project.map_or_else(|| TextFile::read(path, name).map_err(|error| Error::io(path, error)), Ok)
}
