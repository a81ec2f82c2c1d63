//! Turns the blocks that pulldown-cmark finds on one level into nodes.

use std::iter::Peekable;

use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Parser, Tag};

use super::disguise::{Disguise, MarkedStart, WIDEST_BULLET, field_margin};
use super::fence::Fence;
use super::grammar::{Rule, parts};
use super::inline::is_inline;
use super::reader::Reader;
use crate::document::{NodeId, NodeKind};
use crate::text::Span;

const MAX_MARKS: usize = 2_000_000;

/// A text whose blocks are being read: a file, or the body of a directive.
pub(super) struct BlockStream<'t> {
    pub text: Span,
    /// The line that closes the directive around it.
    pub closed_by: Option<Fence>,
    disguise: &'t Disguise,
    events: Peekable<OffsetIter<'t>>,
}

impl<'t> BlockStream<'t> {
    /// The next event of the block being read, with its span in the pool. `None` takes the end of that block.
    pub fn next_inside(&mut self) -> Option<(Event<'t>, Span)> {
        self.next_if(|_| true).filter(|(event, _)| !matches!(event, Event::End(_)))
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(&Event) -> bool) -> Option<(Event<'t>, Span)> {
        let (event, range) = self.events.next_if(|(event, _)| wanted(event))?;
        Some((event, self.text.slice(range.into())))
    }

    /// Passes over the rest of the block being read.
    pub fn skip_block(&mut self) {
        let mut open = 1;
        while open > 0 {
            match self.events.next() {
                Some((Event::Start(_), _)) => open += 1,
                Some((Event::End(_), _)) | None => open -= 1,
                _ => {}
            }
        }
    }

    /// The lines of the code or HTML block being read, without the markers of the blocks around it.
    fn raw_lines(&mut self) -> Vec<Span> {
        std::iter::from_fn(|| self.next_inside()).map(|(_, span)| span).filter(|span| !span.is_empty()).collect()
    }

    fn mark_at(&self, offset: u32) -> Option<MarkedStart> {
        let mark = self.disguise.mark_at((offset - self.text.start) as usize)?;
        Some(MarkedStart { span: self.text.slice(mark.span), ..mark })
    }
}

impl Reader<'_, '_> {
    /// Reads lines as children of the current parent.
    pub fn blocks(&mut self, text: Span, closed_by: Option<Fence>) {
        if self.text(text).bytes().all(|byte| byte == b'\n') || !self.builder.afford(&[text]) {
            return;
        }
        let text = self.within_limit(text);
        let mut disguise = Disguise::new(self.text(text), self.settings);
        let mut fences = disguise.confusable_fences(self.text(text), self.settings);
        while !fences.is_empty() && !disguise.tell_fences_apart(&mut fences) && self.builder.afford(&[text]) {}
        let events = Parser::new_ext(&disguise.text, disguise.options).into_offset_iter().peekable();
        let mut level = BlockStream { text, closed_by, disguise: &disguise, events };
        self.deeper(text, |this| this.children(&mut level));
    }

    /// pulldown-cmark holds the whole text as a tree, with up to two nodes for each character that may be markup.
    fn within_limit(&mut self, text: Span) -> Span {
        let may_be_markup = |byte: &u8| b"\n*_`[]<>&\\|$!-+".contains(byte);
        let marks = || self.text(text).bytes().enumerate().filter(|(_, byte)| may_be_markup(byte));
        let Some((length, _)) = (text.len() > MAX_MARKS).then(|| marks().nth(MAX_MARKS)).flatten() else { return text };
        let kept = text.slice(Span::new(0, length));
        let detail = format!("the document has more than the limit of {MAX_MARKS} lines and characters of markup");
        self.builder.limit(Span { start: kept.end, ..text }, detail);
        kept
    }

    /// Reads up to the end of the block that is open.
    fn children(&mut self, level: &mut BlockStream) {
        loop {
            // The items of a tight list hold their text without a paragraph.
            if level.events.peek().is_some_and(|(event, _)| is_inline(event)) {
                self.paragraph(level);
            }
            let Some((event, span)) = level.next_inside() else { return };
            match event {
                Event::Start(_) if !self.builder.has_room(span) => level.skip_block(),
                Event::Start(tag) => self.block(&tag, span, level),
                Event::Rule => drop(self.builder.leaf(NodeKind::Transition, span, self.trimmed(span))),
                _ => {}
            }
        }
    }

