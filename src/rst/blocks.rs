//! Turns the blocks that the grammar finds on one level into nodes, and descends into each.

use super::builder::Builder;
use super::enumerator;
use super::grammar::{Block, Rule, matches};
use super::lines::{Margin, lines, margin_of};
use super::plain::plain_block;
use crate::document::{MarkupFault, Naming, NodeId, NodeKind};
use crate::text::Span;

/// A block that looked right to the grammar but is not, with the rule that reads its lines instead.
pub struct Reread(pub Rule);

/// What a level remembers from one block to the next.
#[derive(Default)]
struct Level {
    previous: Option<Block>,
    /// The list that the previous block is an item of.
    list: Option<NodeId>,
}

impl Builder<'_> {
    /// Reads dedented lines as children of the current parent.
    pub fn blocks(&mut self, text: Span) {
        self.blocks_by(Rule::block, text);
    }

    pub fn blocks_by(&mut self, entry: Rule, text: Span) {
        let content = self.trim(text);
        if content.is_empty() {
            return;
        }
        self.deeper(content, |this| {
            let mut rest = Span { start: content.start, end: (content.end + 1).min(text.end) };
            let (mut level, mut rule) = (Level::default(), entry);
            while !rest.is_empty() && this.has_room(rest) {
                rest.start = this.trim(rest).start;
                let (pool, wanted) = (this.tree.pool.text(), std::mem::replace(&mut rule, entry));
                let plain = if wanted == Rule::block { plain_block(pool, rest) } else { None };
                let matched = if plain.is_none() { matches(wanted, pool, rest) } else { Vec::new() };
                let batch = if plain.is_some() { plain.as_slice() } else { &matched };
                debug_assert!(!batch.is_empty(), "the grammar refused {:?}", this.text(rest));
                rest.start = batch.last().map_or(rest.end, |last| last.span.end);
                for &block in batch {
                    if let Err(Reread(other)) = this.block(block, rest.end, &mut level) {
                        (rule, rest.start) = (other, block.span.start);
                        break;
                    }
                }
            }
        });
    }

    fn block(&mut self, block: Block, level_end: u32, level: &mut Level) -> Result<(), Reread> {
        let following = Span { start: block.span.end, end: level_end };
        match block.rule {
            Rule::enumerated_item if !self.is_enumerated(block, following) => return Err(Reread(Rule::text_block)),
            Rule::title | Rule::overlined_title => self.confirm_title(block)?,
            _ => {}
        }
        let previous = level.previous.replace(block);
        let continues = previous.is_some_and(|previous| self.continues(previous, block));
        if let Some(previous) = previous.filter(|previous| !continues && previous.span.end == block.span.start) {
            self.missing_blank_line(previous, block);
        }
        let Some(kind) = list_kind(block.rule) else {
            level.list = None;
            self.single_block(block, following);
            return Ok(());
        };
        let open_list = level.list.filter(|_| continues);
        let list = open_list.unwrap_or_else(|| self.leaf(kind, block.span, Span::default()));
        level.list = Some(list);
        let (item, overhang) = self.cut_overhang(block);
        self.node(list).span.end = self.tree.pool.origin(self.trim(item.span)).end;
        self.inside(list, |this| this.item(item));
        if let Some(overhang) = overhang {
            level.previous = Some(item);
            return self.block(overhang, level_end, level);
        }
        Ok(())
    }

    /// `A. Einstein` starts a list only if the line below is blank, indented or the next item.
    fn is_enumerated(&self, item: Block, following: Span) -> bool {
        let marker = self.text(item.label);
        let below = self.text(Span { start: item.body().start, end: following.end }).split('\n').nth(1).unwrap_or("");
        let is_next = || below.split_once(' ').is_some_and(|(next, _)| enumerator::follows(marker, next));
        enumerator::is_valid(marker) && (margin_of(below) != Some(0) || is_next())
    }

    /// Whether two blocks belong to one list, or to one run of explicit markup.
    fn continues(&self, previous: Block, block: Block) -> bool {
        match (previous.rule, block.rule) {
            (Rule::bullet_item, Rule::bullet_item) => self.text(previous.label) == self.text(block.label),
            (Rule::enumerated_item, Rule::enumerated_item) => {
                enumerator::follows(self.text(previous.label), self.text(block.label))
            }
            (Rule::line, Rule::line) => previous.span.end == block.span.start,
            (before, now) => (before == now && list_kind(now).is_some()) || (is_explicit(before) && is_explicit(now)),
        }
    }

    fn missing_blank_line(&mut self, previous: Block, block: Block) {
        let what = match previous.rule {
            _ if block.rule == Rule::jinja || self.is_glossary() => return,
            Rule::paragraph if block.rule == Rule::block_quote => {
                return self.fault(MarkupFault::UnexpectedIndentation, self.first_line(block.span), "");
            }
            Rule::paragraph => "literal block",
            Rule::bullet_item => "bullet list",
            Rule::enumerated_item => "enumerated list",
            Rule::field => "field list",
            Rule::option_item => "option list",
            Rule::definition => "definition list",
            Rule::line => "line block",
            Rule::block_quote => "block quote",
            Rule::grid_table | Rule::simple_table => "table",
            Rule::directive => "directive",
            Rule::comment => "comment",
            rule if is_explicit(rule) => "explicit markup",
            _ => return,
        };
        // A broken table has been reported, and where it ends is a guess.
        if what != "table" || self.tree.nodes.last().is_some_and(|last| last.kind != NodeKind::Problem) {
            self.fault(MarkupFault::MissingBlankLine, self.first_line(block.span), what);
        }
    }

    fn is_glossary(&self) -> bool {
        self.tree.name(self.context.parent) == "glossary"
    }

    /// The text of a block's first line, without its indentation.
    pub fn first_line(&self, block: Span) -> Span {
        let line = self.text(block).split('\n').next().unwrap_or_default();
        block.slice(Span::new(line.len() - line.trim_start().len(), line.len()))
    }

    /// The column at which the text of a bullet or enumerated item starts, if it starts on the marker's line.
    fn item_margin(&self, item: Block) -> Option<usize> {
        let body = item.body();
        (matches!(item.rule, Rule::bullet_item | Rule::enumerated_item) && !self.text(body).starts_with('\n'))
            .then(|| self.text(Span { start: item.span.start, end: body.start }).chars().count())
    }

    /// Lines that are indented less than an item's text are a block quote after it.
    fn cut_overhang(&self, item: Block) -> (Block, Option<Block>) {
        let body = item.body();
        let overhang = self.item_margin(item).and_then(|margin| {
            let mut below = lines(self.text(body), body.start).skip(1);
            below.find(|(line, _)| margin_of(line).is_some_and(|indent| (1..margin).contains(&indent)))
        });
        let Some((_, Span { start, .. })) = overhang else {
            return (item, None);
        };
        let end = self.trim(Span { end: start, ..item.span }).end + 1;
        let quote = Block { rule: Rule::block_quote, span: Span { start, ..item.span }, body: None, ..item };
        (Block { span: Span { end, ..item.span }, body: Some(Span { end, ..body }), ..item }, Some(quote))
    }

    fn item(&mut self, item: Block) {
        match item.rule {
            Rule::definition | Rule::definition_of_terms => self.definition(item),
            Rule::line => {
                let text = self.dedent(item.body(), Margin::Hanging);
                self.text_block(NodeKind::Paragraph, item.span, self.trim(text));
            }
            Rule::field => self.container(NodeKind::Field, item, Margin::Hanging),
            _ => {
                self.container(NodeKind::ListItem, item, self.item_margin(item).map_or(Margin::Hanging, Margin::Fixed))
            }
        }
    }

    fn definition(&mut self, item: Block) {
        let text = self.dedent(item.body(), Margin::Least);
        let id = self.leaf(NodeKind::Definition, item.span, self.trim(text));
        let terms: Vec<Span> = lines(self.text(item.head), item.head.start).map(|(_, span)| span).collect();
        self.inside(id, |this| {
            for term in terms {
                if this.has_room(term) {
                    this.text_block(NodeKind::Term, term, term);
                }
            }
            this.blocks(text);
        });
    }

    /// A node that holds the blocks of its body.
    fn container(&mut self, kind: NodeKind, block: Block, margin: Margin) {
        let text = self.dedent(block.body(), margin);
        let id = self.leaf(kind, block.span, self.trim(text));
        self.naming(id).name = block.label;
        self.inside(id, |this| this.blocks(text));
    }

    fn single_block(&mut self, block: Block, following: Span) {
        match block.rule {
            Rule::paragraph => self.paragraph(block, following),
            Rule::directive => self.directive(block),
            Rule::substitution => {
                let id = self.leaf(NodeKind::SubstitutionDefinition, block.span, Span::default());
                self.naming(id).name = block.label;
                let span = Span { start: block.head.start, ..block.span };
                self.inside(id, |this| this.directive(Block { span, ..block }));
            }
            Rule::footnote => self.container(NodeKind::Footnote, block, Margin::Hanging),
            Rule::block_quote => {
                self.container(NodeKind::BlockQuote, Block { label: Span::default(), ..block }, Margin::Least)
            }
            Rule::target | Rule::anonymous_target => {
                let id = self.opaque(NodeKind::Target, block.span, block.body(), Margin::Hanging);
                *self.naming(id) = Naming { name: block.label, target: self.tree.node(id).text };
            }
            Rule::comment => self.comment(block),
            Rule::empty_comment => drop(self.leaf(NodeKind::Comment, block.span, Span::default())),
            Rule::doctest => drop(self.leaf(NodeKind::Doctest, block.span, self.trim(block.span))),
            Rule::grid_table | Rule::simple_table => self.table(block),
            Rule::title | Rule::overlined_title | Rule::broken_title | Rule::transition => self.adorned(block),
            _ => {}
        }
    }

    /// A node whose text is not markup.
    fn opaque(&mut self, kind: NodeKind, whole: Span, body: Span, margin: Margin) -> NodeId {
        let text = self.dedent(body, margin);
        self.leaf(kind, whole, self.trim(text))
    }

    fn comment(&mut self, block: Block) {
        self.opaque(NodeKind::Comment, block.span, block.body(), Margin::Hanging);
        let what = match self.text(block.body()).as_bytes() {
            [_, b' ' | b'\n', ..] => return,
            [b'_', ..] => "hyperlink target",
            [b'|', ..] => "substitution definition",
            _ => return,
        };
        self.fault(MarkupFault::MalformedDefinition, self.first_line(block.span), what);
    }

    fn paragraph(&mut self, block: Block, following: Span) {
        let Some(literal) = block.body else {
            return self.text_block(NodeKind::Paragraph, block.span, block.head);
        };
        // Of `text::` one colon stays, and of `text ::` none.
        let words = self.text(block.head).trim_end().len();
        let colon = usize::from(words == block.head.len());
        let whole = Span { start: block.head.start, end: block.head.end + 2 };
        if words > 0 {
            self.text_block(NodeKind::Paragraph, whole, block.head.slice(Span::new(0, words + colon)));
        }
        if self.text(literal).starts_with(' ') {
            self.fault(MarkupFault::UnexpectedIndentation, self.first_line(literal), "");
        }
        if !literal.is_empty() {
            self.opaque(NodeKind::LiteralBlock, literal, literal, Margin::Least);
        } else if !self.text(following).trim_start().starts_with("{%") {
            self.fault(MarkupFault::MissingLiteralBlock, Span { start: block.head.end, ..whole }, "");
        }
    }
}

fn list_kind(item: Rule) -> Option<NodeKind> {
    Some(match item {
        Rule::bullet_item => NodeKind::BulletList,
        Rule::enumerated_item => NodeKind::EnumeratedList,
        Rule::field => NodeKind::FieldList,
        Rule::option_item => NodeKind::OptionList,
        Rule::definition | Rule::definition_of_terms => NodeKind::DefinitionList,
        Rule::line => NodeKind::LineBlock,
        _ => return None,
    })
}

fn is_explicit(rule: Rule) -> bool {
    use Rule::{anonymous_target, comment, directive, empty_comment, footnote, substitution, target};
    [directive, substitution, footnote, target, anonymous_target, comment, empty_comment].contains(&rule)
}
