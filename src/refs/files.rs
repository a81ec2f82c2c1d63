//! References to files: includes, listings, downloads and images.

use rustc_hash::FxHashMap;

use super::{CrossReference, RefInputs, Supplier, Suppliers, TargetKind, TargetStatus, certain, names, path_of, roles};
use crate::document::{NodeId, NodeKind, Tree};
use crate::files::{Files, ReadError, paths};
use crate::text::Speller;

pub fn references(project: &RefInputs, files: &Files, suppliers: &mut Suppliers) -> Vec<CrossReference> {
    let (mut all, mut folders) = (Vec::new(), Folders { files, by_path: FxHashMap::default() });
    let is_sphinx = project.sphinx.conf_path.is_some();
    let language = project.sphinx.raw("language").value.as_str();
    for document in project.documents {
        let tree = &document.tree;
        // Roles are many, and only Sphinx knows this one.
        let downloads = is_sphinx.then(|| roles(tree, &["download"])).into_iter().flatten();
        let mentions = mentions(tree).chain(downloads.map(|it| (TargetKind::File, it)));
        for (kind, node) in mentions.filter(|(kind, _)| is_sphinx || *kind == TargetKind::Include) {
            let span =
                if tree.node(node).kind == NodeKind::Option { tree.node(node).text } else { tree.node(node).target };
            let name = written_path(kind, tree.slice(span));
            if name.is_empty() || name.starts_with('<') || names::is_address(&name) || names::is_template(&name) {
                continue;
            }
            let path = project.sphinx.resolve(files, path_of(document), &name);
            let standing = match files.entry(&path) {
                Err(ReadError::NotFound) if !is_sphinx => TargetStatus::Unverified(Supplier::NoProject),
                Err(ReadError::NotFound) if kind == TargetKind::Image && folders.has_variant(&path, language) => {
                    TargetStatus::Found
                }
                Err(ReadError::NotFound) => {
                    let supplier =
                        if kind == TargetKind::Include { suppliers.of_text(&path) } else { suppliers.of_file(&path) };
                    TargetStatus::absent(supplier, || folders.nearest(&path, &name))
                }
                // An include that cannot be read is a problem of the input.
                Err(_) if kind != TargetKind::Include => TargetStatus::Unverified(Supplier::Unread),
                _ => TargetStatus::Found,
            };
            if kind == TargetKind::Include && standing.supplier().is_some() {
                suppliers.expect_include_in(tree);
            }
            all.push(CrossReference::new(kind, name, tree.locate(node, span), standing));
        }
    }
    all
}

/// The directives and options that name a file.
fn mentions(tree: &Tree) -> impl Iterator<Item = (TargetKind, NodeId)> {
    certain(tree, NodeKind::Directive).filter_map(|it| match &*tree.name(it).to_ascii_lowercase() {
        "include" => Some((TargetKind::Include, it)),
        "literalinclude" => Some((TargetKind::File, it)),
        "image" | "figure" => Some((TargetKind::Image, it)),
        "csv-table" | "raw" => Some((TargetKind::File, tree.option(it, "file")?)),
        _ => None,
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

    /// Sphinx takes any suffix for `name.*`, and `name.de.png` for `name.png` in a German project.
    fn has_variant(&mut self, path: &str, language: Option<&str>) -> bool {
        let start = match (paths::file_name(path).rsplit_once('.'), language) {
            (Some((stem, "*")), _) => format!("{stem}."),
            (Some((stem, suffix)), Some(language)) => format!("{stem}.{language}.{suffix}"),
            _ => return false,
        };
        let (names, _) = self.beside(path);
        names.get(names.partition_point(|name| *name < start)).is_some_and(|name| name.starts_with(&start))
    }

    fn nearest(&mut self, path: &str, written: &str) -> Option<String> {
        let wrong = paths::file_name(path);
        Some(format!("{}{}", written.strip_suffix(wrong)?, self.beside(path).1.nearest(wrong)?))
    }
}
