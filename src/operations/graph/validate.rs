//! Reads a saved graph, and finds what is wrong with it.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::config::yaml::{self, Key};
use crate::error::Mistake;
use crate::graph::cycles::{rings, show_path};
use crate::graph::saved::{
    SCHEMA_VERSION, SavedEdge, SavedGraph, SavedNode, SavedRelation, Unresolved, need_urn, source_urn,
};
use crate::text::{TextFile, nearest};

/// Why a file gives no [`SavedGraph`].
pub enum Unreadable {
    /// It is no graph in a version that we know.
    Foreign(Mistake),
    /// It is one, but does not fit the schema.
    Damaged(Mistake),
}

/// Reads JSON or YAML.
pub fn read(file: &Arc<TextFile>) -> Result<SavedGraph, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        schema_version: String,
    }
    let graph: Result<SavedGraph, Mistake> = serde_json::from_str(&file.text).or_else(|_| yaml::parse_any_size(file));
    let version = match &graph {
        Ok(graph) => graph.schema_version.clone(),
        Err(_) => yaml::parse_any_size::<Header>(file).map_err(Unreadable::Foreign)?.schema_version,
    };
    if version != SCHEMA_VERSION {
        let message = format!("the graph has version {version}, and this creqlint reads {SCHEMA_VERSION}");
        return Err(Unreadable::Foreign(Mistake::new(yaml::locate(file, &[name("schema_version")]), message)));
    }
    graph.map_err(Unreadable::Damaged)
}

/// Finding a fault's place reads the file again, so that waits until the fault is shown.
pub struct GraphFault {
    at: Vec<Key>,
    message: String,
    help: Option<String>,
}

impl GraphFault {
    fn new(list: &str, index: usize, key: &str, message: String) -> Self {
        Self { at: vec![name(list), Key::Index(index), name(key)], message, help: None }
    }

    pub fn locate(self, file: &Arc<TextFile>) -> Mistake {
        Mistake { place: yaml::locate(file, &self.at), message: self.message, help: self.help }
    }
}

fn name(key: &str) -> Key {
    Key::Name(key.to_owned())
}

/// What is wrong with the graph in itself, given every relation that it may use.
pub fn faults(graph: &SavedGraph, relations: &[SavedRelation]) -> Vec<GraphFault> {
    let mut faults = Vec::new();
    let mut positions: FxHashMap<&str, u32> = FxHashMap::default();
    for (at, node) in graph.nodes.iter().enumerate() {
        let urn = node.urn();
        let proper = match node {
            SavedNode::Need { need_type, id, .. } => need_urn(need_type, id),
            SavedNode::Source { path, .. } => source_urn(path),
        };
        let mut fail = |message| faults.push(GraphFault::new("nodes", at, "urn", message));
        match positions.insert(urn, at as u32) {
            Some(_) => fail(format!("duplicate node: {urn}")),
            None if !is_urn(urn) => fail(malformed(urn)),
            None if urn != proper => fail(format!("malformed URN '{urn}': this node's is {proper}")),
            None => {}
        }
    }

    for (at, edge) in graph.edges.iter().enumerate() {
        for (key, urn) in [("source", &edge.source), ("target", &edge.target)] {
            if !positions.contains_key(urn.as_str()) {
                let message =
                    if is_urn(urn) { format!("dangling edge: there is no node {urn}") } else { malformed(urn) };
                faults.push(GraphFault::new("edges", at, key, message));
            }
        }
        if !relations.iter().any(|relation| relation.name == edge.relation) {
            let known = relations.iter().map(|relation| relation.name.as_str());
            let help = nearest(&edge.relation, known).map(|name| format!("Did you mean `{name}`?"));
            let message = format!("unknown relation '{}'", edge.relation);
            faults.push(GraphFault { help, ..GraphFault::new("edges", at, "relation", message) });
        }
    }
    for (at, link) in graph.unresolved.iter().enumerate().filter(|(_, link)| link.reason.is_fault()) {
        let message = format!("dangling edge: {} leads to no need", link.describe());
        let help = Some("`creqlint check` shows where it is written, and why it fails.".to_owned());
        faults.push(GraphFault { help, ..GraphFault::new("unresolved", at, "ref", message) });
    }
    for relation in relations.iter().filter(|relation| relation.acyclic) {
        faults.extend(cycles(graph, &positions, &relation.name));
    }
    faults
}

