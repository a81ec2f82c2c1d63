//! References to files: includes, listings, downloads and images.

use rustc_hash::FxHashMap;

use super::{CrossReference, Page, RefInputs, Supplier, Suppliers, TargetKind, TargetStatus, listings, names};
use crate::config::sphinx::SphinxConfig;
use crate::document::{NodeId, NodeKind};
use crate::files::{Files, ReadError, paths};
use crate::text::Speller;

/// The directives that name a file, each with the option that does so, if its argument does not.
const MENTIONS: [(&str, Option<&str>, TargetKind); 7] = [
    ("include", None, TargetKind::Include),
    ("literalinclude", None, TargetKind::File),
    ("literalinclude", Some("diff"), TargetKind::File),
    ("image", None, TargetKind::Image),
    ("figure", None, TargetKind::Image),
    ("csv-table", Some("file"), TargetKind::File),
    ("raw", Some("file"), TargetKind::File),
];

pub fn add_references<'a>(
    project: &RefInputs,
    pages: &[Page<'a>],
    files: &Files,
    suppliers: &mut Suppliers<'a>,
    all: &mut Vec<CrossReference>,
) {
    let (sphinx, mut folders) = (project.sphinx, Folders { files, by_path: FxHashMap::default() });
    let is_sphinx = sphinx.conf_path.is_some();
    for page in pages {
        let tree = page.tree;
        // Roles are many, and only Sphinx knows this one.
        let downloads = is_sphinx.then(|| page.roles(&["download"])).into_iter().flatten();
        let downloads = downloads.filter(|(it, _)| !tree.node(*it).tentative);
        let mentions = mentions(page).chain(downloads.map(|(it, markup)| (TargetKind::File, markup, it)));
        for (kind, markup, node) in mentions.filter(|(kind, ..)| is_sphinx || *kind == TargetKind::Include) {
            let is_option = tree.node(node).kind == NodeKind::Option;
            let span = if is_option { tree.node(node).text } else { tree.naming(node).target };
            let name = written_path(kind, tree.slice(span));
            if name.is_empty() || name.starts_with('<') || names::is_address(&name) || names::is_template(&name) {
                continue;
            }
            // docutils itself opens the file of `:file:`, and starts from the file that holds the option.
            let start = if matches!(markup, "csv-table" | "raw") { &tree.file(node).path } else { page.path() };
            let path = sphinx.resolve(files, start, &name);
            let standing = match files.entry(&path) {
                // For `raw`, a leading slash is the root of the file system.
                Ok(_) if markup == "raw" && name.starts_with('/') => {
                    let meant = pathdiff::diff_paths(&path, paths::parent(start));
                    TargetStatus::unless_supplied(
                        None,
                        meant.map(|it| it.to_string_lossy().replace('\\', "/")).as_deref(),
                    )
                }
                Err(_) if markup == "raw" && name.starts_with('/') => TargetStatus::Unverified(Supplier::Unread),
                Err(ReadError::NotFound) if files.is_not_checked_out(&path) => {
                    TargetStatus::Unverified(Supplier::Unread)
                }
                Err(ReadError::NotFound) if !is_sphinx => TargetStatus::Unverified(Supplier::NoProject),
                Err(ReadError::NotFound) if kind == TargetKind::Image && folders.has_image(page, &name, sphinx) => {
                    TargetStatus::Found
                }
                Err(ReadError::NotFound) if is_generated(kind, &path, suppliers) => {
                    TargetStatus::Unverified(Supplier::Generated)
                }
                Err(ReadError::NotFound) => {
                    TargetStatus::unless_supplied(None, folders.nearest(&path, &name).as_deref())
                }
                // An include that cannot be read is a problem of the input.
                Err(_) if kind != TargetKind::Include => TargetStatus::Unverified(Supplier::Unread),
                _ => TargetStatus::Found,
            };
            if kind == TargetKind::Include && standing.supplier().is_some() {
                suppliers.expect_include_in(page);
            }
            let has_parts = markup == "literalinclude" && !is_option && standing == TargetStatus::Found;
            all.push(CrossReference::new(kind, name, tree.locate(node, span), standing).made_by(markup));
            if has_parts {
                all.extend(listings::parts(page, node, &path, sphinx, files));
            }
        }
    }
}

