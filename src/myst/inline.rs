//! Inline markup as a flat run of pieces, as reStructuredText has it.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::blocks::BlockStream;
use super::grammar::{Rule, part};
use super::reader::Reader;
use crate::document::NodeKind;
use crate::rst::MAX_RUN_MIB;
use crate::text::Span;

/// How many bytes the name of a role, the label of a footnote or a list of attributes may have.
const LONGEST_MARKER: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct MarkupPiece {
    pub kind: NodeKind,
    pub whole: Span,
    pub text: Span,
    pub name: Span,
    pub target: Span,
}

impl MarkupPiece {
    pub fn new(kind: NodeKind, whole: Span, text: Span) -> Self {
        Self { kind, whole, text, name: Span::default(), target: Span::default() }
    }
}

pub(super) fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }),
        Event::End(tag) => matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image),
        Event::Rule | Event::Html(_) => false,
        _ => true,
    }
}

/// The pieces of one paragraph so far.
pub(super) struct PieceRun {
    pub pieces: Vec<MarkupPiece>,
    /// Up to here the text is in pieces.
    pub cursor: u32,
    /// Past this the level's text is not the paragraph's.
    pub end: u32,
    /// The emphasis around the cursor, the innermost last.
    styles: Vec<NodeKind>,
    /// A search for the end of a substitution has failed, so later ones would too.
    has_no_closing: bool,
}

impl PieceRun {
    /// What a substitution has taken in is no markup of its own.
    pub fn push(&mut self, piece: MarkupPiece) {
        if piece.whole.start >= self.cursor {
            self.cursor = piece.whole.end;
            self.pieces.push(piece);
        }
    }

    pub fn skip_to(&mut self, offset: u32) {
        self.cursor = self.cursor.max(offset);
    }

    fn plain_to(&mut self, end: u32) {
        let text = Span { start: self.cursor, end };
        if !text.is_empty() {
            self.push(MarkupPiece::new(self.styles.last().copied().unwrap_or(NodeKind::Text), text, text));
        }
    }
}

