//! The block grammar, and its matches as plain spans.

use pest::iterators::{Pairs, Tokens};
use pest::{Parser, Token};

use crate::text::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rst_block.pest"]
struct BlockGrammar;

/// One match. It borrows nothing, so the pool can grow while it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    let text = &text[within.range()];
    let (entry, parsed) = match text.as_bytes() {
        [b'-' | b'*', b' ', ..] if entry == Rule::block => (Rule::bullet_items, first_lines(text)),
        _ => (entry, text),
    };
    // Tokens are cheaper to walk than pairs, and a block's parts have no parts.
    let Ok(mut tokens) = BlockGrammar::parse(entry, parsed).map(Pairs::tokens) else { return Vec::new() };
    std::iter::from_fn(|| next_block(&mut tokens, text, within)).collect()
}

/// A few KiB of whole lines, so that the tokens of a huge list are never all in memory.
fn first_lines(text: &str) -> &str {
    const ENOUGH: usize = 4 << 10;
    let line_end = text.as_bytes().get(ENOUGH..).and_then(|rest| memchr::memchr(b'\n', rest));
    line_end.map_or(text, |end| &text[..=ENOUGH + end])
}

/// The tokens count from the start of `text`, which stands at `within`.
fn next_block(tokens: &mut Tokens<Rule>, text: &str, within: Span) -> Option<Block> {
    let Token::Start { rule, pos } = tokens.next()? else { return None };
    let (start, mut end, none) = (pos.pos(), 0, Span::default());
    let mut block = Block { rule, span: none, label: none, head: none, body: None };
    loop {
        let part_start = match tokens.next()? {
            Token::Start { pos, .. } => pos.pos(),
            Token::End { pos, .. } => {
                return Some(Block { span: within.slice(Span::new(start, end.max(pos.pos()))), ..block });
            }
        };
        let Token::End { rule, pos } = tokens.next()? else { return None };
        end = pos.pos();
        if matches!(rule, Rule::body | Rule::indented) {
            end += indented_length(&text[end..]);
        }
        let part = within.slice(Span::new(part_start, end));
        match rule {
            Rule::body | Rule::short_body | Rule::option_body => block.body = Some(part),
            Rule::indented | Rule::quoted_literal | Rule::underline => block.body = Some(part),
            Rule::directive_name | Rule::text_line | Rule::terms | Rule::prose => block.head = part,
            _ => block.label = part,
        }
    }
}

/// Of the indented lines at the start of `text`, with the blank lines and template statements between them.
pub(super) fn indented_length(text: &str) -> usize {
    let (mut length, mut at) = (0, 0);
    loop {
        let rest = &text[at..];
        let step = match rest.as_bytes() {
            [b' ', ..] => memchr::memchr(b'\n', rest.as_bytes()).map(|end| end + 1),
            [b'\n', ..] => Some(1),
            [b'{', b'%' | b'#', ..] => BlockGrammar::parse(Rule::jinja, rest).ok().map(|line| line.as_str().len()),
            _ => None,
        };
        let Some(step) = step else { return length };
        at += step;
        if rest.starts_with(' ') {
            length = at;
        }
    }
}
