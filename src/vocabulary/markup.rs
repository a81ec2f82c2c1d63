//! Documents and their nodes.

use std::sync::Arc;

use super::{Environment, Field, Kind, Object, Passage, Value};
use crate::document;
use crate::document::{Document, MarkdownSlip, MarkupFault, MarkupKind, NodeId, NodeKind, Tree};
use crate::text::{Place, Span};

/// Made from a [`Document`] and, if it stands for its nodes in one markup, one more than that [`MarkupKind`].
pub static DOCUMENT: Kind = Kind {
    name: "document",
    doc: "A document with all that it includes. Its text is its own file as saved.",
    fields: &[&DOCUMENT_FIELDS, &super::references::DOCUMENT_FIELDS],
    passage: |it| tree(it)?.files.first().map(|file| Passage::in_file(file, file.whole())),
    place: |it| Some(Place::new(tree(it)?.files.first()?, Span::default())),
};

static DOCUMENT_FIELDS: [Field; 1] = [Field::objects(
    "saved_files",
    &SAVED_FILE,
    "Its own file, and each that it includes whole, if in RST.",
    |it, _| Some(Value::Many(tree(it)?.whole_files.iter().filter_map(|&file| part(&SAVED_FILE, it, file)).collect())),
)];

/// Made from a [`Document`] and a position in its tree's files.
static SAVED_FILE: Kind = Kind {
    name: "saved_file",
    doc: "A file of a document. Its text has the line ends, tabs and spaces as saved.",
    fields: &[],
    passage: |it| tree(it)?.files.get(it.index as usize).map(|file| Passage::in_file(file, file.whole())),
    place: |it| Some(Place::new(tree(it)?.files.get(it.index as usize)?, Span::default())),
};

/// Made from a [`Document`] and a node's ID.
pub static NODE: Kind = Kind {
    name: "node",
    doc: "A block or a piece of inline markup. Its text is its content, without markers.",
    fields: &[&NODE_FIELDS, &super::references::NODE_FIELDS],
    passage: |it| tree(it).map(|tree| Passage::in_pool(tree, it.index, tree.node(it.index).text)),
    place: |it| Some(tree(it)?.place(it.index)),
};

static NODE_FIELDS: [Field; 17] = [
    Field::choice("kind", NodeKind::NAMES, "What it is.", |it, _| Some(tree(it)?.node(it.index).kind.name().into())),
    Field::objects("name", &NAME, "The name of a directive, option, field, role or target, as written.", |it, _| {
        Some(part(&NAME, it, it.index)?.into())
    }),
    Field::plain("target", "What a role, hyperlink or target points at; a directive's argument.", |it, _| {
        Some(tree(it)?.target(it.index)).filter(|target| !target.is_empty()).map(Value::from)
    }),
    Field::choice("fault", MarkupFault::NAMES, "What a problem node is about.", |it, _| {
        problem_name(it, MarkupKind::Rst)
    }),
    Field::choice("slip", MarkdownSlip::NAMES, "Preview. What a problem node in Markdown is about.", |it, _| {
        problem_name(it, MarkupKind::Markdown)
    }),
    Field::choice("markup", MarkupKind::NAMES, "Preview. What it is written in.", |it, _| {
        Some(tree(it)?.node(it.index).markup.name().into())
    }),
    Field::objects("raw", &RAW, "The node as it stands in the file, with its markers.", |it, _| {
        Some(part(&RAW, it, it.index)?.into())
    }),
    Field::objects("raw_lines", &RAW_LINES, "The lines of the file that the node stands on.", |it, _| {
        Some(part(&RAW_LINES, it, it.index)?.into())
    }),
    Field::objects("parent", &NODE, "The node that holds it.", |it, _| node(it, ancestors(it)?.next())),
    Field::objects("ancestors", &NODE, "The nodes that hold it, the nearest first.", |it, _| nodes(it, ancestors(it)?)),
    Field::objects("children", &NODE, "The nodes that it holds directly.", |it, _| {
        nodes(it, tree(it)?.children(it.index))
    }),
    Field::objects("previous", &NODE, "The node before it in its parent.", |it, _| {
        node(it, tree(it)?.previous_sibling(it.index))
    }),
    Field::objects("next", &NODE, "The node after it in its parent.", |it, _| {
        node(it, tree(it)?.next_sibling(it.index))
    }),
    Field::objects("options", &NODE, "The options of a directive or need.", |it, _| {
        let tree = tree(it)?;
        nodes(it, tree.children(it.index).filter(|&child| tree.node(child).kind == NodeKind::Option))
    }),
    Field::plain(
        "tentative",
        "Whether it is in the body of an unknown directive, which may not be markup, or in `rst_prolog` or `rst_epilog`.",
        |it, _| Some(tree(it)?.node(it.index).tentative.into()),
    ),
    Field::plain("known", "Whether a directive or role is of docutils, Sphinx or a common extension.", |it, _| {
        let tree = tree(it)?;
        match tree.node(it.index).kind {
            NodeKind::Directive => Some(document::is_known_directive(tree.name(it.index)).into()),
            NodeKind::Role => Some(document::is_known_role(tree.name(it.index)).into()),
            _ => None,
        }
    }),
    Field::plain(
        "resembles",
        "For a directive or role that neither we nor `conf.py` know: the known name that is one slip away.",
        resembles,
    ),
];