fn is_generated(kind: TargetKind, path: &str, suppliers: &Suppliers) -> bool {
    match kind {
        TargetKind::Include => suppliers.generators.may_write_text(path),
        _ => suppliers.generators.may_write_file(path),
    }
}

/// The directives and options that name a file, each with the directive's name.
fn mentions(page: &Page) -> impl Iterator<Item = (TargetKind, &'static str, NodeId)> {
    page.certain(NodeKind::Directive).flat_map(move |directive| {
        let fitting = MENTIONS.iter().filter(move |(name, ..)| page.tree.name(directive).eq_ignore_ascii_case(name));
        fitting.filter_map(move |&(name, option, kind)| {
            Some((kind, name, option.map_or(Some(directive), |it| page.tree.option(directive, it))?))
        })
    })
}

/// A path may be wrapped. An image's is an address, in which a space has to be escaped.
fn written_path(kind: TargetKind, text: &str) -> String {
    match kind {
        TargetKind::Image => {
            text.split("\\ ").map(|it| it.replace(char::is_whitespace, "")).collect::<Vec<_>>().join(" ")
        }
        _ => text.lines().map(str::trim).collect(),
    }
}

/// The names in each folder that a missing file was looked for in.
struct Folders<'a> {
    files: &'a Files,
    by_path: FxHashMap<String, (Vec<String>, Speller)>,
}

impl Folders<'_> {
    fn beside(&mut self, path: &str) -> &(Vec<String>, Speller) {
        self.by_path.entry(paths::parent(path).to_owned()).or_insert_with_key(|folder| {
            let listed = self.files.list_through_links(folder, |path| path.contains('/')).files;
            let names: Vec<String> = listed.iter().map(|path| paths::file_name(path).to_owned()).collect();
            let speller = Speller::new(names.iter().map(String::as_str));
            (names, speller)
        })
    }

    /// Sphinx takes the image's translation if there is one, and any suffix for `name.*`.
    fn has_image(&mut self, page: &Page, written: &str, sphinx: &SphinxConfig) -> bool {
        [written, &translated(page, written, sphinx)].into_iter().any(|name| {
            let path = sphinx.resolve(self.files, page.path(), name);
            match paths::file_name(&path).strip_suffix('*') {
                Some(start) => self.beside(&path).0.iter().any(|it| it.starts_with(start)),
                None => self.files.is_file(&path),
            }
        })
    }

    fn nearest(&mut self, path: &str, written: &str) -> Option<String> {
        let wrong = paths::file_name(path);
        Some(format!("{}{}", written.strip_suffix(wrong)?, self.beside(path).1.nearest(wrong)?))
    }
}

/// The name of an image in the project's language, by `figure_language_filename`.
fn translated(page: &Page, written: &str, sphinx: &SphinxConfig) -> String {
    let (folder, file_name) = written.split_at(written.rfind('/').map_or(0, |at| at + 1));
    let (stem, suffix) = file_name.split_at(file_name.rfind('.').unwrap_or(file_name.len()));
    let pattern = sphinx.raw("figure_language_filename").value.as_str().unwrap_or("{root}.{language}{ext}");
    let placeholders = [
        ("{root}", "{path}{basename}"),
        ("{docpath}", &page.docname[..page.docname.rfind('/').map_or(0, |at| at + 1)]),
        ("{path}", folder),
        ("{basename}", stem),
        ("{ext}", suffix),
        ("{language}", sphinx.raw("language").value.as_str().unwrap_or("en")),
    ];
    placeholders.into_iter().fold(pattern.to_owned(), |text, (placeholder, value)| text.replace(placeholder, value))
}
