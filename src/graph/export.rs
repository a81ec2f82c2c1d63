//! Turns the needs of one or more projects into a [`SavedGraph`].

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::saved::{
    Reason, SCHEMA_VERSION, SavedEdge, SavedGraph, SavedNode, SavedRelation, Unresolved, need_urn, source_urn,
};
use crate::config::settings::graph::GraphSettings;
use crate::error::Error;
use crate::needs::metamodel::{PARENT_LINK, SOURCE_DOC};
use crate::needs::{Need, Needs, Provenance, Reference, ReferenceIssue, ReferenceOrigin, ReferenceStatus};

#[derive(Default)]
pub struct GraphBuilder<'a> {
    /// By URN.
    needs: FxHashMap<String, &'a Need>,
    paths: BTreeSet<&'a str>,
    edges: Vec<SavedEdge>,
    unresolved: Vec<Unresolved>,
    /// Two needs of different projects that have one URN.
    clash: Option<[&'a Need; 2]>,
}

impl<'a> GraphBuilder<'a> {
    /// Adds the selected needs and markers of a project, and whatever they point at.
    pub fn add(&mut self, needs: &'a Needs, selects_need: impl Fn(&Need) -> bool, selects_file: impl Fn(&str) -> bool) {
        for need in needs.accepted().filter(|need| selects_need(need)) {
            let urn = self.need(need);
            need.links.iter().for_each(|link| self.reference(needs, urn.clone(), link));
            if let Some(parent) = need.parent {
                let target = self.need(needs.get(parent));
                self.edges.push(SavedEdge { source: urn.clone(), target, relation: PARENT_LINK.into(), part: None });
            }
            for citation in need.citations.iter().filter(|_| need.source_doc.is_some()) {
                let target = self.file(&citation.source.path);
                self.edges.push(SavedEdge { source: urn.clone(), target, relation: SOURCE_DOC.into(), part: None });
            }
        }
        for marker in needs.mentions.iter().filter(|mention| mention.origin == ReferenceOrigin::Marker) {
            if selects_file(marker.place.path()) || marker.target.is_some_and(|target| selects_need(needs.get(target)))
            {
                let urn = self.file(marker.place.path());
                self.reference(needs, urn, marker);
            }
        }
    }

    fn reference(&mut self, needs: &'a Needs, source: String, reference: &Reference) {
        let relation = reference.option.to_string();
        let reason = match (reference.verdict, reference.target.map(|target| needs.get(target))) {
            (ReferenceStatus::Accepted, Some(target)) if target.is_accepted() => {
                let target = self.need(target);
                return self.edges.push(SavedEdge {
                    source,
                    target,
                    relation,
                    part: reference.part().map(str::to_owned),
                });
            }
            (ReferenceStatus::Accepted, _) => Reason::DroppedNeed,
            _ if reference.flaw == Some(ReferenceIssue::AllowedDead) => Reason::AllowedDead,
            (ReferenceStatus::Malformed, _) => Reason::Malformed,
            (ReferenceStatus::Unknown, _) => Reason::UnknownSpecId,
            (ReferenceStatus::Foreign, _) => Reason::ForeignQualified,
            (ReferenceStatus::Unverified, _) => Reason::Unverified,
        };
        self.unresolved.push(Unresolved { source, reference: reference.text.to_string(), relation, reason });
    }

    /// Returns the URN.
    fn need(&mut self, need: &'a Need) -> String {
        let urn = need_urn(&need.type_name, &need.id);
        let is_copy = |need: &Need| matches!(need.provenance, Provenance::Import | Provenance::External);
        match self.needs.entry(urn.clone()) {
            Entry::Vacant(slot) => _ = slot.insert(need),
            Entry::Occupied(_) if is_copy(need) => {}
            Entry::Occupied(mut known) if is_copy(known.get()) => _ = known.insert(need),
            Entry::Occupied(known) if known.get().place.path() != need.place.path() => {
                self.clash.get_or_insert([known.get(), need]);
            }
            Entry::Occupied(_) => {}
        }
        urn
    }

    /// Returns the URN.
    fn file(&mut self, path: &'a str) -> String {
        self.paths.insert(path);
        source_urn(path)
    }

    pub fn finish(mut self, settings: &GraphSettings) -> Result<SavedGraph, Error> {
        if let Some([one, other]) = self.clash {
            let reason =
                format!("two projects declare {}: in {} and in {}", one.id, one.place.path(), other.place.path());
            return Err(Error::refused(reason, "Name the folder of one Sphinx project as PATH."));
        }
        let needs = self.needs.into_iter().map(|(urn, need)| SavedNode::Need {
            urn,
            id: need.id.clone(),
            need_type: need.type_name.clone(),
            title: need.title.clone(),
            file: (!need.is_external()).then(|| need.place.path().to_owned()),
        });
        let files =
            self.paths.into_iter().map(|path| SavedNode::Source { urn: source_urn(path), path: path.to_owned() });
        let mut nodes: Vec<SavedNode> = needs.chain(files).collect();
        nodes.sort_unstable_by(|one, other| one.urn().cmp(other.urn()).then_with(|| one.cmp(other)));
        self.edges.sort_unstable();
        self.edges.dedup();
        self.unresolved.sort_unstable();
        self.unresolved.dedup();
        let names: BTreeSet<&String> = self.edges.iter().map(|edge| &edge.relation).collect();
        let relation = |name: &String| SavedRelation { name: name.clone(), acyclic: settings.is_acyclic(name) };
        Ok(SavedGraph {
            schema_version: SCHEMA_VERSION.into(),
            relations: names.into_iter().map(relation).collect(),
            nodes,
            edges: self.edges,
            unresolved: self.unresolved,
        })
    }
}
