//! What references could reach at the revision of `--changed-since`.

use rustc_hash::FxHashSet;

use crate::corpus::{Corpus, Project};
use crate::needs::{Reference, ReferenceStatus};
use crate::refs::{CrossReference, TargetKind, TargetStatus};

/// For one project.
#[derive(Default)]
pub struct EarlierTargets<'a> {
    ids: FxHashSet<&'a str>,
    others: FxHashSet<TargetKey<'a>>,
}

/// A kind and a name, with the file that makes the reference where the name means something only there.
type TargetKey<'a> = (TargetKind, &'a str, Option<&'a str>);

impl<'a> EarlierTargets<'a> {
    pub fn of(today: &Project, earlier: &'a Corpus) -> Self {
        let Some(project) = earlier.projects.iter().find(|it| it.sphinx.conf_path == today.sphinx.conf_path) else {
            return Self::default();
        };
        let accepted = project.needs.references().filter(|it| it.verdict == ReferenceStatus::Accepted);
        let found = project.references(earlier).all.iter().filter(|it| it.standing == TargetStatus::Found);
        Self {
            ids: project.needs.accepted().map(|need| need.id.as_str()).chain(accepted.map(Reference::id)).collect(),
            others: found.map(key).collect(),
        }
    }

    pub fn had_need(&self, reference: &Reference) -> bool {
        self.ids.contains(reference.id())
    }

    pub fn had_target(&self, reference: &CrossReference) -> bool {
        self.others.contains(&key(reference))
    }
}

fn key(reference: &CrossReference) -> TargetKey<'_> {
    let is_global = matches!(reference.kind, TargetKind::Label | TargetKind::Term | TargetKind::Equation);
    (reference.kind, &reference.name, (!is_global).then(|| reference.place.path()))
}
