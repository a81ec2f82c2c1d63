//! What `--tracked-only` hides or cannot see. Either makes a run check something else than its user expects.

use std::collections::BTreeSet;

use super::{BaselineUse, Request};
use crate::code::Language;
use crate::config::settings::Settings;
use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::diagnostic::Note;
use crate::files::{Files, ReadError, paths};
use crate::rule::RuleSet;
use crate::text::Place;

/// What configures the documents in its folder and below.
const SPHINX_FILES: [&str; 2] = ["conf.py", "ubproject.toml"];

pub fn notes(corpus: &Corpus, rules: &RuleSet, request: &Request) -> Vec<Note> {
    if !request.load.tracked_only || request.load.commit.is_some() {
        return Vec::new();
    }
    let files = &corpus.workspace.files;
    let mut read = BTreeSet::from_iter(files.asked_for());
    let ties = corpus.projects.iter().flat_map(|project| &project.needs.local).flat_map(|need| need.ties());
    read.extend(ties.map(|tie| tie.source.path.clone()));
    read.extend(rules.library.own_files.iter().map(|path| files.relative(path)));
    let mut unstaged = files.unstaged();
    unstaged.retain(|path| read.contains(path) || Language::of_path(path).is_some());
    let baseline = match &request.baseline {
        BaselineUse::Read(path) => Some(paths::resolve(path)).filter(|path| files.is_untracked(path)),
        _ => None,
    };
    let others = [
        ("These files were checked as they are on disk, which is not what is staged", unstaged),
        ("These parts of the commit are not checked out, and so were not checked", files.not_checked_out()),
        ("These submodules lack their staged commit, and so were read as they are on disk", files.unknown_submodules()),
        (
            "This baseline was used, although git does not track it",
            Vec::from_iter(baseline.map(|it| files.relative(&it))),
        ),
    ];
    let others = others.iter().filter_map(|(cause, paths)| note_on_files(cause, paths));
    hidden_configuration(corpus, rules, &request.load).into_iter().chain(others).collect()
}

fn note_on_files(cause: &str, paths: &[String]) -> Option<Note> {
    let (first, others) = paths.split_first()?;
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Some(Note::new(format!("{cause}: {first}{more}.")).counting(paths.len(), &Place::unread(first)))
}

/// One note for each file of configuration that git does not track.
fn hidden_configuration(corpus: &Corpus, rules: &RuleSet, options: &LoadOptions) -> Vec<Note> {
    let documents = corpus.projects.iter().flat_map(|project| &project.documents);
    let folders: BTreeSet<&str> = documents.flat_map(|document| folders_above(&document.tree.files[0].path)).collect();
    let mut wanted = BTreeSet::from([Settings::FILE_NAMES[0].to_owned()]);
    wanted.extend(folders.iter().flat_map(|folder| SPHINX_FILES.map(|name| paths::join(folder, name))));
    wanted.extend(rules.library.own_files.iter().map(|path| corpus.workspace.files.relative(path)));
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