fn is_urn(text: &str) -> bool {
    let is_kind = |kind: &str| !kind.is_empty() && !kind.contains(char::is_whitespace);
    text.split_once(':').is_some_and(|(kind, name)| is_kind(kind) && !name.trim().is_empty())
}

fn malformed(urn: &str) -> String {
    format!("malformed URN '{urn}': it is neither TYPE:ID nor source:PATH")
}

fn cycles(graph: &SavedGraph, positions: &FxHashMap<&str, u32>, relation: &str) -> Vec<GraphFault> {
    let counts = |edge: &SavedEdge| edge.relation == relation && !(edge.source == edge.target && edge.part.is_some());
    let edges = graph.edges.iter().enumerate().filter(|(_, edge)| counts(edge));
    let ends =
        |(at, edge): (usize, &SavedEdge)| Some((at, (*positions.get(&*edge.source)?, *positions.get(&*edge.target)?)));
    let edges: Vec<(usize, (u32, u32))> = edges.filter_map(ends).collect();
    let source = |at: usize| &graph.edges[at].source;
    let found = rings(graph.nodes.len(), &edges, |(_, ends)| ends).into_iter().map(|ring| {
        let (first, _) = ring.edges[0];
        let path = show_path(&ring.edges, |&(at, _)| format!("{} ->", source(at)), source(first));
        GraphFault::new("edges", first, "target", format!("forbidden cycle of {relation}: {path}"))
    });
    found.collect()
}

/// Where a saved graph and that of the documents part ways. Order and layout do not count.
pub fn differences(saved: &SavedGraph, current: &SavedGraph) -> Vec<GraphFault> {
    let mut faults = compare(&saved.nodes, &current.nodes);
    faults.extend(compare(&saved.edges, &current.edges));
    faults.extend(compare(&saved.unresolved, &current.unresolved));
    faults.extend(compare(&saved.relations, &current.relations));
    faults
}

/// An entry of one of the graph's lists.
trait SavedItem: Ord {
    const LIST: &str;
    const NOUN: &str;
    /// The key whose value to underline.
    const KEY: &str;

    /// The same for two versions of one entry.
    fn describe(&self) -> String;
}

fn compare<E: SavedItem>(saved: &[E], current: &[E]) -> Vec<GraphFault> {
    if saved == current {
        return Vec::new();
    }
    let (in_saved, in_current): (BTreeSet<&E>, BTreeSet<&E>) = (saved.iter().collect(), current.iter().collect());
    let mut lacking: BTreeSet<String> = in_current.difference(&in_saved).map(|entry| entry.describe()).collect();
    let mut faults = Vec::new();
    for (at, entry) in saved.iter().enumerate().filter(|(_, entry)| !in_current.contains(entry)) {
        let what = entry.describe();
        let how = if lacking.remove(&what) { "differs from the documents" } else { "is not in the documents" };
        faults.push(GraphFault::new(E::LIST, at, E::KEY, format!("out of date: the {} {what} {how}", E::NOUN)));
    }
    let lacks = |what| format!("out of date: the documents have the {} {what}, and the file does not", E::NOUN);
    faults.extend(lacking.into_iter().map(|what| GraphFault {
        at: vec![name(E::LIST)],
        message: lacks(what),
        help: None,
    }));
    faults
}

impl SavedItem for SavedNode {
    const LIST: &str = "nodes";
    const NOUN: &str = "node";
    const KEY: &str = "urn";

    fn describe(&self) -> String {
        self.urn().to_owned()
    }
}

impl SavedItem for SavedEdge {
    const LIST: &str = "edges";
    const NOUN: &str = "edge";
    const KEY: &str = "target";

    fn describe(&self) -> String {
        let part = self.part.as_ref().map(|part| format!(".{part}")).unwrap_or_default();
        format!("{} -{}-> {}{part}", self.source, self.relation, self.target)
    }
}

impl SavedItem for Unresolved {
    const LIST: &str = "unresolved";
    const NOUN: &str = "unresolved link";
    const KEY: &str = "ref";

    fn describe(&self) -> String {
        format!("{} -{}-> {}", self.source, self.relation, self.reference)
    }
}

impl SavedItem for SavedRelation {
    const LIST: &str = "relations";
    const NOUN: &str = "relation";
    const KEY: &str = "name";

    fn describe(&self) -> String {
        self.name.clone()
    }
}
