//! What a run has read from the disk, for all the versions of a project that it looks at.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::git::GitIndex;
use crate::text::TextFile;

/// Each version searches all the code. What does not fit is read again.
const MAX_KEPT_MIB: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Disk {
    /// `None` outside a repository.
    pub index: OnceLock<Option<GitIndex>>,
    /// Absent for as long as there is only one version.
    sources: OnceLock<Mutex<KeptSources>>,
}

#[derive(Debug, Default)]
struct KeptSources {
    by_real_path: FxHashMap<OsString, Arc<TextFile>>,
    bytes: usize,
}

impl Disk {
    pub fn expect_another_version(&self) {
        self.sources.get_or_init(Mutex::default);
    }

    pub fn source(&self, real: &Path) -> Option<Arc<TextFile>> {
        self.sources()?.by_real_path.get(real.as_os_str()).cloned()
    }

    pub fn keep_source(&self, real: PathBuf, file: &Arc<TextFile>) {
        if let Some(mut kept) = self.sources().filter(|kept| kept.bytes + file.text.len() <= MAX_KEPT_MIB << 20) {
            kept.bytes += file.text.len();
            kept.by_real_path.insert(real.into(), Arc::clone(file));
        }
    }

    fn sources(&self) -> Option<MutexGuard<'_, KeptSources>> {
        Some(self.sources.get()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
