//! Documents and their nodes.

use super::{Field, Kind, Passage};
use crate::rst::Document;
use crate::text::{Place, Span};

/// Made from a [`Document`].
pub static DOCUMENT: Kind = Kind {
    name: "document",
    doc: "A document with all that it includes. Its text is its own file as saved.",
    fields: &[&super::references::DOCUMENT_FIELDS],
    passage: |it| it.data::<Document>()?.tree.files.first().map(|file| Passage::in_file(file, file.whole())),
    place: |it| Some(Place::new(it.data::<Document>()?.tree.files.first()?, Span::default())),
};

/// Made from a [`Document`] and a node's ID.
pub static NODE: Kind = Kind {
    name: "node",
    doc: "A block or a piece of inline markup. Its text is its content, without markers.",
    fields: &[
        &[Field::plain("name", "The name of a directive, option, role or target.", |it, _| {
            Some(it.data::<Document>()?.tree.name(it.index).into())
        })],
        &super::references::NODE_FIELDS,
    ],
    passage: |it| {
        let tree = &it.data::<Document>()?.tree;
        Some(Passage::in_pool(tree, it.index, tree.node(it.index).text))
    },
    place: |it| Some(it.data::<Document>()?.tree.place(it.index)),
};
