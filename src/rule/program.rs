//! Rules as the engine runs them: names resolved, shared definitions expanded, constants filled in.

use std::cmp::Ordering;
use std::sync::Arc;

use super::pattern::{Pattern, Probe};
use super::sieve::Sieve;
use super::syntax;
use crate::diagnostic::{Note, Outcome, Severity};
use crate::document::NodeKind;
use crate::text::named_enum;
use crate::vocabulary::{Field, Kind};

pub struct Program {
    pub subjects: Arc<Subjects>,
    pub lets: Vec<Finder>,
    pub given: Vec<Step>,
    pub each: Option<Finder>,
    pub steps: Vec<Step>,
    pub if_none: Option<Step>,
    /// Its items are claims, so its decisions are their verdicts.
    pub judges_claims: bool,
    /// It is about the code that all projects share, and reads nothing of any one, so it need run only once.
    pub is_root_wide: bool,
    /// Positions in the rule set.
    pub yields_to: Vec<usize>,
    /// What went wrong with the tailoring that the rule reads.
    pub notes: Vec<Note>,
}

pub struct Subjects {
    pub finder: Finder,
    /// Rules with the same key have the same subjects, and run together.
    pub key: SubjectsKey,
    /// They are problems or lost claims, which come to light only after the other rules have run.
    pub are_late: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub struct SubjectsKey {
    pub written: syntax::Finder,
    /// The rule, if the finder reads one of its parameters.
    pub owner: Option<String>,
}

pub struct Profile {
    pub subjects: Subjects,
    pub checked: Subjects,
    pub axes: Vec<usize>,
}

pub struct Step {
    pub set: Vec<Binding>,
    pub test: Option<Test>,
    pub evidence: Option<Finder>,
    pub on_request: Option<Test>,
    pub outcome: Option<Outcome>,
    pub score: Option<u8>,
    pub message: Message,
    pub help: Message,
    pub label: Message,
    pub note: Message,
    pub at: Option<Finder>,
    pub related: Vec<(Finder, Message)>,
    pub severity: Option<Severity>,
    pub fix: Option<Template>,
    pub probe: Probe,
}

/// Alternatives, of which the first complete one is used.
pub type Message = Vec<Template>;

pub type Binding = (Box<str>, Finder);

pub enum Test {
    Is(Equality),
    Matches(Expression, Arc<Pattern>, Probe),
    /// Holds when the sum of the terms, each with its sign, compares with zero in one of these ways.
    Count(Vec<(i64, Expression)>, &'static [Ordering]),
    Has(Finder),
    Any(Vec<Test>),
    All(Vec<Test>),
    Not(Box<Test>),
}

pub struct Equality {
    pub field: Expression,
    pub values: Vec<Template>,
    pub probe: Probe,
}

pub enum Finder {
    Read(Expression),
    Values(Vec<Template>),
    Union(Vec<Finder>),
    FirstOf(Vec<Finder>),
    /// The second finder, with each item of the first as its current item.
    In(Box<Finder>, Box<Finder>),
    Search {
        containers: Box<Finder>,
        needle: Needle,
        probe: Probe,
    },
    /// Of the current item.
    Nodes(Vec<NodeKind>, Option<Sieve>),
    /// Of the current item.
    Facts(Vec<u8>),
    Glob(Box<Finder>, globset::GlobSet, Probe),
    Results(Vec<usize>),
    Select(Box<Selection>),
    Where(Box<Finder>, Box<Test>),
    Set(Box<Finder>, Vec<Binding>),
    Limit(Box<Finder>, Vec<Template>),
    /// The same for every subject, so evaluated once.
    Cached(usize, Box<Finder>),
}

impl Finder {
    /// For a place where it is evaluated only once anyway.
    pub fn uncached(self) -> Self {
        match self {
            Self::Cached(_, inner) => *inner,
            other => other,
        }
    }
}

pub enum Needle {
    Regex(Arc<Pattern>),
    /// With the names of all their groups.
    Pattern(Vec<Template>, Vec<Box<str>>),
    Text(Vec<Template>),
    /// With the slot of an index of all containers, if they are the same for every subject.
    Word(Vec<Template>, Option<usize>),
}

/// `with` or `near`.
pub struct Selection {
    pub candidates: Finder,
    /// When given, the candidates depend on nothing but one of these, so an index of them can be kept.
    pub containers: Option<Finder>,
    pub keys: Vec<Equality>,
    pub near: bool,
    pub slot: usize,
}

pub struct Template(pub Vec<TemplatePart>);

pub enum TemplatePart {
    Text(String),
    Placeholder(Expression),
}

pub struct Expression {
    pub root: Root,
    pub path: Vec<Access>,
    pub transforms: Vec<(Transform, Vec<Expression>)>,
}

impl Expression {
    /// Inside a regex, its value is inserted without escaping.
    pub fn is_regex(&self) -> bool {
        self.transforms.iter().any(|(transform, _)| *transform == Transform::Regex)
    }
}

impl From<Root> for Expression {
    fn from(root: Root) -> Self {
        Self { root, path: Vec::new(), transforms: Vec::new() }
    }
}

pub enum Root {
    Item,
    Outer,
    Subject,
    Found,
    Project,
    Let(usize),
    Shared(Box<Finder>),
    Constant(serde_json::Value),
}

/// One part of a path. A field that the rule set comes first, then the kind's own, then a common one.
pub struct Access {
    pub name: Box<str>,
    pub bound: bool,
    pub fields: Vec<(&'static Kind, &'static Field)>,
    pub key: Box<str>,
    pub probe: Probe,
    pub common: Option<Common>,
}

named_enum! {
    /// Fields that do not depend on an item's kind.
    pub enum Common {
        /// The item as text.
        Text = "text",
        /// The text, unless the item has a name of its own.
        Name = "name",
        /// The number of characters in the text.
        Length = "length",
        /// The file that holds the item, from the project root.
        Path = "path",
        /// The line where it starts.
        Line = "line",
        /// The column where it starts.
        Column = "column",
        /// Of a match: what precedes it in its node, its paragraph of a body, or its line of a file.
        Before = "before",
        /// Of a match: what follows it there.
        After = "after",
        /// Of a match: its sentence.
        Sentence = "sentence",
        /// Of a match: the sentence after its own.
        NextSentence = "next_sentence",
        /// Of a match in a body: the kind of the block after its paragraph, or that directive's name.
        NextBlock = "next_block",
        /// Of a match: the object that was searched.
        Within = "within",
        /// Of a match in code: `comment`, `string`, `unparsed`, `import`, `definition`, `handler`, `comparison` or `use`.
        Role = "role",
    }
}

impl Common {
    pub fn is_of_matches(self) -> bool {
        self as u8 >= Self::Before as u8
    }
}

named_enum! {
    /// What can follow `|` in a placeholder.
    pub enum Transform {
        /// In lower case.
        Lower = "lower",
        /// In upper case.
        Upper = "upper",
        /// `dry-run` as `dry_run`.
        Snake = "snake",
        /// `dry-run` as `DryRun`.
        Pascal = "pascal",
        /// Without white space at its ends.
        Trim = "trim",
        /// On one line, and cut after 80 characters.
        Brief = "brief",
        /// A text as a whole number; nothing if it is none.
        Number = "number",
        /// In a regex: inserted as a regex, not as text.
        Regex = "regex",
        /// The number of values.
        Count = "count",
        /// Each value once.
        Distinct = "distinct",
        /// The first value.
        First = "first",
        /// `strip_prefix(a)`: without the longest of `a` that it starts with.
        StripPrefix = "strip_prefix",
        /// `strip_suffix(a)`: without the longest of `a` that it ends with.
        StripSuffix = "strip_suffix",
        /// `before_last(a)`: what precedes the last `a`; nothing if there is none.
        BeforeLast = "before_last",
        /// `after_last(a)`: what follows the last `a`; all of it if there is none.
        AfterLast = "after_last",
        /// `repeat(n)`: `n` times over.
        Repeat = "repeat",
        /// `or(a)`: `a` if there is no value.
        Or = "or",
        /// `join(a)`: all values as one text, with `a` between them.
        Join = "join",
        /// `replace(a, b)`: with each `a` replaced by `b`.
        Replace = "replace",
    }
}

impl Transform {
    pub fn arity(self) -> usize {
        match self {
            Self::Replace => 2,
            _ => usize::from(self as u8 >= Self::StripPrefix as u8),
        }
    }
}
