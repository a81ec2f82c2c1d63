//! Facts about source code.
//!
//! A file is parsed by tree-sitter, the patterns of its language's file in `grammar/` are tried on
//! the nodes in one pass, and only the facts are kept.

mod amount;
mod bindings;
mod codelinks;
mod comments;
mod damage;
mod expression;
mod extract;
mod fact;
mod imports;
mod language;
mod linker;
mod markers;
mod packed;
mod pattern;
pub mod python;
pub mod python_literals;
mod reach;
mod role;
mod store;
mod symbol;
mod syntax;
mod table;
mod testing;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use rayon::iter::Either;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use amount::{Amount, number_key};
pub use codelinks::{CommentNeed, TraceScope};
pub use expression::{Cut, literal_key, result_keys};
pub use fact::{Fact, FactKind, Facts, Operand};
pub use language::Language;
pub use linker::{Linker, Resolution};
pub use markers::{BareIds, Marker, MarkerForm, MarkerStyle, Markers, Relation, is_partial_key};
pub use reach::{Gap, Reach};
pub use role::Role;
use store::Content;
pub use store::FactStore;
pub use symbol::Symbol;
pub use testing::{Framework, TestDefinition, TestsByFile, inherit_across_files};

use crate::diagnostic::Note;
use crate::files::{Files, ReadError};
use crate::text::{Place, Span, TextFile};

/// A syntax tree takes some sixty times the memory of its text.
const MAX_PARSED_BYTES: usize = 4 << 20;

/// Files that make their folder the root of a package.
const MANIFESTS: [&str; 3] = ["Cargo.toml", "package.json", "go.mod"];

/// A file of the project. It is read, and then parsed, on first use and only once.
#[derive(Debug)]
pub struct Source {
    pub path: String,
    language: Option<&'static Language>,
    files: Arc<Files>,
    store: Arc<FactStore>,
    content: OnceLock<Result<Arc<Content>, ReadError>>,
    package: OnceLock<Option<String>>,
}

impl Source {
    pub fn file(&self) -> Result<&Arc<TextFile>, &ReadError> {
        self.content().map(|content| &content.file)
    }

    fn content(&self) -> Result<&Content, &ReadError> {
        self.content.get_or_init(|| Ok(self.store.content_of(self.files.read_source(&self.path)?))).as_deref()
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.language
    }

    /// Empty for a file that cannot be read, or whose language has no grammar.
    pub fn parsed(&self) -> &Facts {
        static NO_FACTS: LazyLock<Facts> = LazyLock::new(Facts::default);
        let Some((language, content)) = self.language().and_then(|it| Some((it, self.content().ok()?))) else {
            return &NO_FACTS;
        };
        content.facts.get_or_init(|| match self.is_too_large() {
            true => Facts::unparsed(&content.file.text),
            false => self.store.facts_of(&content.file, language),
        })
    }

    /// Tells, without parsing the file, whether a name is worth looking for in it.
    fn has_word(&self, word: &str) -> bool {
        self.content().is_ok_and(|content| content.words.has(&content.file.text, word))
    }

    /// Whether it is only searched as text, although its language has a grammar.
    pub fn is_too_large(&self) -> bool {
        self.language().is_some() && self.file().is_ok_and(|file| file.text.len() > MAX_PARSED_BYTES)
    }

    /// Sorted by kind, then position.
    pub fn facts(&self) -> &[Fact] {
        &self.parsed().all
    }

    /// The positions in [`Self::facts`] of one kind, which is a position in [`FactKind::ALL`].
    pub fn facts_of_kind(&self, kind: u8) -> Range<usize> {
        self.parsed().range_of(kind)
    }

    pub fn facts_of(&self, kind: FactKind) -> &[Fact] {
        &self.facts()[self.facts_of_kind(kind as u8)]
    }

    /// The facts of one kind that start inside `span`, each with its position.
    pub fn facts_within(&self, kind: FactKind, span: Span) -> impl DoubleEndedIterator<Item = (usize, &Fact)> + Clone {
        let positions = self.parsed().range_within(kind as u8, span);
        positions.clone().zip(&self.facts()[positions])
    }

    /// Empty for a file that cannot be read.
    pub fn text(&self) -> &str {
        self.file().map_or("", |file| &file.text)
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text().get(span.range()).unwrap_or_default()
    }

    /// The text with blanks in place of its comments and docstrings, so that offsets stay the same.
    pub fn code(&self) -> &str {
        let comments = || self.facts_of(FactKind::Comment).iter().chain(self.facts_of(FactKind::Docstring));
        let Some(content) = self.content().ok().filter(|_| comments().next().is_some()) else { return self.text() };
        content.code.get_or_init(|| {
            let mut code = self.text().as_bytes().to_vec();
            for comment in comments().filter(|it| self.text().get(it.span.range()).is_some()) {
                code[comment.span.range()]
                    .iter_mut()
                    .filter(|it| !matches!(it, b'\n' | b'\r'))
                    .for_each(|it| *it = b' ');
            }
            String::from_utf8(code).expect("only whole characters were replaced")
        })
    }

