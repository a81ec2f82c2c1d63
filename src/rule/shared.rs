//! Shared definitions of one sort, by name: lists, finders or steps.

use std::collections::BTreeMap;

use super::library::{Written, define};
use crate::error::Mistake;

pub struct Definitions<T> {
    /// Built in, and covered by the promise that rule files keep working.
    stable: BTreeMap<String, Written<T>>,
    /// Built in, and free to change.
    preview: BTreeMap<String, Written<T>>,
    own: BTreeMap<String, Written<T>>,
}

impl<T> Default for Definitions<T> {
    fn default() -> Self {
        Self { stable: BTreeMap::new(), preview: BTreeMap::new(), own: BTreeMap::new() }
    }
}

impl<T> Definitions<T> {
    /// `section` is the key of the shared file that it stands under.
    pub(super) fn add(&mut self, section: &str, name: &str, new: Written<T>, is_preview: bool) -> Result<(), Mistake> {
        let known = match (new.built_in, is_preview) {
            (false, _) => &mut self.own,
            (true, false) => &mut self.stable,
            (true, true) => &mut self.preview,
        };
        define(known, name.to_owned(), new, &[section, name])
    }

    /// A project's definition replaces a stable one everywhere, but one in preview only in the project's own files. So
    /// a name that a project chose before we did changes nothing in our rules, and keeps its meaning in theirs.
    pub fn get(&self, name: &str, for_built_in: bool) -> Option<&Written<T>> {
        let own = self.own.get(name).filter(|_| !for_built_in || self.stable.contains_key(name));
        own.or_else(|| self.stable.get(name)).or_else(|| self.preview.get(name))
    }

    /// What a project's rule can use, in the order of the names, each with whether it is in preview.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Written<T>, bool)> {
        let layers = [(&self.preview, true), (&self.stable, false), (&self.own, false)];
        let all = layers
            .into_iter()
            .flat_map(|(layer, is_preview)| layer.iter().map(move |(name, it)| (name, (it, is_preview))));
        BTreeMap::from_iter(all).into_iter().map(|(name, (written, is_preview))| (name.as_str(), written, is_preview))
    }

    pub fn has_own(&self) -> bool {
        !self.own.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all().map(|(name, ..)| name)
    }
}
