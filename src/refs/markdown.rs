//! The references that only Markdown has: links, images, substitutions and footnotes, as myst-parser resolves them.

use std::cell::{LazyCell, OnceCell};

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use super::anchors::{Anchors, described_names};
use super::labels::Labels;
use super::{CrossReference, MissingCause, Page, RefInputs, Supplier, Suppliers, TargetKind, TargetStatus, names};
use crate::document::{MarkupKind, NodeId, NodeKind, Tree};
use crate::files::{Files, paths};
use crate::text::{Speller, nearest};

/// What a substitution can use without a definition.
const BUILT_IN_NAMES: [&str; 7] = ["env", "range", "dict", "lipsum", "cycler", "joiner", "namespace"];

/// With one of these words, an expression may do without a name that it mentions.
const FALLBACK_WORDS: [&str; 5] = ["default", "d", "defined", "undefined", "if"];

pub fn add_references(
    project: &RefInputs,
    pages: &[Page],
    files: &Files,
    labels: &Labels,
    suppliers: &Suppliers,
    all: &mut Vec<CrossReference>,
) {
    let mut in_markdown = pages.iter().filter(|it| it.tree.has_markup(MarkupKind::Markdown)).peekable();
    if in_markdown.peek().is_none() {
        return;
    }
    let by_path = pages.iter().map(|it| (it.path(), (it, OnceCell::new()))).collect();
    let links = Links { project, files, labels, by_path, described: OnceCell::new(), needs: OnceCell::new() };
    for page in in_markdown {
        let tree = page.tree;
        let is_checked = |it: &NodeId| !tree.target(*it).is_empty() && !names::is_template(tree.target(*it));
        for link in nodes(page, NodeKind::Hyperlink).filter(|&it| !tree.name(it).is_empty()).filter(is_checked) {
            let standing = links.link(page, link, suppliers);
            all.push(page.reference(TargetKind::Link, tree.target(link), link, standing));
        }
        for image in nodes(page, NodeKind::Image).filter(is_checked).filter(|&it| !tree.target(it).contains([':', '*']))
        {
            let standing = links.file(&links.path(page, image, &decoded(tree.target(image))), suppliers);
            all.push(page.reference(TargetKind::Image, tree.target(image), image, standing));
        }
        substitutions(project, page, suppliers, all);
        let footnotes =
            LazyCell::new(|| FxHashSet::from_iter(tree.of_kind(NodeKind::Footnote).map(|it| tree.name(it))));
        for reference in nodes(page, NodeKind::FootnoteReference) {
            let standing = match footnotes.contains(tree.name(reference)) {
                true => TargetStatus::Found,
                false => TargetStatus::unless_supplied(suppliers.within(page), None),
            };
            let (name, place) = (tree.name(reference), tree.place(reference));
            all.push(CrossReference::new(TargetKind::MarkdownFootnote, name, place, standing));
        }
    }
}

/// The nodes of a kind that are certainly Markdown.
fn nodes(page: &Page, kind: NodeKind) -> impl Iterator<Item = NodeId> {
    page.nodes(kind).filter(|&it| page.tree.is_markdown(it) && !page.tree.node(it).tentative)
}

fn decoded(address: &str) -> String {
    percent_decode_str(address).decode_utf8_lossy().into_owned()
}

struct Links<'a> {
    project: &'a RefInputs<'a>,
    files: &'a Files,
    labels: &'a Labels,
    by_path: FxHashMap<&'a str, (&'a Page<'a>, OnceCell<Anchors>)>,
    /// The names of documents, and of what directives describe.
    described: OnceCell<FxHashSet<String>>,
    /// The IDs that are written out.
    needs: OnceCell<FxHashSet<&'a str>>,
}

