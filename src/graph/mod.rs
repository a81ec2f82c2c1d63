//! The graph that links and nesting make of a project's needs.

pub mod context;
pub mod cycles;
mod export;
mod glossary;
pub mod saved;

use std::sync::{Arc, OnceLock};

use crate::config::settings::graph::GraphSettings;
use crate::document::Document;
use crate::needs::metamodel::PARENT_LINK;
use crate::needs::{Need, NeedIndex, Needs, Reference, ReferenceStatus};

pub use cycles::Cycle;
pub use export::GraphBuilder;

/// One project's needs, seen as a graph.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub needs: &'a Needs,
    pub documents: &'a [Arc<Document>],
    pub settings: &'a GraphSettings,
    pub cache: &'a GraphCache,
}

/// What a project's [`Graph`] works out once, on first use.
#[derive(Debug, Default)]
pub struct GraphCache {
    cycles: OnceLock<Vec<Cycle>>,
    glossary: OnceLock<glossary::Glossary>,
    /// By need.
    extents: OnceLock<Vec<OnceLock<context::Extent>>>,
}

/// An accepted link, or the step from a nested need to the one around it.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: NeedIndex,
    pub to: NeedIndex,
    /// A position in the links of `from`. Nesting has none.
    link: Option<u32>,
}

impl Edge {
    /// The edges that leave a need, in the order in which they are written.
    fn leaving(need: &Need) -> impl Iterator<Item = Self> {
        let accepted = need.links.iter().zip(0..).filter(|(link, _)| link.verdict == ReferenceStatus::Accepted);
        let links = accepted.filter_map(|(link, at)| Some(Self { from: need.index, to: link.target?, link: Some(at) }));
        links.chain(need.parent.map(|parent| Self { from: need.index, to: parent, link: None }))
    }

    pub fn reference(self, needs: &Needs) -> Option<&Reference> {
        needs.get(self.from).links.get(self.link? as usize)
    }

    pub fn relation(self, needs: &Needs) -> &str {
        self.reference(needs).map_or(PARENT_LINK, |link| &link.option)
    }
}
