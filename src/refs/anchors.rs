//! What the part of a Markdown link after `#` can name.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Page, RefInputs, labels, names};
use crate::document::{NodeId, NodeKind, Tree, known};
use crate::text::{Speller, is_word_character};

/// Those of one document.
#[derive(Default)]
pub struct Anchors {
    /// Its labels, and the headings that `myst_heading_anchors` gives an anchor.
    public: FxHashSet<String>,
    /// Its other headings and its needs, which only its own links reach.
    private: FxHashSet<String>,
    /// The project spells anchors in a way of its own, so only letters and digits are compared.
    is_loose: bool,
    speller: OnceCell<Speller>,
}

impl Anchors {
    pub fn of(page: &Page, is_loose: bool) -> Self {
        let tree = page.tree;
        let mut anchors = Self { is_loose, ..Self::default() };
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        for title in tree.of_kind(NodeKind::Title) {
            let (anchor, shown) = (tree.name(title), names::shown_text(tree, title));
            let spellings = [identifier(&shown), if is_loose { names::loosely(&shown) } else { identifier(&shown) }];
            anchors.private.insert(names::normalise(&shown));
            if anchor.is_empty() {
                anchors.private.extend(spellings);
            } else {
                let earlier = *uses.entry(anchor).and_modify(|count| *count += 1).or_default();
                anchors.public.insert(if earlier == 0 { anchor.to_owned() } else { format!("{anchor}-{earlier}") });
                anchors.public.extend(spellings);
            }
        }
        let targets = tree.of_kind(NodeKind::Target).map(|it| tree.name(it));
        for label in targets.chain(labels::naming_options(page).map(|it| tree.text(it))) {
            anchors.public.extend([names::normalise(label), identifier(label)]);
        }
        let ids = tree.of_kind(NodeKind::Need).filter_map(|need| tree.option(need, "id"));
        anchors.private.extend(ids.map(|id| tree.text(id).to_owned()));
        anchors
    }

    /// For a link from another document.
    pub fn has(&self, anchor: &str) -> bool {
        self.public.contains(anchor) || self.is_loose && self.public.contains(&names::loosely(anchor))
    }

    pub fn has_from_within(&self, anchor: &str) -> bool {
        self.has(anchor) || self.private.contains(anchor)
    }

    pub fn nearest(&self, anchor: &str) -> Option<&str> {
        self.speller.get_or_init(|| Speller::new(self.public.iter().map(String::as_str))).nearest(anchor)
    }
}

/// The ID that docutils makes of a name.
fn identifier(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<&str> = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    words.join("-").trim_start_matches(|it: char| !it.is_ascii_alphabetic()).to_owned()
}

/// The names of all documents and terms, and each word in the signature of an object such as a function or an option.
pub fn described_names(project: &RefInputs) -> FxHashSet<String> {
    let unread = project.foreign_documents.iter().map(|(name, _)| name).chain(project.unread_documents);
    let mut names: FxHashSet<String> = unread.cloned().collect();
    for document in project.documents {
        let tree = &document.tree;
        names.insert(document.docname.clone());
        names.extend(tree.of_kind(NodeKind::Term).map(|term| names::shown_text(tree, term).to_lowercase()));
        names.extend(
            tree.of_kind(NodeKind::Option).filter(|&it| tree.name(it) == "label").map(|it| tree.text(it).to_owned()),
        );
        names.extend(tree.of_kind(NodeKind::Role).filter_map(|it| equation_label(tree, it)).map(str::to_owned));
        let describes = |name: &str| known::directive(name).is_none_or(|it| it.may_be_redefined);
        for directive in tree.of_kind(NodeKind::Directive).filter(|&it| describes(tree.name(it))) {
            names.extend(tree.target(directive).split(|it| !is_word_character(it) && it != '-').map(str::to_owned));
        }
    }
    names
}

/// The label in `$$ ... $$ (label)`.
pub fn equation_label(tree: &Tree, role: NodeId) -> Option<&str> {
    let following = (tree.is_markdown(role) && tree.name(role) == "math").then(|| tree.next_sibling(role))??;
    Some(tree.text(following).trim_start().strip_prefix('(')?.split_once(')')?.0)
}
