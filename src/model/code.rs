//! Source files and the facts in them.

use super::{Field, Kind, Passage};
use crate::source::Source;
use crate::text::{Place, Span};

pub static PROJECT_FIELDS: [Field; 0] = [];
pub static NEED_FIELDS: [Field; 0] = [];

/// Made from a [`Source`].
pub static SOURCE: Kind = Kind {
    name: "source",
    doc: "A file of the project. Its text is its content.",
    fields: &[],
    passage: |it| it.data::<Source>()?.file().ok().map(|file| Passage::in_file(file, file.whole())),
    place: |it| {
        let source = it.data::<Source>()?;
        Some(source.file().map_or_else(|_| Place::unread(&source.path), |file| Place::new(file, Span::default())))
    },
};

/// Made from a [`Source`] and a position in its facts.
pub static FACT: Kind = Kind {
    name: "fact",
    doc: "Something that the syntax tree of a source file shows.",
    fields: &[],
    passage: |_| None,
    place: |_| None,
};
