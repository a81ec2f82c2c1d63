//! Which version of the project is shown: the disk, a commit, or what is being committed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::git::{self, CommitDifference, GitIndex};
use super::{Entry, Files, ReadError, paths};
use crate::error::Error;
use crate::text::TextFile;

/// Through how many links in a row a changed file is named.
const MAX_LINKS_IN_A_NAME: usize = 4;

impl Files {
    /// Shows the whole repository as it was at a commit. What git ignores stays as it is on disk.
    pub fn show_commit(&mut self, commit: &str) -> Result<(), Error> {
        self.show(CommitDifference::between(&self.absolute(""), commit, self.is_tracked_only)?);
        Ok(())
    }

    /// Treats what git does not track as absent, and shows each submodule at the commit that is staged for it.
    pub fn show_tracked(&mut self) -> Result<(), Error> {
        if self.disk.index.get().is_none_or(Option::is_none) {
            let index = GitIndex::read(&self.absolute(""))?;
            self.disk.index.get_or_init(|| Some(index));
        }
        let mut difference = CommitDifference::none(true);
        let submodules = self.index().into_iter().flat_map(|index| &index.submodules);
        submodules.for_each(|(folder, commit)| difference.add_submodule(folder, commit));
        self.show(difference);
        self.is_tracked_only = true;
        Ok(())
    }

    fn show(&mut self, CommitDifference { layer, unknown, .. }: CommitDifference) {
        (self.layer, self.unknown_submodules) = (layer, unknown);
        self.listings.forget();
    }

    /// Git's index, which is read on first use. `None` outside a repository.
    pub(super) fn index(&self) -> Option<&GitIndex> {
        self.disk.index.get_or_init(|| GitIndex::read(self.root.as_ref()?).ok()).as_ref()
    }

    /// The index, if only the files in it count.
    pub(super) fn tracked(&self) -> Option<&GitIndex> {
        self.is_tracked_only.then(|| self.index()).flatten()
    }

    /// Whether git has, or may have, a file that a sparse checkout or an uninitialised submodule keeps off the disk.
    pub fn is_not_checked_out(&self, path: &str) -> bool {
        let may_be_partial = *self.may_be_partial.get_or_init(|| self.root.as_deref().is_some_and(git::may_be_partial));
        may_be_partial && self.index().is_some_and(|index| index.is_not_checked_out(&self.absolute(path)))
    }

    /// All such files and submodules that could be opened otherwise.
    pub fn not_checked_out(&self) -> Vec<String> {
        let all = self.index().into_iter().flat_map(|index| &index.not_checked_out);
        all.filter(|path| self.may_open(path)).map(|path| self.relative(path)).collect()
    }

    /// The files under the root whose content on disk is not the one that is staged.
    pub fn unstaged(&self) -> Vec<String> {
        GitIndex::unstaged(&self.absolute(""))
    }

    /// Reads a file that comes from another project. It is fetched or built rather than committed, so it counts even
    /// when only tracked files do.
    pub fn read_external(&self, path: &str) -> Result<Arc<TextFile>, ReadError> {
        match self.read(path) {
            Err(ReadError::NotFound) if self.is_untracked(&self.absolute(path)) => {
                Self { root: self.root.clone(), allowed: self.allowed.clone(), ..Self::default() }.read(path)
            }
            read => read,
        }
    }

    /// The submodules whose content in this version is not at hand.
    pub fn unknown_submodules(&self) -> Vec<String> {
        self.unknown_submodules
            .iter()
            .filter(|folder| self.may_open(folder))
            .map(|folder| self.relative(folder))
            .collect()
    }

    /// The files that differ between two versions of one project, under their real names and under those that links
    /// give them. A submodule that cannot be compared counts as changed throughout.
    pub fn changed_paths(&self, other: &Self) -> BTreeSet<String> {
        let mut changed = BTreeSet::from_iter(self.layer.differences(&other.layer).into_iter().map(Path::to_owned));
        changed.extend([self, other].iter().flat_map(|files| files.unknown_submodules.iter().cloned()));
        let mut links = Vec::from_iter(other.index().iter().flat_map(|index| index.links.iter().cloned()));
        links.extend(changed.iter().cloned());
        for files in [self, other] {
            let folders = changed.iter().map(|path| files.relative(path));
            let folders = Vec::from_iter(folders.filter(|path| files.entry(path) == Ok(Entry::Folder)));
            let within = folders.iter().flat_map(|folder| files.list_through_links(folder, |_| false).files);
            changed.extend(within.map(|path| files.absolute(&path)));
        }
        let targets = [self, other].into_iter().flat_map(|files| {
            links.iter().filter_map(|link| Some((link, files.resolve(link).ok().filter(|target| target != link)?)))
        });
        let targets = Vec::from_iter(targets);
        for _ in 0..MAX_LINKS_IN_A_NAME {
            let names = targets.iter().flat_map(|(link, target)| names_through(link, target, &changed));
            let names = Vec::from_iter(names);
            changed.extend(names);
        }
        changed.iter().map(|path| self.relative(path)).collect()
    }
}

/// The names that a link gives to those of `files` that lie at or under its target.
fn names_through(link: &Path, target: &Path, files: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let below = files.range(target.to_owned()..).map_while(|file| file.strip_prefix(target).ok());
    // A link to a folder above itself would give names without end.
    let below = below.filter(|rest| !target.join(rest).starts_with(link));
    below.map(|rest| paths::extend(link.to_owned(), rest)).collect()
}
