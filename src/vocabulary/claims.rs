//! The claims of a need, and the code that they are judged in.

use super::code::{FACT, SOURCE};
use super::{Environment, Field, Kind, Object, Passage, Value};
use crate::claims::lookup::{Found, Lookup};
use crate::claims::loss::Loss;
use crate::claims::wordings::Section;
use crate::claims::{ClaimRef, Class, Reading};
use crate::code::{Source, Symbol, result_keys};
use crate::needs::Need;
use crate::text::Place;

pub static PROJECT_FIELDS: [Field; 1] = [Field::objects(
    "lost_claims",
    &LOSS,
    "The claims that held at the revision of `--changed-since` or `--evidence-since`, and no longer do.",
    |_, scope| Some(Value::objects(&LOSS, scope.late.losses)),
)];

pub static NEED_FIELDS: [Field; 3] = [
    Field::objects(
        "claims",
        &CLAIM,
        "What its prose says of the code, as the [wordings](wordings.md) read it.",
        |it, scope| read(it, scope, &CLAIM, Section::Claims),
    ),
    Field::objects("phrases", &PHRASE, "What else the wordings find in its prose.", |it, scope| {
        read(it, scope, &PHRASE, Section::Phrases)
    }),
    Field::objects(
        "focus",
        &SYMBOL,
        "The functions and types that are cited or marked, or else the tied files.",
        |it, scope| Some(symbols(reading(it, scope)?.scopes[0].roots())),
    ),
];

/// Made from a [`Reading`] and a position in its claims.
pub static CLAIM: Kind = Kind {
    name: "claim",
    doc: "One thing that a requirement says of the code. A rule whose items are claims gives them their verdicts.",
    fields: &[&WORDING_FIELDS, &SCOPE_FIELDS, &LOOKUP_FIELDS],
    passage: |it| Some(Passage::unmapped(claim(it)?.text())),
    place: |it| Some(claim(it)?.claim.place.clone()),
};

/// Made in the same way.
pub static PHRASE: Kind = Kind {
    name: "phrase",
    doc: "Words that the wordings find in a need, and that are no claim about the code.",
    fields: &[&WORDING_FIELDS, &SCOPE_FIELDS],
    ..CLAIM
};

static CLAIM_NAME: Kind = Kind {
    name: "claimed_name",
    doc: "The last part of the name in a claim, with its own place.",
    fields: &[],
    passage: |it| Some(Passage::unmapped(claim(it)?.name())),
    place: |it| claim(it).map(|it| Place::new(&it.claim.place.file, it.claim.name_span)),
};

static WORDING_FIELDS: [Field; 17] = [
    Field::plain("kind", "Such as `error` or `value`: the key of its pattern, up to the dot.", |it, _| {
        Some((*claim(it)?.claim.reads.kind).into())
    }),
    Field::plain("form", "The rest of that key.", |it, _| present(&claim(it)?.claim.reads.form)),
    Field::objects("name", &CLAIM_NAME, "What its slot `name` holds, without the qualifier.", |it, _| {
        present(claim(it)?.name())?;
        Some(Object::part(&CLAIM_NAME, it.data::<Reading>()?, it.index).into())
    }),
    Field::plain("qualifier", "What precedes that name, as `errors` does in `errors.Late`.", |it, _| {
        present(claim(it)?.qualifier())
    }),
    Field::plain("value", "What its slot `value` holds, without quotation marks.", |it, _| {
        claim(it).filter(|it| it.claim.value.end > 0).map(|it| it.value().into())
    }),
    Field::plain("about", "What its slot `about` holds, without the qualifier.", |it, _| present(claim(it)?.about())),
    Field::plain("members", "What its slot `members` holds.", |it, _| {
        claim(it).map(|it| Value::texts(it.claim.members.iter().map(|(span, _)| it.slice(*span))))
    }),
    Field::choice("class", Class::NAMES, "The classes of its first token.", |it, _| {
        let classes = claim(it)?.claim.classes;
        Some(Value::texts(Class::ALL.iter().filter(|&&class| classes.has(class)).map(|class| class.name())))
    }),
    Field::plain("in_sentence", "The sentence that it stands in.", |it, _| Some(claim(it)?.sentence().into())),
    Field::plain("negated", "Whether the requirement denies it, as in \"shall never raise\".", |it, _| {
        Some(claim(it)?.claim.context.negated.into())
    }),
    Field::plain("after_negation", "Whether any negation stands before it in its clause.", |it, _| {
        Some(claim(it)?.claim.context.after_negation.into())
    }),
    Field::plain("in_condition", "Whether it is part of an \"if\" or \"when\", and so promises nothing.", |it, _| {
        Some(claim(it)?.claim.context.in_condition.into())
    }),
    Field::plain("hedged", "Whether it is only permitted, approximate, an example or a rationale.", |it, _| {
        claim(it).map(|it| (it.claim.context.hedged || it.claim.context.aside).into())
    }),
    Field::plain("conditional", "Whether its sentence holds only under some condition.", |it, _| {
        Some(claim(it)?.claim.mood.has_condition.into())
    }),
    Field::plain("exclusive", "Whether its sentence says \"only\" or \"no others\".", |it, _| {
        Some(claim(it)?.claim.mood.exclusive.into())
    }),
    Field::plain("is_actor", "Whether its name is the subject of its sentence.", |it, _| {
        Some(claim(it)?.claim.is_actor.into())
    }),
    Field::plain("is_time", "Whether its value has a unit of time.", |it, scope| {
        Some(scope.claims.wordings().is_time(claim(it)?.claim.quantity?).into())
    }),
];

