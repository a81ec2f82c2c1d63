//! What folders hold. A run walks most of them twice, and then asks about their files one by one, so each is read once.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::{fs, io};

use rustc_hash::FxHashMap;

use super::Files;
use super::find::Occupant;

/// By name.
pub(super) type Listing = BTreeMap<OsString, Occupant>;

/// By the path of the folder, in which no link is left.
#[derive(Debug, Default)]
pub(super) struct Listings(RwLock<FxHashMap<PathBuf, Arc<Listing>>>);

impl Listings {
    /// What a listing shows at a path. To be missing there proves nothing, since a file system may ignore letter case.
    pub fn occupant(&self, path: &Path) -> Option<Occupant> {
        let (folder, name) = path.parent().zip(path.file_name())?;
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(folder)?.get(name).cloned()
    }

    pub fn has(&self, folder: &Path) -> bool {
        self.0.read().unwrap_or_else(PoisonError::into_inner).contains_key(folder)
    }

    pub fn forget(&self) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

impl Files {
    /// What a folder holds, on disk or in the layer. No folder in its path may be a link.
    pub(super) fn occupants_in(&self, folder: &Path) -> io::Result<Arc<Listing>> {
        if let Some(known) = self.listings.0.read().unwrap_or_else(PoisonError::into_inner).get(folder) {
            return Ok(Arc::clone(known));
        }
        let listing = Arc::new(self.read_folder(folder)?);
        self.listings.0.write().unwrap_or_else(PoisonError::into_inner).insert(folder.into(), Arc::clone(&listing));
        Ok(listing)
    }

    fn read_folder(&self, folder: &Path) -> io::Result<Listing> {
        let in_layer = self.layer.versions_in(folder).filter_map(|(path, _)| first_name_below(folder, path));
        let in_layer = in_layer.map(|name| Ok((name.to_owned(), self.occupant(&folder.join(name))?)));
        let in_layer: Vec<_> = in_layer.collect::<io::Result<_>>()?;
        let entries = match fs::read_dir(folder) {
            Err(_) if !in_layer.is_empty() => return Ok(in_layer.into_iter().collect()),
            entries => entries?,
        };
        let on_disk = entries.flatten().filter_map(|entry| {
            let path = Some(entry.path()).filter(|path| !self.is_hidden(path))?;
            Some((entry.file_name(), Occupant::on_disk(&path, entry.file_type().ok()?).ok()?))
        });
        let mut listing = Listing::from_iter(on_disk);
        listing.extend(in_layer);
        Ok(listing)
    }
}

fn first_name_below<'a>(folder: &Path, path: &'a Path) -> Option<&'a OsStr> {
    path.strip_prefix(folder).ok()?.iter().next()
}