    /// Whether its path marks it as a test, by the customs of any of the languages.
    pub fn is_test(&self) -> bool {
        let stem = self.stem();
        self.folder().split('/').any(|folder| matches!(folder, "test" | "tests" | "__tests__"))
            || matches!(stem, "conftest" | "tests")
            || stem.starts_with("test_")
            || ["_test", "_tests", "_unittest", ".test", ".spec", "Test", "Tests"].iter().any(|it| stem.ends_with(it))
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> &str {
        imports::stem(&self.path)
    }

    /// The function that the comment around `span` stands in or above.
    pub fn function_of_comment(&self, span: Span) -> Option<&str> {
        let around = [FactKind::Comment, FactKind::Docstring].into_iter().find_map(|kind| {
            let comments = self.facts_of(kind);
            comments.get(comments.partition_point(|it| it.span.end < span.end)).filter(|it| it.span.contains(span))
        });
        self.parsed().scope_of(around?)
    }

    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Empty for the project root.
    pub fn folder(&self) -> &str {
        parent_folder(&self.path).unwrap_or_default()
    }

    /// The top-most folder of the Python package around the file, else the nearest folder with a manifest.
    pub fn package(&self) -> Option<&str> {
        let find = || {
            let folders = || std::iter::successors(Some(self.folder()), |folder| parent_folder(folder));
            let has = |folder: &str, name: &str| self.files.is_file(&self.files.join(folder, name));
            let python = folders().filter(|folder| has(folder, "__init__.py")).last();
            python
                .or_else(|| folders().find(|folder| MANIFESTS.iter().any(|name| has(folder, name))))
                .map(str::to_owned)
        };
        self.package.get_or_init(find).as_deref()
    }
}

fn parent_folder(path: &str) -> Option<&str> {
    (!path.is_empty()).then(|| path.rsplit_once('/').map_or("", |(folder, _)| folder))
}

/// Hands out one [`Source`] for each path, however often it is asked for.
#[derive(Debug)]
pub struct Sources {
    files: Arc<Files>,
    store: Arc<FactStore>,
    by_path: Mutex<FxHashMap<String, Arc<Source>>>,
    all: OnceLock<Vec<Arc<Source>>>,
    code: OnceLock<Vec<Arc<Source>>>,
}

impl Sources {
    pub fn new(files: Arc<Files>) -> Self {
        Self::with_store(files, Arc::default())
    }

    pub fn with_store(files: Arc<Files>, store: Arc<FactStore>) -> Self {
        Self { files, store, by_path: Mutex::default(), all: OnceLock::new(), code: OnceLock::new() }
    }

    pub fn get(&self, path: &str) -> Arc<Source> {
        let mut by_path = self.by_path.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = by_path.get(path) {
            return Arc::clone(known);
        }
        let source = Arc::new(Source {
            path: path.to_owned(),
            language: Language::of_path(path),
            files: Arc::clone(&self.files),
            store: Arc::clone(&self.store),
            content: OnceLock::new(),
            package: OnceLock::new(),
        });
        by_path.insert(path.to_owned(), Arc::clone(&source));
        source
    }

    /// Every file of the project, code or not, sorted by path.
    pub fn all(&self) -> &[Arc<Source>] {
        self.all.get_or_init(|| self.files.all().iter().map(|path| self.get(path)).collect())
    }

    /// The project's own code, sorted by path. `is_code` is made and asked on the first call only.
    pub fn code<F: Fn(&str) -> bool>(&self, is_code: impl FnOnce() -> F) -> &[Arc<Source>] {
        self.code.get_or_init(|| {
            let is_code = is_code();
            self.files.all().iter().filter(|path| is_code(path)).map(|path| self.get(path)).collect()
        })
    }

    /// Those of `paths` whose text passes `is_wanted`, and a note on each that could not be read. Runs in
    /// parallel. The other files are not kept in memory, unless they have been asked for before.
    fn search(&self, paths: &[&str], is_wanted: impl Fn(&str) -> bool + Sync) -> (Vec<Arc<Source>>, Vec<Note>) {
        let search = |path: &&str| {
            let known = self.by_path.lock().unwrap_or_else(PoisonError::into_inner).get(*path).cloned();
            match known.map_or_else(|| self.files.read_source(path), |it| it.file().cloned().map_err(ReadError::clone))
            {
                Ok(file) => is_wanted(&file.text).then(|| {
                    let source = self.get(path);
                    source.content.get_or_init(|| Ok(self.store.content_of(file)));
                    Either::Left(source)
                }),
                Err(error) => Some(Either::Right(
                    Note::new(format!("{path} was not searched for links to needs: {error}"))
                        .counting(1, &Place::unread(path)),
                )),
            }
        };
        paths.par_iter().filter_map(search).partition_map(|found| found)
    }
}
