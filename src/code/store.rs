//! The facts of source files, kept for the next load of a project and, on request, for the next process.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::{Facts, Language, extract};
use crate::files::DiskCache;
use crate::text::TextFile;

/// By its path, the last version of each file that was parsed.
type FactsByPath = FxHashMap<String, (Arc<TextFile>, Arc<Facts>)>;

/// Facts depend on nothing but a file's text and its language, which its path gives.
#[derive(Debug, Default)]
pub struct FactStore {
    parsed: Mutex<FactsByPath>,
    disk: OnceLock<DiskCache>,
}

impl FactStore {
    pub fn keep_on_disk(&self, cache: DiskCache) {
        self.disk.get_or_init(|| cache);
    }

    pub(super) fn facts_of(&self, file: &Arc<TextFile>, language: &Language) -> Arc<Facts> {
        let known = self.parsed().get(&file.path).cloned();
        if let Some((_, facts)) = known.filter(|(known, _)| known == file) {
            return facts;
        }
        let facts = Arc::new(self.read_from_disk(file).unwrap_or_else(|| self.extract(file, language)));
        self.parsed().insert(file.path.clone(), (Arc::clone(file), Arc::clone(&facts)));
        facts
    }

    fn read_from_disk(&self, file: &TextFile) -> Option<Facts> {
        postcard::from_bytes(&self.disk.get()?.get(&file.path, file.text.as_bytes())?).ok()
    }

    fn extract(&self, file: &TextFile, language: &Language) -> Facts {
        let facts = extract::extract(language, &file.text);
        if let Some(disk) = self.disk.get()
            && let Ok(bytes) = postcard::to_allocvec(&facts)
        {
            disk.put(&file.path, file.text.as_bytes(), &bytes);
        }
        facts
    }

    fn parsed(&self) -> MutexGuard<'_, FactsByPath> {
        self.parsed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
