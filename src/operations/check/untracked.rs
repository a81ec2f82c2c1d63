//! Files of configuration that `--tracked-only` hides. Without them a run checks something else than its user expects.

use std::collections::BTreeSet;

use crate::config::settings::Settings;
use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::diagnostic::Note;
use crate::files::{Files, ReadError, paths};

/// What configures the documents in its folder and below.
const SPHINX_FILES: [&str; 2] = ["conf.py", "ubproject.toml"];

/// One note for each such file.
pub fn notes(corpus: &Corpus, options: &LoadOptions) -> Vec<Note> {
    if !options.tracked_only {
        return Vec::new();
    }
    let documents = corpus.projects.iter().flat_map(|project| &project.documents);
    let folders: BTreeSet<&str> = documents.flat_map(|document| folders_above(&document.tree.files[0].path)).collect();
    let mut wanted = BTreeSet::from([Settings::FILE_NAMES[0].to_owned()]);
    wanted.extend(folders.iter().flat_map(|folder| SPHINX_FILES.map(|name| paths::join(folder, name))));
    if let Ok(on_disk) = Workspace::open(&LoadOptions { tracked_only: false, ..options.clone() }) {
        wanted.extend(on_disk.settings.file.iter().map(|file| file.path.clone()));
        wanted.extend(on_disk.settings.baseline.iter().map(|path| on_disk.files.join("", path)));
        wanted.extend(on_disk.files.list(&[on_disk.tailoring_folder]));
    }
    wanted.iter().filter_map(|path| advice(&corpus.workspace.files, path)).map(Note::new).collect()
}

/// What to tell the user, if the file is on disk but counts as absent.
pub fn advice(files: &Files, path: &str) -> Option<String> {
    let is_hidden = files.entry(path) == Err(ReadError::NotFound) && files.absolute(path).is_file();
    is_hidden
        .then(|| format!("{path} is not tracked by git, so --tracked-only does not read it. Run `git add {path}`."))
}

fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end]).chain([""])
}
