//! Toctrees: their entries, their cycles, and the documents that they leave out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::documents::{DocumentIndex, full_name};
use super::{
    CrossReference, MissingCause, Page, RefFault, RefFaultKind, References, Supplier, Suppliers, TargetKind,
    TargetStatus, names,
};
use crate::document::{NodeId, NodeKind, Tree};
use crate::text::{Place, Span};

/// Pages that Sphinx makes.
const GENERATED_PAGES: &[&str] = &["genindex", "modindex", "search"];

pub fn check(documents: &DocumentIndex, pages: &[Page], suppliers: &mut Suppliers, found: &mut References) {
    let mut toctrees = Toctrees { documents, listed: FxHashSet::default(), children: FxHashMap::default() };
    for page in pages {
        page.directives("toctree").for_each(|toctree| toctrees.read(page, toctree, suppliers, found));
    }
    let root = documents.find(&documents.project.sphinx.sources.root_doc);
    let regular = || pages.iter().filter(|it| it.is_regular);
    found.faults.extend(toctrees.cycles(root.into_iter().chain(regular().map(|it| it.docname))));
    let Some(root) = root else { return found.faults.extend(missing_root(documents, suppliers)) };

    let included: FxHashSet<&str> = regular().flat_map(|it| &it.tree.files[1..]).map(|it| it.path.as_str()).collect();
    let is_reached = |page: &Page| {
        page.docname == root
            || toctrees.listed.contains(page.docname)
            || included.contains(page.path())
            || suppliers.generators.is_stub(page.path())
            || documents.project.sphinx.is_top_of_mount(page.docname)
            || says_orphan(page.tree)
    };
    found.orphans.extend(regular().filter(|it| !is_reached(it)).map(|it| (it.docname.into(), suppliers.of_toctrees())));
}

struct Toctrees<'a> {
    documents: &'a DocumentIndex<'a>,
    /// The documents that are in a toctree.
    listed: FxHashSet<&'a str>,
    /// By document, those that it certainly lists, each with its entry.
    children: FxHashMap<&'a str, Vec<(&'a str, Place)>>,
}

impl<'a> Toctrees<'a> {
    fn read(&mut self, page: &Page<'a>, toctree: NodeId, suppliers: &mut Suppliers, found: &mut References) {
        let (tree, mut in_this_toctree) = (page.tree, FxHashSet::default());
        let is_certain = !tree.node(toctree).tentative;
        for (span, has_title) in entry_targets(tree, toctree) {
            let (written, place) = (tree.slice(span), tree.locate(toctree, span));
            if names::is_template(written) {
                suppliers.expect_document();
                continue;
            }
            let is_glob = !has_title && tree.option(toctree, "glob").is_some() && written.contains(['*', '?', '[']);
            let name = self.documents.project.sphinx.sources.docname(written).map_or(written, |(name, _)| name);
            if names::is_address(name) || written == "self" || GENERATED_PAGES.contains(&&*full_name(page, name)) {
                continue;
            }
            let (standing, targets) =
                if is_glob { self.glob(page, written, suppliers) } else { self.entry(page, name, suppliers) };
            if standing == TargetStatus::Unverified(Supplier::Generated) {
                suppliers.expect_document();
            }
            self.listed.extend(&targets);
            for target in targets.into_iter().filter(|_| is_certain && page.is_regular) {
                if in_this_toctree.insert(target) {
                    self.children.entry(page.docname).or_default().push((target, place.clone()));
                } else if !is_glob && !tree.text(toctree).contains("{%") {
                    found.faults.push(RefFault::new(RefFaultKind::RepeatedToctreeEntry, place.clone(), target));
                }
            }
            if is_certain {
                found
                    .all
                    .push(CrossReference::new(TargetKind::ToctreeEntry, written, place, standing).made_by("toctree"));
            }
        }
    }

    fn entry(&mut self, page: &Page, written: &str, suppliers: &Suppliers) -> (TargetStatus, Vec<&'a str>) {
        let name = full_name(page, written);
        match self.documents.find(&name) {
            Some(own) if own == page.docname => {
                (TargetStatus::MISSING.because(Some(MissingCause::OwnDocument)), vec![])
            }
            Some(target) => (TargetStatus::Found, vec![target]),
            None => {
                let standing = self.documents.standing(page, written, suppliers);
                // With its likely correction in the toctree, one slip is one finding.
                let meant = standing.suggestion().filter(|_| !written.contains('*'));
                self.listed.extend(meant.and_then(|it| self.documents.find(&full_name(page, it))));
                (standing, Vec::new())
            }
        }
    }

