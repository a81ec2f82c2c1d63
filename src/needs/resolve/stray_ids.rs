//! Words in a need's body that look like IDs, and are not.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::document::NodeKind;
use crate::needs::{Need, Needs, Reference, ReferenceOrigin, id};
use crate::text::Span;

/// The families of the project's IDs that ordinary words do not share, and whether a number always follows.
pub(super) struct Families<'a>(FxHashMap<&'a str, bool>);

impl Families<'_> {
    pub fn is_distinctive(family: &str) -> bool {
        family.ends_with("__") || family.len() > 2 && !family.contains(char::is_lowercase)
    }
}

impl Needs {
    pub(super) fn families(&self) -> Families<'_> {
        let mut families = Families(FxHashMap::default());
        for need in self.accepted().filter(|need| !need.id_is_generated) {
            if let Some(family) = id::family(&need.id).filter(|family| Families::is_distinctive(family)) {
                *families.0.entry(family).or_insert(true) &= is_numbered(&need.id, family);
            }
        }
        families
    }

    pub(super) fn find_stray_ids(&self) -> Vec<Reference> {
        let families = self.families();
        if families.0.is_empty() && !self.scheme.has_preset() {
            return Vec::new();
        }
        self.local.par_iter().flat_map_iter(|need| self.strays_in(need, &families)).collect()
    }

    fn strays_in(&self, need: &Need, families: &Families) -> Vec<Reference> {
        let Some(body) = &need.body else { return Vec::new() };
        let (tree, mut strays) = (&body.document.tree, Vec::new());
        let mut next = body.node + 1;
        while next < tree.node(body.node).end {
            let (id, node) = (next, tree.node(next));
            next = if matches!(node.kind, NodeKind::Need | NodeKind::Argument | NodeKind::Option | NodeKind::FieldList)
            {
                node.end
            } else {
                id + 1
            };
            let text = if node.kind == NodeKind::Text { tree.text(id) } else { "" };
            for word in candidates(text).filter(|word| self.looks_like_id(word, families)) {
                let place = tree.locate(id, node.text.slice(Span::of_slice(text, word)));
                let mut stray =
                    Reference { from: Some(need.index), ..Reference::new(word, ReferenceOrigin::Prose, "", place) };
                self.judge(&mut stray);
                strays.extend(stray.is_rejected().then_some(stray));
            }
        }
        strays
    }

    /// Whether a word has the shape of the project's IDs.
    pub(super) fn looks_like_id(&self, word: &str, families: &Families) -> bool {
        if self.scheme.has_preset() {
            return self.scheme.preset_kind(word).is_some();
        }
        let family = id::family(word).and_then(|family| families.0.get_key_value(family));
        // "REQ_PUMP-specific" is about REQ_PUMP.
        let is_compound = || word.rsplit_once('-').is_some_and(|(stem, _)| self.find(stem).is_some());
        family.is_some_and(|(family, &is_always_numbered)| !is_always_numbered || is_numbered(word, family))
            && self.find(word).is_none()
            && !is_compound()
            && self.scheme.complaint(word).is_none()
    }
}

fn is_numbered(id: &str, family: &str) -> bool {
    id[family.len()..].starts_with(|first: char| first.is_ascii_digit())
}

/// The words that have a `_` or `-` inside and stand on their own: no part of a path, a pattern or a foreign ID.
fn candidates(text: &str) -> impl Iterator<Item = &str> {
    let text = if memchr::memchr2(b'_', b'-', text.as_bytes()).is_some() { text } else { "" };
    text.split([' ', '\n', ',', ';', '(', ')']).filter(|chunk| chunk.contains(['_', '-'])).filter_map(|chunk| {
        let word = chunk.trim_end_matches("'s").trim_matches(['.', ':', '!', '?', '"', '\'', '“', '”']);
        let is_plain = word.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
        (is_plain && word.ends_with(char::is_alphanumeric)).then_some(word)
    })
}
