//! Inline markup: one pass pairs the delimiters by docutils' rules.

use super::boundary::{is_escaped, is_quoted, may_follow, may_precede};
use super::builder::Builder;
use super::delimiters::{Delimiter, Mark, delimiters};
use super::loose::loose_stretches;
use crate::document::{MarkupFault, Naming, NodeKind};
use crate::text::Span;

/// A piece of markup, in offsets of its text.
#[derive(Clone, Copy)]
pub(super) struct InlinePiece {
    pub kind: NodeKind,
    pub whole: Span,
    pub text: Span,
    pub name: Span,
    target: Span,
}

/// Markup that has an opening and a closing delimiter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Enclosure {
    Emphasis,
    Strong,
    Literal,
    Interpreted,
    Target,
    Substitution,
}

impl Enclosure {
    /// The node that it makes, and the kind and length of its closing delimiter.
    fn shape(self) -> (NodeKind, Mark, usize) {
        match self {
            Self::Emphasis => (NodeKind::Emphasis, Mark::Asterisks, 1),
            Self::Strong => (NodeKind::Strong, Mark::Asterisks, 2),
            Self::Literal => (NodeKind::Literal, Mark::Backticks, 2),
            Self::Interpreted => (NodeKind::Role, Mark::Backticks, 1),
            Self::Target => (NodeKind::Target, Mark::Backticks, 1),
            Self::Substitution => (NodeKind::SubstitutionReference, Mark::Bars, 1),
        }
    }
}

impl Builder<'_> {
    /// Adds a node whose children are the inline markup of `text` and the plain text between.
    pub fn text_block(&mut self, kind: NodeKind, whole: Span, text: Span) {
        let id = self.leaf(kind, whole, text);
        let pieces = if self.fits_one_call(text, "a paragraph") { markup(self.text(text)) } else { Vec::new() };
        self.inside(id, |this| {
            let mut plain = text;
            for piece in &pieces {
                if this.is_past_allowance() {
                    return;
                }
                let whole = text.slice(piece.whole);
                if piece.kind == NodeKind::Problem {
                    this.fault(MarkupFault::UnclosedMarkup, whole, "");
                    continue;
                }
                this.plain(Span { end: whole.start, ..plain });
                let id = this.leaf(piece.kind, whole, text.slice(piece.text));
                if !matches!(piece.kind, NodeKind::Literal | NodeKind::Emphasis | NodeKind::Strong) {
                    *this.naming(id) = Naming { name: text.slice(piece.name), target: text.slice(piece.target) };
                }
                plain.start = whole.end;
            }
            this.plain(plain);
            for stretch in loose_stretches(this.text(text), &pieces) {
                this.fault(MarkupFault::LooseMarkup, text.slice(stretch), "");
            }
        });
    }

    fn plain(&mut self, text: Span) {
        if !text.is_empty() {
            self.leaf(NodeKind::Text, text, text);
        }
    }
}

fn markup(text: &str) -> Vec<InlinePiece> {
    let delimiters = delimiters(text);
    let mut pairing = Pairing { text, delimiters: &delimiters, cursor: 0, never_closed: [false; 6] };
    let mut pieces = Vec::with_capacity(delimiters.len() / 2);
    pieces.extend((0..delimiters.len()).filter_map(|index| pairing.piece_at(index)));
    pieces
}

struct Pairing<'a> {
    text: &'a str,
    delimiters: &'a [Delimiter],
    /// The end of the last piece.
    cursor: usize,
    /// By [`Enclosure`]: a search has reached the end of the text, so later ones need not.
    never_closed: [bool; 6],
}

