//! Splits a directive into its argument, options and body.

use super::builder::Builder;
use super::grammar::{Block, Rule, matches};
use super::lines::Margin;
use crate::document::known::{self, Argument, BodyKind, OptionSpec, Signature};
use crate::document::{MarkupFault, Naming, NodeId, NodeKind};
use crate::text::Span;

/// A directive's block, dedented and taken apart.
#[derive(Default)]
struct Parts {
    argument: Span,
    options: Vec<Block>,
    /// Text at the margin directly below the options.
    stray: Span,
    body: Span,
}

impl Builder<'_> {
    pub fn directive(&mut self, block: Block) {
        let (signature, declared) = self.dialect.signature(self.text(block.head));
        let text = self.dedent(block.body(), Margin::Hanging);
        let parts = self.split(text, signature);
        let is_custom = declared || (signature.may_be_redefined && self.looks_custom(block.head, &parts));
        let signature = if is_custom { &known::CONTAINER } else { signature };

        let id = self.leaf(NodeKind::Directive, block.span, self.trim(parts.body));
        self.node(id).is_custom = is_custom;
        let argument = self.trim_argument(parts.argument);
        *self.naming(id) = Naming { name: block.head, target: argument };
        let top_level = self.context.top_level;
        self.inside(id, |this| {
            this.context.tentative &= !is_custom;
            this.argument_and_options(argument, &parts, signature);
            this.node(id).end = this.tree.nodes.len() as NodeId;
            this.check_directive(id, signature);
            this.context.top_level = top_level && signature.body == BodyKind::Include;
            this.body(id, parts.body, signature);
        });
    }

    fn split(&mut self, text: Span, signature: &Signature) -> Parts {
        let has_options = signature.options != OptionSpec::None;
        if signature.argument == Argument::None && !has_options {
            return Parts { body: text, ..Parts::default() };
        }
        let text = Span { start: text.start + u32::from(self.text(text).starts_with('\n')), ..text };
        let lines = self.text(text);
        let head_length = match lines.starts_with('\n') {
            true => 0,
            false => memchr::memchr_iter(b'\n', lines.as_bytes())
                .find(|&at| lines.as_bytes().get(at + 1) == Some(&b'\n'))
                .map_or(lines.len(), |at| at + 1),
        };
        let head = text.slice(Span::new(0, head_length));
        let mut parts = Parts { argument: head, body: Span { start: head.end, ..text }, ..Parts::default() };
        let may_hold_options = has_options && lines[..head_length].split('\n').any(|line| line.starts_with(':'));
        if may_hold_options && self.fits_one_call(head, "a block of options") {
            parts.options = matches(Rule::argument_and_options, self.tree.pool.text(), head);
            parts.stray = Span { start: parts.options.last().map_or(head.end, |last| last.span.end), ..head };
            parts.argument = parts.options.first().map_or(head, |argument| argument.span);
            parts.options.retain(|part| part.rule == Rule::directive_option);
        }
        if signature.argument == Argument::None && !parts.argument.is_empty() {
            let start = std::mem::take(&mut parts.argument);
            parts.body = if start == head { text } else { self.join(&[start, parts.body]) };
        }
        parts
    }

    /// Without the template statements that may stand between a title and the options.
    fn trim_argument(&self, argument: Span) -> Span {
        let text = self.text(argument);
        let text = text.split_once("\n{%").map_or(text, |(title, _)| title).trim_end();
        argument.slice(Span::new(text.len() - text.trim_start().len(), text.len()))
    }

    fn looks_custom(&self, name: Span, parts: &Parts) -> bool {
        let identifies = |option: &Block| {
            self.dialect.custom_options.iter().any(|it| self.text(option.label).eq_ignore_ascii_case(it))
        };
        // Sphinx finds a directive in the wrong letter case, and only then refuses it.
        parts.options.iter().any(identifies) || self.dialect.custom_directives.contains(&self.text(name).to_lowercase())
    }

    fn argument_and_options(&mut self, argument: Span, parts: &Parts, signature: &Signature) {
        if signature.has_markup_argument && !argument.is_empty() {
            self.text_block(NodeKind::Argument, argument, argument);
        } else if !argument.is_empty() {
            self.leaf(NodeKind::Argument, argument, argument);
        }
        for option in &parts.options {
            let value = self.dedent(option.body(), Margin::Hanging);
            let id = self.tree.nodes.len() as NodeId;
            if signature.is_standard && known::MARKUP_OPTIONS.contains(&self.text(option.label)) {
                self.text_block(NodeKind::Option, option.span, self.trim(value));
            } else {
                self.leaf(NodeKind::Option, option.span, self.trim(value));
            }
            self.naming(id).name = option.label;
        }
        if !parts.stray.is_empty() {
            // An unknown directive may take no options, and then this is only more of its text.
            self.context.tentative |= signature.body == BodyKind::Unknown;
            self.fault(MarkupFault::InvalidOptionBlock, self.first_line(parts.stray), "");
        }
    }

    fn body(&mut self, directive: NodeId, body: Span, signature: &Signature) {
        let text = self.trim(body);
        match signature.body {
            BodyKind::Include => self.include(directive),
            BodyKind::Csv => self.csv_table(directive, body),
            _ if text.is_empty() => {}
            BodyKind::Blocks => self.blocks(body),
            BodyKind::ListTable => self.list_table(directive, body),
            BodyKind::Glossary => self.blocks_by(Rule::glossary_entry, body),
            BodyKind::Inline => self.text_block(NodeKind::LiteralBlock, text, text),
            BodyKind::Unknown if self.dialect.parses_unknown_bodies => {
                self.context.tentative = true;
                self.blocks(body);
            }
            BodyKind::Unknown | BodyKind::Opaque | BodyKind::None => {
                self.leaf(NodeKind::LiteralBlock, text, text);
            }
        }
    }
}