static SCOPE_FIELDS: [Field; 8] = [
    Field::plain("has_actor", "Whether the subject of its sentence is a function or a type of the code.", |it, _| {
        Some(claim(it)?.claim.scope.is_some().into())
    }),
    Field::objects(
        "focus",
        &SYMBOL,
        "The actor of its sentence, else what is cited or marked, else the tied files.",
        |it, _| Some(symbols(claim(it)?.scope().roots())),
    ),
    Field::plain("is_focused", "Whether that is no whole file.", |it, _| Some(claim(it)?.scope().is_focused().into())),
    Field::objects("scope", &SYMBOL, "The focus and all that it reaches for certain, the nearest first.", |it, _| {
        Some(symbols(&claim(it)?.scope().reach.certain))
    }),
    Field::objects(
        "surroundings",
        &SYMBOL,
        "Code that may take part too. It can neither confirm nor contradict.",
        |it, _| Some(symbols(claim(it)?.scope().surroundings())),
    ),
    Field::plain(
        "doubt",
        "Why the scope may not be the code that is meant: its actor has several definitions.",
        |it, _| Some(claim(it)?.scope().doubt()?.into()),
    ),
    Field::plain("in_cycle", "Whether the focus is called by a function that it calls.", |it, _| {
        Some(claim(it)?.scope().is_in_cycle().into())
    }),
    Field::plain(
        "gap",
        "Why the focus may reach more than the scope shows: a limit, a cycle or a syntax error.",
        |it, _| Some(claim(it)?.scope().gap()?.into()),
    ),
];

static LOOKUP_FIELDS: [Field; 17] = [
    Field::plain(
        "amounts",
        "Each `amount` by which code may write its value: 21600 and others for \"6 hours\".",
        |it, scope| Some(Value::texts(lookup(it, scope)?.amounts())),
    ),
    Field::plain("is_common", "Whether its value is 0, 1 or 2, which code has everywhere.", |it, scope| {
        Some(lookup(it, scope)?.is_common().into())
    }),
    Field::plain(
        "cuts",
        "Each `cut` of a comparison that is the same as its bound, or the exact negation.",
        |it, scope| Some(Value::texts(lookup(it, scope)?.cuts())),
    ),
    Field::plain("result", "Its text as the `result` of a `return` fact.", |it, _| {
        Some(result_keys(claim(it)?.text()).into_iter().next()?.into())
    }),
    Field::objects("stated_values", &FACT, "The constants or defaults in scope that `about` names.", |it, scope| {
        Some(facts(lookup(it, scope)?.stated_values()))
    }),
    Field::objects(
        "described_values",
        &FACT,
        "The values in scope whose names its sentence spells out best.",
        |it, scope| Some(facts(lookup(it, scope)?.described_values())),
    ),
    Field::objects(
        "spelt_out_values",
        &FACT,
        "Those that are constants, and whose whole name stands near the number.",
        |it, scope| Some(facts(lookup(it, scope)?.spelt_out_values())),
    ),
    Field::objects(
        "numbers",
        &FACT,
        "Its value in the focus, or in code that shares a word with the need.",
        |it, scope| Some(facts(lookup(it, scope)?.numbers())),
    ),
    Field::objects("comparisons", &FACT, "The `bound` facts in scope that are about the same thing.", |it, scope| {
        Some(facts(lookup(it, scope)?.comparisons()))
    }),
    Field::objects(
        "other_limits",
        &FACT,
        "Those in the focus that compare the same thing with a number that the need lacks.",
        |it, scope| Some(facts(lookup(it, scope)?.other_limits())),
    ),
    Field::objects(
        "guards",
        &FACT,
        "The comparisons of its field that turn a case away before the action.",
        |it, scope| Some(facts(lookup(it, scope)?.guards())),
    ),
    Field::objects(
        "strings",
        &FACT,
        "The strings in scope that give its value, placeholders allowed for.",
        |it, scope| Some(facts(lookup(it, scope)?.strings())),
    ),
    Field::objects("collection", &FACT, "The collection in scope that holds most of its members.", |it, scope| {
        Some(facts([lookup(it, scope)?.collection()?.found]))
    }),
    Field::plain("absent_members", "Its members that the collection lacks.", |it, scope| {
        Some(Value::texts(lookup(it, scope)?.collection()?.absent))
    }),
    Field::plain("extra_members", "The collection's members that it lacks.", |it, scope| {
        Some(Value::texts(lookup(it, scope)?.collection()?.extra))
    }),
    Field::plain(
        "other_spelling",
        "An identifier with the words of its name, as `getMaxRate` for `max_rate`.",
        |it, scope| Some(lookup(it, scope)?.other_spelling()?.into()),
    ),
    Field::plain("relative", "An identifier that starts with the same two words as its name.", |it, scope| {
        Some(lookup(it, scope)?.relative()?.into())
    }),
];

