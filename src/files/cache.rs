//! Results that are costly to work out, kept between runs inside git's own folder, where no commit can put anything.
//!
//! An entry ends with a digest of its input and of itself. So one that is stale, damaged or from another build of
//! creqlint is just absent. Each name has one entry, which keeps the cache from growing with the project's history.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_128;

use super::git;

const FOLDER: &str = "creqlint-cache";
const DIGEST_BYTES: usize = size_of::<u128>();

#[derive(Debug)]
pub struct DiskCache {
    folder: PathBuf,
    /// Tells this executable from any other, whose results may differ.
    build: String,
}

impl DiskCache {
    /// `None` outside a repository.
    pub fn of_repository(root: &Path) -> Option<Self> {
        let executable = env::current_exe().and_then(fs::metadata).ok()?;
        let build = format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), executable.len(), executable.modified().ok()?);
        Some(Self { folder: git::own_folder(root)?.join(FOLDER), build })
    }

    /// What was put under this name for this input.
    pub fn get(&self, name: &str, input: &[u8]) -> Option<Vec<u8>> {
        let mut entry = fs::read(self.path_of(name)).ok()?;
        let digest = entry.split_off(entry.len().checked_sub(DIGEST_BYTES)?);
        (digest == self.digest(name, input, &entry)).then_some(entry)
    }

    /// An entry is replaced in one step, so parallel runs need no lock. A failure only costs the next run some time.
    pub fn put(&self, name: &str, input: &[u8], result: &[u8]) {
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let mut draft = NamedTempFile::new_in(&self.folder)?;
            draft.write_all(&[result, &self.digest(name, input, result)].concat())?;
            draft.persist(self.path_of(name)).map_err(std::io::Error::from)
        };
        write().ok();
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{:032x}", xxh3_128(name.as_bytes())))
    }

    fn digest(&self, name: &str, input: &[u8], result: &[u8]) -> [u8; DIGEST_BYTES] {
        let parts = [self.build.as_bytes(), name.as_bytes(), input, result].map(|part| xxh3_128(part).to_le_bytes());
        xxh3_128(parts.as_flattened()).to_le_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_counts_only_for_its_input_and_its_build_and_while_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let of_build = |build: &str| DiskCache { folder: folder.path().join(FOLDER), build: build.to_owned() };
        let cache = of_build("one");
        cache.put("a.c", b"text", b"facts");
        assert_eq!(cache.get("a.c", b"text").as_deref(), Some(&b"facts"[..]));
        assert_eq!(cache.get("a.c", b"other text"), None);
        assert_eq!(cache.get("b.c", b"text"), None);
        assert_eq!(of_build("another").get("a.c", b"text"), None);

        let entry = fs::read(cache.path_of("a.c")).unwrap();
        for damaged in [&entry[..entry.len() - 1], &entry[..5], &[b"fActs", &entry[5..]].concat()] {
            fs::write(cache.path_of("a.c"), damaged).unwrap();
            assert_eq!(cache.get("a.c", b"text"), None);
        }
    }
}