    fn block(&mut self, tag: &Tag, span: Span, level: &mut BlockStream) {
        let start = self.trimmed(span).start;
        let (span, mark) = (Span { start, ..span }, level.mark_at(start));
        let is_field = mark.is_some_and(|mark| mark.rule == Rule::field_marker);
        match tag {
            Tag::Paragraph => {
                self.paragraph(level);
                level.skip_block();
            }
            Tag::Heading { level: rank, .. } => match mark.filter(|mark| is_one_line_block(mark.rule)) {
                Some(mark) => {
                    level.skip_block();
                    self.one_line_block(mark, level);
                }
                None => self.heading(span, *rank as u64, level),
            },
            Tag::CodeBlock(CodeBlockKind::Fenced(_)) => self.fenced(span, &level.raw_lines(), level),
            Tag::CodeBlock(CodeBlockKind::Indented) => self.indented(span, &level.raw_lines(), level),
            Tag::HtmlBlock => self.html(span, &level.raw_lines()),
            Tag::BlockQuote(_) => drop(self.container(NodeKind::BlockQuote, span, Span::default(), level)),
            Tag::List(first) => {
                let kind = if first.is_some() { NodeKind::EnumeratedList } else { NodeKind::BulletList };
                self.container(if is_field { NodeKind::FieldList } else { kind }, span, Span::default(), level);
            }
            Tag::Item => match mark.filter(|_| is_field) {
                Some(MarkedStart { span: marker, .. }) => {
                    let name = Span { start: marker.start + 1, end: marker.end - 1 };
                    self.container(NodeKind::Field, span, name, level);
                }
                None => {
                    let marker = self.span_of(self.text(span).split([' ', '\n']).next().unwrap_or(self.text(span)));
                    self.container(NodeKind::ListItem, span, marker, level);
                }
            },
            Tag::FootnoteDefinition(_) => {
                let text = self.text(span);
                let label = text.split_once("]:").and_then(|(start, _)| start.strip_prefix("[^"));
                self.container(NodeKind::Footnote, span, label.map_or(Span::default(), |it| self.span_of(it)), level);
            }
            Tag::DefinitionList => drop(self.container(NodeKind::DefinitionList, span, Span::default(), level)),
            Tag::DefinitionListTitle => self.definition(span, level),
            Tag::Table(_) => drop(self.container(NodeKind::Table, span, Span::default(), level)),
            Tag::TableCell => drop(self.container(NodeKind::Cell, span, Span::default(), level)),
            _ => self.nested_children(span, level),
        }
    }

    fn container(&mut self, kind: NodeKind, span: Span, name: Span, level: &mut BlockStream) -> NodeId {
        let is_list = matches!(kind, NodeKind::BulletList | NodeKind::EnumeratedList | NodeKind::FieldList);
        let text = match kind {
            _ if is_list => Span::default(),
            NodeKind::ListItem => self.trimmed(Span { start: name.end, ..span }),
            NodeKind::Field => self.trimmed(Span { start: (name.end + 1).min(span.end), ..span }),
            _ => self.trimmed(span),
        };
        let id = self.named(kind, span, text, name);
        // A list and its item are one level, as in reStructuredText.
        self.inside(id, |this| if is_list { this.children(level) } else { this.nested_children(span, level) });
        id
    }

    fn nested_children(&mut self, span: Span, level: &mut BlockStream) {
        let mut is_read = false;
        self.deeper(span, |this| {
            this.children(level);
            is_read = true;
        });
        if !is_read {
            level.skip_block();
        }
    }

    /// A term, and each of the definitions below it.
    fn definition(&mut self, term: Span, level: &mut BlockStream) {
        let id = self.builder.leaf(NodeKind::Definition, term, Span::default());
        self.inside(id, |this| {
            this.text_block(NodeKind::Term, None, level);
            level.skip_block();
            while let Some((_, span)) = level.next_if(|it| matches!(it, Event::Start(Tag::DefinitionListDefinition))) {
                let end = this.builder.tree.pool.origin(this.trimmed(span)).end;
                (this.builder.node(id).span.end, this.builder.node(id).text) = (end, this.trimmed(span));
                this.nested_children(span, level);
            }
        });
    }

