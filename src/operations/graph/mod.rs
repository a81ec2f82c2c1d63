//! `graph`: the graph of the documents, and whether a saved one agrees with it.

mod validate;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::code;
use crate::corpus::Corpus;
use crate::error::{Error, Mistake};
use crate::graph::saved::{SavedGraph, SavedRelation, need_urn};
use crate::needs::metamodel::SOURCE_DOC;
use crate::text::TextFile;
use validate::Unreadable;

/// A stale file can differ in every line, and the remedy is the same for all of them.
const SHOWN_FAULTS: usize = 20;

/// The graph of the documents.
pub struct DocumentGraph {
    pub graph: SavedGraph,
    /// The URN of the need that `--around` names.
    pub centre: Option<String>,
    /// Every relation that the project has, whether or not an edge uses it.
    pub relations: Vec<SavedRelation>,
}

/// The verdict on a saved graph.
pub struct Validation {
    pub path: String,
    pub outcome: Soundness,
}

pub enum Soundness {
    Sound {
        nodes: usize,
        edges: usize,
    },
    /// `shown` are the first of `count` faults.
    Faulty {
        shown: Vec<Mistake>,
        count: usize,
    },
}

impl DocumentGraph {
    pub fn new(corpus: &Corpus, around: Option<&str>, depth: u32) -> Result<Self, Error> {
        let mut graph = corpus.saved_graph()?;
        let centre = around.map(|id| centre(corpus, &graph, id)).transpose()?;
        if let Some(centre) = &centre {
            graph.narrow_to(centre, depth);
        }
        let links = corpus.projects.iter().flat_map(|it| it.needs.metamodel.links.keys()).map(String::as_str);
        let markers = [code::Relation::Implements, code::Relation::Verifies].map(code::Relation::name);
        let names: BTreeSet<&str> = links.chain(markers).chain([SOURCE_DOC]).collect();
        let relation =
            |name: &str| SavedRelation { name: name.into(), acyclic: corpus.workspace.settings.graph.is_acyclic(name) };
        Ok(Self { graph, centre, relations: names.into_iter().map(relation).collect() })
    }
}

fn centre(corpus: &Corpus, graph: &SavedGraph, id: &str) -> Result<String, Error> {
    let (_, need) = corpus.find_need(id)?;
    let urn = need_urn(&need.type_name, &need.id);
    if graph.nodes.iter().any(|node| node.urn() == urn) {
        return Ok(urn);
    }
    let help =
        if need.is_accepted() { "Give a PATH that holds it." } else { "Sphinx drops it: `creqlint check` says why." };
    Err(Error::refused(format!("{id}, of {}, is not in the graph", need.place.path()), help))
}

/// `load` is called only once the file has been read.
pub fn validate_saved(
    file: &Arc<TextFile>,
    load: impl Fn() -> Result<DocumentGraph, Error>,
) -> Result<Validation, Error> {
    let validation = |outcome| Ok(Validation { path: file.path.clone(), outcome });
    let saved = match validate::read(file) {
        Ok(saved) => saved,
        Err(Unreadable::Foreign(mistake)) => return Err(mistake.into()),
        Err(Unreadable::Damaged(mistake)) => return validation(Soundness::Faulty { shown: vec![mistake], count: 1 }),
    };
    let faults = match load() {
        Ok(DocumentGraph { graph, relations, .. }) => {
            let mut faults = validate::faults(&saved, &relations);
            faults.extend(validate::differences(&saved, &graph));
            faults
        }
        // With nothing to compare it with, a file can still fail, but it cannot pass.
        Err(error @ Error::NoDocuments(_)) => {
            Some(validate::faults(&saved, &saved.relations)).filter(|faults| !faults.is_empty()).ok_or(error)?
        }
        Err(error) => return Err(error),
    };
    if faults.is_empty() {
        return validation(Soundness::Sound { nodes: saved.nodes.len(), edges: saved.edges.len() });
    }
    let count = faults.len();
    let shown = faults.into_iter().take(SHOWN_FAULTS).map(|fault| fault.locate(file)).collect();
    validation(Soundness::Faulty { shown, count })
}
