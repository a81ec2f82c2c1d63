//! References that stay within a document: substitutions, hyperlinks and footnotes.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::labels::{self, Labels};
use super::{
    CrossReference, MissingCause, Supplier, Suppliers, TargetKind, TargetStatus, certain, is_directive, names,
};
use crate::document::{NodeId, NodeKind, Tree};
use crate::text::Speller;

const BUILT_IN_SUBSTITUTIONS: &[&str] = &["version", "release", "today", "translation progress"];

pub fn add_references(tree: &Tree, labels: &Labels, suppliers: &Suppliers, all: &mut Vec<CrossReference>) {
    let supplier = LazyCell::new(|| suppliers.within(tree));
    let supplier = || *supplier;
    substitutions(tree, &supplier, all);
    hyperlinks(tree, labels, &supplier, all);
    footnotes(tree, &supplier, all);
}

/// Asked only when a target is not there.
type LateSupplier<'a> = &'a dyn Fn() -> Option<Supplier>;

fn substitutions(tree: &Tree, supplier: LateSupplier, all: &mut Vec<CrossReference>) {
    let defined = LazyCell::new(|| {
        let written = tree.of_kind(NodeKind::SubstitutionDefinition).map(|it| names::normalise(tree.name(it)));
        let broken = labels::broken_definitions(tree, '|').map(|it| labels::broken_name(tree, it));
        written.chain(broken).chain(BUILT_IN_SUBSTITUTIONS.iter().map(|it| it.to_string())).collect::<FxHashSet<_>>()
    });
    let speller = LazyCell::new(|| Speller::new(defined.iter().map(String::as_str)));
    // `<isonum.txt>` and its like come with docutils.
    let includes_standard = LazyCell::new(|| {
        tree.of_kind(NodeKind::Directive)
            .any(|it| is_directive(tree, it, "include") && tree.target(it).starts_with('<'))
    });
    for reference in certain(tree, NodeKind::SubstitutionReference).filter(|&it| !names::is_template(tree.name(it))) {
        let name = names::normalise(tree.name(reference));
        let standing = match defined.contains(&name) {
            true => TargetStatus::Found,
            false => TargetStatus::absent(supplier().or(includes_standard.then_some(Supplier::Unread)), || {
                speller.nearest(&name).map(str::to_owned)
            }),
        };
        all.push(CrossReference::new(TargetKind::Substitution, tree.name(reference), tree.place(reference), standing));
    }
}

fn hyperlinks(tree: &Tree, labels: &Labels, supplier: LateSupplier, all: &mut Vec<CrossReference>) {
    let defined = LazyCell::new(|| target_names(tree));
    let titles = LazyCell::new(|| title_names(tree));
    let speller = LazyCell::new(|| Speller::new(defined.iter().map(String::as_str)));
    let links = certain(tree, NodeKind::Hyperlink).map(|it| (it, tree.name(it)));
    let indirect = certain(tree, NodeKind::Target).filter_map(|it| Some((it, indirect_name(tree.target(it))?)));
    // With a bracket or backtick in its name, the link is broken markup.
    let is_a_name = |name: &str| !name.is_empty() && !name.contains(['<', '>', '`']) && !names::is_template(name);
    for (node, written) in links.chain(indirect).filter(|(_, name)| is_a_name(name)) {
        let name = names::normalise(written);
        let standing = match defined.contains(&name) || titles.contains(&names::loosely(&name)) {
            true => TargetStatus::Found,
            false => TargetStatus::absent(supplier(), || speller.nearest(&name).map(str::to_owned))
                .because(labels.has(&name).then_some(MissingCause::LabelElsewhere)),
        };
        all.push(CrossReference::new(TargetKind::Hyperlink, written, tree.place(node), standing));
    }
}

/// The name in `.. _a: name_`.
fn indirect_name(target: &str) -> Option<&str> {
    let name = target.strip_suffix('_')?;
    let is_simple = !name.ends_with(['_', '\\']) && !name.contains(['/', ' ', '#', '@']);
    name.strip_prefix('`').and_then(|it| it.strip_suffix('`')).or(is_simple.then_some(name))
}

fn target_names(tree: &Tree) -> FxHashSet<String> {
    let named = tree.of_kind(NodeKind::Target).chain(tree.of_kind(NodeKind::Footnote));
    let named = named.map(|it| tree.name(it).trim_start_matches('#'));
    let options = labels::naming_options(tree).map(|it| tree.text(it));
    let embedded = tree.of_kind(NodeKind::Hyperlink).filter_map(|it| match tree.text(it).rsplit_once('<')? {
        ("", _) => Some(tree.target(it)),
        (text, _) => Some(text),
    });
    let broken = labels::broken_definitions(tree, '_').map(|it| labels::broken_name(tree, it));
    named.chain(options).chain(embedded).map(names::normalise).chain(broken).collect()
}

fn title_names(tree: &Tree) -> FxHashSet<String> {
    let contents = tree.of_kind(NodeKind::Directive).filter(|&it| is_directive(tree, it, "contents"));
    let contents = contents.map(|it| if tree.target(it).is_empty() { "contents" } else { tree.target(it) });
    let titles = tree.of_kind(NodeKind::Title).map(|it| names::loosely(&names::shown_text(tree, it)));
    titles.chain(contents.map(names::loosely)).collect()
}

fn footnotes(tree: &Tree, supplier: LateSupplier, all: &mut Vec<CrossReference>) {
    let defined: Vec<String> = tree.of_kind(NodeKind::Footnote).map(|it| tree.name(it).to_lowercase()).collect();
    let count = |wanted: fn(&str) -> bool| defined.iter().filter(|it| wanted(it)).count();
    let (mut unnamed, mut symbols) = (count(|it| it == "#"), count(|it| it == "*"));
    // Automatic footnotes take the numbers that are free.
    let has_automatic = count(|it| it.starts_with('#')) > 0;
    let by_name: FxHashSet<&str> = defined.iter().map(String::as_str).collect();
    let take = |left: &mut usize| left.checked_sub(1).map(|fewer| *left = fewer).is_some();
    let is_footnote = |it: &NodeId| !labels::is_citation(tree.name(*it));
    for reference in certain(tree, NodeKind::FootnoteReference).filter(is_footnote) {
        let name = tree.name(reference).to_lowercase();
        let is_found = match name.as_str() {
            "#" => take(&mut unnamed),
            "*" => take(&mut symbols),
            named if named.starts_with('#') => by_name.contains(named) || by_name.contains(&named[1..]),
            number => {
                by_name.contains(number) || (has_automatic && number.parse().is_ok_and(|it: usize| it <= defined.len()))
            }
        };
        let standing = if is_found { TargetStatus::Found } else { TargetStatus::absent(supplier(), || None) };
        all.push(CrossReference::new(TargetKind::Footnote, name, tree.place(reference), standing));
    }
}
