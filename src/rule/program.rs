//! Rules as the engine runs them: names resolved, shared definitions expanded, constants filled in.

use std::cmp::Ordering;
use std::sync::Arc;

use super::pattern::{Pattern, Probe};
use crate::diagnostic::{Outcome, Severity};
use crate::model::{Field, Kind};
use crate::rst::NodeKind;

pub struct Program {
    pub subjects: Subjects,
    pub lets: Vec<Finder>,
    pub given: Vec<Step>,
    pub each: Option<Finder>,
    pub steps: Vec<Step>,
    pub if_none: Option<Step>,
    /// Positions in the rule set.
    pub yields_to: Vec<usize>,
    /// What went wrong with the tailoring that the rule reads.
    pub notes: Vec<String>,
}

pub struct Subjects {
    pub finder: Finder,
    /// Rules with the same key have the same subjects, and run together.
    pub key: String,
    pub are_problems: bool,
}

pub struct Profile {
    pub subjects: Subjects,
    pub axes: Vec<usize>,
}

pub struct Step {
    pub set: Vec<Binding>,
    pub test: Option<Test>,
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
    Nodes(Vec<NodeKind>),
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

pub struct Template(pub Vec<Part>);

pub enum Part {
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
    pub common: Option<Common>,
}

macro_rules! vocabulary {
    ($(#[$meta:meta])* $type:ident { $($variant:ident = $name:literal: $doc:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $type { $($variant,)+ }

        impl $type {
            /// Each with its name and its meaning.
            pub const ALL: &[($type, &str, &str)] = &[$((Self::$variant, $name, $doc)),+];

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
            }
        }
    };
}

vocabulary! {
    /// Fields that do not depend on an item's kind.
    Common {
        Text = "text": "The item as text.",
        Name = "name": "The text, unless the item has a name of its own.",
        Length = "length": "The number of characters in the text.",
        Path = "path": "The file that holds the item, from the project root.",
        Line = "line": "The line where it starts.",
        Column = "column": "The column where it starts.",
        Before = "before": "Of a match: what precedes it in its node, its paragraph of a body, or its line of a file.",
        After = "after": "Of a match: what follows it there.",
        Sentence = "sentence": "Of a match: its sentence.",
        NextSentence = "next_sentence": "Of a match: the sentence after its own.",
        NextBlock = "next_block": "Of a match in a body: the kind of the block after its paragraph, or that directive's name.",
        Within = "within": "Of a match: the thing that was searched.",
    }
}

impl Common {
    pub fn is_of_matches(self) -> bool {
        self as u8 >= Self::Before as u8
    }
}

vocabulary! {
    /// What can follow `|` in a placeholder.
    Transform {
        Lower = "lower": "In lower case.",
        Upper = "upper": "In upper case.",
        Snake = "snake": "`dry-run` as `dry_run`.",
        Pascal = "pascal": "`dry-run` as `DryRun`.",
        Trim = "trim": "Without white space at its ends.",
        Brief = "brief": "On one line, and cut after 80 characters.",
        Number = "number": "A text as a whole number; nothing if it is none.",
        Regex = "regex": "In a regex: inserted as a regex, not as text.",
        Count = "count": "The number of values.",
        Distinct = "distinct": "Each value once.",
        First = "first": "The first value.",
        StripPrefix = "strip_prefix": "`strip_prefix(a)`: without the longest of `a` that it starts with.",
        StripSuffix = "strip_suffix": "`strip_suffix(a)`: without the longest of `a` that it ends with.",
        BeforeLast = "before_last": "`before_last(a)`: what precedes the last `a`; nothing if there is none.",
        AfterLast = "after_last": "`after_last(a)`: what follows the last `a`; all of it if there is none.",
        Repeat = "repeat": "`repeat(n)`: `n` times over.",
        Or = "or": "`or(a)`: `a` if there is no value.",
        Join = "join": "`join(a)`: all values as one text, with `a` between them.",
        Replace = "replace": "`replace(a, b)`: with each `a` replaced by `b`.",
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