    fn one_line_block(&mut self, MarkedStart { rule, span }: MarkedStart, level: &mut BlockStream) {
        match rule {
            Rule::comment_line => {
                self.builder.leaf(NodeKind::Comment, span, self.trimmed(Span { start: span.start + 1, ..span }));
            }
            Rule::block_break => drop(self.builder.leaf(NodeKind::Comment, span, Span::default())),
            Rule::target => {
                let name = self.trimmed(Span { start: span.start + 1, end: span.end - 2 });
                self.named(NodeKind::Target, span, Span::default(), name);
            }
            Rule::attributes => self.attributes(span, level),
            _ => {}
        }
    }

    /// An ID is a label, and the class `glossary` makes a glossary of the definition list below.
    fn attributes(&mut self, line: Span, level: &mut BlockStream) {
        let found: Vec<_> = parts(Rule::attribute_list, self.text(line)).map(|it| (it.0, line.slice(it.1))).collect();
        if let Some(&(_, name)) = found.iter().rfind(|(rule, _)| *rule == Rule::attribute_id) {
            self.named(NodeKind::Target, line, Span::default(), name);
        }
        let class = found.iter().find(|&&(rule, name)| rule == Rule::attribute_class && self.text(name) == "glossary");
        if let Some(&(_, name)) = class
            && let Some((_, list)) = level.next_if(|event| matches!(event, Event::Start(Tag::DefinitionList)))
        {
            let id = self.named(NodeKind::Directive, Span { end: list.end, ..line }, self.trimmed(list), name);
            self.inside(id, |this| this.container(NodeKind::DefinitionList, list, Span::default(), level));
        }
    }

    fn indented(&mut self, span: Span, lines: &[Span], level: &BlockStream) {
        let text = self.joined(lines);
        // The body of a field may be indented by more than that of a list item can be.
        let (tree, parent) = (&self.builder.tree, self.builder.context.parent);
        let (kind, name) = (tree.node(parent).kind, tree.naming(parent).name);
        let margin = || field_margin(self.text(level.text), (name.start - 1 - level.text.start) as usize);
        let is_field_body = kind == NodeKind::Field && level.text.contains(name) && margin() >= WIDEST_BULLET + 4;
        if is_field_body || self.settings.disables("code") {
            let text = self.builder.without_margin(text);
            self.blocks(text, None);
        } else {
            let id = self.builder.leaf(NodeKind::LiteralBlock, span, self.builder.trim(text));
            self.inside(id, |this| this.find_indented_directives(text));
        }
    }

    fn html(&mut self, span: Span, lines: &[Span]) {
        let text = self.joined(lines);
        if let Some(comment) = self.html_comment(text) {
            self.builder.leaf(NodeKind::Comment, span, comment);
        } else if let Some(body) = self.html_admonition(text) {
            let name = self.stand_in("admonition", span);
            let id = self.named(NodeKind::Directive, span, self.builder.trim(body), name);
            self.inside(id, |this| this.blocks(body, None));
        } else {
            let id = self.builder.leaf(NodeKind::LiteralBlock, span, self.builder.trim(text));
            self.inside(id, |this| this.find_swallowed_by_html(text));
        }
    }

    /// The lines of Markdown in a `<div class="admonition">`.
    fn html_admonition(&mut self, html: Span) -> Option<Span> {
        let (tag, _) = self.text(html).trim().strip_suffix("</div>")?.strip_prefix("<div")?.split_once('>')?;
        if !self.settings.has_extension("html_admonition") || !tag.contains("admonition") {
            return None;
        }
        let lines = self.lines(html).filter(|line| !line.trim_start().starts_with('<'));
        let lines: Vec<Span> = lines.map(|line| self.span_of(line)).collect();
        let body = self.joined(&lines);
        Some(self.builder.without_margin(body))
    }

    /// What stands between `<!--` and `-->`.
    pub fn html_comment(&self, html: Span) -> Option<Span> {
        let rest = self.text(html).trim_start().strip_prefix("<!--")?;
        Some(self.span_of(rest.split_once("-->").map_or(rest, |(comment, _)| comment).trim_matches([' ', '\n', '-'])))
    }
}

fn is_one_line_block(rule: Rule) -> bool {
    matches!(rule, Rule::comment_line | Rule::target | Rule::block_break | Rule::attributes | Rule::template_line)
}
