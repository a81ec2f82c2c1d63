//! The text of a need that is read for claims: its body, and the options that the configuration names.

use std::sync::LazyLock;

use regex::Regex;

use crate::needs::Need;
use crate::text::{Place, Span};

/// The roles whose content is code, without their domain. The empty one is the default role.
#[rustfmt::skip]
const CODE_ROLES: [&str; 23] = [
    "", "any", "attr", "class", "const", "data", "enum", "enumerator", "envvar", "exc", "expr", "func", "function",
    "macro", "member", "meth", "mod", "obj", "option", "samp", "struct", "type", "var",
];

/// Sphinx-Needs keeps an option as plain text, so its literals and roles are not in the document's tree.
static INLINE_CODE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"``(?<literal>[^`]+)``|(?::(?<role>[a-z:]+):)?`~?(?<content>[^`]+)`").expect("the regex is fixed")
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Literal,
    CodeRole,
    /// A formula, a reference or the like, which is not read.
    Other,
}

#[derive(Default)]
pub struct Prose {
    /// One paragraph a line.
    pub text: String,
    /// Where literals and roles stand, in order.
    pub markup: Vec<(Span, Markup)>,
    /// Where the items of lists start, in order.
    pub item_starts: Vec<u32>,
    /// Where each text other than the body starts, and where it is written.
    others: Vec<(u32, Place)>,
}

impl Prose {
    pub fn of(need: &Need, options: &[String]) -> Self {
        let mut prose = Self::default();
        if let Some(body) = &need.body {
            prose.text = body.text().to_owned();
            prose.markup = body.code_spans().map(|(span, role)| (span, Markup::of(role))).collect();
            prose.item_starts = body.item_starts().collect();
        } else if let Some(content) = &need.given_content {
            prose.add(content, &need.place);
        }
        for option in options.iter().filter_map(|name| need.option(name)) {
            prose.add(&option.value, &option.place);
        }
        prose
    }

    /// Adds a paragraph of reStructuredText that has not been parsed.
    pub fn add(&mut self, text: &str, place: &Place) {
        self.text.push('\n');
        self.others.push((self.text.len() as u32, place.clone()));
        let (text, mut copied_to) = (crate::text::one_line(text), 0);
        for found in INLINE_CODE.captures_iter(&text) {
            let Some(content) = found.name("literal").or(found.name("content")) else { continue };
            self.text.push_str(&text[copied_to..found.get_match().start()]);
            let span = Span::new(self.text.len(), self.text.len() + content.len());
            let role = found.name("content").map(|_| found.name("role").map_or("", |role| role.as_str()));
            self.markup.push((span, Markup::of(role)));
            self.text.push_str(content.as_str());
            copied_to = found.get_match().end();
        }
        self.text.push_str(&text[copied_to..]);
    }

    /// Where a span of the text stands in the need's document.
    pub fn locate(&self, span: Span, need: &Need) -> Place {
        let Some((_, place)) = self.others.iter().rfind(|(start, _)| *start <= span.start) else {
            return need.body.as_ref().and_then(|body| body.locate(span)).unwrap_or_else(|| need.anchor.clone());
        };
        let within = place.text().find(&self.text[span.range()]).map(|at| Span::new(at, at + span.len()));
        Place::new(&place.file, within.map_or(place.span, |within| place.span.slice(within)))
    }
}

impl Markup {
    /// `role` is absent for a literal.
    fn of(role: Option<&str>) -> Self {
        match role.and_then(|role| role.rsplit(':').next()) {
            None | Some("code" | "literal") => Self::Literal,
            Some(role) if CODE_ROLES.contains(&role) => Self::CodeRole,
            Some(_) => Self::Other,
        }
    }
}
