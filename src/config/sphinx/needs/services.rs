//! The types and fields that the built-in services of Sphinx-Needs add. Up to version 8, every project has them.

use super::{ConfValues, NeedsVersion};

const GITHUB_TYPES: &[(&str, &str, &str)] =
    &[("issue", "Issue", "IS_"), ("pr", "PullRequest", "PR_"), ("commit", "Commit", "C_")];

/// The first twelve are those of the GitHub services.
const FIELDS: [&str; 15] = [
    "avatar",
    "closed_at",
    "created_at",
    "id_prefix",
    "max_amount",
    "max_content_lines",
    "query",
    "service",
    "specific",
    "updated_at",
    "url",
    "user",
    "params",
    "prefix",
    "url_postfix",
];

pub(super) fn uses_github(values: &ConfValues) -> bool {
    values.texts("needs_services").value.iter().any(|name| name.starts_with("github-"))
}

/// With no pin, these names are left to other extensions: `issue` is a common directive.
pub(super) fn types(
    values: &ConfValues,
    version: NeedsVersion,
) -> &'static [(&'static str, &'static str, &'static str)] {
    if values.uses_needs() && version.precedes(9) || uses_github(values) { GITHUB_TYPES } else { &[] }
}

pub(super) fn fields(values: &ConfValues, version: NeedsVersion) -> &'static [&'static str] {
    match values.uses_needs() && version.may_precede(9) {
        true => &FIELDS,
        false if uses_github(values) => &FIELDS[..12],
        false => &[],
    }
}