impl Reader<'_, '_> {
    /// Takes the inline events that come next, if any. Returns them with the text that they cover.
    pub fn inline_events<'t>(&self, level: &mut BlockStream<'t>) -> Option<(Span, Vec<(Event<'t>, Span)>)> {
        let (mut events, mut extent) = (Vec::new(), None);
        while let Some((event, span)) = level.next_if(is_inline) {
            let covered: &mut Span = extent.get_or_insert(span);
            covered.end = covered.end.max(span.end);
            // Plain text is what lies between the other events. Past the limit, all of it is plain.
            if !matches!(event, Event::Text(_) | Event::SoftBreak | Event::HardBreak)
                && covered.len() <= MAX_RUN_MIB << 20
            {
                events.push((event, span));
            }
        }
        let Span { start, end } = extent?;
        // An escaped character is given without its backslash.
        let escape = self.text(Span { end: start, ..level.text }).ends_with('\\');
        Some((Span { start: start - u32::from(escape), end }, events))
    }

    pub fn pieces(&mut self, text: Span, events: &[(Event, Span)]) -> Vec<MarkupPiece> {
        let mut run = PieceRun {
            pieces: Vec::new(),
            cursor: text.start,
            end: text.end,
            styles: Vec::new(),
            has_no_closing: false,
        };
        for (event, span) in events {
            self.add_event(&mut run, event, *span);
        }
        self.text_to(&mut run, text.end);
        run.pieces
    }

    fn add_event(&mut self, run: &mut PieceRun, event: &Event, span: Span) {
        match event {
            Event::Start(Tag::Emphasis | Tag::Strong) => {
                let is_strong = matches!(event, Event::Start(Tag::Strong));
                self.text_to(run, span.start);
                run.skip_to(span.start + 1 + u32::from(is_strong));
                run.styles.push(if is_strong { NodeKind::Strong } else { NodeKind::Emphasis });
            }
            Event::End(tag @ (TagEnd::Emphasis | TagEnd::Strong)) => {
                self.text_to(run, span.end - 1 - u32::from(*tag == TagEnd::Strong));
                run.skip_to(span.end);
                run.styles.pop();
            }
            Event::Start(Tag::Link { link_type, dest_url, .. }) => self.link(run, span, dest_url, *link_type),
            Event::End(TagEnd::Link) => {
                self.text_to(run, self.link_text(span).end);
                run.skip_to(span.end);
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                self.text_to(run, span.start);
                let target = self.destination(span, dest_url);
                run.push(MarkupPiece { target, ..MarkupPiece::new(NodeKind::Image, span, self.link_text(span)) });
            }
            Event::Code(_) => self.code_span(run, span),
            Event::InlineMath(_) | Event::DisplayMath(_) => {
                self.text_to(run, span.start);
                let (text, name) = (self.span_of(self.text(span).trim_matches('$')), self.stand_in("math", span));
                run.push(MarkupPiece { name, target: text, ..MarkupPiece::new(NodeKind::Role, span, text) });
            }
            Event::InlineHtml(_) => {
                self.text_to(run, span.start);
                match self.html_comment(span) {
                    Some(text) => run.push(MarkupPiece::new(NodeKind::Comment, span, text)),
                    None => run.skip_to(span.end),
                }
            }
            _ => {}
        }
    }

    /// A literal or, after a name in braces, a role.
    fn code_span(&self, run: &mut PieceRun, span: Span) {
        let written = self.text(span).trim_matches('`');
        let unpadded = written.strip_prefix([' ', '\n']).and_then(|rest| rest.strip_suffix([' ', '\n']));
        let text = self.span_of(unpadded.filter(|it| !it.trim().is_empty()).unwrap_or(written));
        let piece = match self.role_name(Span { start: run.cursor.min(span.start), end: span.start }) {
            Some(name) => {
                let titled = self.text(text).strip_suffix('>').and_then(|it| it.rsplit_once('<'));
                let target = titled.filter(|(title, _)| !title.is_empty()).map_or(text, |(_, it)| self.span_of(it));
                MarkupPiece {
                    name,
                    target,
                    ..MarkupPiece::new(NodeKind::Role, Span { start: name.start - 1, ..span }, text)
                }
            }
            None => MarkupPiece::new(NodeKind::Literal, span, text),
        };
        self.text_to(run, piece.whole.start);
        run.push(piece);
    }

    fn role_name(&self, before: Span) -> Option<Span> {
        let text = Some(self.text(before)).filter(|it| it.ends_with('}') && self.settings.has_syntax("myst_role"))?;
        let (outside, braces) = text.split_at(text.rfind('{')?);
        let name = part(Rule::role_name, Rule::name, braces).filter(|_| !is_escaping(outside))?;
        Some(self.span_of(braces).slice(name))
    }

    /// Adds what is plain text to CommonMark. It may hold substitutions, footnote references and attributes.
    pub fn text_to(&self, run: &mut PieceRun, end: u32) {
        let markers = self.settings.substitution_markers();
        let opening = markers.as_ref().map_or(b'{', |(opening, _)| opening.as_bytes()[0]);
        let mut from = run.cursor;
        while from < end && self.settings.is_myst() {
            let bytes = &self.builder.tree.pool.text().as_bytes()[from as usize..end as usize];
            let Some(found) = memchr::memchr3(b'{', b'[', opening, bytes) else { break };
            let rest = Span { start: from + found as u32, end: run.end };
            from = rest.start + 1;
            if is_escaping(self.text(Span { start: run.cursor, end: rest.start })) {
                continue;
            }
            let substitution =
                markers.as_ref().and_then(|(opening, closing)| self.substitution(run, rest, opening, closing));
            if let Some(piece) = substitution.or_else(|| self.footnote_reference(rest)).or_else(|| self.label(rest)) {
                run.plain_to(piece.whole.start);
                run.push(piece);
                from = run.cursor;
            }
        }
        run.plain_to(end);
    }

    fn substitution(&self, run: &mut PieceRun, rest: Span, opening: &str, closing: &str) -> Option<MarkupPiece> {
        let inside = self.text(rest).strip_prefix(opening).filter(|_| !run.has_no_closing)?;
        let expression = inside.split_once(closing).map(|(expression, _)| expression);
        run.has_no_closing = expression.is_none();
        let (whole, name) = (self.span_of(expression?), self.span_of(expression?.trim()));
        let whole = Span { start: rest.start, end: whole.end + closing.len() as u32 };
        Some(MarkupPiece { name, ..MarkupPiece::new(NodeKind::SubstitutionReference, whole, name) })
    }

    fn footnote_reference(&self, rest: Span) -> Option<MarkupPiece> {
        let text = Some(self.marker(rest)).filter(|text| text.starts_with("[^"))?;
        let name = rest.slice(part(Rule::footnote_reference, Rule::footnote_label, text)?);
        Some(MarkupPiece {
            name,
            ..MarkupPiece::new(NodeKind::FootnoteReference, Span { end: name.end + 1, ..rest }, name)
        })
    }

    /// `{#label}` directly after a span, a link or a code span.
    fn label(&self, rest: Span) -> Option<MarkupPiece> {
        let follows_span = self.builder.tree.pool.text()[..rest.start as usize].ends_with([']', ')', '`']);
        let text = (follows_span && self.settings.has_extension("attrs_inline")).then(|| self.marker(rest))?;
        let name = rest.slice(part(Rule::attribute_list, Rule::attribute_id, text)?);
        let whole = rest.slice(part(Rule::attribute_list, Rule::attribute_list, text)?);
        Some(MarkupPiece { name, ..MarkupPiece::new(NodeKind::Target, whole, Span::default()) })
    }

    /// As much of a text as a marker at its start can take.
    pub fn marker(&self, rest: Span) -> &str {
        let text = self.text(rest);
        &text[..text.floor_char_boundary(LONGEST_MARKER)]
    }
}

/// Whether a text ends in a backslash that escapes what follows.
fn is_escaping(text: &str) -> bool {
    (text.len() - text.trim_end_matches('\\').len()) % 2 == 1
}
