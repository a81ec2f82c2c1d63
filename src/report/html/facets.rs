//! The questions that the page answers about each need. Each is a card of the overview, a filter and a column.

use serde::Serialize;

#[derive(Serialize)]
pub struct Facet {
    /// Its name in addresses, and in each need's `facets`.
    pub key: &'static str,
    pub title: &'static str,
    pub explanation: &'static str,
    /// Every need has exactly one of these.
    pub values: &'static [FacetValue],
    /// The name of a filter for all values but `none`.
    pub any: Option<&'static str>,
}

#[derive(Serialize)]
pub struct FacetValue {
    pub key: &'static str,
    pub label: &'static str,
    /// The class that gives it its colour.
    pub tone: &'static str,
}

const fn value(key: &'static str, label: &'static str, tone: &'static str) -> FacetValue {
    FacetValue { key, label, tone }
}

pub static FACETS: [Facet; 6] = [
    Facet {
        key: "worst",
        title: "Findings",
        explanation: "The worst finding about each need. An error fails the run.",
        values: &[
            value("error", "has an error", "error"),
            value("warning", "has a warning", "warning"),
            value("info", "has an info", "info"),
            value("none", "no finding", "quiet"),
        ],
        any: Some("has a finding"),
    },
    Facet {
        key: "code",
        title: "Code",
        explanation: "A need is implemented if code marks it, if it cites a file, or if a linked need implements it.",
        values: &[value("implemented", "implemented", "pass"), value("none", "no code", "quiet")],
        any: None,
    },
    Facet {
        key: "grounding",
        title: "Grounding",
        explanation: "A need is grounded when its claims, such as names, numbers and errors, are compared with its \
                      code. It is unchecked if no claim could be compared.",
        values: &[
            value("contradicted", "contradicted", "error"),
            value("confirmed", "confirmed", "pass"),
            value("unchecked", "unchecked", "warning"),
            value("untied", "not tied to code", "quiet"),
        ],
        any: None,
    },
    Facet {
        key: "tests",
        title: "Tests",
        explanation: "A need has failed if any of its tests did, and passed if one passed and none failed.",
        values: &[
            value("failed", "failed", "error"),
            value("passed", "passed", "pass"),
            value("not run", "not run", "info"),
            value("skipped", "skipped", "warning"),
            value("none", "no test", "quiet"),
        ],
        any: Some("has a test"),
    },
    Facet {
        key: "verified",
        title: "Verified",
        explanation: "Partially means that its tests claim only a part of it, or that some are missing from the results.",
        values: &[
            value("fully", "fully", "pass"),
            value("partially", "partially", "warning"),
            value("no", "not verified", "quiet"),
        ],
        any: None,
    },
    Facet {
        key: "review",
        title: "Review",
        explanation: "A review is current until the need, its code, its tests or a need that it links to changes.",
        values: &[
            value("outdated", "outdated", "error"),
            value("current", "current", "pass"),
            value("none", "not reviewed", "quiet"),
        ],
        any: None,
    },
];
