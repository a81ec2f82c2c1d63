//! Which Markdown files are documents, and with what settings they are read.

use super::Workspace;
use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::Note;
use crate::document::{NodeKind, Tree};
use crate::files::{Files, ReadError, paths};
use crate::myst;
use crate::needs::IDENTIFYING_OPTIONS;
use crate::rst::Dialect;
use crate::text::{Place, some_of};

pub fn settings(sphinx: &SphinxConfig) -> myst::MystSettings {
    let settings = myst::MystSettings::new(|name| sphinx.raw(&format!("myst_{name}")).value);
    // An extension that loads myst-parser is apt to set it up as well.
    let is_known = sphinx.sources.loads_myst && sphinx.raw("myst_enable_extensions").is_known();
    if is_known { settings } else { settings.in_doubt() }
}

pub fn has_markdown_suffix(path: &str) -> bool {
    [".md", ".markdown", ".myst"].iter().any(|suffix| path.ends_with(suffix))
}

/// For a file that is read, whether or not Sphinx would read it.
pub fn is_markdown(sphinx: &SphinxConfig, path: &str) -> bool {
    let is_rst = || sphinx.sources.docname(path).is_some_and(|(_, is_rst)| is_rst);
    sphinx.sources.is_myst(path) || has_markdown_suffix(path) && !is_rst()
}

/// A quick test of a file that no project claims. [`holds_need`] has the last word.
pub fn may_hold_need(files: &Files, path: &str) -> bool {
    has_markdown_suffix(path) && files.read(path).is_ok_and(|file| myst::may_hold_directives(&file.text))
}

/// A need that a slip has lost counts too, so that the slip is reported.
pub fn holds_need(tree: &Tree) -> bool {
    let has_id =
        || tree.files[0].text.lines().any(|line| line.trim_start_matches([' ', '\t', '>']).starts_with(":id:"));
    tree.of_kind(NodeKind::Need).chain(tree.custom_directives()).next().is_some()
        || tree.of_kind(NodeKind::Problem).any(|it| tree.is_markdown(it)) && has_id()
}

/// Outside a Sphinx project a README is read for its needs, so that links to them resolve, but is not reported on.
pub fn hide_readmes<'a>(workspace: &mut Workspace, loose: impl Iterator<Item = &'a str>) {
    let is_readme =
        |path: &&str| has_markdown_suffix(path) && paths::file_name(path).to_lowercase().starts_with("readme.");
    workspace.selection.ignored.extend(loose.filter(is_readme).map(str::to_owned));
}

/// For a project whose `conf.py` says nothing of Markdown, given the files in its source folders. If code that we cannot
/// see may load myst-parser, a need or a root document in Markdown shows that it does. If not, such needs get a note.
pub fn settle_unclaimed(files: &Files, sphinx: &mut SphinxConfig, listed: &[String]) -> Option<Note> {
    let unclaimed = || listed.iter().filter(|path| path.ends_with(".md") && sphinx.sources.docname(path).is_none());
    let dialect = Dialect { custom_options: &IDENTIFYING_OPTIONS, ..Dialect::default() };
    let parse = |file| myst::parse(&file, &dialect, &settings(sphinx), &|_, _| Err(ReadError::NotFound));
    let has_need =
        |path: &&String| may_hold_need(files, path) && files.read(path).is_ok_and(|it| holds_need(&parse(it)));
    let with_needs: Vec<&str> = unclaimed().filter(has_need).map(String::as_str).collect();
    if sphinx.unknown_extensions || !sphinx.extensions.is_known() {
        let root = format!("{}.md", sphinx.sources.root_doc);
        if !with_needs.is_empty() || unclaimed().any(|path| sphinx.seen_as(files, path).is_some_and(|it| it == root)) {
            sphinx.sources.add_myst();
        }
        return None;
    }
    let first = Place::unread(with_needs.first()?);
    let named = some_of(with_needs.iter().copied(), 1);
    let message = format!("Sphinx does not read the needs in {named}, since conf.py does not load myst_parser.");
    Some(Note::new(message).counting(with_needs.len(), &first))
}
