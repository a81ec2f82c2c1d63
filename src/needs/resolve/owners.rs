//! Which of a root's projects have an ID, so that a word in the code need not be tried on each of them.

use rustc_hash::FxHashMap;

use crate::needs::{Needs, id};

/// Projects are given by their positions.
pub(super) struct Owners {
    /// By canonical ID. Empty if there is one project, which is asked itself.
    by_id: FxHashMap<Box<str>, Vec<usize>>,
    by_family: FxHashMap<Box<str>, Vec<usize>>,
}

impl Owners {
    pub fn new(projects: &[&mut Needs]) -> Self {
        let (mut by_id, mut by_family) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for (at, needs) in projects.iter().enumerate().filter(|_| projects.len() > 1) {
            for id in needs.by_id.keys() {
                by_id.entry(id.clone()).or_default().push(at);
                let of_family = by_family.entry(Box::from(id::family(id).unwrap_or_default())).or_default();
                of_family.extend((of_family.last() != Some(&at)).then_some(at));
            }
        }
        Self { by_id, by_family }
    }

    pub fn of_id(&self, id: &str, projects: &[&mut Needs]) -> &[usize] {
        match projects {
            [only] => only.find(id).map_or(&[], |_| &[0]),
            // All projects of a root spell IDs by the same preset.
            _ => self.by_id.get(&*projects[0].scheme.canonical(id)).map_or(&[], Vec::as_slice),
        }
    }

    /// The projects with IDs that start like this word. If there are none, the first stands for all.
    pub fn of_kind(&self, word: &str) -> &[usize] {
        self.by_family.get(id::family(word).unwrap_or_default()).map_or(&[0], Vec::as_slice)
    }
}
