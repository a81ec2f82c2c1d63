//! Tells what a fenced block is: a directive, a container or code.

use super::MystSettings;
use super::blocks::BlockStream;
use super::reader::Reader;
use crate::document::NodeKind;
use crate::text::Span;

/// A run of backticks, tildes or colons.
#[derive(Clone, Copy)]
pub(super) struct Fence {
    pub character: char,
    pub length: usize,
    /// Only a run of the same length closes it.
    is_exact: bool,
}

impl Fence {
    pub fn at_start(text: &str, settings: &MystSettings) -> Self {
        let character = text.chars().next().unwrap_or_default();
        let length = text.len() - text.trim_start_matches(character).len();
        Self { character, length, is_exact: character == ':' && settings.colon_fence_exact_match }
    }

    pub fn is_closed_by(self, other: Self) -> bool {
        other.character == self.character
            && (other.length == self.length || other.length > self.length && !self.is_exact)
    }
}

#[derive(Clone, Copy)]
pub(super) struct FencedBlock {
    pub span: Span,
    pub fence: Fence,
    pub first_line: Span,
    /// The first word after the fence.
    pub word: Span,
    /// The rest of that line.
    pub title: Span,
    /// The lines between the fences, dedented.
    pub content: Span,
    /// The last fence, unless the block ends with what it is in.
    pub closing: Option<Span>,
}

impl Reader<'_, '_> {
    pub fn fenced(&mut self, span: Span, lines: &[Span], level: &BlockStream) {
        let block = self.fenced_block(span, lines);
        let is_inner_fence = self.find_inner_fence(&block, level);
        match self.directive_name(&block) {
            Some(name) => {
                let id = self.directive(&block, name);
                if !is_inner_fence {
                    self.inside(id, |this| this.find_wrong_ending(&block, level));
                }
            }
            None if block.fence.character == ':' => {
                let name = self.stand_in("container", block.first_line);
                let id = self.named(NodeKind::Directive, span, self.builder.trim(block.content), name);
                self.builder.naming(id).target = block.word;
                self.inside(id, |this| {
                    this.find_misspelt_opening(&block);
                    this.body_blocks(block.content, this.closing_fence(&block));
                });
            }
            None => {
                let id = self.named(NodeKind::LiteralBlock, span, self.builder.trim(block.content), block.word);
                self.inside(id, |this| {
                    this.find_misspelt_opening(&block);
                    this.find_swallowed_by_code(&block);
                });
            }
        }
    }

    fn fenced_block(&mut self, span: Span, lines: &[Span]) -> FencedBlock {
        let content = self.joined(lines);
        let text = self.text(span);
        let first_line = text.split('\n').next().unwrap_or(text);
        let fence = Fence::at_start(first_line, self.settings);
        let info = first_line[fence.length..].trim_start();
        let (word, title) = info.split_at(info.find(char::is_whitespace).unwrap_or(info.len()));
        let below = lines.last().map_or(self.span_of(first_line).end, |last| last.end).min(span.end);
        let closing = self.text(Span { start: below, ..span }).trim_matches([' ', '>', '\n']);
        FencedBlock {
            span,
            fence,
            first_line: self.span_of(first_line),
            word: self.span_of(word),
            title: self.span_of(title.trim_start()),
            content,
            closing: closing.starts_with(fence.character).then(|| self.span_of(closing)),
        }
    }

    pub fn closing_fence(&self, block: &FencedBlock) -> Option<Fence> {
        block.closing.map(|line| Fence::at_start(self.text(line), self.settings))
    }

    fn directive_name(&self, block: &FencedBlock) -> Option<Span> {
        let word = self.text(block.word);
        let is_listed = || block.fence.character != ':' && self.settings.fence_as_directive.iter().any(|it| it == word);
        let name =
            word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).or_else(|| is_listed().then_some(word));
        name.filter(|_| self.settings.is_myst()).map(|name| self.span_of(name))
    }
}
