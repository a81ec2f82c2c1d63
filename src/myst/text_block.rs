//! The blocks that hold inline markup: paragraphs, headings, terms and titles of directives.

use pulldown_cmark::{Event, Parser};

use super::blocks::BlockStream;
use super::inline::{MarkupPiece, is_inline};
use super::reader::Reader;
use crate::document::{NodeId, NodeKind};
use crate::text::Span;

impl Reader<'_, '_> {
    pub fn paragraph(&mut self, level: &mut BlockStream) {
        if let Some(id) = self.text_block(NodeKind::Paragraph, None, level) {
            let text = self.builder.tree.node(id).text;
            self.inside(id, |this| this.find_directives_in_text(text));
        }
    }

    pub fn heading(&mut self, span: Span, rank: u64, level: &mut BlockStream) {
        if let Some(id) = self.text_block(NodeKind::Title, Some(span), level) {
            self.give_anchor(id, rank);
            // Above a line of dashes, the first line of a directive that is none becomes a heading.
            let text = self.builder.tree.node(id).text;
            self.inside(id, |this| this.find_directives_in_text(text));
        }
        level.skip_block();
    }

    /// Names a heading by its anchor, as GitHub spells it, if it has one.
    pub fn give_anchor(&mut self, heading: NodeId, rank: u64) {
        if rank > self.settings.heading_anchors {
            return;
        }
        let tree = &self.builder.tree;
        let is_shown = |&piece: &NodeId| {
            use NodeKind::{Emphasis, Hyperlink, Literal, Strong, Text};
            matches!(tree.node(piece).kind, Text | Emphasis | Strong | Literal | Hyperlink)
        };
        let shown: String = tree.children(heading).filter(is_shown).map(|piece| tree.text(piece)).collect();
        let mut anchor = shown.to_lowercase().replace(' ', "-");
        anchor.retain(|it| it.is_alphanumeric() || matches!(it, '-' | '_'));
        let text = tree.node(heading).text;
        self.builder.naming(heading).name = self.stand_in(&anchor, text);
    }

    /// Adds a node for the inline events that come next. `whole` is its span, if that is more than its text.
    pub fn text_block(&mut self, kind: NodeKind, whole: Option<Span>, level: &mut BlockStream) -> Option<NodeId> {
        let (mut text, events) = self.inline_events(level)?;
        let parent = self.builder.tree.node(self.builder.context.parent);
        if parent.kind == NodeKind::Field {
            text.start = text.start.max(parent.text.start).min(text.end);
        }
        if text.is_empty() || !self.builder.has_room(text) {
            return None;
        }
        if self.settings.has_extension("amsmath") && self.text(text).starts_with("\\begin{") {
            return Some(self.builder.leaf(NodeKind::LiteralBlock, text, text));
        }
        Some(self.with_pieces(kind, whole.unwrap_or(text), text, &events))
    }

    /// Adds a node for a text that holds no blocks, such as the title of an admonition.
    pub fn inline_text(&mut self, kind: NodeKind, whole: Span, text: Span) -> NodeId {
        // pulldown-cmark reads no inline markup on its own, but after a word every line is part of a paragraph.
        const WORD: &str = "a ";
        if !self.builder.fits_one_call(text, "a paragraph") {
            return self.builder.leaf(kind, whole, text);
        }
        let paragraph = format!("{WORD}{}", self.text(text).replace('\n', " "));
        let is_markup = |event: &Event| is_inline(event) && !matches!(event, Event::Text(_));
        let events = Parser::new(&paragraph).into_offset_iter().filter(|(event, _)| is_markup(event));
        let place = |at: usize| text.start + at.saturating_sub(WORD.len()) as u32;
        let events: Vec<_> = events.map(|(it, at)| (it, Span { start: place(at.start), end: place(at.end) })).collect();
        self.with_pieces(kind, whole, text, &events)
    }

    fn with_pieces(&mut self, kind: NodeKind, whole: Span, text: Span, events: &[(Event, Span)]) -> NodeId {
        let mut pieces =
            if self.builder.fits_one_call(text, "a paragraph") { self.pieces(text, events) } else { Vec::new() };
        let text = if kind == NodeKind::LiteralBlock { text } else { self.without_line_starts(text, &mut pieces) };
        let id = self.builder.leaf(kind, whole, text);
        self.inside(id, |this| pieces.into_iter().for_each(|piece| this.piece(piece)));
        id
    }

    /// Copies a text whose later lines start with indentation or the markers of quotes, and moves its pieces along.
    fn without_line_starts(&mut self, text: Span, pieces: &mut [MarkupPiece]) -> Span {
        if !self.lines(text).skip(1).any(|line| line.starts_with([' ', '>'])) {
            return text;
        }
        let kept = |(number, line): (usize, &str)| {
            self.span_of(if number == 0 { line } else { line.trim_start_matches([' ', '>']) })
        };
        let lines: Vec<Span> = self.lines(text).enumerate().map(kept).collect();
        let copy = self.builder.join(&lines);
        if copy.is_empty() {
            return text;
        }
        let starts =
            lines.iter().scan(copy.start, |next, line| Some(std::mem::replace(next, *next + line.len() as u32)));
        let starts: Vec<u32> = starts.collect();
        let moved = |offset: u32| {
            let line = lines.partition_point(|line| line.start <= offset) - 1;
            starts[line] + offset.min(lines[line].end) - lines[line].start
        };
        let spans = pieces.iter_mut().flat_map(|it| [&mut it.whole, &mut it.text, &mut it.name, &mut it.target]);
        for span in spans.filter(|span| text.contains(**span)) {
            *span = Span { start: moved(span.start), end: moved(span.end) };
        }
        copy
    }

    fn piece(&mut self, piece: MarkupPiece) {
        let id = self.named(piece.kind, piece.whole, piece.text, piece.name);
        self.builder.naming(id).target = piece.target;
        if piece.kind == NodeKind::SubstitutionReference && !self.is_substituted {
            if let Some(value) = self.settings.plain_substitutions.get(self.text(piece.name)) {
                self.builder.naming(id).target = self.stand_in(value, piece.whole);
            }
            self.inside(id, |this| this.substitute(piece));
        }
    }

    /// A value that holds a directive is read, since that may be a need. All of it stands at the reference.
    fn substitute(&mut self, reference: MarkupPiece) {
        if let Some(value) = self.settings.substitutions.get(self.text(reference.name))
            && self.builder.has_room(reference.whole)
        {
            let text = self.stand_in(value, reference.whole);
            self.is_substituted = true;
            self.blocks(text, None);
        }
    }
}
