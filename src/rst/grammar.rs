//! The block grammar, and its matches as plain spans.

use pest::Parser;
use pest::iterators::Pair;

use crate::text::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/rst_block.pest"]
struct BlockGrammar;

/// One match. It borrows nothing, so the pool can grow while it is read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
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

    fn new(pair: Pair<Rule>, within: Span) -> Self {
        let span_of = |pair: &Pair<Rule>| within.slice(Span::new(pair.as_span().start(), pair.as_span().end()));
        let none = Span::default();
        let mut block = Self { rule: pair.as_rule(), span: span_of(&pair), label: none, head: none, body: None };
        for part in pair.into_inner() {
            let span = span_of(&part);
            match part.as_rule() {
                Rule::body | Rule::short_body | Rule::indented | Rule::literal | Rule::underline => {
                    block.body = Some(span);
                }
                Rule::directive_name | Rule::text_line | Rule::terms | Rule::prose => block.head = span,
                _ => block.label = span,
            }
        }
        block
    }
}

/// What `entry` matches at the start of a span of `text`.
pub(super) fn matches(entry: Rule, text: &str, span: Span) -> Vec<Block> {
    let pairs = BlockGrammar::parse(entry, &text[span.range()]);
    pairs.map(|pairs| pairs.map(|pair| Block::new(pair, span)).collect()).unwrap_or_default()
}