    fn glob(&self, page: &Page, written: &str, suppliers: &Suppliers) -> (TargetStatus, Vec<&'a str>) {
        let pattern = full_name(page, written);
        let mut targets = self.documents.matching(&pattern);
        targets.retain(|it| *it != page.docname);
        if !targets.is_empty() {
            return (TargetStatus::Found, targets);
        }
        let supplier = self.documents.supplier(&pattern, suppliers);
        (TargetStatus::unless_supplied(supplier, None).because(Some(MissingCause::NoMatch)), targets)
    }

    /// The entries that close a circle, on a walk down from each of `starts` in turn.
    fn cycles(&self, starts: impl Iterator<Item = &'a str>) -> Vec<RefFault> {
        // Each document that was entered, with its position on the path while it is there.
        let (mut faults, mut entered) = (Vec::new(), FxHashMap::<&str, Option<usize>>::default());
        let children = |name: &str| self.children.get(name).map_or([].iter(), |it| it.iter());
        for start in starts {
            let mut path = Vec::new();
            entered.entry(start).or_insert_with(|| {
                path.push((start, children(start)));
                Some(0)
            });
            while let Some((name, entries)) = path.last_mut() {
                let Some((child, place)) = entries.next() else {
                    entered.insert(name, None);
                    path.pop();
                    continue;
                };
                match entered.get(child) {
                    Some(&Some(at)) => {
                        let circle = Vec::from_iter(path[at..].iter().map(|it| it.0).chain([*child]));
                        faults.push(RefFault::new(RefFaultKind::ToctreeCycle, place.clone(), circle.join(" -> ")));
                    }
                    Some(None) => {}
                    None => {
                        entered.insert(child, Some(path.len()));
                        path.push((child, children(child)));
                    }
                }
            }
        }
        faults
    }
}

/// Only a name that `conf.py` gives is held against it: without one, the build may well be run on another folder.
fn missing_root(documents: &DocumentIndex, suppliers: &Suppliers) -> Option<RefFault> {
    let (sphinx, sources) = (documents.project.sphinx, documents.project.sources);
    let (name, conf) = (&sphinx.sources.root_doc, sources.get(sphinx.conf_path.as_ref()?));
    let setting = ["root_doc", "master_doc"].into_iter().find(|it| sphinx.sets(it) && sphinx.raw(it).is_known())?;
    if documents.project.regular_documents == 0 || documents.supplier(name, suppliers).is_some() {
        return None;
    }
    let line = conf.text().lines().rfind(|line| line.trim_start().starts_with(setting))?;
    let place = Place::new(conf.file().ok()?, Span::of_slice(conf.text(), line.trim()));
    let mut fault = RefFault::new(RefFaultKind::MissingRootDocument, place, name);
    fault.suggestion = documents.nearest(name).or_else(|| documents.find("index")).map(str::to_owned);
    Some(fault)
}

/// Each line of a toctree, or the part of it in the last angle brackets, and whether it has a title before those.
fn entry_targets(tree: &Tree, toctree: NodeId) -> Vec<(Span, bool)> {
    let (body, text) = (tree.node(toctree).text, tree.text(toctree));
    // An option below a blank line is a mistake in the markup.
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(':'));
    let target = |line: &str| {
        let titled = line.strip_suffix('>').and_then(|it| it.rsplit_once('<')).filter(|(title, _)| !title.is_empty());
        (body.slice(Span::of_slice(text, titled.map_or(line, |(_, target)| target))), titled.is_some())
    };
    lines.map(target).filter(|(span, _)| !span.is_empty()).collect()
}

/// Only a field above all of the text is about the document.
fn says_orphan(tree: &Tree) -> bool {
    let first_of = |kind| {
        tree.of_kind(kind)
            .find(|&it| tree.node(it).parent == Tree::ROOT && !tree.node(it).tentative)
            .unwrap_or(NodeId::MAX)
    };
    let text = first_of(NodeKind::Title).min(first_of(NodeKind::Paragraph));
    tree.of_kind(NodeKind::Field).any(|field| field < text && tree.name(field) == "orphan")
}
