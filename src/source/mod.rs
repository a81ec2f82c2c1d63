//! Facts about source code.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use crate::text::{Files, ReadError, Span, TextFile};

/// The kinds of fact that rules can ask for, each with its meaning.
pub const FACT_KINDS: &[(&str, &str)] = &[
    ("function", "A function or method. `scope` is its own qualified name."),
    ("type", "A class, struct, enum, trait, interface or type alias."),
    ("member", "A method, field or variant; `owner` is its type."),
    ("variable", "A variable, constant or macro."),
    ("call", "A call, by the last part of the name."),
    ("raise", "A raised, thrown or returned error; one fact for each name that it goes by."),
    ("compare", "A comparison of the field `name` with the string `value` by `op`, `==` or `!=`."),
    ("import", "An imported `name`, from `module`."),
    ("inherit", "A base class or an implemented trait or interface."),
    ("decorator", "A decorator, annotation or derive, by its dotted name as written."),
    ("branch", "A further path through the function in `scope`."),
    ("syntax_error", "A stretch that did not parse; `text` is all of it."),
];

#[derive(Debug)]
pub struct Fact {
    /// A position in [`FACT_KINDS`].
    pub kind: u8,
    pub span: Span,
}

/// A file of the project. It is read, and then parsed, on first use and only once.
#[derive(Debug)]
pub struct Source {
    pub path: String,
    files: Arc<Files>,
    file: OnceLock<Result<Arc<TextFile>, ReadError>>,
}

impl Source {
    pub fn file(&self) -> Result<&Arc<TextFile>, &ReadError> {
        self.file.get_or_init(|| self.files.read(&self.path)).as_ref()
    }

    /// Sorted by kind, then position.
    pub fn facts(&self) -> &[Fact] {
        &[]
    }

    /// The positions in [`Self::facts`] of one kind.
    pub fn facts_of_kind(&self, kind: u8) -> std::ops::Range<usize> {
        let facts = self.facts();
        facts.partition_point(|fact| fact.kind < kind)..facts.partition_point(|fact| fact.kind <= kind)
    }
}

/// Hands out one [`Source`] for each path, however often it is asked for.
#[derive(Debug)]
pub struct Sources {
    files: Arc<Files>,
    by_path: Mutex<FxHashMap<String, Arc<Source>>>,
    all: OnceLock<Vec<Arc<Source>>>,
}

impl Sources {
    pub fn new(files: Arc<Files>) -> Self {
        Self { files, by_path: Mutex::default(), all: OnceLock::new() }
    }

    pub fn get(&self, path: &str) -> Arc<Source> {
        let mut by_path = self.by_path.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let unread =
            || Arc::new(Source { path: path.to_owned(), files: Arc::clone(&self.files), file: OnceLock::new() });
        Arc::clone(by_path.entry(path.to_owned()).or_insert_with(unread))
    }

    /// Every file of the project, code or not, sorted by path.
    pub fn all(&self) -> &[Arc<Source>] {
        self.all.get_or_init(|| self.files.all().iter().map(|path| self.get(path)).collect())
    }
}