/// Made from a [`Source`] and the position of a [`Symbol`].
pub static SYMBOL: Kind = Kind {
    name: "symbol",
    doc: "A function, a type, a constant or a whole file. Its text is its code without comments, and `facts` looks inside it.",
    fields: &[&[
        Field::plain("name", "As in `Pump.stop`. Absent for a file.", |it, _| {
            Some(it.data::<Source>()?.qualified_name(it.index)?.into())
        }),
        Field::objects("source", &SOURCE, "The file that it is in.", |it, _| {
            Some(Object::new(&SOURCE, it.data::<Source>()?).into())
        }),
    ]],
    passage: |it| {
        let source = it.data::<Source>()?;
        let extent = source.extent_of(it.index);
        Some(Passage { text: source.code().get(extent.range())?, ..Passage::in_file(source.file().ok()?, extent) })
    },
    place: |it| {
        let source = it.data::<Source>()?;
        Some(Place::new(
            source.file().ok()?,
            source.facts().get(it.index as usize).map(|it| it.span).unwrap_or_default(),
        ))
    },
};

pub static LOSS: Kind = Kind {
    name: "lost_claim",
    doc: "A claim whose evidence is gone. Its text is the claim's.",
    fields: &[&[
        Field::plain("constant", "The constant or field that had the value.", |it, _| {
            Some(it.data::<Loss>()?.name.as_deref()?.into())
        }),
        Field::plain("was", "Its old value, or else the old statement. Absent for a negated claim.", |it, _| {
            Some(it.data::<Loss>()?.was.as_deref()?.into())
        }),
        Field::plain("now", "What stands there today. Absent when it was removed.", |it, _| {
            Some(it.data::<Loss>()?.now.as_deref()?.into())
        }),
        Field::plain("file", "The file that had the evidence.", |it, _| Some(it.data::<Loss>()?.file.as_str().into())),
        Field::objects("code", &PLACE, "Where to look in today's code.", |it, _| {
            Some(Object::new(&PLACE, it.data::<Loss>()?.code.as_ref()?).into())
        }),
    ]],
    passage: |it| Some(Passage::unmapped(&it.data::<Loss>()?.text)),
    place: |it| Some(it.data::<Loss>()?.place.clone()),
};

static PLACE: Kind = Kind {
    name: "place",
    doc: "A stretch of a file.",
    fields: &[],
    passage: |it| it.data::<Place>().map(|place| Passage::in_file(&place.file, place.span)),
    place: |it| it.data::<Place>().cloned(),
};

pub fn claim(it: Object<'_>) -> Option<ClaimRef<'_>> {
    it.data::<Reading>()?.get(it.index as usize)
}

fn reading<'a>(need: Object<'a>, scope: &Environment<'a>) -> Option<&'a Reading> {
    scope.claims.read(need.data::<Need>()?)
}

fn read<'a>(need: Object<'a>, scope: &Environment<'a>, kind: &'static Kind, section: Section) -> Option<Value<'a>> {
    let reading = reading(need, scope)?;
    Some(Value::Many(reading.positions_of(section).map(|at| Object::part(kind, reading, at as u32)).collect()))
}

fn lookup<'a>(it: Object<'a>, scope: &Environment<'a>) -> Option<Lookup<'a>> {
    Some(Lookup::new(claim(it)?, scope.claims))
}

fn present(text: &str) -> Option<Value<'_>> {
    (!text.is_empty()).then(|| text.into())
}

fn symbols<'a>(all: impl IntoIterator<Item = &'a Symbol>) -> Value<'a> {
    Value::Many(all.into_iter().map(|symbol| Object::part(&SYMBOL, &*symbol.source, symbol.position)).collect())
}

fn facts<'a>(all: impl IntoIterator<Item = Found<'a>>) -> Value<'a> {
    Value::Many(all.into_iter().map(|found| Object::part(&FACT, found.source, found.position as u32)).collect())
}
