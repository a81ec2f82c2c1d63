//! The text and the address of a link, and whether it points into the project.

use pulldown_cmark::LinkType;

use super::grammar::{Rule, parts};
use super::inline::{MarkupPiece, PieceRun};
use super::reader::Reader;
use crate::document::NodeKind;
use crate::text::Span;

/// The schemes of links that point into the project.
const OWN_SCHEMES: [&str; 2] = ["project", "path"];

impl Reader<'_, '_> {
    /// A link whose text has markup holds none of it, since the pieces of that text follow.
    pub fn link(&mut self, run: &mut PieceRun, span: Span, address: &str, kind: LinkType) {
        self.text_to(run, span.start);
        let (text, target) = (self.link_text(span), self.destination(span, address));
        let name = if self.is_internal(address, kind, Span { start: span.end, end: run.end }) {
            target
        } else {
            Span::default()
        };
        let link = MarkupPiece { name, target, ..MarkupPiece::new(NodeKind::Hyperlink, span, text) };
        if span.start < run.cursor
            || self.text(span).starts_with('<')
            || !self.text(text).contains(['`', '*', '[', '{', '<'])
        {
            run.push(link);
        } else {
            run.pieces.push(MarkupPiece { text: Span { end: text.start, ..text }, ..link });
            run.skip_to(text.start);
        }
    }

    /// What stands between the first pair of brackets.
    pub fn link_text(&self, link: Span) -> Span {
        let written = self.text(link);
        let written = written.strip_prefix('!').unwrap_or(written);
        let end = match written.chars().next_back() {
            Some(')') => written.rfind("]("),
            Some(']') => written.rfind("]["),
            _ => None,
        };
        self.span_of(written.get(1..end.unwrap_or(written.len() - 1)).unwrap_or(written))
    }

    /// The address where it is written in the link, or else a stand-in for it.
    pub fn destination(&mut self, link: Span, address: &str) -> Span {
        let written = self.text(link);
        match written.rfind("](").map_or(written.find(address), |at| Some(at + written[at..].find(address)?)) {
            Some(at) => link.slice(Span::new(at, at + address.len())),
            None => self.stand_in(address, link),
        }
    }

    fn is_internal(&self, address: &str, kind: LinkType, following: Span) -> bool {
        let is_scheme = |it: &&str| it.chars().all(|it| it.is_ascii_alphanumeric() || "+.-".contains(it));
        let scheme = address.split_once(':').map(|(scheme, _)| scheme).filter(is_scheme);
        let attributes = self.marker(following);
        let is_external =
            |(rule, name): (Rule, Span)| rule == Rule::attribute_class && &attributes[name.range()] == "external";
        self.settings.is_myst()
            && !self.settings.all_links_external
            && scheme.map_or(!matches!(kind, LinkType::Autolink | LinkType::Email), |it| OWN_SCHEMES.contains(&it))
            && !(attributes.starts_with('{') && parts(Rule::attribute_list, attributes).any(is_external))
    }
}
