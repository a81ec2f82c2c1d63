//! The warnings that a project has told Sphinx to keep to itself.

use std::cell::LazyCell;

use serde_json::Value;

use super::{CrossReference, MissingCause, RefFaultKind, References, Supplier, TargetKind, TargetStatus};
use crate::config::python_regex;
use crate::config::sphinx::SphinxConfig;

/// Applies `suppress_warnings`, `nitpick_ignore` and `nitpick_ignore_regex`.
pub fn apply(sphinx: &SphinxConfig, found: &mut References) {
    let patterns = LazyCell::new(|| {
        let whole = |pattern| python_regex::compile(&format!("^(?:{pattern})$")).ok();
        Vec::from_iter(pairs(sphinx, "nitpick_ignore_regex").filter_map(|(kind, name)| whole(kind).zip(whole(name))))
    });
    let is_listed = |kind: &str, name: &str| {
        let fits = |pattern: &fancy_regex::Regex, text| pattern.is_match(text).unwrap_or(false);
        pairs(sphinx, "nitpick_ignore").any(|it| it == (kind, name))
            || patterns.iter().any(|it| fits(&it.0, kind) && fits(&it.1, name))
    };
    let nitpicky = sphinx.raw("nitpicky");
    let may_be_nitpicky = nitpicky.known().is_none_or(|it| **it == true);
    for reference in found.all.iter_mut().filter(|it| it.standing != TargetStatus::Found) {
        // myst-parser compares the anchor of a link on its own.
        let anchor = reference.name.split_once('#').filter(|_| reference.kind == TargetKind::Link).map(|it| it.1);
        let names = || anchor.into_iter().chain([reference.name.as_str()]);
        let is_ignored = nitpick_kinds(reference).iter().any(|kind| names().any(|name| is_listed(kind, name)));
        // Without `nitpicky` Sphinx still warns of a label, but not of a Python object or a link.
        let is_silent =
            is_ignored && (may_be_nitpicky || matches!(reference.kind, TargetKind::PythonObject | TargetKind::Link));
        if is_silent || sphinx.suppresses(&warning(reference)) {
            reference.standing = TargetStatus::Unverified(Supplier::Suppressed);
        } else if is_ignored {
            reference.standing = reference.standing.clone().because(Some(MissingCause::NotNitpicky));
        }
    }
    found.faults.retain(|fault| match fault.kind {
        RefFaultKind::UntitledLabel => {
            let is_ignored = may_be_nitpicky && ["std:ref", "ref"].iter().any(|it| is_listed(it, &fault.detail));
            !is_ignored && !sphinx.suppresses("ref.ref")
        }
        RefFaultKind::ToctreeCycle => !sphinx.suppresses("toc.circular"),
        RefFaultKind::RepeatedToctreeEntry => !sphinx.suppresses("toc.duplicate_entry"),
        _ => true,
    });
}

fn pairs<'a>(sphinx: &'a SphinxConfig, setting: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let entries = sphinx.raw(setting).value.as_array().into_iter().flatten();
    entries.filter_map(|entry: &Value| entry[0].as_str().zip(entry[1].as_str()))
}

/// The names that `nitpick_ignore` has for a reference's role.
fn nitpick_kinds(reference: &CrossReference) -> Vec<String> {
    let role = reference.markup;
    match reference.kind {
        TargetKind::Label | TargetKind::Document | TargetKind::Term => vec![format!("std:{role}"), role.to_owned()],
        TargetKind::Any => vec![role.to_owned()],
        TargetKind::Equation => vec![format!("math:{role}")],
        TargetKind::PythonObject => vec![format!("py:{role}")],
        TargetKind::Link => vec!["myst".to_owned()],
        TargetKind::Citation => vec!["citation:ref".to_owned()],
        _ => Vec::new(),
    }
}

/// The name of the warning that Sphinx gives when the target is missing.
fn warning(reference: &CrossReference) -> String {
    let cause = if let TargetStatus::Missing { cause, .. } = reference.standing { cause } else { None };
    let name = match (reference.kind, cause) {
        (TargetKind::ToctreeEntry, Some(MissingCause::Excluded)) => "toc.excluded",
        (TargetKind::ToctreeEntry, Some(MissingCause::NoMatch)) => "toc.empty_glob",
        (TargetKind::ToctreeEntry, _) => "toc.not_readable",
        (TargetKind::Image, _) => "image.not_readable",
        (TargetKind::File, _) if reference.markup == "download" => "download.not_readable",
        (TargetKind::AutodocTarget, _) if reference.markup == "autosummary" => "autosummary",
        (TargetKind::AutodocTarget, _) => "autodoc.import_object",
        (TargetKind::Citation, _) => "ref.ref",
        (TargetKind::Link, _) => "myst.xref_missing",
        (TargetKind::MarkdownSubstitution, _) => "myst.substitution",
        _ if nitpick_kinds(reference).is_empty() => "docutils",
        _ => return format!("ref.{}", reference.markup),
    };
    name.to_owned()
}
