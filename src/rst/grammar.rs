//! The block grammar, and its matches as plain spans.

use pest::{Parser, Token};

use crate::text::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rst_block.pest"]
struct BlockGrammar;

/// One match. It borrows nothing, so the pool can grow while it is read.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub rule: Rule,
    /// Whole lines.
    pub span: Span,
    /// What opens or names the block: a bullet, a field's name, an overline.
    pub label: Span,
    /// A directive's name, or the text of a title, term or paragraph.
    pub head: Span,
    /// The rest, not yet dedented. Only a paragraph that announces no literal block, and a block of one piece, have none.
    pub body: Option<Span>,
}

impl Block {
    pub fn body(&self) -> Span {
        self.body.unwrap_or(self.span)
    }
}

/// What `entry` matches at the start of a span of `text`.
pub(super) fn matches(entry: Rule, text: &str, within: Span) -> Vec<Block> {
    let Ok(pairs) = BlockGrammar::parse(entry, &text[within.range()]) else {
        return Vec::new();
    };
    let none = Span::default();
    let mut blocks = Vec::with_capacity(pairs.len());
    // Tokens are cheaper to walk than pairs, and a block's parts have no parts.
    let (mut depth, mut part_start) = (0, 0);
    for token in pairs.tokens() {
        match token {
            Token::Start { rule, pos } => {
                part_start = within.start + pos.pos() as u32;
                if depth == 0 {
                    let span = Span { start: part_start, end: part_start };
                    blocks.push(Block { rule, span, label: none, head: none, body: None });
                }
                depth += 1;
            }
            Token::End { rule, pos } => {
                depth -= 1;
                let Some(block) = blocks.last_mut() else { continue };
                let part = Span { start: part_start, end: within.start + pos.pos() as u32 };
                match rule {
                    Rule::plain_paragraph => {
                        (block.rule, block.span.end) = (Rule::paragraph, part.end);
                        block.head = Span { end: part.end - 1, ..part };
                    }
                    _ if depth == 0 => block.span.end = part.end,
                    Rule::body | Rule::short_body | Rule::indented | Rule::literal | Rule::underline => {
                        block.body = Some(part)
                    }
                    Rule::directive_name | Rule::text_line | Rule::terms | Rule::prose => block.head = part,
                    _ => block.label = part,
                }
            }
        }
    }
    blocks
}
