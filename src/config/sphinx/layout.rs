//! The folders of a project, and the names that their files have in it.

use std::borrow::Cow;

use super::SphinxConfig;
use crate::config::settings::Settings;
use crate::files::{Files, paths};

/// A further source folder, whose documents the build puts into the main one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mount {
    /// From the project root.
    pub folder: String,
    /// Where it appears, from the main source folder.
    pub at: String,
}

/// What `[[sphinx]]` says of one `conf.py`: its main source folder, and the others.
pub(super) fn stated_folders(files: &Files, conf_path: &str, settings: &Settings) -> (Option<String>, Vec<Mount>) {
    let (mut main, mut mounts) = (None, Vec::new());
    for entry in settings.sphinx.iter().filter(|it| files.join("", &it.conf) == conf_path) {
        let folder = files.join("", &entry.source);
        if main.is_none() && entry.mount_at.is_none() {
            main = Some(folder);
        } else {
            let at = paths::join("", entry.mount_at.as_deref().unwrap_or(&folder));
            mounts.push(Mount { at: at.trim_start_matches("../").to_owned(), folder });
        }
    }
    (main, mounts)
}

impl SphinxConfig {
    /// The main source folder, then the mounted ones. Each comes with where it appears in the main one.
    pub fn folders(&self) -> impl Iterator<Item = (&str, &str)> {
        let mounts = self.mounts.iter().map(|mount| (mount.folder.as_str(), mount.at.as_str()));
        std::iter::once((self.source_folder.as_str(), "")).chain(mounts)
    }

    /// The path of a file as Sphinx sees it, from the main source folder.
    pub fn seen_as<'a>(&self, files: &Files, path: &'a str) -> Option<Cow<'a, str>> {
        self.folders().find_map(|(folder, at)| {
            let rest = files.below(folder, path)?;
            Some(if at.is_empty() { rest } else { paths::join(at, &rest).into() })
        })
    }

    /// The file that Sphinx sees at a path from the main source folder.
    pub fn on_disk(&self, files: &Files, seen: &str) -> String {
        let mounted = self.mounts.iter().filter_map(|it| Some(files.join(&it.folder, paths::below(&it.at, seen)?)));
        mounted
            .into_iter()
            .find(|path| files.entry(path).is_ok())
            .unwrap_or_else(|| files.join(&self.source_folder, seen))
    }

    /// Whether a document is the `index` of a mounted folder, which the build adds to a toctree.
    pub fn is_top_of_mount(&self, docname: &str) -> bool {
        self.mounts.iter().any(|mount| paths::below(&mount.at, docname) == Some("index"))
    }

    /// Whether the build runs code that could bring in documents from other folders.
    pub fn may_mount(&self) -> bool {
        self.conf_path.is_some() && (self.unknown_extensions || self.may_write_files())
    }

    /// Whether nothing but Sphinx can be meant, although other programs have a `conf.py` too.
    pub fn is_certainly_sphinx(&self) -> bool {
        let is_in_docs = |conf: &str| matches!(paths::file_name(paths::parent(conf)), "doc" | "docs");
        ["project", "extensions", "html_theme", "root_doc", "master_doc", "source_suffix"]
            .iter()
            .any(|it| self.sets(it))
            || self.conf_path.as_deref().is_some_and(is_in_docs)
    }
}
