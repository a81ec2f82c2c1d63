//! Needs from trees: their IDs, options and links.
//!
//! [`Needs::collect`] takes three steps, each in a folder: `read` finds the needs, `resolve` follows their links and
//! ties, and `validate` compares them with what the project asks of them.

pub mod body;
mod branches;
mod conventions;
pub mod filter;
pub mod id;
pub mod json;
pub mod metamodel;
mod need;
mod read;
mod reference;
mod resolve;
mod validate;
mod verify;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::code::Sources;
use crate::config::settings::Settings;
use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::{Note, Problem};
use crate::document::Document;
use crate::files::Files;
use crate::text::Speller;

pub use branches::skipped_branches;
use conventions::Conventions;
use id::IdScheme;
use metamodel::Metamodel;
pub use need::{Need, NeedIndex, NeedOption, Part, Provenance, RejectionCause};
pub use read::{IDENTIFYING_OPTIONS, NeedTypes};
pub use reference::{Reference, ReferenceIssue, ReferenceOrigin, ReferenceStatus};
use resolve::UnseenNeeds;
pub use resolve::{Neighbours, Tie, TieKind, link_code, notes_on_unverified};
pub use validate::{Breach, BreachKind};
pub use verify::{LinkRole, NeedTest, ResultFiles, TestCase, TestResult, Verified, link_tests};

/// The needs of one project.
#[derive(Debug, Default)]
pub struct Needs {
    /// The project's own needs, in reading order, with those that Sphinx would drop: see [`Need::is_accepted`].
    pub local: Vec<Need>,
    /// Imported and external needs.
    pub borrowed: Vec<Need>,
    /// References other than links: roles, `needextend` arguments and markers in code.
    pub mentions: Vec<Reference>,
    /// Words in the needs' bodies that look like IDs, and are not.
    pub stray_ids: Vec<Reference>,
    /// The same in the comments of code.
    pub stray_ids_in_code: Vec<Reference>,
    /// The IDs that dead references name and another project of the root declares, each with its file and line.
    pub declared_elsewhere: FxHashMap<String, String>,
    pub breaches: Vec<Breach>,
    /// How many needs have no tie, and would have one in marked code if the settings allowed it.
    pub groundable_by_markers: usize,
    pub scheme: IdScheme,
    pub metamodel: Metamodel,
    pub notes: Vec<Note>,
    pub problems: Vec<Problem>,
    /// By canonical ID. A rejected need stands in when no other has its ID, so that one mistake is one finding.
    by_id: FxHashMap<Box<str>, NeedIndex>,
    unseen: UnseenNeeds,
    /// Some of the project's needs were not read, and may link to those that were.
    has_unread_needs: bool,
    /// What precedes the IDs of needs in comments, by the configuration of sphinx-codelinks.
    code_markers: Vec<String>,
    /// Each accepted link and marker as its target, its holder and its position there, sorted.
    incoming: OnceLock<Vec<(NeedIndex, Option<NeedIndex>, u32)>>,
    /// Each nested need as its parent and itself, sorted.
    nested: OnceLock<Vec<(NeedIndex, NeedIndex)>>,
    speller: OnceLock<Speller>,
}

pub struct Inputs<'a> {
    pub documents: &'a [Arc<Document>],
    pub sphinx: &'a SphinxConfig,
    pub settings: &'a Settings,
    pub files: &'a Files,
    pub sources: &'a Sources,
    pub tailoring_folder: &'a str,
    /// The documents whose needs we do not see: those in another markup, and those that could not be read.
    pub unread: &'a [String],
    /// The needs of the rest of the root, if a build may put them into one project with these.
    pub neighbours: Option<&'a Neighbours<'a>>,
}

