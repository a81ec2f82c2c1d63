//! What someone who works on a need has to read.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::glossary::{Glossary, Term};
use super::{Edge, Graph};
use crate::code::Source;
use crate::document::{NodeId, NodeKind, Tree};
use crate::needs::Need;
use crate::text::Span;

/// A need with what it rests on.
pub struct Context<'a> {
    graph: Graph<'a>,
    /// The need itself, then the others, nearest first.
    pub members: Vec<Member<'a>>,
}

pub struct Member<'a> {
    pub need: &'a Need,
    /// How many links away it is.
    pub distance: u32,
    /// The edge that brought it in.
    pub via: Option<Edge>,
}

/// How long a text is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    words: usize,
    characters: usize,
}

impl Extent {
    fn of(texts: [&str; 2]) -> Self {
        Self {
            words: texts.iter().flat_map(|text| text.split_whitespace()).count(),
            characters: texts.iter().map(|text| text.chars().count()).sum(),
        }
    }
}

impl<'a> Graph<'a> {
    /// The direct links, acyclic link types to the end, and the other types up to `depth` links from the need.
    pub fn context(self, need: &'a Need, depth: u32) -> Context<'a> {
        let mut members = vec![Member { need, distance: 0, via: None }];
        let mut seen = FxHashSet::from_iter([need.index]);
        let mut next = 0;
        while let Some(&Member { need, distance, .. }) = members.get(next) {
            next += 1;
            for edge in Edge::leaving(need) {
                let is_followed = distance < depth.max(1) || self.settings.is_acyclic(edge.relation(self.needs));
                if is_followed && seen.insert(edge.to) {
                    members.push(Member { need: self.needs.get(edge.to), distance: distance + 1, via: Some(edge) });
                }
            }
        }
        Context { graph: self, members }
    }

    fn extent(self, need: &Need) -> Extent {
        let extents = self.cache.extents.get_or_init(|| self.needs.all().map(|_| OnceLock::new()).collect());
        *extents[need.index as usize].get_or_init(|| Extent::of([&need.title, &own_content(need)]))
    }
}

impl<'a> Context<'a> {
    fn needs(&self) -> impl Iterator<Item = &'a Need> {
        self.members.iter().map(|member| member.need)
    }

    /// The glossary terms that the needs name with `:term:`, sorted.
    pub fn terms(&self) -> Vec<&'a Term> {
        let graph = self.graph;
        let defined = |name| graph.cache.glossary.get_or_init(|| Glossary::read(graph.documents)).get(name);
        let used = self.needs().flat_map(term_names).filter_map(defined);
        used.map(|term| (&term.name, term)).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// The files in the needs' `:source_doc:`, sorted.
    pub fn files(&self) -> Vec<&'a Source> {
        let cited = self.needs().filter(|need| need.source_doc.is_some()).flat_map(|need| &need.citations);
        cited.map(|it| (&it.source.path, &*it.source)).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// Of the needs and the terms.
    fn extents(&self) -> impl Iterator<Item = Extent> {
        let definitions = self.terms().into_iter().map(|term| Extent::of([&term.name, &term.definition]));
        self.needs().map(|need| self.graph.extent(need)).chain(definitions)
    }

    fn file_texts(&self) -> impl Iterator<Item = &str> {
        self.files().into_iter().filter_map(|source| Some(source.file().ok()?.text.as_str()))
    }

    pub fn words(&self) -> usize {
        self.extents().map(|extent| extent.words).sum()
    }

    pub fn lines(&self) -> usize {
        self.file_texts().map(|text| text.lines().count()).sum()
    }

    pub fn characters(&self) -> usize {
        self.extents().map(|extent| extent.characters).chain(self.file_texts().map(|text| text.chars().count())).sum()
    }
}

/// The nodes in a need, with the needs nested directly in it but not what is in those.
fn own_nodes(tree: &Tree, need: NodeId) -> impl Iterator<Item = NodeId> {
    let inside = move |node: NodeId| (node < tree.node(need).end).then_some(node);
    std::iter::successors(inside(need + 1), move |&node| match tree.node(node).kind {
        NodeKind::Need => inside(tree.node(node).end),
        _ => inside(node + 1),
    })
}

fn term_names(need: &Need) -> impl Iterator<Item = &str> {
    need.body.iter().flat_map(|body| {
        let tree = &body.document.tree;
        let is_term = |role: &str| ["term", "std:term"].iter().any(|name| name.eq_ignore_ascii_case(role));
        own_nodes(tree, body.node)
            .filter(move |&node| tree.node(node).kind == NodeKind::Role && is_term(tree.name(node)))
            .map(|role| tree.target(role))
    })
}

/// A need's body without the needs nested in it, which only a link brings into a context.
pub fn own_content(need: &Need) -> Cow<'_, str> {
    let Some(body) = need.body.as_ref().filter(|_| need.given_content.is_none()) else { return need.content() };
    let (tree, node) = (&body.document.tree, body.document.tree.node(body.node));
    let nested = own_nodes(tree, body.node).filter(|&it| tree.are_of_one_file(it, body.node));
    let mut nested = nested.map(|it| tree.node(it)).filter(|it| it.kind == NodeKind::Need).peekable();
    if nested.peek().is_none() {
        return need.content();
    }
    let (mut kept, mut start) = (String::new(), node.text.start as usize);
    for line in tree.slice(node.text).split_inclusive('\n') {
        let written = tree.locate(body.node, Span::new(start, start + line.trim_end().len())).span;
        start += line.len();
        while nested.next_if(|it| it.span.end <= written.start).is_some() {}
        let is_nested = nested.peek().is_some_and(|it| it.span.start < written.end);
        let widens_gap = line == "\n" && (kept.is_empty() || kept.ends_with("\n\n"));
        if !is_nested && !widens_gap {
            kept.push_str(line);
        }
    }
    kept.truncate(kept.trim_end().len());
    kept.into()
}
