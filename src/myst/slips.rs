//! Finds what was meant as a directive or an option, and is none. Rules decide whether a need is at stake.

use std::sync::LazyLock;

use regex::Regex;

use super::blocks::BlockStream;
use super::fence::{Fence, FencedBlock};
use super::grammar::{Rule, part, parts};
use super::options::{Head, Style, is_template_line};
use super::reader::Reader;
use crate::document::{MarkdownSlip, NodeKind, Tree};
use crate::text::Span;

/// How many lines are searched for an `id` or a fence, and how many options of one directive are reported.
const REACH: usize = 100;

/// Elements of HTML that are meant to hold text as it is.
const VERBATIM_HTML: [&str; 4] = ["<pre", "<script", "<style", "<textarea"];

/// A quick test of whether a text has anything like the first line of a directive.
pub fn may_hold_directives(text: &str) -> bool {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:```|~~~|:::)[ \t]*\{").expect("a valid pattern"));
    OPENING.is_match(text)
}

/// A line that looks like the first of a directive.
struct Opening {
    fence: Fence,
    name: Span,
    /// What follows the name on its line.
    title: Span,
    id: Span,
}

impl Reader<'_, '_> {
    fn openings(&self, text: Span) -> Vec<Opening> {
        let opening = |line: &str| {
            let (span, mut found) = (self.span_of(line.trim_end()), parts(Rule::opening_line, line).skip(1));
            let (fence, name) = (span.slice(found.next()?.1), span.slice(found.next()?.1));
            let (title, below) = (Span { start: name.end + 1, ..span }, Span { start: self.span_of(line).end, ..text });
            Some(Opening {
                fence: Fence::at_start(self.text(fence), self.settings),
                name,
                title,
                id: self.id_in(below),
            })
        };
        if !self.settings.is_myst() || memchr::memchr(b'{', self.text(text).as_bytes()).is_none() {
            return Vec::new();
        }
        self.lines(text).filter(|line| is_fence_line(line)).filter_map(opening).collect()
    }

    /// The value of the `id` among the first lines of a text.
    fn id_in(&self, text: Span) -> Span {
        let mut lines =
            self.lines(text).take(REACH).map(str::trim).take_while(|it| !it.is_empty() && !is_fence_line(it));
        let id = lines.find_map(|line| line.strip_prefix(':').unwrap_or(line).strip_prefix("id:"));
        id.map_or(Span::default(), |id| self.span_of(id.trim_start()))
    }

    /// In a paragraph.
    pub fn find_directives_in_text(&mut self, text: Span) {
        for Opening { fence, name, title, id } in self.openings(text) {
            let title = self.text(title);
            let is_code_span = title.contains(&"`".repeat(fence.length));
            let slip = match fence.character {
                '`' if title.contains('`') && !is_code_span => MarkdownSlip::BacktickInTitle,
                ':' if !self.settings.has_extension("colon_fence") => MarkdownSlip::DisabledColonFence,
                _ if is_code_span => continue,
                // Nothing else keeps a fence from ending a paragraph.
                _ if self.is_indented(name) => MarkdownSlip::IndentedDirective,
                _ => continue,
            };
            self.slip(slip, name, id);
        }
    }

    /// Whether four spaces stand before the fence on a line of the file.
    fn is_indented(&self, name: Span) -> bool {
        let place = self.builder.tree.locate(self.builder.context.parent, name);
        let line = place.file.slice(place.file.line_span(place.line()));
        let before = line.split(['`', '~', ':']).next().unwrap_or_default();
        before.ends_with("    ") || before.ends_with('\t')
    }

    /// In an indented code block. At the top level, that is a usual way to show an example.
    pub fn find_indented_directives(&mut self, code: Span) {
        let tree = &self.builder.tree;
        if tree.node(self.builder.context.parent).parent != Tree::ROOT {
            let first_line = self.builder.first_line(code);
            for Opening { name, id, .. } in self.openings(code).into_iter().filter(|it| first_line.contains(it.name)) {
                self.slip(MarkdownSlip::IndentedDirective, name, id);
            }
        }
    }

    /// In a fenced block that is no directive.
    pub fn find_misspelt_opening(&mut self, block: &FencedBlock) {
        if let Some(glued) = self.openings(block.first_line).pop() {
            let braces = Span { start: glued.name.start - 1, end: glued.name.end + 1 };
            let id = self.slip(MarkdownSlip::GluedTitle, braces, self.id_in(block.content));
            self.builder.node(id).text = glued.name;
        } else if self.text(block.content).starts_with(":id:") && self.settings.is_myst() {
            let info = self.text(block.first_line)[block.fence.length..].trim_start_matches([' ', '{', '(', '[']);
            let name = part(Rule::name, Rule::name, info).map(|name| self.span_of(info).slice(name));
            name.map(|name| self.slip(MarkdownSlip::MalformedName, name, self.id_in(block.content)));
        }
    }

    /// An example of a directive needs a longer fence around it, so one without was not meant as an example.
    pub fn find_swallowed_by_code(&mut self, block: &FencedBlock) {
        let parent = self.builder.tree.node(self.builder.context.parent);
        let has_language = parent.kind == NodeKind::LiteralBlock && !block.word.is_empty();
        let first_line = self.builder.first_line(block.content);
        let mut openings = self.openings(block.content);
        openings.retain(|opening| !(has_language && first_line.contains(opening.name)));
        if block.closing.is_none() || openings.iter().any(|opening| block.fence.is_closed_by(opening.fence)) {
            for Opening { name, id, .. } in openings {
                self.slip(MarkdownSlip::SwallowedByCode, name, id);
            }
        }
    }

    pub fn find_swallowed_by_html(&mut self, html: Span) {
        if !VERBATIM_HTML.iter().any(|start| self.text(html).contains(start)) {
            // A comment further down hides what follows on purpose.
            let shown = self.text(html).split("<!--").next().map_or(html, |shown| self.span_of(shown));
            for Opening { name, id, .. } in self.openings(shown) {
                self.slip(MarkdownSlip::SwallowedByHtml, name, id);
            }
        }
    }

    /// Whether the block is open because the line that would close it has closed the directive around it.
    pub fn find_inner_fence(&mut self, block: &FencedBlock, level: &BlockStream) -> bool {
        let is_cut_off = block.closing.is_none()
            && level.closed_by.is_some_and(|closing| block.fence.is_closed_by(closing))
            && self.text(Span { start: block.span.end, ..level.text }).trim_start().is_empty();
        if is_cut_off {
            self.slip(MarkdownSlip::InnerFence, block.first_line, Span::default());
        }
        is_cut_off
    }

    /// A code block without a language opens with the very line that closes a directive.
    pub fn find_wrong_ending(&mut self, block: &FencedBlock, level: &BlockStream) {
        let Some(closing) = block.closing else {
            self.slip(MarkdownSlip::UnclosedFence, block.first_line, Span::default());
            return;
        };
        let content = self.text(block.content);
        if block.fence.character == ':' || !(content.ends_with("\n\n") || content.ends_with(":\n")) {
            return;
        }
        let below = || self.lines(Span { start: closing.end, ..level.text }).skip(1).take(REACH).map(str::trim);
        let is_text = |line: &str| !line.is_empty() && !is_fence_line(line) && !is_template_line(line);
        let is_paired = below().find(|line| is_fence_line(line)) == Some(self.text(closing));
        if is_paired && below().next().is_some_and(is_text) {
            self.slip(MarkdownSlip::EarlyClosingFence, closing, Span::default());
        }
    }

    pub fn find_lost_options(&mut self, head: &Head, content: Span) {
        if let Some(line) = head.unreadable {
            self.slip(MarkdownSlip::UnreadableOptions, line, self.id_in(content));
            return;
        }
        for option in head.options.iter().filter(|it| it.is_replaced || !it.comment.is_empty()).take(REACH) {
            if option.is_replaced && !head.is_templated {
                self.slip(MarkdownSlip::ReplacedOption, option.name, option.value);
            }
            if !option.comment.is_empty() {
                self.slip(MarkdownSlip::CommentInValue, option.comment, option.name);
            }
        }
        if !self.find_wrapped_value(head, content) && !self.find_blank_line_in_options(head) {
            self.find_options_in_body(head);
        }
    }

    /// The first line of the body follows a separator, or is indented more than the option above it.
    fn find_wrapped_value(&mut self, head: &Head, content: Span) -> bool {
        let Some(last) = head.options.last().filter(|_| head.style == Style::Colons) else { return false };
        let line = self.lines(head.body).next().unwrap_or_default();
        let above = self.lines(Span { end: head.body.start, ..content }).last().unwrap_or_default();
        let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let is_wrapped = (self.text(last.value).ends_with([',', ';', '|']) || indentation(line) > indentation(above))
            && !(line.trim().is_empty() || is_fence_line(line) || is_template_line(line.trim_start()));
        if is_wrapped {
            self.slip(MarkdownSlip::WrappedValue, self.span_of(line.trim()), last.name);
        }
        is_wrapped
    }

    fn find_blank_line_in_options(&mut self, head: &Head) -> bool {
        let below = self.text(head.body).trim_start_matches('\n');
        let blank = Span { end: self.span_of(below).start, ..head.body };
        let names: Vec<&str> = match below.strip_prefix("---\n") {
            _ if blank.is_empty() => return false,
            Some(block) if head.style == Style::None => {
                block.lines().take_while(|line| !line.starts_with("---")).take(REACH).filter_map(option_name).collect()
            }
            _ if head.style == Style::Dashes => return false,
            _ => {
                let is_option = |line: &&str| line.trim_start().starts_with(':') && !is_fence_line(line);
                // A line of another shape stands for itself, so that no fix moves it among the options.
                below.lines().take_while(is_option).map(|line| option_name(line).unwrap_or(":")).collect()
            }
        };
        if names.is_empty() || below.starts_with("    ") {
            return false;
        }
        let names = self.stand_in(&names.join(" "), blank);
        let id = self.slip(MarkdownSlip::BlankLineInOptions, blank, names);
        // The node is whole lines of the file, with the markers of any quote around them.
        let tree = &self.builder.tree;
        let start_of_line = |offset: u32| {
            let place = tree.locate(id, Span { start: offset, end: offset + 1 });
            place.file.line_span(place.line()).start
        };
        self.builder.node(id).span = Span { start: start_of_line(blank.start), end: start_of_line(blank.end) };
        true
    }

    /// Up to the first nested block. Where there are field lists, only the first paragraph counts.
    fn find_options_in_body(&mut self, head: &Head) {
        let has_fields = self.settings.has_extension("fieldlist");
        let is_past = |line: &str| is_fence_line(line) || line.starts_with('<') || has_fields && line == "\n";
        let has_id = head.options.iter().any(|option| self.text(option.name) == "id");
        let is_candidate = |line: &&str| {
            !line.starts_with("    ") && line.trim_start().starts_with(':') || !has_id && line.starts_with("id:")
        };
        let lines = self.lines(head.body).take_while(|line| !is_past(line)).filter(is_candidate);
        let names: Vec<Span> =
            lines.filter_map(|line| option_name(line.trim_end())).map(|it| self.span_of(it)).collect();
        for name in names.into_iter().take(REACH) {
            self.slip(MarkdownSlip::OptionInBody, name, Span::default());
        }
    }
}

fn is_fence_line(line: &str) -> bool {
    matches!(
        line.trim_start_matches(' ').as_bytes(),
        [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] | [b':', b':', b':', ..]
    )
}

fn option_name(line: &str) -> Option<&str> {
    part(Rule::option_line, Rule::option_name, line).map(|name| &line[name.range()])
}
