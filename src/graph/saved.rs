//! The graph as it is printed and saved. The doc comments become the descriptions in the JSON Schema.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const SCHEMA_VERSION: &str = "1.0";

/// The needs of a project and the source files tied to them. Every list is sorted.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedGraph {
    /// The version of this format.
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: String,
    /// The relations that the edges have.
    #[serde(default)]
    pub relations: Vec<SavedRelation>,
    pub nodes: Vec<SavedNode>,
    pub edges: Vec<SavedEdge>,
    /// The links and markers that lead to no node.
    #[serde(default)]
    pub unresolved: Vec<Unresolved>,
}

/// A link type, `parent_needs` for nesting, `source_doc`, or `implements` or `verifies` for a marker in code.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedRelation {
    pub name: String,
    /// Whether its edges must form no cycle.
    pub acyclic: bool,
}

/// A need or a source file.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum SavedNode {
    /// A need.
    Need {
        /// `TYPE:ID`.
        urn: String,
        id: String,
        #[serde(rename = "type")]
        need_type: String,
        title: String,
        /// The file that declares it. A need of another project has none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        file: Option<String>,
    },
    /// A file that a need cites, or that has a marker.
    Source {
        /// `source:PATH`.
        urn: String,
        /// From the project root.
        path: String,
    },
}

/// From the need or file that makes a reference to what it names.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedEdge {
    /// The URN of a node.
    pub source: String,
    /// The URN of a node.
    pub target: String,
    pub relation: String,
    /// The part of the target that the link names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
}

/// A link or marker that leads to no node.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Unresolved {
    /// The URN of a node.
    pub source: String,
    /// As written.
    #[serde(rename = "ref")]
    pub reference: String,
    pub relation: String,
    pub reason: Reason,
}

/// Why a reference is no edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// It is no ID.
    Malformed,
    /// No need has this ID, or the need lacks this part.
    UnknownSpecId,
    /// Sphinx drops the need that has this ID.
    DroppedNeed,
    /// No need has this ID, which the link type allows.
    AllowedDead,
    /// It names a need of another project.
    ForeignQualified,
    /// It is computed, or its target may be among needs that cannot be read.
    Unverified,
}

impl Reason {
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Malformed | Self::UnknownSpecId | Self::DroppedNeed)
    }
}

pub fn need_urn(need_type: &str, id: &str) -> String {
    format!("{need_type}:{id}")
}

pub fn source_urn(path: &str) -> String {
    format!("source:{path}")
}

impl SavedNode {
    pub fn urn(&self) -> &str {
        let (Self::Need { urn, .. } | Self::Source { urn, .. }) = self;
        urn
    }
}

impl SavedGraph {
    /// Keeps what lies within `depth` edges of a node, in either direction.
    pub fn narrow_to(&mut self, urn: &str, depth: u32) {
        let mut neighbours: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
        for edge in &self.edges {
            neighbours.entry(&edge.source).or_default().push(&edge.target);
            neighbours.entry(&edge.target).or_default().push(&edge.source);
        }
        let (mut near, mut rim) = (FxHashSet::from_iter([urn.to_owned()]), vec![urn]);
        for _ in (0..depth).take(self.nodes.len()) {
            let next = rim.iter().filter_map(|urn| neighbours.get(urn)).flatten().copied();
            rim = next.filter(|&urn| near.insert(urn.to_owned())).collect();
        }
        self.nodes.retain(|node| near.contains(node.urn()));
        self.edges.retain(|edge| near.contains(&edge.source) && near.contains(&edge.target));
        self.unresolved.retain(|link| near.contains(&link.source));
        let in_use: BTreeSet<&String> = self.edges.iter().map(|edge| &edge.relation).collect();
        self.relations.retain(|relation| in_use.contains(&relation.name));
    }
}
