//! Needs, their options and their references.

use super::{Environment, Field, Kind, Object, Passage, Shape, Value};
use crate::needs::metamodel::SOURCE_DOC;
use crate::needs::{
    Breach, BreachKind, Need, NeedIndex, NeedOption, Provenance, Reference, ReferenceIssue, ReferenceOrigin,
    ReferenceStatus, RejectionCause, id,
};
use crate::text::Place;

pub static PROJECT_FIELDS: [Field; 13] = [
    Field::objects("needs", &NEED, "The project's own needs, with those that Sphinx would drop.", |_, scope| {
        Some(Value::objects(&NEED, &scope.project.needs.local))
    }),
    Field::objects("dropped_needs", &NEED, "The needs that Sphinx would drop, imported ones too.", |_, scope| {
        Some(Value::objects(&NEED, scope.project.needs.all().filter(|need| !need.is_accepted())))
    }),
    Field::objects("borrowed_needs", &NEED, "The imported and the external needs.", |_, scope| {
        Some(Value::objects(&NEED, &scope.project.needs.borrowed))
    }),
    Field::objects("need_references", &REFERENCE, "Every link, `:need:` role and marker in code.", |_, scope| {
        Some(Value::objects(&REFERENCE, scope.project.needs.references()))
    }),
    Field::objects("doubtful_references", &REFERENCE, "Those that are not accepted, or have a flaw.", |_, scope| {
        let is_doubtful = |it: &&Reference| it.verdict != ReferenceStatus::Accepted || it.flaw.is_some();
        Some(Value::objects(&REFERENCE, scope.project.needs.references().filter(is_doubtful)))
    }),
    Field::objects(
        "stray_ids",
        &REFERENCE,
        "Words in the needs' prose that look like IDs, and are not.",
        |_, scope| Some(Value::objects(&REFERENCE, &scope.project.needs.stray_ids)),
    ),
    Field::objects("stray_ids_in_code", &REFERENCE, "The same in the comments of code.", |_, scope| {
        Some(Value::objects(&REFERENCE, &scope.project.needs.stray_ids_in_code))
    }),
    Field::plain("uses_source_doc", "Whether the project declares `:source_doc:`, or any need has it.", |_, scope| {
        let needs = &scope.project.needs;
        Some(
            (needs.metamodel.declares(SOURCE_DOC) || needs.local.iter().any(|it| it.option(SOURCE_DOC).is_some()))
                .into(),
        )
    }),
    Field::objects("breaches", &BREACH, "Where needs depart from the configuration or the catalogue.", |_, scope| {
        Some(Value::objects(&BREACH, &scope.project.needs.breaches))
    }),
    Field::plain("need_options", "The names of the options that needs are known to have.", |_, scope| {
        Some(Value::texts(scope.project.needs.metamodel.option_names().chain([SOURCE_DOC])))
    }),
    Field::plain("needs_require_titles", "Whether Sphinx warns of a need that is given no title.", |_, scope| {
        let config = &scope.project.sphinx.needs;
        Some([&config.title_optional, &config.title_from_content].iter().all(|it| it.known() == Some(&false)).into())
    }),
    Field::plain("link_options", "Preview. The names of the options that hold links.", |_, scope| {
        Some(Value::texts(scope.project.needs.metamodel.links.keys().map(String::as_str)))
    }),
    Field::plain("need_types", "The names of the declared need types.", |_, scope| {
        Some(Value::texts(scope.project.needs.metamodel.types.keys().map(String::as_str)))
    }),
];

fn need<'a>(index: Option<NeedIndex>, scope: &Environment<'a>) -> Option<Value<'a>> {
    Some(Object::new(&NEED, scope.project.needs.get(index?)).into())
}

pub static NEED: Kind = Kind {
    name: "need",
    doc: "A need. Its text is its ID.",
    fields: &[
        &NEED_FIELDS,
        &super::body::NEED_FIELDS,
        &super::claims::NEED_FIELDS,
        &super::code::NEED_FIELDS,
        &super::graph::NEED_FIELDS,
    ],
    passage: |it| it.data::<Need>().map(|need| Passage::written_at(&need.id, &need.anchor)),
    place: |it| Some(it.data::<Need>()?.anchor.clone()),
};

