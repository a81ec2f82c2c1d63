//! Faults in the input itself.

use super::{Field, Kind, Passage, Value};
use crate::diagnostic::Problem;

pub static PROJECT_FIELDS: [Field; 1] = [Field::things(
    "problems",
    &PROBLEM,
    "Faults in the input itself, such as a file that cannot be read.",
    |_, scope| Some(Value::things(&PROBLEM, scope.problems)),
)];

pub static PROBLEM: Kind = Kind {
    name: "problem",
    doc: "A fault in the input itself. Its text is the cause.",
    fields: &[&[
        Field::plain("kind", "What went wrong, as one word.", |it, _| Some(it.data::<Problem>()?.kind.into())),
        Field::plain("suggestion", "What was probably meant.", |it, _| {
            Some(it.data::<Problem>()?.suggestion.as_deref()?.into())
        }),
    ]],
    passage: |it| Some(Passage::unmapped(&it.data::<Problem>()?.detail)),
    place: |it| Some(it.data::<Problem>()?.place.clone()),
};
