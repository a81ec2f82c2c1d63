//! References that stay within a document: substitutions, hyperlinks and footnotes.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::labels::{self, Labels};
use super::{
    CrossReference, MissingCause, Page, RefFault, RefFaultKind, References, Supplier, Suppliers, TargetKind,
    TargetStatus, names,
};
use crate::document::{NodeId, NodeKind};
use crate::text::{Speller, one_line};

/// Unlike those that a document defines, these have to be written in lower case.
const BUILT_IN_SUBSTITUTIONS: &[&str] = &["version", "release", "today", "translation progress"];

pub fn add_references(page: &Page, labels: &Labels, suppliers: &Suppliers, found: &mut References) {
    let supplier = LazyCell::new(|| suppliers.within(page));
    let supplier = || *supplier;
    substitutions(page, &supplier, &mut found.all);
    hyperlinks(page, labels, &supplier, &mut found.all);
    footnotes(page, &supplier, &mut found.all);
    found.faults.extend(aliases_without_underscore(page));
}

/// Asked only when a target is not there.
type LateSupplier<'a> = &'a dyn Fn() -> Option<Supplier>;

fn substitutions(page: &Page, supplier: LateSupplier, all: &mut Vec<CrossReference>) {
    let tree = page.tree;
    let defined = LazyCell::new(|| {
        let written = page.nodes(NodeKind::SubstitutionDefinition).map(|it| names::normalise(tree.name(it)));
        let broken = labels::broken_definitions(tree, '|').map(|it| labels::broken_name(tree, it));
        written.chain(broken).collect::<FxHashSet<_>>()
    });
    let speller = LazyCell::new(|| {
        Speller::new(defined.iter().map(String::as_str).chain(BUILT_IN_SUBSTITUTIONS.iter().copied()))
    });
    // `<isonum.txt>` and its like come with docutils.
    let includes_standard = LazyCell::new(|| page.directives("include").any(|it| tree.target(it).starts_with('<')));
    for reference in page.certain(NodeKind::SubstitutionReference).filter(|&it| !names::is_template(tree.name(it))) {
        let name = tree.name(reference);
        let standing =
            if defined.contains(&names::normalise(name)) || BUILT_IN_SUBSTITUTIONS.contains(&&*one_line(name)) {
                TargetStatus::Found
            } else {
                let supplier = supplier().or(includes_standard.then_some(Supplier::Unread));
                TargetStatus::absent(name, supplier, speller.nearest(name))
            };
        all.push(CrossReference::new(TargetKind::Substitution, name, tree.place(reference), standing));
    }
}

fn hyperlinks(page: &Page, labels: &Labels, supplier: LateSupplier, all: &mut Vec<CrossReference>) {
    let tree = page.tree;
    let defined = LazyCell::new(|| target_names(page));
    let titles = LazyCell::new(|| title_names(page));
    let speller = LazyCell::new(|| Speller::new(defined.iter().chain(titles.iter()).map(String::as_str)));
    // What a role or an escape shows is not quite what is written, so such a title is compared by its letters.
    let computed_titles = LazyCell::new(|| {
        let has_role = |&it: &NodeId| {
            tree.text(it).contains('\\') || tree.children(it).any(|it| tree.node(it).kind == NodeKind::Role)
        };
        let titles = page.nodes(NodeKind::Title).filter(has_role);
        titles.map(|it| names::loosely(&names::shown_text(tree, it))).collect::<Vec<_>>()
    });
    let links = page.certain(NodeKind::Hyperlink).map(|it| (it, tree.name(it)));
    let indirect = page.certain(NodeKind::Target).filter_map(|it| Some((it, indirect_name(tree.target(it))?)));
    let substituted = page.certain(NodeKind::SubstitutionReference).filter(|&it| tree.place(it).text().ends_with("|_"));
    let references = links.chain(indirect).chain(substituted.map(|it| (it, tree.name(it))));
    // With a bracket or backtick in its name, the link is broken markup.
    let is_a_name = |name: &str| !name.is_empty() && !name.contains(['<', '>', '`']) && !names::is_template(name);
    for (node, written) in references.filter(|(_, name)| is_a_name(name)) {
        let name = names::normalise(written);
        let is_computed_title = || computed_titles.contains(&names::loosely(&name));
        let standing = match defined.contains(&name) || titles.contains(&name) || is_computed_title() {
            true => TargetStatus::Found,
            false => TargetStatus::absent(&name, supplier(), speller.nearest(&name))
                .because(labels.has(&name).then_some(MissingCause::LabelElsewhere)),
        };
        all.push(CrossReference::new(TargetKind::Hyperlink, written, tree.place(node), standing));
    }
}