static NEED_FIELDS: [Field; 16] = [
    Field::plain("id", "The ID, as written or generated.", |it, _| Some(it.data::<Need>()?.id.as_str().into())),
    Field::plain("type", "The directive's name.", |it, _| Some(it.data::<Need>()?.type_name.as_str().into())),
    Field::plain("title", "The title.", |it, _| Some(it.data::<Need>()?.title.as_str().into())),
    Field::plain("docname", "The document that reads it.", |it, _| Some((*it.data::<Need>()?.docname).into())),
    Field::choice("provenance", Provenance::NAMES, "How it is declared.", |it, _| {
        Some(it.data::<Need>()?.provenance.name().into())
    }),
    Field::keyed(
        "option",
        Shape::Plain,
        "An option's value, with defaults and `needextend` applied, as in `option.status`.",
        |it, _, name| Some(it.data::<Need>()?.value(name)?.into()),
    ),
    Field::objects("options", &OPTION, "Every option that has a value.", |it, _| {
        Some(Value::objects(&OPTION, &it.data::<Need>()?.options))
    }),
    Field::plain("tags", "The tags, one by one.", |it, _| {
        Some(Value::texts(id::split(it.data::<Need>()?.value("tags").unwrap_or_default())))
    }),
    Field::objects("links", &REFERENCE, "The references in all its link options.", |it, _| {
        Some(Value::objects(&REFERENCE, &it.data::<Need>()?.links))
    }),
    Field::objects(
        "incoming",
        &REFERENCE,
        "The accepted links, and markers in code, that point at it.",
        |it, scope| Some(Value::objects(&REFERENCE, scope.project.needs.incoming(it.data::<Need>()?))),
    ),
    Field::objects("parent", &NEED, "The need that it is nested in.", |it, scope| {
        need(it.data::<Need>()?.parent, scope)
    }),
    Field::objects("children", &NEED, "The needs nested directly in it.", |it, scope| {
        Some(Value::objects(&NEED, scope.project.needs.children(it.data::<Need>()?)))
    }),
    Field::plain("parts", "The names of its parts.", |it, _| {
        Some(Value::texts(it.data::<Need>()?.parts.iter().map(|part| part.id.as_str())))
    }),
    Field::plain("id_is_generated", "Whether it lacks an `:id:`.", |it, _| {
        Some(it.data::<Need>()?.id_is_generated.into())
    }),
    Field::plain("id_fault", "Why its written ID is malformed, if it is.", |it, scope| {
        let need = it.data::<Need>().filter(|need| !need.id_is_generated && !id::is_computed(&need.id))?;
        Some(scope.project.needs.scheme.complaint(&need.id)?.into())
    }),
    Field::objects("rejection", &REJECTION, "Why Sphinx would drop it, if it would.", |it, _| {
        it.data::<Need>().filter(|need| !need.is_accepted()).map(|need| Object::new(&REJECTION, need).into())
    }),
];

/// Made from a [`Need`].
static REJECTION: Kind = Kind {
    name: "rejection",
    doc: "Why Sphinx would drop a need. Its text is the offending name or a clause on the cause.",
    fields: &[&[
        Field::choice("cause", RejectionCause::NAMES, "The kind of fault.", |it, _| {
            Some(it.data::<Need>()?.rejection.as_ref()?.fault.kind.name().into())
        }),
        Field::objects("other", &NEED, "The need that has the ID already, or the one around it.", |it, scope| {
            need(it.data::<Need>()?.rejection.as_ref()?.other, scope)
        }),
    ]],
    passage: |it| Some(Passage::unmapped(&it.data::<Need>()?.rejection.as_ref()?.fault.detail)),
    place: |it| Some(it.data::<Need>()?.rejection.as_ref()?.fault.place.clone()),
};

/// Made from a [`NeedOption`].
static OPTION: Kind = Kind {
    name: "need_option",
    doc: "An option of a need. Its text is its value.",
    fields: &[&[Field::plain("name", "The name, in lower case.", |it, _| {
        Some((*it.data::<NeedOption>()?.name).into())
    })]],
    passage: |it| it.data::<NeedOption>().map(|option| Passage::written_at(&option.value, &option.place)),
    place: |it| it.data::<NeedOption>().map(NeedOption::name_place),
};

/// Made from a [`Reference`].
pub static REFERENCE: Kind = Kind {
    name: "reference",
    doc: "A mention of a need's ID. Its text is as written, with its part and condition.",
    fields: &[&REFERENCE_FIELDS],
    passage: |it| it.data::<Reference>().map(|reference| Passage::written_at(&reference.text, &reference.place)),
    place: |it| it.data::<Reference>().map(|reference| Place::clone(&reference.place)),
};

