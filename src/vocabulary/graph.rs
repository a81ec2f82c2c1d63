//! What the graph knows: its cycles, and each need's context.

use super::needs::{NEED, REFERENCE};
use super::{Environment, Field, Kind, Object, Passage, Value};
use crate::config::settings::Settings;
use crate::config::settings::graph::DEFAULT_ACYCLIC;
use crate::graph::context::Context;
use crate::graph::{Cycle, Graph};
use crate::needs::Need;
use crate::text::nearest;

pub static PROJECT_FIELDS: [Field; 2] = [
    Field::objects(
        "cycles",
        &CYCLE,
        "The cycles in the link types that are declared acyclic: one for each group of needs that all reach each other.",
        |_, scope| Some(Value::objects(&CYCLE, graph(scope).cycles())),
    ),
    Field::objects(
        "acyclic_settings",
        &ACYCLIC_SETTING,
        "The link types that the configuration adds to `graph.acyclic`.",
        |_, scope| {
            let settings = &scope.corpus.workspace.settings;
            let added =
                settings.graph.acyclic.iter().zip(0..).filter(|(name, _)| !DEFAULT_ACYCLIC.contains(&name.as_str()));
            Some(Value::Many(added.map(|(_, at)| Object::part(&ACYCLIC_SETTING, settings, at)).collect()))
        },
    ),
];

pub static NEED_FIELDS: [Field; 1] =
    [Field::objects("context", &CONTEXT, "What `creqlint context` prints for it.", |it, _| {
        Some(Object::new(&CONTEXT, it.data::<Need>()?).into())
    })];

fn graph<'a>(scope: &Environment<'a>) -> Graph<'a> {
    scope.corpus.graph(scope.project)
}

/// Made from a [`Cycle`].
static CYCLE: Kind = Kind {
    name: "cycle",
    doc: "A closed path of links, from the one that is written first.",
    fields: &[&[
        Field::plain("route", "The IDs along it, with arrows between them.", |it, scope| {
            Some(it.data::<Cycle>()?.path(&scope.project.needs).into())
        }),
        Field::objects("needs", &NEED, "The needs along it.", |it, scope| {
            Some(Value::objects(&NEED, it.data::<Cycle>()?.edges.iter().map(|edge| scope.project.needs.get(edge.from))))
        }),
        Field::objects("links", &REFERENCE, "The links along it. Nesting is not among them.", |it, scope| {
            let edges = it.data::<Cycle>()?.edges.iter();
            Some(Value::objects(&REFERENCE, edges.filter_map(|edge| edge.reference(&scope.project.needs))))
        }),
        Field::plain("is_mixed", "Whether it takes several link types to close it.", |it, _| {
            Some(it.data::<Cycle>()?.is_mixed.into())
        }),
        Field::plain("entangled", "How many more needs lie on cycles that cross it, if any do.", |it, _| {
            Some(it.data::<Cycle>()?.entangled).filter(|&count| count > 0).map(Value::from)
        }),
    ]],
    passage: |_| None,
    place: |_| None,
};

fn context<'a>(it: Object<'a>, scope: &Environment<'a>) -> Option<Context<'a>> {
    let graph = graph(scope);
    Some(graph.context(it.data::<Need>()?, graph.settings.context_depth))
}

/// Made from a [`Need`].
static CONTEXT: Kind = Kind {
    name: "context",
    doc: "A need with what it rests on, at the depth that `graph.context_depth` sets.",
    fields: &[&[
        Field::objects("needs", &NEED, "The need itself, then the others, nearest first.", |it, scope| {
            Some(Value::objects(&NEED, context(it, scope)?.members.iter().map(|member| member.need)))
        }),
        Field::plain("terms", "The glossary terms that they use.", |it, scope| {
            Some(Value::texts(context(it, scope)?.terms().into_iter().map(|term| term.name.as_str())))
        }),
        Field::plain("files", "The paths of the files that they cite.", |it, scope| {
            Some(Value::texts(context(it, scope)?.files().into_iter().map(|source| source.path.as_str())))
        }),
        Field::plain("words", "The number of words in the needs and the terms.", |it, scope| {
            Some(context(it, scope)?.words().into())
        }),
        Field::plain("lines", "The number of lines in the cited files.", |it, scope| {
            Some(context(it, scope)?.lines().into())
        }),
        Field::plain("characters", "The number of characters in the needs, the terms and the files.", |it, scope| {
            Some(context(it, scope)?.characters().into())
        }),
    ]],
    passage: |_| None,
    place: |it| Some(it.data::<Need>()?.anchor.clone()),
};

fn acyclic_name(it: Object<'_>) -> Option<&str> {
    it.data::<Settings>()?.graph.acyclic.get(it.index as usize).map(String::as_str)
}

fn link_types<'a>(scope: &Environment<'a>) -> impl Iterator<Item = &'a str> {
    scope.corpus.projects.iter().flat_map(|project| project.needs.metamodel.links.keys()).map(String::as_str)
}

/// Made from the [`Settings`], with a position in `graph.acyclic`.
static ACYCLIC_SETTING: Kind = Kind {
    name: "acyclic_setting",
    doc: "An entry of `graph.acyclic`. Its text is the name.",
    fields: &[&[
        Field::plain("is_link_type", "Whether any project has a link type of this name.", |it, scope| {
            Some(link_types(scope).any(|name| Some(name) == acyclic_name(it)).into())
        }),
        Field::plain("nearest", "The link type that its name is close to.", |it, scope| {
            Some(nearest(acyclic_name(it)?, link_types(scope).chain(DEFAULT_ACYCLIC))?.into())
        }),
    ]],
    passage: |it| acyclic_name(it).map(Passage::unmapped),
    place: |it| Some(it.data::<Settings>()?.locate(&["graph", "acyclic", acyclic_name(it)?])),
};
