//! What a need says, and what it cites.

use super::code::SOURCE;
use super::markup::NODE;
use super::{Field, Kind, Mapping, Passage, Thing, Value};
use crate::needs::body::Body;
use crate::needs::{Citation, Need};
use crate::rst::NodeKind;
use crate::text::words;

pub static NEED_FIELDS: [Field; 7] = [
    Field::things(
        "written_title",
        &NODE,
        "The title as a node, so that a match in it has its exact place.",
        |it, _| {
            let Body { document, node, .. } = it.data::<Need>()?.body.as_ref()?;
            let title =
                document.tree.children(*node).find(|&child| document.tree.node(child).kind == NodeKind::Argument)?;
            Some(Thing::part(&NODE, &**document, title).into())
        },
    ),
    Field::things("body", &BODY, "The body as running text.", |it, _| {
        Some(Thing::new(&BODY, it.data::<Need>()?.body.as_ref()?).into())
    }),
    Field::things("prose", &BODY, "The same with inline literals and the targets of roles masked by `#`.", |it, _| {
        Some(Thing::part(&BODY, it.data::<Need>()?.body.as_ref()?, MASKED).into())
    }),
    Field::plain("words", "The words of the body.", |it, _| {
        Some(Value::texts(words(it.data::<Need>()?.body.as_ref()?.text()).map(|(_, word)| word)))
    }),
    Field::plain("source_doc", "The value of `:source_doc:`.", |it, _| {
        Some(it.data::<Need>()?.source_doc.as_deref()?.into())
    }),
    Field::things("citations", &CITATION, "Each path that the need cites.", |it, _| {
        Some(Value::things(&CITATION, &it.data::<Need>()?.citations))
    }),
    Field::things("sources", &SOURCE, "The cited files, whether they exist or not.", |it, _| {
        Some(match it.data::<Need>()?.citations.as_slice() {
            [only] => Thing::new(&SOURCE, &*only.source).into(),
            all => Value::things(&SOURCE, all.iter().map(|citation| &*citation.source)),
        })
    }),
];

const MASKED: u32 = 1;

static BODY: Kind = Kind {
    name: "body",
    doc: "A need's body, with wrapped lines joined, markup removed and one paragraph a line. It leaves out code \
          blocks, comments and nested needs.",
    fields: &[],
    passage: |it| {
        let body = it.data::<Body>()?;
        Some(Passage {
            text: if it.index == MASKED { body.prose() } else { body.text() },
            mapping: Mapping::Body(body),
        })
    },
    place: |it| it.data::<Body>()?.locate(crate::text::Span::default()),
};

static CITATION: Kind = Kind {
    name: "citation",
    doc: "One path of a `:source_doc:`, or a marker in the code. Its text is the path from the project root.",
    fields: &[&[
        Field::things("source", &SOURCE, "The cited file.", |it, _| {
            Some(Thing::new(&SOURCE, &*it.data::<Citation>()?.source).into())
        }),
        Field::plain("function", "The `name` of `path::name`, with dots between its parts.", |it, _| {
            Some(it.data::<Citation>()?.function.as_deref()?.trim_end_matches("()").replace("::", ".").into())
        }),
    ]],
    passage: |it| Some(Passage::unmapped(&it.data::<Citation>()?.source.path)),
    place: |it| Some(it.data::<Citation>()?.place.clone()),
};