static REFERENCE_FIELDS: [Field; 15] = [
    Field::plain("resolved_before", "Preview. With `--changed-since`, whether a need had its ID then.", |it, scope| {
        Some(scope.earlier?.had_need(it.data::<Reference>()?).into())
    }),
    Field::plain("id", "The ID alone.", |it, _| Some(it.data::<Reference>()?.id().into())),
    Field::plain("part", "The name after the dot.", |it, _| Some(it.data::<Reference>()?.part()?.into())),
    Field::plain("condition", "What stands in the brackets.", |it, _| {
        Some(it.data::<Reference>()?.condition()?.into())
    }),
    Field::choice("origin", ReferenceOrigin::NAMES, "Where it is written.", |it, _| {
        Some(it.data::<Reference>()?.origin.name().into())
    }),
    Field::plain("option", "The link option or role; for a marker, `implements` or `verifies`.", |it, _| {
        Some((*it.data::<Reference>()?.option).into())
    }),
    Field::choice("verdict", ReferenceStatus::NAMES, "What became of it.", |it, _| {
        Some(it.data::<Reference>()?.verdict.name().into())
    }),
    Field::choice("flaw", ReferenceIssue::NAMES, "More on the verdict.", |it, _| {
        Some(it.data::<Reference>()?.flaw?.name().into())
    }),
    Field::plain("reason", "The verdict or the flaw, explained in a clause.", |it, scope| {
        Some(scope.project.needs.reason(it.data::<Reference>()?)?.into())
    }),
    Field::plain(
        "renewed_condition",
        "Preview. A failed pin on a hash or a fingerprint, with the value of today.",
        |it, scope| Some(scope.project.needs.renewed_condition(it.data::<Reference>()?)?.into()),
    ),
    Field::objects("holder", &NEED, "The need that makes the reference.", |it, scope| {
        need(it.data::<Reference>()?.from, scope)
    }),
    Field::objects("target", &NEED, "The need that it points at.", |it, scope| {
        need(it.data::<Reference>()?.target, scope)
    }),
    Field::plain("nearest", "The ID or part that was probably meant.", |it, scope| {
        Some(scope.project.needs.nearest(it.data::<Reference>()?)?.into())
    }),
    Field::plain(
        "sibling",
        "Preview. If it is unverified, a known ID of its kind, unless that is external.",
        |it, scope| Some(scope.project.needs.sibling(it.data::<Reference>()?)?.into()),
    ),
    Field::plain(
        "declared_at",
        "Preview. If it is dead, the file and line of its ID in another project.",
        |it, scope| Some(scope.project.needs.declared_elsewhere.get(it.data::<Reference>()?.id())?.as_str().into()),
    ),
];

/// Made from a [`Breach`].
static BREACH: Kind = Kind {
    name: "breach",
    doc: "A departure from what the configuration or the catalogue asks of a need. Its text is the offending value, or else the cause.",
    fields: &[&[
        Field::choice("kind", BreachKind::NAMES, "What is wrong.", |it, _| {
            Some(it.data::<Breach>()?.fault.kind.name().into())
        }),
        Field::objects("need", &NEED, "The need. A setting, a comment or another directive has none.", |it, scope| {
            need(it.data::<Breach>()?.need, scope)
        }),
        Field::plain("option", "The option's name.", |it, _| Some(it.data::<Breach>()?.option.as_str().into())),
        Field::plain(
            "expected",
            "The allowed values or types, the pattern, the bound, the prefix or the remedy.",
            |it, _| Some(it.data::<Breach>()?.expected.as_str().into()),
        ),
        Field::plain("nearest", "The name or value that was probably meant.", |it, _| {
            Some(it.data::<Breach>()?.fault.suggestion.as_deref()?.into())
        }),
        Field::plain("asker", "The file or setting that asks.", |it, _| {
            Some(it.data::<Breach>()?.source.as_str().into())
        }),
        Field::objects("other", &NEED, "Preview. The linked need that falls short of a demand.", |it, scope| {
            need(it.data::<Breach>()?.other, scope)
        }),
        Field::plain("cause", "Preview. How that need falls short, as a clause.", |it, _| {
            Some(it.data::<Breach>()?.cause.as_deref()?.into())
        }),
        Field::plain("remark", "Preview. The project's own words on its demand.", |it, _| {
            Some(it.data::<Breach>()?.remark.as_deref()?.into())
        }),
        Field::plain("is_advice", "Whether the schema's own severity is below a violation.", |it, _| {
            Some(it.data::<Breach>()?.is_advice.into())
        }),
    ]],
    passage: |it| Some(Passage::unmapped(&it.data::<Breach>()?.fault.detail)),
    place: |it| Some(it.data::<Breach>()?.fault.place.clone()),
};
