//! Splits a directive into its argument, options and body.

use super::fence::{Fence, FencedBlock};
use super::options::Head;
use super::reader::Reader;
use crate::document::known::{self, Argument, BodyKind, OptionSpec, Signature};
use crate::document::{MarkupKind, NodeId, NodeKind};
use crate::text::Span;

const EVAL_RST: &str = "eval-rst";

impl Reader<'_, '_> {
    pub fn directive(&mut self, block: &FencedBlock, name: Span) -> NodeId {
        if self.text(name) == EVAL_RST && block.fence.character != ':' {
            return self.restructured_text(block, name);
        }
        let dialect = self.builder.dialect;
        let (signature, is_declared) = dialect.signature(self.text(name));
        let head = match signature.options {
            OptionSpec::None => Head::none(block.content),
            _ => self.head(block.content),
        };
        let identifies = |name: Span| dialect.custom_options.contains(&self.text(name));
        let looks_custom = || {
            head.options.iter().any(|option| identifies(option.name))
                || dialect.custom_directives.contains(&self.text(name).to_lowercase())
        };
        let is_custom = is_declared || (signature.may_be_redefined && looks_custom());
        let signature = if is_custom { &known::CONTAINER } else { signature };

        let (argument, body) = match signature.argument {
            Argument::None if !block.title.is_empty() => {
                (Span::default(), self.with_first_line(block.title, head.body))
            }
            _ => (block.title, head.body),
        };
        let id = self.named(NodeKind::Directive, block.span, self.builder.trim(body), name);
        self.builder.node(id).is_custom = is_custom;
        self.builder.naming(id).target = argument;
        self.inside(id, |this| {
            this.builder.context.tentative &= !is_custom;
            this.argument_and_options(argument, &head, signature);
            if !signature.is_standard {
                this.find_lost_options(&head, block.content);
            }
            this.builder.node(id).end = this.builder.tree.nodes.len() as NodeId;
            this.body(id, &FencedBlock { content: body, ..*block }, signature);
        });
        id
    }

    fn restructured_text(&mut self, block: &FencedBlock, name: Span) -> NodeId {
        let id = self.named(NodeKind::Directive, block.span, self.builder.trim(block.content), name);
        self.inside(id, |this| {
            this.find_swallowed_by_code(block);
            let text = this.builder.whole_lines(block.content);
            this.builder.context.markup = MarkupKind::Rst;
            this.builder.blocks(text);
        });
        id
    }

    /// A directive that takes no argument may start its body on its first line.
    fn with_first_line(&mut self, first: Span, rest: Span) -> Span {
        let start = self.builder.tree.pool.len();
        self.builder.join_line(&[first]);
        self.builder.join(&[rest]);
        Span::new(start, self.builder.tree.pool.len())
    }

    fn argument_and_options(&mut self, argument: Span, head: &Head, signature: &Signature) {
        if signature.has_markup_argument && !argument.is_empty() {
            self.inline_text(NodeKind::Argument, argument, argument);
        } else if !argument.is_empty() {
            self.builder.leaf(NodeKind::Argument, argument, argument);
        }
        for option in head.options.iter().filter(|option| !option.is_replaced) {
            let id = if signature.is_standard && known::MARKUP_OPTIONS.contains(&self.text(option.name)) {
                self.inline_text(NodeKind::Option, option.span, option.value)
            } else {
                self.builder.leaf(NodeKind::Option, option.span, option.value)
            };
            let (file, start) = (self.builder.tree.file(id), self.builder.tree.node(id).span.start);
            let colon = u32::from(file.text[..start as usize].ends_with(':'));
            self.builder.node(id).span.start = start - colon;
            self.builder.naming(id).name = option.name;
        }
    }

    /// `block` has the body as its content.
    fn body(&mut self, directive: NodeId, block: &FencedBlock, signature: &Signature) {
        let text = self.builder.trim(block.content);
        // Any content shows that a directive which takes none was left open.
        let left_open = FencedBlock { closing: None, ..*block };
        match signature.body {
            BodyKind::Include => {
                self.find_swallowed_by_code(&left_open);
                let settings = self.settings;
                self.builder.include_as(MarkupKind::Markdown, directive, |builder, text| {
                    Reader::new(builder, settings).body_blocks(text, None)
                });
            }
            _ if text.is_empty() => {}
            BodyKind::Blocks | BodyKind::ListTable => self.body_blocks(block.content, self.closing_fence(block)),
            BodyKind::Glossary => self.glossary(block.content),
            BodyKind::Inline | BodyKind::Csv => drop(self.inline_text(NodeKind::LiteralBlock, text, text)),
            BodyKind::Unknown if self.builder.dialect.parses_unknown_bodies => {
                self.builder.context.tentative = true;
                self.body_blocks(block.content, self.closing_fence(block));
            }
            BodyKind::Unknown | BodyKind::Opaque | BodyKind::None => {
                self.builder.leaf(NodeKind::LiteralBlock, text, text);
                self.find_swallowed_by_code(if signature.body == BodyKind::None { &left_open } else { block });
            }
        }
    }

    /// myst-parser drops the front matter of every nested text, as it does that of an included file.
    pub fn body_blocks(&mut self, text: Span, closed_by: Option<Fence>) {
        let text = Span { start: text.start + u32::from(self.text(text).starts_with('\n')), ..text };
        self.blocks(self.split_front_matter(text).map_or(text, |(_, rest)| rest), closed_by);
    }

    /// Terms stand at the margin, and the indented lines below them are their definition.
    fn glossary(&mut self, body: Span) {
        let mut entries: Vec<(Vec<Span>, Span)> = Vec::new();
        for line in self.lines(body).filter(|line| !line.starts_with(".. ")) {
            let (span, term) = (self.span_of(line), self.span_of(line.trim_end()));
            let below = Span { start: span.end, ..span };
            match entries.last_mut() {
                Some((_, definition)) if line.starts_with([' ', '\n']) => definition.end = span.end,
                None if line.starts_with([' ', '\n']) => {}
                Some((terms, definition)) if definition.is_empty() => {
                    terms.push(term);
                    *definition = below;
                }
                _ => entries.push((vec![term], below)),
            }
        }
        let list = self.builder.leaf(NodeKind::DefinitionList, body, Span::default());
        self.inside(list, |this| {
            for (terms, definition) in entries {
                let text = this.builder.without_margin(definition);
                let whole = Span { start: terms[0].start, ..definition };
                let id = this.builder.leaf(NodeKind::Definition, whole, this.builder.trim(text));
                this.inside(id, |this| {
                    for term in terms {
                        if this.builder.has_room(term) {
                            this.inline_text(NodeKind::Term, term, term);
                        }
                    }
                    this.blocks(text, None);
                });
            }
        });
    }
}