impl Pairing<'_> {
    fn piece_at(&mut self, index: usize) -> Option<InlinePiece> {
        let Delimiter { mark, start, end } = self.delimiters[index];
        if start < self.cursor {
            return None;
        }
        let single_backtick_follows = || self.text[end..].starts_with('`') && !self.text[end..].starts_with("``");
        let piece = match (mark, end - start) {
            (Mark::Underscores, 1) if self.text[end..].starts_with('`') => {
                self.enclosed(Enclosure::Target, index, end + 1)
            }
            (Mark::Underscores, 1 | 2) => self.simple_reference(start, end),
            (Mark::Role, _) if single_backtick_follows() => self.enclosed(Enclosure::Interpreted, index, end + 1),
            (Mark::Backticks, 1) => self.enclosed(Enclosure::Interpreted, index, end),
            (Mark::Backticks, _) => self.enclosed(Enclosure::Literal, index, start + 2),
            (Mark::Asterisks, 1) => self.enclosed(Enclosure::Emphasis, index, end),
            (Mark::Asterisks, _) => self.enclosed(Enclosure::Strong, index, start + 2),
            (Mark::Bars, 1) => self.enclosed(Enclosure::Substitution, index, end),
            (Mark::FootnoteReference, _) if self.may_start(start) && self.may_end(end) => {
                let label = Span::new(start + 1, end - 2);
                Some(InlinePiece { name: label, ..piece(NodeKind::FootnoteReference, Span::new(start, end), label) })
            }
            _ => None,
        }?;
        self.cursor = piece.whole.end as usize;
        Some(piece)
    }

    fn may_start(&self, at: usize) -> bool {
        at == self.cursor || self.text[..at].chars().next_back().is_none_or(may_precede)
    }

    fn may_end(&self, at: usize) -> bool {
        self.text[at..].chars().next().is_none_or(may_follow)
    }

    /// Markup that opens with the delimiter at `index`, and whose content starts at `content`.
    fn enclosed(&mut self, enclosure: Enclosure, index: usize, content: usize) -> Option<InlinePiece> {
        let Delimiter { mark, start, end } = self.delimiters[index];
        let first = self.text[content..].chars().next();
        let before = self.text[self.cursor..start].chars().next_back();
        let quoted =
            mark != Mark::Role && before.is_some_and(|before| first.is_none_or(|first| is_quoted(before, first)));
        if !self.may_start(start) || first.is_some_and(char::is_whitespace) || quoted {
            return None;
        }
        let Some((close, after, suffix_role)) = self.closing(enclosure, index, content).filter(|it| it.0 > content)
        else {
            let opening = Span::new(start, content);
            return Some(piece(NodeKind::Problem, opening, opening));
        };
        let inner = Span::new(content, close);
        let found = piece(enclosure.shape().0, Span::new(start, after), inner);
        Some(match enclosure {
            Enclosure::Target | Enclosure::Substitution => InlinePiece { name: inner, ..found },
            Enclosure::Interpreted if mark == Mark::Role => self.role(found, Span::new(start + 1, end - 1)),
            Enclosure::Interpreted if self.text[..after].ends_with('_') => self.phrase_reference(found),
            Enclosure::Interpreted => self.role(found, suffix_role),
            _ => found,
        })
    }

    /// Where the content ends, where the markup ends, and the name of a role that is written after it.
    fn closing(&mut self, enclosure: Enclosure, index: usize, content: usize) -> Option<(usize, usize, Span)> {
        if self.never_closed[enclosure as usize] {
            return None;
        }
        let (_, mark, length) = enclosure.shape();
        let found = self.delimiters.iter().enumerate().skip(index).find_map(|(index, delimiter)| {
            let close = delimiter
                .end
                .checked_sub(length)
                .filter(|&at| delimiter.mark == mark && at >= content.max(delimiter.start))?;
            let (after, role) = self.suffix(enclosure, index)?;
            self.may_close(enclosure, close).then_some((close, after, role))
        });
        self.never_closed[enclosure as usize] = found.is_none();
        found
    }

    fn may_close(&self, enclosure: Enclosure, at: usize) -> bool {
        let space = self.text[..at].char_indices().next_back().filter(|(_, last)| last.is_whitespace());
        match (enclosure, space) {
            (Enclosure::Interpreted, Some((space, _))) => is_escaped(self.text, space),
            (_, Some(_)) => false,
            (Enclosure::Literal, None) => true,
            (_, None) => !is_escaped(self.text, at),
        }
    }

    /// The longest ending after the delimiter at `index` at which markup may end, and the role in it.
    fn suffix(&self, enclosure: Enclosure, index: usize) -> Option<(usize, Span)> {
        let end = self.delimiters[index].end;
        let with_underscores = |from: usize| {
            let underscores = self.text[from..].bytes().take(2).take_while(|&byte| byte == b'_').count();
            Some(from + underscores).filter(|&after| self.may_end(after))
        };
        let role = self.delimiters.get(index + 1).filter(|next| next.mark == Mark::Role && next.start == end);
        let after = match enclosure {
            Enclosure::Interpreted => match role.filter(|role| self.may_end(role.end)) {
                Some(role) => return Some((role.end, Span::new(role.start + 1, role.end - 1))),
                None => with_underscores(end),
            },
            Enclosure::Substitution => with_underscores(end),
            _ => self.may_end(end).then_some(end),
        };
        Some((after?, Span::default()))
    }

    fn role(&self, found: InlinePiece, name: Span) -> InlinePiece {
        let content = &self.text[found.text.range()];
        let opening = content.strip_suffix('>').and_then(|content| {
            content.match_indices('<').map(|(at, _)| at).find(|&at| at > 0 && !is_escaped(content, at))
        });
        let target = opening.map_or(found.text, |at| found.text.slice(Span::new(at + 1, content.len() - 1)));
        InlinePiece { name, target, ..found }
    }

    fn phrase_reference(&self, found: InlinePiece) -> InlinePiece {
        let content = &self.text[found.text.range()];
        let opening = content.strip_suffix('>').and_then(|content| content.rfind('<'));
        let opening = opening.filter(|&at| at == 0 || content[..at].ends_with([' ', '\n']));
        let anonymous = self.text[found.whole.range()].ends_with("__");
        let (name, target) = match opening {
            None => (if anonymous { Span::default() } else { found.text }, found.text),
            Some(at) => {
                let target = found.text.slice(Span::new(at + 1, content.len() - 1));
                let address = &self.text[target.range()];
                let is_alias = address.ends_with('_') && !address.ends_with("\\_") && !address.contains("://");
                (if is_alias { Span { end: target.end - 1, ..target } } else { Span::default() }, target)
            }
        };
        InlinePiece { kind: NodeKind::Hyperlink, name, target, ..found }
    }

    /// `name_` or `name__`, given its underscores.
    fn simple_reference(&self, underscores: usize, end: usize) -> Option<InlinePiece> {
        if !self.may_end(end) {
            return None;
        }
        let (mut start, mut in_word) = (None, false);
        for (at, character) in self.text[self.cursor..underscores].char_indices().rev() {
            let joins = in_word && matches!(character, '-' | '_' | '.' | ':' | '+');
            in_word = character.is_alphanumeric();
            if in_word && self.may_start(self.cursor + at) {
                start = Some(self.cursor + at);
            } else if !in_word && !joins {
                break;
            }
        }
        let text = Span::new(start?, underscores);
        let name = if end - underscores == 1 { text } else { Span::default() };
        Some(InlinePiece { name, target: text, ..piece(NodeKind::Hyperlink, Span::new(start?, end), text) })
    }
}

fn piece(kind: NodeKind, whole: Span, text: Span) -> InlinePiece {
    InlinePiece { kind, whole, text, name: Span::default(), target: Span::default() }
}
