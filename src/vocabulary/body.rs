//! What a need says, and what it cites.

use indexmap::IndexMap;

use super::code::SOURCE;
use super::markup::NODE;
use super::{Field, Kind, Mapping, Object, Passage, Value};
use crate::document::NodeKind;
use crate::needs::body::Body;
use crate::needs::{Need, Tie, TieKind};
use crate::text::words;

pub static NEED_FIELDS: [Field; 9] = [
    Field::objects(
        "written_title",
        &NODE,
        "The title as a node, so that a match in it has its exact place.",
        |it, _| {
            let Body { document, node, .. } = it.data::<Need>()?.body.as_ref()?;
            let title =
                document.tree.children(*node).find(|&child| document.tree.node(child).kind == NodeKind::Argument)?;
            Some(Object::part(&NODE, &**document, title).into())
        },
    ),
    Field::objects("body", &BODY, "The body as running text.", |it, _| {
        Some(Object::new(&BODY, it.data::<Need>()?.body.as_ref()?).into())
    }),
    Field::objects("prose", &BODY, "The same with inline literals and the targets of roles masked by `#`.", |it, _| {
        Some(Object::part(&BODY, it.data::<Need>()?.body.as_ref()?, MASKED).into())
    }),
    Field::plain("words", "The words of the body.", |it, _| {
        Some(Value::texts(words(it.data::<Need>()?.body.as_ref()?.text()).map(|(_, word)| word)))
    }),
    Field::plain("source_doc", "The value of `:source_doc:`.", |it, _| {
        Some(it.data::<Need>()?.source_doc.as_deref()?.into())
    }),
    Field::objects("citations", &CITATION, "Each path that the need cites.", |it, _| {
        Some(Value::objects(&CITATION, &it.data::<Need>()?.citations))
    }),
    Field::objects("ties", &CITATION, "Its citations, the paths in its text and options, and its markers.", |it, _| {
        Some(Value::objects(&CITATION, it.data::<Need>()?.ties()))
    }),
    Field::objects("sources", &SOURCE, "The cited files, existing or not.", |it, _| {
        Some(sources_of(&it.data::<Need>()?.citations))
    }),
    Field::objects("tied_sources", &SOURCE, "The cited files or, with none, those tied in another way.", |it, _| {
        let need = it.data::<Need>()?;
        Some(sources_of(if need.citations.is_empty() { &need.other_ties } else { &need.citations }))
    }),
];

/// The files that the ties lead to, each once.
fn sources_of(ties: &[Tie]) -> Value<'_> {
    match ties {
        [only] => Object::new(&SOURCE, &*only.source).into(),
        all => {
            let sources: IndexMap<_, _> = all.iter().map(|tie| (&tie.source.path, &*tie.source)).collect();
            Value::objects(&SOURCE, sources.into_values())
        }
    }
}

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
    doc: "One tie of a need to code. Its text is the path from the project root.",
    fields: &[&[
        Field::choice("kind", TieKind::NAMES, "How it is written.", |it, _| Some(it.data::<Tie>()?.kind.name().into())),
        Field::objects("source", &SOURCE, "The cited file.", |it, _| {
            Some(Object::new(&SOURCE, &*it.data::<Tie>()?.source).into())
        }),
        Field::plain("function", "The `name` of `path::name`, with dots between its parts.", |it, _| {
            Some(it.data::<Tie>()?.function.as_deref()?.trim_end_matches("()").replace("::", ".").into())
        }),
    ]],
    passage: |it| Some(Passage::unmapped(&it.data::<Tie>()?.source.path)),
    place: |it| Some(it.data::<Tie>()?.place.clone()),
};
