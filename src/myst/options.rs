//! The options of a directive, in either style: lines that start with a colon, or a block between dashes.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::grammar::{Rule, parts};
use super::reader::Reader;
use crate::text::{Span, one_line};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Style {
    #[default]
    None,
    Colons,
    Dashes,
}

#[derive(Clone, Copy, Default)]
pub(super) struct DirectiveOption {
    /// From its name to the end of its value as written.
    pub span: Span,
    pub name: Span,
    pub value: Span,
    /// What follows the value on its line.
    pub comment: Span,
    /// A later option has the same name.
    pub is_replaced: bool,
}

/// A directive's content, taken apart.
#[derive(Default)]
pub(super) struct Head {
    pub style: Style,
    pub options: Vec<DirectiveOption>,
    /// The line for which all options are dropped.
    pub unreadable: Option<Span>,
    /// Jinja decides which of the options there are.
    pub is_templated: bool,
    pub body: Span,
}

impl Head {
    pub fn none(content: Span) -> Self {
        Self { body: content, ..Self::default() }
    }
}

impl Reader<'_, '_> {
    pub fn head(&mut self, content: Span) -> Head {
        let (mut head, lines) = if self.text(content).starts_with("---") {
            self.between_dashes(content)
        } else {
            self.after_colons(content)
        };
        let written = Span { end: head.body.start, ..content };
        if !lines.is_empty() && self.builder.fits_one_call(written, "a block of options") {
            let text = self.joined(&lines);
            let text = if head.style == Style::Dashes { self.builder.without_margin(text) } else { text };
            let text = self.builder.whole_lines(text);
            match self.options(text) {
                Ok(options) => head.options = options,
                Err(line) => head.unreadable = Some(line),
            }
        }
        head
    }

    /// Also returns the lines of the options, without their colons.
    fn after_colons(&self, content: Span) -> (Head, Vec<Span>) {
        let (mut head, mut lines) = (Head::none(content), Vec::new());
        for line in self.lines(content).map(|line| line.trim_start_matches(' ')) {
            if is_template_line(line) {
                head.is_templated = true;
            } else if line.starts_with(':') && !line.starts_with(":::") {
                lines.push(self.span_of(&line[1..]));
                (head.style, head.body.start) = (Style::Colons, self.span_of(line).end);
            } else {
                break;
            }
        }
        (head, lines)
    }

    fn between_dashes(&self, content: Span) -> (Head, Vec<Span>) {
        let mut head = Head { style: Style::Dashes, ..Head::none(Span { start: content.end, ..content }) };
        let mut lines = Vec::new();
        for line in self.lines(content).skip(1) {
            if line.starts_with("---") {
                head.body.start = self.span_of(line.trim_start_matches('-').trim_start()).start;
                break;
            } else if is_template_line(line.trim_start()) {
                head.is_templated = true;
            } else {
                lines.push(self.span_of(line));
            }
        }
        (head, lines)
    }

    /// The error is the first line that cannot be read.
    fn options(&mut self, text: Span) -> Result<Vec<DirectiveOption>, Span> {
        let found: Vec<_> = parts(Rule::options, self.text(text)).map(|(rule, it)| (rule, text.slice(it))).collect();
        let unread = Span { start: found.first().map_or(text.start, |(_, whole)| whole.end), ..text };
        if !unread.is_empty() {
            return Err(self.builder.first_line(unread));
        }
        let mut options: Vec<DirectiveOption> = Vec::with_capacity(found.len() / 3);
        for (rule, span) in found {
            match (rule, options.last_mut()) {
                (Rule::key, _) => {
                    let name = self.span_of(self.text(span).trim_end().trim_matches(['"', '\'']));
                    let span = Span {
                        end: span.end + u32::from(self.text(Span { start: span.end, ..text }).starts_with(':')),
                        ..span
                    };
                    options.push(DirectiveOption { span, name, ..DirectiveOption::default() });
                }
                (Rule::comment, Some(option)) => option.comment = span,
                (Rule::plain_value | Rule::quoted_value | Rule::block_value, Some(option)) => {
                    let written = self.trimmed(span);
                    option.span.end = written.end;
                    option.value = self.value(rule, written).ok_or_else(|| self.builder.first_line(option.span))?;
                }
                _ => {}
            }
        }
        let mut later = FxHashSet::default();
        options.iter_mut().rev().for_each(|option| option.is_replaced = !later.insert(self.text(option.name)));
        Ok(options)
    }

    /// A value without its quotes, escapes and line breaks.
    fn value(&mut self, style: Rule, written: Span) -> Option<Span> {
        let text = self.text(written);
        let inner = Span { start: written.start + 1, end: written.end - 1 };
        let (value, at) = match style {
            Rule::plain_value if !text.contains('\n') => return Some(written),
            Rule::plain_value => (text.split("\n\n").map(one_line).collect::<Vec<_>>().join("\n"), written),
            Rule::quoted_value if !self.text(inner).contains(['\n', '\\', '\'']) => return Some(inner),
            Rule::quoted_value => (serde_yaml::from_str(text).ok()?, inner),
            _ => {
                let mapping: BTreeMap<String, String> = serde_yaml::from_str(&format!("value: {text}\n")).ok()?;
                let below = text.split_once('\n').map_or(written, |(_, lines)| self.span_of(lines.trim_start()));
                (mapping.into_values().next()?, below)
            }
        };
        Some(self.stand_in(&value, at))
    }
}

/// A statement or comment of Jinja, which is gone before myst-parser sees the text.
pub(super) fn is_template_line(line: &str) -> bool {
    line.starts_with("{%") || line.starts_with("{#") && line.trim_end().ends_with("#}")
}
