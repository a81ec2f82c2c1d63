//! What is wrong with reviews.

use super::{Field, Kind, Passage, Value};
use crate::diagnostic::Related;
use crate::review::{ReviewFault, ReviewFaultKind};

pub static PROJECT_FIELDS: [Field; 1] = [Field::objects(
    "review_faults",
    &REVIEW_FAULT,
    "The reviews that are outdated, missing or unreadable, and the versions that were not raised.",
    |_, scope| Some(Value::objects(&REVIEW_FAULT, scope.late.review_faults)),
)];

pub static REVIEW_FAULT: Kind = Kind {
    name: "review_fault",
    doc: "One fault of one need's review. Its text says what changed, or why the record cannot be read.",
    fields: &[&[
        Field::choice("kind", ReviewFaultKind::NAMES, "What is wrong.", |it, _| {
            Some(it.data::<ReviewFault>()?.kind.name().into())
        }),
        Field::plain("id", "The need's ID.", |it, _| Some(it.data::<ReviewFault>()?.need_id.as_deref()?.into())),
        Field::plain("record", "The path of a record that is damaged or has no need.", |it, _| {
            Some(it.data::<ReviewFault>()?.record.as_deref()?.into())
        }),
        Field::objects("pointers", &POINTER, "Where to look, for the first few changes.", |it, _| {
            Some(Value::objects(&POINTER, &it.data::<ReviewFault>()?.related))
        }),
    ]],
    passage: |it| Some(Passage::unmapped(&it.data::<ReviewFault>()?.detail)),
    place: |it| Some(it.data::<ReviewFault>()?.place.clone()),
};

pub static POINTER: Kind = Kind {
    name: "pointer",
    doc: "A place that explains a fault. Its text says how.",
    fields: &[],
    passage: |it| Some(Passage::unmapped(&it.data::<Related>()?.message)),
    place: |it| Some(it.data::<Related>()?.place.clone()),
};
