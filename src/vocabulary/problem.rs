//! Faults in the input itself.

use super::{Field, Kind, Passage, Value};
use crate::diagnostic::{Problem, ProblemKind};

pub static PROJECT_FIELDS: [Field; 1] = [Field::objects(
    "problems",
    &PROBLEM,
    "Faults in the input itself, such as a file that cannot be read.",
    |_, scope| Some(Value::objects(&PROBLEM, scope.late.problems)),
)];

pub static PROBLEM: Kind = Kind {
    name: "problem",
    doc: "A fault in the input itself. Its text is the file, if any, and the cause.",
    fields: &[&[
        Field::choice("kind", ProblemKind::NAMES, "What went wrong.", |it, _| {
            Some(it.data::<Problem>()?.kind.name().into())
        }),
        Field::plain("file", "The file that it is about, where a document names one.", |it, _| {
            Some(it.data::<Problem>()?.path.as_deref()?.into())
        }),
        Field::plain("cause", "What went wrong, without that file.", |it, _| {
            Some(it.data::<Problem>()?.detail.as_str().into())
        }),
        Field::plain("suggestion", "What was probably meant.", |it, _| {
            Some(it.data::<Problem>()?.suggestion.as_deref()?.into())
        }),
    ]],
    passage: |it| Some(Passage::unmapped(it.data::<Problem>()?.message())),
    place: |it| Some(it.data::<Problem>()?.place.clone()),
};