impl Links<'_> {
    fn link(&self, page: &Page, link: NodeId, suppliers: &Suppliers) -> TargetStatus {
        let written = decoded(page.tree.target(link));
        match written.strip_prefix("path:") {
            Some(path) => self.file(&self.path(page, link, path), suppliers),
            None => self.target(page, link, written.strip_prefix("project:").unwrap_or(&written), suppliers),
        }
    }

    fn target(&self, page: &Page, link: NodeId, written: &str, suppliers: &Suppliers) -> TargetStatus {
        let (file, anchor) = written.split_once('#').unwrap_or((written, ""));
        if file.is_empty() {
            let anchors = self.anchors(page.path());
            return match anchor.is_empty() || anchors.is_some_and(|it| it.has_from_within(anchor)) {
                true => TargetStatus::Found,
                false => self.name(page, anchor, suppliers, || anchors?.nearest(anchor).map(|it| format!("#{it}"))),
            };
        }
        let (sphinx, path) = (self.project.sphinx, self.path(page, link, file));
        let has_suffix = sphinx.sources.docname(&path).is_some();
        if let Some((other, _)) = self.by_path.get(path.as_str()) {
            let anchors = self.anchors(&path).filter(|it| !anchor.is_empty() && !it.has(anchor));
            let is_computed = !sphinx.raw("myst_heading_anchors").is_known() || !sphinx.sources.loads_myst;
            let supplier = || suppliers.within(other).or(is_computed.then_some(Supplier::Computed));
            return anchors.map_or(TargetStatus::Found, |anchors| {
                TargetStatus::absent(
                    written,
                    supplier(),
                    anchors.nearest(anchor).map(|it| format!("{file}#{it}")).as_deref(),
                )
                .because(anchors.has_from_within(anchor).then_some(MissingCause::NoAnchor))
            });
        }
        if self.files.is_file(&path) {
            // Any other file is offered for download.
            return match has_suffix
                && (sphinx.excludes(self.files, &path) || sphinx.seen_as(self.files, &path).is_none())
            {
                true => TargetStatus::unless_supplied(sphinx.unknown_extensions.then_some(Supplier::Extension), None)
                    .because(Some(MissingCause::Excluded)),
                false => TargetStatus::Found,
            };
        }
        if has_suffix {
            let (folder, wrong) = (paths::parent(&path), paths::file_name(&path));
            let beside = self.by_path.keys().filter(|it| paths::parent(it) == folder).map(|it| paths::file_name(it));
            let meant =
                file.strip_suffix(wrong).zip(nearest(wrong, beside)).map(|(start, name)| format!("{start}{name}"));
            let supplier = suppliers.generators.may_write_text(&path).then_some(Supplier::Generated);
            return TargetStatus::absent(file, supplier, meant.as_deref());
        }
        match self.name(page, written, suppliers, || None) {
            TargetStatus::Missing { cause: None, .. } => self.file(&path, suppliers),
            standing => standing,
        }
    }

    /// A label, a document or any object that a domain describes.
    fn name(
        &self,
        page: &Page,
        name: &str,
        suppliers: &Suppliers,
        suggest: impl FnOnce() -> Option<String>,
    ) -> TargetStatus {
        let described = self.described.get_or_init(|| described_names(self.project));
        let folder = if name.starts_with('/') { "" } else { paths::parent(page.docname) };
        let last_part = name.trim_end_matches("()").rsplit(['.', ':']).next().unwrap_or(name);
        let spellings = [paths::join(folder, name), last_part.to_owned(), name.to_lowercase()];
        let as_label = self.labels.standing(&names::normalise(name), suppliers);
        if as_label == TargetStatus::Found
            || suppliers.inventories.has("", name)
            || spellings.iter().any(|it| described.contains(it))
        {
            return TargetStatus::Found;
        }
        let needs = self.needs.get_or_init(|| {
            let trees = self.project.documents.iter().map(|it| &it.tree);
            trees
                .flat_map(|tree| tree.of_kind(NodeKind::Need).filter_map(|it| Some(tree.text(tree.option(it, "id")?))))
                .collect()
        });
        let is_need = needs.contains(name);
        let meant = suggest().or_else(|| as_label.suggestion().map(str::to_owned));
        // Autodoc describes objects whose names stand in no directive.
        let supplier =
            as_label.supplier().or(suppliers.has_docstrings().then_some(Supplier::Autodoc)).filter(|_| !is_need);
        let meant = meant.filter(|it| supplier.is_none() || names::is_near_miss(name, it.trim_start_matches('#')));
        TargetStatus::unless_supplied(supplier, meant.as_deref()).because(is_need.then_some(MissingCause::Need))
    }

    fn file(&self, path: &str, suppliers: &Suppliers) -> TargetStatus {
        match self.files.entry(path) {
            Ok(_) => TargetStatus::Found,
            Err(crate::files::ReadError::NotFound) => TargetStatus::unless_supplied(
                suppliers.generators.may_write_file(path).then_some(Supplier::Generated),
                None,
            ),
            Err(_) => TargetStatus::Unverified(Supplier::Unread),
        }
    }

    /// A path starts at the document, unless the `include` around it says that it starts at the included file.
    fn path(&self, page: &Page, node: NodeId, written: &str) -> String {
        let tree = page.tree;
        let moves_it = |include: NodeId| match tree.node(node).kind {
            NodeKind::Image => tree.option(include, "relative-images").is_some(),
            _ => tree.option(include, "relative-docs").is_some_and(|start| written.starts_with(tree.text(start))),
        };
        let is_moved = !tree.are_of_one_file(node, Tree::ROOT) && tree.ancestors(node).any(moves_it);
        self.project.sphinx.resolve(self.files, if is_moved { &tree.file(node).path } else { page.path() }, written)
    }

    fn anchors(&self, path: &str) -> Option<&Anchors> {
        let (page, anchors) = self.by_path.get(path)?;
        Some(anchors.get_or_init(|| Anchors::of(page, self.project.sphinx.sets("myst_heading_slug_func"))))
    }
}

