//! How a need and its code differ from a record.
//!
//! Definitions are looked up by their recorded names. No claim is read and no scope is worked out again, so an upgrade
//! that reads more outdates no review.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::change::{Change, ChangeKind, Origin};
use super::fingerprint::Fingerprint;
use super::outline::{FileOutline, Outlines, REST_OF_FILE, name_of};
use super::record::{RecordedCode, RecordedFile, RecordedTie, ReviewRecord, linked_needs, ties_of};
use super::wording::Wording;
use crate::code::{FactKind, Relation, Source};
use crate::config::settings::review::ReviewSettings;
use crate::files::ReadError;
use crate::needs::{Need, Needs};

impl ReviewRecord {
    pub(super) fn changes(
        &self,
        need: &Need,
        needs: &Needs,
        outlines: &Outlines,
        settings: &ReviewSettings,
    ) -> Vec<Change> {
        let mut changes = self.own_changes(need, needs, outlines, settings);
        changes.extend(self.changes_of_links(need, needs, settings));
        changes
    }

    pub(super) fn own_changes(
        &self,
        need: &Need,
        needs: &Needs,
        outlines: &Outlines,
        settings: &ReviewSettings,
    ) -> Vec<Change> {
        let compare = |recorded, relation, kind| {
            CodeComparison {
                recorded,
                ties: ties_of(need, relation),
                kind,
                outlines,
                moves: Vec::new(),
                changes: Vec::new(),
            }
            .run()
        };
        let mut changes = self.wording.changes(&Wording::of(need, needs, settings), settings);
        changes.extend(compare(&self.code, Relation::Implements, ChangeKind::Code));
        changes.extend(compare(&self.tests, Relation::Verifies, ChangeKind::Test));
        changes
    }

    /// A link that was added or removed is a change of the need's own options.
    fn changes_of_links(&self, need: &Need, needs: &Needs, settings: &ReviewSettings) -> Vec<Change> {
        let mut changes = Vec::new();
        for (id, recorded) in &self.links {
            let Some(target) = linked_needs(need, needs, settings).find(|target| target.id == *id) else {
                let link = need.links.iter().find(|link| link.id() == id).filter(|_| !recorded.external);
                let gone = Change::new(ChangeKind::Link, format!("{id} is gone"));
                changes.extend(link.map(|link| gone.at(Some(link.place.clone()))));
                continue;
            };
            for change in recorded.wording.changes(&Wording::without_links(target, needs, settings), settings) {
                let message = match change.message.strip_prefix("its ") {
                    Some(rest) => format!("{id}'s {rest}"),
                    None => format!("{id}'s {}", change.message),
                };
                let place = (!target.is_external()).then(|| target.anchor.clone());
                changes.push(Change { kind: ChangeKind::Link, message, place, option: None, ..change });
            }
        }
        changes
    }
}

/// Compares either the code or the tests of one need.
struct CodeComparison<'a, 'o> {
    recorded: &'a RecordedCode,
    /// Today's.
    ties: BTreeSet<RecordedTie>,
    kind: ChangeKind,
    outlines: &'a Outlines<'o>,
    /// The old and the new file of each definition that moved.
    moves: Vec<(&'a str, String)>,
    changes: Vec<Change>,
}

impl<'a> CodeComparison<'a, '_> {
    fn run(mut self) -> Vec<Change> {
        let mut is_edited = false;
        for (path, file) in &self.recorded.files {
            let source = self.outlines.sources.get(path);
            if self.outlines.blob(&source).as_deref().unwrap_or_default() != file.blob {
                self.compare_file(path, file, &source);
                is_edited = true;
            }
        }
        self.compare_ties();
        if is_edited && self.changes.is_empty() {
            self.find_redirections();
        }
        self.changes
    }

    fn compare_file(&mut self, path: &'a str, file: &RecordedFile, source: &Arc<Source>) {
        if let Err(error) = source.file()
            && *error != ReadError::NotFound
        {
            return self.changes.push(Change::new(self.kind, format!("{path} cannot be read, as {error}")));
        }
        let outline = self.outlines.of(source);
        for (name, recorded) in &file.symbols {
            if outline.fingerprint(name).is_some_and(|today| today.matches(recorded)) {
                continue;
            }
            let moved_to = if outline.defines(name) { None } else { self.follow(name, recorded) };
            self.moves.extend(moved_to.iter().map(|new| (path, new.source.path.clone())));
            let today = moved_to.as_ref().unwrap_or(&outline);
            let message = match (&moved_to, today.fingerprint(name)) {
                (Some(_), Some(moved)) if moved.matches_when_moved(recorded) => continue,
                (_, None) if name == REST_OF_FILE => format!("{path} is gone"),
                (_, None) => format!("{name} is gone from {path}"),
                _ if name == REST_OF_FILE && file.symbols.len() == 1 => format!("{} changed", today.source.path),
                _ if name == REST_OF_FILE => format!("{} changed outside its definitions", today.source.path),
                (Some(_), _) => format!("{name} changed, and moved to {}", today.source.path),
                (None, _) => format!("{name} changed in {path}"),
            };
            let origin = Origin {
                file: path.to_owned(),
                blob: file.blob.clone(),
                symbol: name.clone(),
                fingerprint: recorded.clone(),
                today: today.lines(name),
            };
            self.changes.push(Change { origin: Some(origin), ..Change::new(self.kind, message).at(today.place(name)) });
        }
        // A new constant matters only once a function uses it.
        let members = file.whole.iter().flat_map(|container| outline.members(container));
        let functions = BTreeSet::from_iter(members.filter(|it| it.is(FactKind::Function)).map(|it| name_of(&it)));
        for name in
            functions.iter().filter(|name| !self.recorded.files.values().any(|it| it.symbols.contains_key(*name)))
        {
            let change = Change::new(self.kind, format!("{name} is new in {path}")).at(outline.place(name));
            self.changes.push(change.showing("", outline.lines(name).as_ref().map_or("", |lines| lines.text())));
        }
    }

