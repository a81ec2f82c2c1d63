//! Which subjects a run has to check, when only some files are reported on.
//!
//! A built-in rule about a document, or about a need that is grounded, reports only in the files that its subject is
//! written in. A debug assertion holds that. Of any other rule it is not known, so that one gets all its subjects.

use super::finding;
use super::item::Item;
use crate::document::Document;
use crate::vocabulary::markup::DOCUMENT;

/// Says whether findings in a file are wanted.
pub type Scope<'a> = &'a (dyn Fn(&str) -> bool + Sync);

/// Whether a subject is written in any of the wanted files. `None` if that does not settle where its findings are.
pub fn is_written_in(wanted: impl Fn(&str) -> bool, subject: &Item, is_grounded: bool) -> Option<bool> {
    let has_wanted_file = |document: &Document| document.tree.files.iter().any(|file| wanted(&file.path));
    let Some(need) = finding::need(subject).filter(|_| is_grounded) else {
        return subject.object().filter(|object| object.kind.is(&DOCUMENT))?.data().map(has_wanted_file);
    };
    let mut places = need.options.iter().map(|option| &option.place).chain(need.ties().map(|tie| &tie.place));
    Some(
        wanted(need.place.path())
            || places.any(|place| wanted(place.path()))
            || need.body.as_ref().is_some_and(|body| has_wanted_file(&body.document)),
    )
}