/// The entry point of the fuzz target.
#[cfg(fuzzing)]
pub fn fuzz_filter(text: &str) {
    let need = Need::new(Provenance::Directive, "req", crate::text::Place::unread(""), &Arc::from(""));
    let _ = id::split(text).map(id::Address::parse).count();
    if let Ok(filter) = filter::Filter::parse(text) {
        let _ = filter.holds(&filter::NeedValues::new(&need, &Metamodel::new(&Default::default())));
    }
}

impl Needs {
    /// The needs of one project. Markers are shared by all projects, so [`link_code`] has to follow.
    pub fn collect(inputs: &Inputs) -> Self {
        let mut needs = Self::default();
        let mut conventions = Conventions::read(inputs, &mut needs.notes);
        let filters = read::read(&mut needs, inputs, &mut conventions);
        resolve::resolve(&mut needs, inputs);
        validate::validate(&mut needs, inputs, &conventions, &filters);
        needs
    }

    /// Local needs, then borrowed ones, in the order of their indexes.
    pub fn all(&self) -> impl Iterator<Item = &Need> + Clone {
        self.local.iter().chain(&self.borrowed)
    }

    /// What Sphinx would write to `needs.json`: the needs that it creates, without the external ones.
    pub fn accepted(&self) -> impl Iterator<Item = &Need> + Clone {
        self.all().filter(|need| need.is_accepted() && !need.is_external())
    }

    pub fn get(&self, index: NeedIndex) -> &Need {
        self.local.get(index as usize).unwrap_or_else(|| &self.borrowed[index as usize - self.local.len()])
    }

    fn get_mut(&mut self, index: NeedIndex) -> &mut Need {
        let borrowed = (index as usize).checked_sub(self.local.len());
        borrowed.map_or_else(|| &mut self.local[index as usize], |at| &mut self.borrowed[at])
    }

    /// The need with this ID, in any spelling that the project takes for the same.
    pub fn find(&self, id: &str) -> Option<&Need> {
        self.by_id.get(&*self.scheme.canonical(id)).map(|&index| self.get(index))
    }

    pub fn nearest_id(&self, wrong: &str) -> Option<&str> {
        self.speller.get_or_init(|| Speller::new(self.by_id.keys().map(AsRef::as_ref))).nearest(wrong)
    }

    /// Every reference that the project makes.
    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        self.all().filter(|need| !need.is_external()).flat_map(|need| &need.links).chain(&self.mentions)
    }

    /// The accepted links and markers that point at a need.
    pub fn incoming(&self, need: &Need) -> impl Iterator<Item = &Reference> {
        let incoming = self.incoming.get_or_init(|| {
            let links =
                self.all().flat_map(|need| need.links.iter().zip(0..).map(|(it, at)| (it, Some(need.index), at)));
            let markers = self.mentions.iter().zip(0..).filter(|(it, _)| it.origin == ReferenceOrigin::Marker);
            let mut incoming: Vec<_> = links
                .chain(markers.map(|(it, at)| (it, None, at)))
                .filter(|(it, ..)| it.verdict == ReferenceStatus::Accepted)
                .filter_map(|(it, holder, at)| Some((it.target?, holder, at)))
                .collect();
            incoming.sort_unstable();
            incoming
        });
        let index = need.index;
        let ours = incoming[incoming.partition_point(|it| it.0 < index)..].iter().take_while(move |it| it.0 == index);
        ours.map(|&(_, holder, at)| &holder.map_or(&self.mentions, |holder| &self.get(holder).links)[at as usize])
    }

    /// The accepted needs directly inside a need.
    pub fn children(&self, need: &Need) -> impl Iterator<Item = &Need> {
        let nested = self.nested.get_or_init(|| {
            let mut nested: Vec<_> = self.accepted().filter_map(|need| Some((need.parent?, need.index))).collect();
            nested.sort_unstable();
            nested
        });
        let index = need.index;
        nested[nested.partition_point(|it| it.0 < index)..]
            .iter()
            .take_while(move |it| it.0 == index)
            .map(|it| self.get(it.1))
    }
}
