//! The grammar of what MyST adds to CommonMark, and its matches as plain spans.

use pest::Parser;

use crate::text::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/myst.pest"]
struct Grammar;

/// What `entry` matches at the start of `text`: the whole match, then each part in reading order.
pub(super) fn parts(entry: Rule, text: &str) -> impl Iterator<Item = (Rule, Span)> {
    let pairs = Grammar::parse(entry, text).into_iter().flat_map(|pairs| pairs.flatten());
    pairs.map(|pair| (pair.as_rule(), Span::new(pair.as_span().start(), pair.as_span().end())))
}

/// The first part of a kind in what `entry` matches.
pub(super) fn part(entry: Rule, wanted: Rule, text: &str) -> Option<Span> {
    parts(entry, text).find(|&(rule, _)| rule == wanted).map(|(_, span)| span)
}