/// Links such as `` `text <name>`_ ``, whose address is a bare word that names a target.
fn aliases_without_underscore(page: &Page) -> Vec<RefFault> {
    let tree = page.tree;
    let targets =
        LazyCell::new(|| FxHashSet::from_iter(page.nodes(NodeKind::Target).map(|it| names::normalise(tree.name(it)))));
    let is_alias = |&link: &NodeId| {
        tree.name(link).is_empty()
            && tree.text(link).ends_with('>')
            && !tree.target(link).contains([':', '/', '.', '#', '@'])
            && targets.contains(&names::normalise(tree.target(link)))
    };
    let fault = |link| {
        RefFault::new(
            RefFaultKind::AliasWithoutUnderscore,
            tree.locate(link, tree.naming(link).target),
            tree.target(link),
        )
    };
    page.certain(NodeKind::Hyperlink).filter(is_alias).map(fault).collect()
}

/// The name in `.. _a: name_`.
fn indirect_name(target: &str) -> Option<&str> {
    let name = target.strip_suffix('_')?;
    let is_simple = !name.ends_with(['_', '\\']) && !name.contains(['/', ' ', '#', '@']);
    name.strip_prefix('`').and_then(|it| it.strip_suffix('`')).or(is_simple.then_some(name))
}

fn target_names(page: &Page) -> FxHashSet<String> {
    let tree = page.tree;
    let named = page.nodes(NodeKind::Target).chain(page.nodes(NodeKind::Footnote));
    let mark = |it: NodeId| if tree.node(it).kind == NodeKind::Footnote { "#" } else { "" };
    let named = named.map(|it| tree.name(it).strip_prefix(mark(it)).unwrap_or(tree.name(it)));
    let options = labels::naming_options(page).map(|it| tree.text(it));
    let embedded = tree.of_kind(NodeKind::Hyperlink).filter_map(|it| match tree.text(it).rsplit_once('<')? {
        ("", _) => Some(tree.target(it)),
        (text, _) => Some(text),
    });
    let broken = labels::broken_definitions(tree, '_').map(|it| labels::broken_name(tree, it));
    named.chain(options).chain(embedded).map(names::normalise).chain(broken).collect()
}

fn title_names(page: &Page) -> FxHashSet<String> {
    let tree = page.tree;
    let contents =
        page.directives("contents").map(|it| if tree.target(it).is_empty() { "contents" } else { tree.target(it) });
    let titles = page.nodes(NodeKind::Title).map(|it| names::normalise(&names::shown_text(tree, it)));
    titles.chain(contents.map(names::normalise)).collect()
}

fn footnotes(page: &Page, supplier: LateSupplier, all: &mut Vec<CrossReference>) {
    let tree = page.tree;
    let defined: Vec<String> = page.nodes(NodeKind::Footnote).map(|it| tree.name(it).to_lowercase()).collect();
    let count = |wanted: fn(&str) -> bool| defined.iter().filter(|it| wanted(it)).count();
    let (mut unnamed, mut symbols) = (count(|it| it == "#"), count(|it| it == "*"));
    // Automatic footnotes take the numbers that are free.
    let has_automatic = count(|it| it.starts_with('#')) > 0;
    let by_name: FxHashSet<&str> = defined.iter().map(String::as_str).collect();
    let take = |left: &mut usize| left.checked_sub(1).map(|fewer| *left = fewer).is_some();
    let is_footnote = |it: &NodeId| !labels::is_citation(tree.name(*it));
    for reference in page.certain(NodeKind::FootnoteReference).filter(is_footnote) {
        let name = tree.name(reference).to_lowercase();
        let is_found = match name.as_str() {
            "#" => take(&mut unnamed),
            "*" => take(&mut symbols),
            named if named.starts_with('#') => by_name.contains(named) || by_name.contains(&named[1..]),
            number => {
                by_name.contains(number) || (has_automatic && number.parse().is_ok_and(|it: usize| it <= defined.len()))
            }
        };
        let standing = if is_found { TargetStatus::Found } else { TargetStatus::unless_supplied(supplier(), None) };
        all.push(CrossReference::new(TargetKind::Footnote, name, tree.place(reference), standing));
    }
}
