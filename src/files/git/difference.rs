//! How the working tree differs from a commit, through all submodules.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::index::{LINK_MODE, SUBMODULE_MODE};
use super::{refusal, require_repository, spooled, text};
use crate::error::Error;
use crate::files::layer::{Blob, Layer, Replacement};

const NO_MODE: &str = "000000";

/// A rename is a deletion and an addition. Files that git ignores are no difference.
#[derive(Debug)]
pub struct CommitDifference {
    /// What turns the working tree into the commit.
    pub layer: Layer,
    /// Submodules whose content at the commit is not at hand.
    pub unknown: Vec<PathBuf>,
    /// The reader hides untracked files by itself, so git need not search for them.
    is_tracked_only: bool,
}

impl CommitDifference {
    pub fn none(is_tracked_only: bool) -> Self {
        Self { layer: Layer::default(), unknown: Vec::new(), is_tracked_only }
    }

    /// Looks at the whole repository that holds `root`, since links and allowed folders may lead anywhere in it.
    pub fn between(root: &Path, commit: &str, is_tracked_only: bool) -> Result<Self, Error> {
        let top = require_repository(root, commit)?;
        let mut difference = Self::none(is_tracked_only);
        difference.add_repository(&top, commit).map_err(|error| refusal(commit, &error))?;
        Ok(difference)
    }

    /// Compares a submodule that is checked out with one of its commits.
    pub fn add_submodule(&mut self, folder: &Path, commit: &str) {
        if self.add_repository(folder, commit).is_err() {
            self.unknown.push(folder.to_owned());
        }
    }

    fn add_repository(&mut self, top: &Path, commit: &str) -> io::Result<()> {
        let diff = ["diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules=none", commit, "--"];
        let diff = text(top, &diff)?;
        if !self.is_tracked_only {
            for path in text(top, &["ls-files", "-z", "--others", "--exclude-standard"])?.split_terminator('\0') {
                self.layer.hide(top.join(path.trim_end_matches('/')));
            }
        }

        // Each change is `:OLD_MODE NEW_MODE OLD NEW STATUS`, then its path.
        let fields: Vec<&str> = diff.split_terminator('\0').collect();
        let mut wanted = Vec::new();
        for change in fields.chunks_exact(2) {
            let parts: Vec<&str> = change[0].trim_start_matches(':').split(' ').collect();
            let [old_mode, new_mode, object, ..] = parts[..] else { continue };
            let path = top.join(change[1]);
            match old_mode {
                NO_MODE => self.layer.hide(path),
                SUBMODULE_MODE if path.join(".git").exists() => self.add_submodule(&path, object),
                // One that is not checked out is left out of both versions alike.
                SUBMODULE_MODE if new_mode == SUBMODULE_MODE => {}
                SUBMODULE_MODE => self.unknown.push(path),
                _ => wanted.push((path, object, old_mode == LINK_MODE)),
            }
        }
        self.add_objects(top, wanted)
    }

    /// Each is a path, the ID of its content, and whether it is a link.
    fn add_objects(&mut self, top: &Path, wanted: Vec<(PathBuf, &str, bool)>) -> io::Result<()> {
        if wanted.is_empty() {
            return Ok(());
        }
        let objects: String = wanted.iter().flat_map(|(_, object, _)| [*object, "\n"]).collect();
        let answers: File = spooled(top, &["cat-file", "--batch"], &objects)?;
        let store = Arc::new(Mutex::new(answers.try_clone()?));
        let mut answers = BufReader::new(answers);
        for (path, object, is_link) in wanted {
            // An answer is `OBJECT missing`, or `OBJECT TYPE SIZE`, the content and a line end.
            let mut header = String::new();
            answers.read_line(&mut header)?;
            let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
            let size = size.ok_or_else(|| io::Error::other(format!("git lacks the old {}", path.display())))?;
            let start = answers.stream_position()?;
            let version = if is_link {
                Replacement::Link(io::read_to_string(answers.by_ref().take(size))?.into())
            } else {
                Replacement::File(Blob { object: object.to_owned(), store: Arc::clone(&store), start, size })
            };
            self.layer.put(path, version);
            answers.seek(io::SeekFrom::Start(start + size + 1))?;
        }
        Ok(())
    }
}
