//! Compares a standard directive with what it accepts.

use super::builder::Builder;
use crate::document::known::{Argument, BodyKind, OptionSpec, Signature};
use crate::document::{MarkupFault, Naming, NodeId, NodeKind};
use crate::text::{Span, nearest};

const LENGTH_UNITS: [&str; 17] =
    ["", "%", "em", "ex", "ch", "rem", "vw", "vh", "vmin", "vmax", "cm", "mm", "Q", "in", "pt", "pc", "px"];

impl Builder<'_> {
    /// Reports the first fault only, as docutils does. The directive's argument and options are the last nodes.
    pub fn check_directive(&mut self, directive: NodeId, signature: &Signature) {
        if !signature.is_standard || self.tree.nodes.last().is_some_and(|last| last.kind == NodeKind::Problem) {
            return;
        }
        let found = self.option_fault(directive, signature).or_else(|| self.shape_fault(directive, signature));
        if let Some((fault, at, detail)) = found {
            self.fault(fault, at, &detail);
        }
    }

    fn option_fault(&self, directive: NodeId, signature: &Signature) -> Option<(MarkupFault, Span, String)> {
        let OptionSpec::Only(groups) = signature.options else {
            return None;
        };
        let accepted =
            || groups.iter().flat_map(|group| group.split(' ')).map(|it| it.split_once('=').unwrap_or((it, "")));
        let options =
            (directive..self.tree.nodes.len() as NodeId).filter(|&id| self.tree.node(id).kind == NodeKind::Option);
        let mut seen = Vec::new();
        for option in options {
            let (at, written) = (self.tree.naming(option).name, self.tree.name(option));
            let Some((name, form)) = accepted().find(|(name, _)| name.eq_ignore_ascii_case(written)) else {
                let suggestion = nearest(written, accepted().map(|(name, _)| name));
                return Some((MarkupFault::UnknownOption, at, suggestion.unwrap_or_default().to_owned()));
            };
            if seen.contains(&name) {
                return Some((MarkupFault::RepeatedOption, at, String::new()));
            }
            seen.push(name);
            if let Some(wanted) = expectation(form, self.tree.text(option)) {
                return Some((MarkupFault::BadOptionValue, at, wanted));
            }
        }
        None
    }

    fn shape_fault(&self, directive: NodeId, signature: &Signature) -> Option<(MarkupFault, Span, String)> {
        let (node, Naming { name, target }) = (self.tree.node(directive), self.tree.naming(directive));
        let has_source = || ["file", "url"].iter().any(|name| self.option(directive, name).is_some());
        let (at, detail) = if signature.argument == Argument::Required && target.is_empty() {
            (name, "needs an argument")
        } else if signature.has_one_word_argument && self.text(target).contains([' ', '\n']) {
            (name, "takes one word as its argument, and a blank line before its content")
        } else if matches!(signature.body, BodyKind::None | BodyKind::Include) && !node.text.is_empty() {
            (self.first_line(node.text), "takes no content")
        } else if signature.needs_body && node.text.is_empty() && !has_source() {
            (name, "has no content, which has to be indented below it")
        } else {
            return None;
        };
        Some((MarkupFault::MalformedDirective, at, detail.to_owned()))
    }
}

/// What an option of this form has to be, if `value` is not that.
fn expectation(form: &str, value: &str) -> Option<String> {
    let is_count = |text: &str| text.parse::<u64>().is_ok();
    let is_length = || {
        let (number, unit) =
            value.split_at(value.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(value.len()));
        number.parse::<f64>().is_ok() && LENGTH_UNITS.contains(&unit.trim())
    };
    let (holds, wanted) = match form {
        "" => return None,
        "flag" => (value.is_empty(), "no value"),
        "text" => (!value.is_empty(), "a value"),
        "integer" => (value.parse::<i64>().is_ok(), "a whole number"),
        "count" => (is_count(value), "a whole number"),
        "count?" => (value.is_empty() || is_count(value), "a whole number or no value"),
        "percentage" => (is_count(value.trim_end_matches([' ', '%'])), "a percentage"),
        "length" => (is_length(), "a length, such as 200px or 50%"),
        choices if value.is_empty() && choices.ends_with('?') => return None,
        choices => {
            let choices = choices.trim_end_matches('?');
            let holds = choices.split('|').any(|choice| choice.eq_ignore_ascii_case(value));
            return (!holds).then(|| format!("one of {}", choices.replace('|', ", ")));
        }
    };
    (!holds).then(|| wanted.to_owned())
}
