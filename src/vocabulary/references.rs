//! What documents define and refer to across a project.

use super::markup::DOCUMENT;
use super::{Environment, Field, Kind, Object, Passage, Value};
use crate::document::Document;
use crate::refs::{CrossReference, Label, MissingCause, References, Supplier, TargetKind, TargetStatus};

pub static PROJECT_FIELDS: [Field; 4] = [
    Field::objects("documents", &DOCUMENT, "Every document.", |_, scope| {
        Some(Value::objects(&DOCUMENT, scope.project.documents.iter().map(|document| &**document)))
    }),
    Field::objects(
        "cross_references",
        &CROSS_REFERENCE,
        "Every reference to a label, document, definition or file. Outside a Sphinx project, only includes.",
        |_, scope| Some(Value::objects(&CROSS_REFERENCE, &references(scope).all)),
    ),
    Field::choice(
        "reference_suppliers",
        Supplier::NAMES,
        "Each `supplier` of the cross references, once.",
        |_, scope| Some(Value::texts(references(scope).suppliers.iter().map(|it| it.name()))),
    ),
    Field::objects("labels", &LABEL, "Every label of a Sphinx project, in reading order.", |_, scope| {
        Some(Value::objects(&LABEL, &references(scope).labels))
    }),
];

pub static DOCUMENT_FIELDS: [Field; 2] = [
    Field::plain(
        "orphaned",
        "Whether it is in a Sphinx project but in no toctree, not included, and not marked `:orphan:`.",
        |it, scope| Some(references(scope).orphans.contains_key(&it.data::<Document>()?.docname).into()),
    ),
    Field::choice("toctree_supplier", Supplier::NAMES, "What may put an orphan in a toctree unseen.", |it, scope| {
        Some((*references(scope).orphans.get(&it.data::<Document>()?.docname)?)?.name().into())
    }),
];

pub static NODE_FIELDS: [Field; 0] = [];

pub static CROSS_REFERENCE: Kind = Kind {
    name: "cross_reference",
    doc: "A reference to a label, document, definition or file. Its text is the name of the target.",
    fields: &[&[
        Field::choice("kind", TargetKind::NAMES, "What it points at.", |it, _| {
            Some(it.data::<CrossReference>()?.kind.name().into())
        }),
        Field::plain("resolved", "Whether the target is there.", |it, _| {
            Some((*standing(it)? == TargetStatus::Found).into())
        }),
        Field::choice("supplier", Supplier::NAMES, "What may supply, unseen, a target that is not there.", |it, _| {
            Some(standing(it)?.supplier()?.name().into())
        }),
        Field::choice("cause", MissingCause::NAMES, "Why the target is missing, where more can be said.", |it, _| {
            let TargetStatus::Missing { cause, .. } = standing(it)? else { return None };
            Some((*cause)?.name().into())
        }),
        Field::plain("suggestion", "The name that was probably meant.", |it, _| {
            let TargetStatus::Missing { suggestion, .. } = standing(it)? else { return None };
            Some(suggestion.as_deref()?.into())
        }),
    ]],
    passage: |it| it.data::<CrossReference>().map(|it| Passage::written_at(&it.name, &it.place)),
    place: |it| Some(it.data::<CrossReference>()?.place.clone()),
};

pub static LABEL: Kind = Kind {
    name: "label",
    doc: "A target or a `:name:` that `:ref:` can reach. Its text is its name in lower case.",
    fields: &[&[
        Field::plain("docname", "The document that holds it, or includes the file that does.", |it, _| {
            Some(it.data::<Label>()?.docname.as_str().into())
        }),
        Field::objects("earlier", &LABEL, "The first label of the same name, if this is not it.", |it, scope| {
            Some(Object::new(&LABEL, references(scope).labels.get(it.data::<Label>()?.earlier?)?).into())
        }),
    ]],
    passage: |it| it.data::<Label>().map(|it| Passage::written_at(&it.name, &it.place)),
    place: |it| Some(it.data::<Label>()?.place.clone()),
};

fn references<'a>(scope: &Environment<'a>) -> &'a References {
    scope.project.references(scope.corpus)
}

fn standing(reference: Object<'_>) -> Option<&TargetStatus> {
    Some(&reference.data::<CrossReference>()?.standing)
}
