//! Needs, their options and their references.

use super::{Field, Kind, Passage, Value};
use crate::needs::Need;

pub static PROJECT_FIELDS: [Field; 1] = [Field::things("needs", &NEED, "The project's own needs.", |_, scope| {
    Some(Value::things(&NEED, &scope.project.needs.local))
})];

pub static NEED: Kind = Kind {
    name: "need",
    doc: "A need. Its text is its ID.",
    fields: &[
        &[
            Field::plain("id", "The ID, as written or generated.", |it, _| Some(it.data::<Need>()?.id.as_str().into())),
            Field::plain("type", "The directive's name.", |it, _| Some(it.data::<Need>()?.type_name.as_str().into())),
        ],
        &super::body::NEED_FIELDS,
        &super::code::NEED_FIELDS,
        &super::graph::NEED_FIELDS,
    ],
    passage: |it| Some(Passage::unmapped(&it.data::<Need>()?.id)),
    place: |it| Some(it.data::<Need>()?.anchor.clone()),
};
