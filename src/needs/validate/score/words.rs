//! The words that the metamodel prohibits.

use std::borrow::Cow;

use crate::config::sphinx::ScoreMetamodel;
use crate::document::NodeKind;
use crate::files::paths;
use crate::needs::validate::breach::{Breach, BreachKind};
use crate::needs::{Need, Provenance};
use crate::text::{Place, Span};

/// The key of a check that lists the tags of the types that it is for. Every other key is a field.
const TYPE_TAGS: &str = "types";

pub fn breaches(need: &Need, metamodel: &ScoreMetamodel) -> Vec<Breach> {
    let sections = &metamodel.content;
    let tags = sections.needs_types.get(&need.type_name).map_or(&[][..], |it| &it.tags);
    let checks = sections.prohibited_words_checks.values().filter(|check| {
        check.get(TYPE_TAGS).is_none_or(|wanted| wanted.is_empty() || wanted.iter().any(|tag| tags.contains(tag)))
    });
    let mut breaches = Vec::new();
    for (field, prohibited) in checks.flatten().filter(|(key, _)| *key != TYPE_TAGS) {
        let text: Cow<str> = match field.as_str() {
            "title" => need.title.as_str().into(),
            "content" => need.content(),
            name => need.value(name).unwrap_or_default().into(),
        };
        let words = text.split_whitespace().map(|word| word.trim_matches(|it: char| it.is_ascii_punctuation()));
        for word in words.filter(|word| prohibited.contains(&word.to_lowercase())) {
            let place = locate(need, field, Span::of_slice(&text, word)).filter(|place| place.text() == word);
            let place =
                place.or_else(|| Some(need.option(field)?.place.clone())).unwrap_or_else(|| need.anchor.clone());
            let breach = Breach::new(BreachKind::Word, field, place, paths::file_name(&metamodel.file.path));
            breaches.push(breach.of_value(word, ""));
        }
    }
    breaches
}

/// Where a span of a directive's title or content stands in its file.
fn locate(need: &Need, field: &str, span: Span) -> Option<Place> {
    let body = need.body.as_ref().filter(|_| need.provenance == Provenance::Directive)?;
    let tree = &body.document.tree;
    let node = match field {
        "title" => tree.children(body.node).find(|&child| tree.node(child).kind == NodeKind::Argument)?,
        "content" => body.node,
        _ => return None,
    };
    Some(tree.locate(node, tree.node(node).text.slice(span)))
}