pub static PROJECT_FIELDS: [Field; 6] = [
    Field::objects(
        "rst_documents",
        &DOCUMENT,
        "Preview. The documents with any reStructuredText. In each, `nodes` finds only that.",
        |_, scope| Some(documents_in(MarkupKind::Rst, scope)),
    ),
    Field::objects(
        "markdown_documents",
        &DOCUMENT,
        "Preview. The documents with any Markdown. In each, `nodes` finds only that.",
        |_, scope| Some(documents_in(MarkupKind::Markdown, scope)),
    ),
    Field::plain("is_sphinx_project", "Preview. Whether it has a `conf.py`.", |_, scope| {
        Some(scope.project.sphinx.conf_path.is_some().into())
    }),
    Field::plain(
        "may_be_extended",
        "Preview. Whether it has no `conf.py`, or that loads code which we do not know.",
        |_, scope| Some(scope.project.sphinx.unknown_extensions.into()),
    ),
    Field::plain("known_directives", "The directives of docutils, Sphinx and common extensions.", |_, _| {
        Some(Value::texts(document::directive_names().iter().copied()))
    }),
    Field::plain("known_roles", "The roles of docutils, Sphinx and common extensions.", |_, _| {
        Some(Value::texts(document::role_names().iter().copied()))
    }),
];

static NAME: Kind = Kind {
    name: "node_name",
    doc: "The name of a node, at its place in the file.",
    fields: &[],
    passage: |it| tree(it).map(|tree| Passage::in_pool(tree, it.index, tree.naming(it.index).name)),
    place: |it| tree(it).map(|tree| tree.place_of_name(it.index)),
};

static RAW: Kind = Kind {
    name: "raw_node",
    doc: "A node as saved. If it has several lines, their indentation and any table borders are part of it.",
    fields: &[],
    passage: |it| tree(it).map(|tree| Passage::in_file(tree.file(it.index), tree.node(it.index).span)),
    place: |it| Some(tree(it)?.place(it.index)),
};

static RAW_LINES: Kind = Kind {
    name: "raw_lines",
    doc: "The whole lines that a node stands on, as saved.",
    fields: &[],
    passage: |it| tree(it).map(|tree| Passage::in_file(tree.file(it.index), whole_lines(tree, it.index))),
    place: |it| tree(it).map(|tree| Place::new(tree.file(it.index), whole_lines(tree, it.index))),
};

/// The markup that a document stands for, unless it stands for all its nodes.
pub fn markup_of(document: Object) -> Option<MarkupKind> {
    MarkupKind::ALL.get(document.index.checked_sub(1)? as usize).copied()
}

fn documents_in<'a>(markup: MarkupKind, scope: &Environment<'a>) -> Value<'a> {
    let documents = scope.project.documents.iter().filter(|document| document.tree.has_markup(markup));
    let object = |document: &'a Arc<Document>| {
        // Most documents have one markup, and are then the same subject for every rule.
        let is_mixed = MarkupKind::ALL.iter().all(|&it| document.tree.has_markup(it));
        Object::part(&DOCUMENT, &**document, if is_mixed { markup as u32 + 1 } else { 0 })
    };
    Value::Many(documents.map(object).collect())
}

fn problem_name(it: Object<'_>, markup: MarkupKind) -> Option<Value<'_>> {
    let (tree, node) = tree(it).map(|tree| (tree, tree.node(it.index)))?;
    (node.kind == NodeKind::Problem && node.markup == markup).then(|| tree.name(it.index).into())
}

fn tree(it: Object<'_>) -> Option<&Tree> {
    Some(&it.data::<Document>()?.tree)
}

/// Another part of the same document.
fn part<'a>(kind: &'static Kind, it: Object<'a>, index: u32) -> Option<Object<'a>> {
    Some(Object::part(kind, it.data::<Document>()?, index))
}

fn node(it: Object<'_>, id: Option<NodeId>) -> Option<Value<'_>> {
    part(&NODE, it, id?).map(Value::One)
}

fn nodes<'a>(it: Object<'a>, ids: impl Iterator<Item = NodeId>) -> Option<Value<'a>> {
    let document = it.data::<Document>()?;
    Some(Value::Many(ids.map(|id| Object::part(&NODE, document, id)).collect()))
}

fn ancestors(it: Object<'_>) -> Option<impl Iterator<Item = NodeId>> {
    Some(tree(it)?.ancestors(it.index))
}

fn whole_lines(tree: &Tree, id: NodeId) -> Span {
    let (file, span) = (tree.file(id), tree.node(id).span);
    Span { start: file.line_span(file.line(span.start)).start, end: file.line_span(file.line(span.end)).end }
}

fn resembles<'a>(it: Object<'a>, scope: &Environment<'a>) -> Option<Value<'a>> {
    let tree = tree(it)?;
    let name = tree.name(it.index);
    let intended = match tree.node(it.index).kind {
        NodeKind::Directive => document::intended_directive(name),
        NodeKind::Role => document::intended_role(name),
        _ => None,
    }?;
    // There are many ways to add a role or directive in `conf.py`, and each has its name in quotes.
    let conf = scope.project.sphinx.conf_path.as_ref().and_then(|path| scope.corpus.workspace.files.read(path).ok());
    let is_configured = conf.is_some_and(|conf| conf.text.split(['"', '\'']).any(|quoted| quoted == name));
    (!is_configured).then(|| intended.into())
}
