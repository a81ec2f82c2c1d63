//! The corpus as rules see it: kinds of object, each with a table of fields.
//!
//! The tables are the whole vocabulary. The loader checks rules against them, the engine reads
//! through them, and the reference in the docs is generated from them.

pub mod body;
pub mod claims;
pub mod code;
mod earlier;
pub mod graph;
mod kind;
pub mod markup;
pub mod needs;
mod object;
pub mod problem;
pub mod references;
pub mod reviews;
pub mod verification;

pub use earlier::EarlierTargets;
pub use kind::{Field, Getter, Kind, Shape};
pub use object::{Environment, Late, Mapping, Object, Passage, Value};

/// The root. Its fields are the collections that a rule can name directly, such as `needs`.
pub static PROJECT: Kind = Kind {
    name: "project",
    doc: "One Sphinx project, or the files outside any.",
    fields: &[
        &references::PROJECT_FIELDS,
        &markup::PROJECT_FIELDS,
        &needs::PROJECT_FIELDS,
        &graph::PROJECT_FIELDS,
        &code::PROJECT_FIELDS,
        &claims::PROJECT_FIELDS,
        &verification::PROJECT_FIELDS,
        &problem::PROJECT_FIELDS,
        &reviews::PROJECT_FIELDS,
    ],
    passage: |_| None,
    place: |_| None,
};

/// The kinds whose fields may still change. They are outside the promise that rule files keep working.
pub static PREVIEW: [&Kind; 10] = [
    &reviews::REVIEW_FAULT,
    &reviews::POINTER,
    &references::REFERENCE_FAULT,
    &claims::CLAIM,
    &claims::PHRASE,
    &claims::SYMBOL,
    &claims::LOSS,
    &verification::TEST,
    &verification::TEST_CASE,
    &verification::COVERAGE_GOAL,
];
