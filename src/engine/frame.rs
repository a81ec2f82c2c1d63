//! The state of a run, from the widest (one project) to the narrowest (one item).

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::Evidence;
use super::decide::Evaluation;
use super::item::{Item, Items};
use super::search::{Indexed, LatePatterns, WordIndexes};
use super::select::{Indexes, LookupMode};
use crate::claims::ClaimReader;
use crate::corpus::{Corpus, Project};
use crate::diagnostic::Problem;
use crate::rule::RuleSet;
use crate::rule::program::Finder;
use crate::vocabulary::{EarlierTargets, Environment, Late, Object, PROJECT};

/// Shared by all workers. Its caches fill on first use, and none of them starts rayon work.
pub struct Run<'a> {
    pub scope: Environment<'a>,
    pub rules: &'a RuleSet,
    pub cached: Vec<OnceLock<Items<'a>>>,
    pub indexes: Indexes<'a>,
    pub lookup: LookupMode,
    pub words: WordIndexes,
    pub patterns: LatePatterns,
    /// Where a regex gave up.
    pub limits: Mutex<Vec<Problem>>,
}

/// What a [`Run`] borrows to read the claims of a project's needs.
pub fn reader<'a>(corpus: &'a Corpus, project: &'a Project, rules: &'a RuleSet) -> ClaimReader<'a> {
    let prose_options = &corpus.workspace.settings.grounding.prose_options;
    ClaimReader::new(&project.needs.local, &corpus.sources, &rules.library.wordings, prose_options)
}

impl<'a> Run<'a> {
    pub fn new(corpus: &'a Corpus, project: &'a Project, rules: &'a RuleSet, claims: &'a ClaimReader<'a>) -> Self {
        let scope = Environment {
            corpus,
            project,
            claims,
            earlier: None,
            late: Late { problems: &corpus.problems, ..Late::default() },
        };
        let cached = (0..rules.slots.count()).map(|_| OnceLock::new()).collect();
        Self {
            scope,
            rules,
            cached,
            indexes: Indexes::default(),
            lookup: LookupMode::default(),
            words: WordIndexes::default(),
            patterns: LatePatterns::default(),
            limits: Mutex::default(),
        }
    }

    /// Adds the caches of the rules that were compiled since this run began.
    pub fn add_caches(&mut self) {
        self.cached.resize_with(self.rules.slots.count(), OnceLock::new);
    }

    pub fn take_limits(&self) -> Vec<Problem> {
        std::mem::take(&mut self.limits.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Takes over what a run on another project has worked out about the whole root.
    pub fn inherit(&mut self, mut other: Self) {
        let mut shared = self.rules.slots.root_wide();
        shared.retain(|&slot| slot < other.cached.len());
        shared.iter().for_each(|&slot| std::mem::swap(&mut self.cached[slot], &mut other.cached[slot]));
        other.words.retain(|key| matches!(key, Indexed::Slot(slot) if shared.binary_search(slot).is_ok()));
        self.words = other.words;
    }

    /// From a run on the same project. They take long to build, and unlike the other caches borrow no claims.
    pub fn take_word_indexes(&mut self, other: &mut Run) {
        self.words = std::mem::take(&mut other.words);
        self.words.retain(|key| matches!(key, Indexed::Slot(_)));
    }

    pub fn with(self, lookup: LookupMode, earlier: Option<&'a EarlierTargets<'a>>) -> Self {
        Self { lookup, scope: Environment { earlier, ..self.scope }, ..self }
    }

    pub fn project(&self) -> Item<'a> {
        Object::new(&PROJECT, self.scope.project).into()
    }

    pub fn subjects(&self, finder: &'a Finder) -> Items<'a> {
        let project = Subject::new(self, self.project());
        let lets = Lets::new(&[]);
        Items::gather(|visit| project.frame(&lets).find(finder, visit))
    }
}

/// One subject, with the results of the rules that others read.
pub struct Subject<'r, 'a> {
    pub run: &'r Run<'a>,
    pub item: Item<'a>,
    /// How much its decisions have to keep.
    pub evidence: Evidence,
    pub results: RefCell<Vec<(usize, Rc<Evaluation<'a>>)>>,
}

impl<'r, 'a> Subject<'r, 'a> {
    pub fn new(run: &'r Run<'a>, item: Item<'a>) -> Self {
        Self { run, item, evidence: Evidence::None, results: RefCell::default() }
    }

    pub fn frame<'f>(&'f self, lets: &'f Lets<'a>) -> Frame<'f, 'a> {
        Frame { subject: self, lets, item: &self.item, outer: None, found: None }
    }
}

/// The named finders of one rule for one subject.
pub struct Lets<'a> {
    finders: &'a [Finder],
    values: OnceCell<Box<[OnceCell<Items<'a>>]>>,
}

impl<'a> Lets<'a> {
    pub fn new(finders: &'a [Finder]) -> Self {
        Self { finders, values: OnceCell::new() }
    }

    pub fn get(&self, index: usize, subject: &Subject<'_, 'a>) -> &Items<'a> {
        let values = self.values.get_or_init(|| self.finders.iter().map(|_| OnceCell::new()).collect());
        values[index].get_or_init(|| Items::gather(|visit| subject.frame(self).find(&self.finders[index], visit)))
    }
}

/// What the names in a rule stand for at one moment.
#[derive(Clone, Copy)]
pub struct Frame<'f, 'a> {
    pub subject: &'f Subject<'f, 'a>,
    pub lets: &'f Lets<'a>,
    pub item: &'f Item<'a>,
    pub outer: Option<&'f Item<'a>>,
    pub found: Option<&'f Item<'a>>,
}

impl<'f, 'a> Frame<'f, 'a> {
    pub fn run(&self) -> &'f Run<'a> {
        self.subject.run
    }

    /// Inside a finder's modifier.
    pub fn of_candidate(self, candidate: &'f Item<'a>) -> Self {
        Self { item: candidate, outer: Some(self.item), ..self }
    }
}