/// Each is a name, or an expression of Jinja.
fn substitutions(project: &RefInputs, page: &Page, suppliers: &Suppliers, all: &mut Vec<CrossReference>) {
    let tree = page.tree;
    let configured = project.sphinx.raw("myst_substitutions");
    let defined = LazyCell::new(|| {
        let own = tree.of_kind(NodeKind::SubstitutionDefinition).filter(|&it| tree.is_markdown(it));
        let configured = configured.value.as_object().into_iter().flat_map(|it| it.keys()).map(String::as_str);
        own.map(|it| tree.name(it)).chain(configured).chain(BUILT_IN_NAMES).collect::<FxHashSet<_>>()
    });
    let speller = LazyCell::new(|| Speller::new(defined.iter().copied()));
    let supplier = LazyCell::new(|| {
        // A project that runs Jinja over its documents has values of its own.
        let is_template = tree.files[0].text.contains("{%") || project.sphinx.sets("html_context");
        let is_computed = !configured.is_known();
        is_computed
            .then_some(Supplier::Computed)
            .or(suppliers.within(page))
            .or(is_template.then_some(Supplier::Template))
    });
    let jinja = LazyCell::new(minijinja::Environment::empty);
    for reference in nodes(page, NodeKind::SubstitutionReference) {
        let written = tree.name(reference);
        let has_fallback =
            || written.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| FALLBACK_WORDS.contains(&it));
        let undefined = match defined.contains(written) || has_fallback() {
            true => None,
            false => jinja.compile_expression_owned(written.to_owned()).ok().and_then(|expression| {
                expression.undeclared_variables(false).into_iter().filter(|it| !defined.contains(it.as_str())).min()
            }),
        };
        let standing = undefined
            .as_ref()
            .map_or(TargetStatus::Found, |name| TargetStatus::absent(name, *supplier, speller.nearest(name)));
        let name = undefined.unwrap_or_else(|| written.to_owned());
        all.push(CrossReference::new(TargetKind::MarkdownSubstitution, name, tree.place(reference), standing));
    }
}
