//! What documents define and refer to across a project.

use super::markup::DOCUMENT;
use super::{Environment, Field, Kind, Object, Passage, Value};
use crate::document::Document;
use crate::refs::{
    CrossReference, Label, LabelOrigin, MissingCause, RefFault, RefFaultKind, References, Supplier, TargetKind,
    TargetStatus,
};

pub static PROJECT_FIELDS: [Field; 7] = [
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
    Field::objects("glossary_terms", &LABEL, "Preview. Every term of a glossary, in reading order.", |_, scope| {
        Some(Value::objects(&LABEL, &references(scope).terms))
    }),
    Field::objects(
        "reference_faults",
        &REFERENCE_FAULT,
        "Preview. What is wrong with references and toctrees, other than an absent target.",
        |_, scope| Some(Value::objects(&REFERENCE_FAULT, &references(scope).faults)),
    ),
    Field::objects(
        "code_block_faults",
        &REFERENCE_FAULT,
        "Preview. The first syntax error of each code block in Python, JSON, TOML or YAML.",
        |_, scope| Some(Value::objects(&REFERENCE_FAULT, references(scope).code_faults(&scope.project.documents))),
    ),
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
        Field::plain(
            "resolved_before",
            "Preview. With `--changed-since`, whether the target was there then.",
            |it, scope| Some(scope.earlier?.had_target(it.data::<CrossReference>()?).into()),
        ),
        Field::choice("supplier", Supplier::NAMES, "What may supply, unseen, a target that is not there.", |it, _| {
            Some(standing(it)?.supplier()?.name().into())
        }),
        Field::choice("cause", MissingCause::NAMES, "Why the target is missing, where more can be said.", |it, _| {
            let TargetStatus::Missing { cause, .. } = standing(it)? else { return None };
            Some((*cause)?.name().into())
        }),
        Field::plain("suggestion", "The name that was probably meant.", |it, _| {
            Some(standing(it)?.suggestion()?.into())
        }),
        Field::plain(
            "near_miss",
            "Preview. Whether it has a `supplier`, but is one slip from its `suggestion`.",
            |it, _| Some(matches!(standing(it)?, TargetStatus::NearMiss { .. }).into()),
        ),
        Field::plain(
            "made_by",
            "Preview. The role, directive or option that makes it, without its domain.",
            |it, _| Some(it.data::<CrossReference>()?.markup.into()),
        ),
    ]],
    passage: |it| it.data::<CrossReference>().map(|it| Passage::written_at(&it.name, &it.place)),
    place: |it| Some(it.data::<CrossReference>()?.place.clone()),
};

pub static LABEL: Kind = Kind {
    name: "label",
    doc: "A target or a `:name:` that `:ref:` can reach, whose text is its name in lower case, or a glossary's term.",
    fields: &[&[
        Field::plain("docname", "The document that holds it, or includes the file that does.", |it, _| {
            Some(it.data::<Label>()?.docname.as_str().into())
        }),
        Field::objects("earlier", &LABEL, "The first label of the same name, if this is not it.", |it, scope| {
            Some(Object::new(&LABEL, references(scope).earlier(it.data::<Label>()?)?).into())
        }),
        Field::plain("from_title", "Preview. Whether autosectionlabel makes it from a title.", |it, _| {
            Some((it.data::<Label>()?.origin == LabelOrigin::Title).into())
        }),
    ]],
    passage: |it| it.data::<Label>().map(|it| Passage::written_at(&it.name, &it.place)),
    place: |it| Some(it.data::<Label>()?.place.clone()),
};

pub static REFERENCE_FAULT: Kind = Kind {
    name: "reference_fault",
    doc: "A fault in a reference, a toctree or a code block. Its text is the name at fault, or else the cause.",
    fields: &[&[
        Field::choice("kind", RefFaultKind::NAMES, "What is wrong.", |it, _| {
            Some(it.data::<RefFault>()?.kind.name().into())
        }),
        Field::plain("suggestion", "What was probably meant.", |it, _| {
            Some(it.data::<RefFault>()?.suggestion.as_deref()?.into())
        }),
    ]],
    passage: |it| it.data::<RefFault>().map(|it| Passage::written_at(&it.detail, &it.place)),
    place: |it| Some(it.data::<RefFault>()?.place.clone()),
};

fn references<'a>(scope: &Environment<'a>) -> &'a References {
    scope.project.references(scope.corpus)
}

fn standing(reference: Object<'_>) -> Option<&TargetStatus> {
    Some(&reference.data::<CrossReference>()?.standing)
}
