//! What is worked out about source files, kept for the next load of a project. On request, their facts are also kept for
//! the next process.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::{Facts, Language, extract, packed};
use crate::files::DiskCache;
use crate::text::{Span, TextFile, WordFilter};

/// One version of a file, with all that follows from its text and its language alone. Each part is made on first use.
#[derive(Debug)]
pub(super) struct Content {
    pub file: Arc<TextFile>,
    pub facts: OnceLock<Facts>,
    pub words: WordFilter,
    /// The text without its comments.
    pub code: OnceLock<String>,
    /// Positions in the facts, sorted by name.
    pub definitions: OnceLock<Box<[u32]>>,
    /// The paths after `#include`.
    pub includes: OnceLock<Box<[Span]>>,
}

#[derive(Debug, Default)]
pub struct FactStore {
    /// By its path, the last version of each file.
    contents: Mutex<FxHashMap<String, Arc<Content>>>,
    disk: OnceLock<DiskCache>,
}

impl Content {
    pub fn new(file: Arc<TextFile>) -> Self {
        let (facts, words, code, definitions, includes) = Default::default();
        Self { file, facts, words, code, definitions, includes }
    }
}

impl FactStore {
    pub fn keep_on_disk(&self, cache: DiskCache) {
        self.disk.get_or_init(|| cache);
    }

    pub(super) fn content_of(&self, file: Arc<TextFile>) -> Arc<Content> {
        let contents = || self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        let known = contents().get(&file.path).cloned();
        known.filter(|known| Arc::ptr_eq(&known.file, &file) || known.file == file).unwrap_or_else(|| {
            let content = Arc::new(Content::new(file));
            contents().insert(content.file.path.clone(), Arc::clone(&content));
            content
        })
    }

    pub(super) fn facts_of(&self, file: &TextFile, language: &Language) -> Facts {
        self.read_from_disk(file).unwrap_or_else(|| self.extract(file, language))
    }

    fn read_from_disk(&self, file: &TextFile) -> Option<Facts> {
        packed::unpack(&self.disk.get()?.get(&file.path, file.text.as_bytes())?)
    }

    fn extract(&self, file: &TextFile, language: &Language) -> Facts {
        let facts = extract::extract(language, &file.text);
        if let Some(disk) = self.disk.get()
            && let Some(bytes) = packed::pack(&facts)
        {
            disk.put(&file.path, file.text.as_bytes(), &bytes);
        }
        facts
    }
}