    /// The file that has this definition now. Only one that the need still leads to counts, since a namesake that
    /// nothing uses is no replacement.
    fn follow(&self, name: &str, recorded: &Fingerprint) -> Option<Arc<FileOutline>> {
        let paths = self.ties.iter().map(|tie| &tie.file).chain(self.recorded.files.keys());
        let known = paths.map(|path| self.outlines.sources.get(path));
        let imported = known.clone().flat_map(|from| self.outlines.linker.resolve_path(&from, name));
        let had_it = |source: &Arc<Source>| match self.recorded.files.get(&source.path) {
            Some(file) => file.symbols.contains_key(name) || name == REST_OF_FILE,
            None => false,
        };
        let files = known.chain(imported.map(|symbol| symbol.source)).filter(|source| !had_it(source));
        let candidates = files.map(|source| self.outlines.of(&source)).filter(|outline| outline.defines(name));
        candidates.min_by_key(|it| !it.fingerprint(name).is_some_and(|today| today.matches_when_moved(recorded)))
    }

    fn compare_ties(&mut self) {
        let (what, before) =
            (if self.kind == ChangeKind::Test { "verifies" } else { "implements" }, &self.recorded.ties);
        let in_file = |file: &str, tie: &RecordedTie| RecordedTie { file: file.to_owned(), symbol: tie.symbol.clone() };
        let named = |tie: &RecordedTie| match &tie.symbol {
            Some(symbol) => format!("{symbol} in {}", tie.file),
            None => tie.file.clone(),
        };
        for gone in before.difference(&self.ties) {
            let has_moved = |(from, to): &(&str, String)| *from == gone.file && self.ties.contains(&in_file(to, gone));
            let is_told = |it: &Change| {
                it.place.is_none() && it.is_of(&gone.file, gone.symbol.as_deref().unwrap_or(REST_OF_FILE))
            };
            if !self.moves.iter().any(has_moved) && !self.changes.iter().any(is_told) {
                let change = Change::new(self.kind, format!("{} no longer {what} it", named(gone)));
                self.changes.push(change.at(self.place_of(gone)));
            }
        }
        for new in self.ties.difference(before) {
            if !self.moves.iter().any(|(from, to)| *to == new.file && before.contains(&in_file(from, new))) {
                let change = Change::new(self.kind, format!("{} now {what} it", named(new)));
                self.changes.push(change.at(self.place_of(new)));
            }
        }
    }

    fn place_of(&self, tie: &RecordedTie) -> Option<crate::text::Place> {
        self.outlines.of(&self.outlines.sources.get(&tie.file)).place(tie.symbol.as_deref()?)
    }

    /// An import can come to name another file, while the function and both definitions stay as they were.
    fn find_redirections(&mut self) {
        let mut used = BTreeMap::new();
        for (path, file) in &self.recorded.files {
            let outline = self.outlines.of(&self.outlines.sources.get(path));
            let users = file.symbols.keys().flat_map(|name| outline.symbols(name)).filter(|it| !it.is_file());
            for (symbol, is_certain) in users.flat_map(|user| self.outlines.linker.uses(user)) {
                let is_imported = used.entry((name_of(&symbol), symbol.source.path.clone())).or_insert(false);
                *is_imported |= is_certain && symbol.source.path != *path;
            }
        }
        for ((name, path), _) in used.iter().filter(|(_, is_imported)| **is_imported) {
            let recorded = self.recorded.files.iter().filter_map(|(old, file)| Some((old, file.symbols.get(name)?)));
            let today = self.outlines.of(&self.outlines.sources.get(path));
            let is_replaced = |(old, fingerprint): (&String, &Fingerprint)| {
                !used.contains_key(&(name.clone(), old.clone()))
                    && today.fingerprint(name).is_some_and(|it| !it.matches_when_moved(fingerprint))
            };
            if recorded.clone().next().is_some() && recorded.clone().all(is_replaced) {
                let change = Change::new(self.kind, format!("{name} now comes from {path}"));
                self.changes.push(change.at(today.place(name)));
            }
        }
    }
}
