//! Settles what is reported, once it is known which files the documents are made of.

use rustc_hash::FxHashSet;

use super::Workspace;
use super::discovery::Discovery;
use super::draft::Draft;
use super::parser::{EPILOG, PROLOG};
use crate::code::Language;

/// Suffixes of files that are no documents even when a PATH names them, besides those of the languages that we parse.
const NEVER_RST: &[&str] = &[
    "bazel", "bzl", "cfg", "cmake", "cs", "css", "csv", "gif", "html", "ini", "ipynb", "jpeg", "jpg", "json", "kt",
    "lock", "md", "pdf", "png", "puml", "rb", "sh", "sql", "svg", "toml", "xml", "yaml", "yml",
];

pub fn is_never_rst(path: &str) -> bool {
    let is_listed = |(_, suffix): (_, &str)| NEVER_RST.iter().any(|it| it.eq_ignore_ascii_case(suffix));
    Language::of_path(path).is_some() || path.rsplit_once('.').is_some_and(is_listed)
}

/// Files that Sphinx reads through a link, each with its real path.
pub type Aliases = Vec<(String, String)>;

/// Sphinx reads what git ignores. So do we, so that links to it resolve, but we do not report on it.
pub fn hide_ignored(workspace: &mut Workspace, found: &Discovery, drafts: &[Draft]) -> Aliases {
    let (files, mut aliases) = (&workspace.files, Aliases::new());
    let unlisted: FxHashSet<&str> = drafts.iter().flat_map(Draft::paths).filter(|it| !found.is_listed(it)).collect();
    for path in unlisted {
        let Some(real) = files.real_path(path).filter(|real| files.is_file(real)) else { continue };
        if !found.is_listed(&real) && found.searched.iter().any(|folder| files.below(folder, &real).is_some()) {
            workspace.selection.ignored.insert(path.to_owned());
        } else if real != path {
            aliases.push((path.to_owned(), real));
        }
    }
    workspace.selection.ignored.extend([PROLOG, EPILOG].map(str::to_owned));
    aliases
}

/// A document is reported with what it includes, and a project with its configuration.
pub fn select_companions(workspace: &mut Workspace, drafts: &[Draft], aliases: &Aliases) {
    let linked = aliases.iter().filter(|(_, real)| workspace.is_selected(real)).map(|(path, _)| path.clone());
    let linked: Vec<String> = linked.collect();
    workspace.selection.companions.extend(linked);
    let mut companions = Vec::new();
    for draft in drafts {
        let trees = draft.documents.iter().map(|document| &document.tree);
        let selected: Vec<_> = trees.filter(|tree| workspace.is_selected(&tree.files[0].path)).collect();
        companions.extend(selected.iter().flat_map(|tree| &tree.files[1..]).map(|file| file.path.as_str()));
        if !selected.is_empty() {
            companions.extend(draft.plan.sphinx.problems.iter().map(|problem| problem.place.path()));
        }
    }
    workspace.selection.companions.extend(companions.into_iter().map(str::to_owned));
}

/// A PATH without documents still counts if it is or holds code, which requirements elsewhere may cite.
pub fn has_anything_to_check(workspace: &Workspace, found: &Discovery, drafts: &[Draft]) -> bool {
    let covers = |path: &str| workspace.selection.covers(&workspace.files, path);
    let has_documents = drafts.iter().any(|draft| draft.paths().next().is_some());
    let cites_a_path = || drafts.iter().flat_map(|it| &it.needs.local).any(|need| workspace.selects_need(need));
    let names_rst = workspace.selection.files.iter().any(|path| !is_never_rst(path));
    let holds_code = || {
        found.listing.iter().any(|path| covers(path) && Language::of_path(path).is_some() && !path.ends_with("conf.py"))
    };
    names_rst
        || drafts.iter().flat_map(Draft::paths).any(|path| covers(path) || workspace.is_selected(path))
        || (has_documents && (!workspace.selection.files.is_empty() || cites_a_path() || holds_code()))
}
