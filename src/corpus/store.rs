//! What one load of a project leaves for the next: that of an earlier revision, or of the next round of fixes.
//!
//! Every load still reads each file. Only what is the same, text for text, is not parsed again. So the store never has
//! to be told of a change, and cannot be out of date.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::parser::ParsedDocument;
use crate::code::FactStore;

/// The path of a project's `conf.py`, and that of a document. Two projects may read one file differently.
type ProjectAndPath = (Option<String>, String);

#[derive(Debug, Default)]
pub struct Store {
    documents: Mutex<FxHashMap<ProjectAndPath, ParsedDocument>>,
    pub facts: Arc<FactStore>,
}

impl Store {
    /// It is taken out, so that an outdated tree is freed before its successor is built.
    pub(super) fn take(&self, conf_path: &Option<String>, path: &str) -> Option<ParsedDocument> {
        self.documents().remove(&(conf_path.clone(), path.to_owned()))
    }

    pub(super) fn put(&self, conf_path: &Option<String>, parsed: ParsedDocument) {
        self.documents().insert((conf_path.clone(), parsed.document.tree.files[0].path.clone()), parsed);
    }

    fn documents(&self) -> MutexGuard<'_, FxHashMap<ProjectAndPath, ParsedDocument>> {
        self.documents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::{Corpus, Workspace};

    const FILES: [(&str, &str); 6] = [
        ("conf.py", "extensions = ['sphinx_needs', 'own']\nneeds_types = own_types()\n"),
        ("a.rst", ".. req:: A\n   :id: REQ_A\n"),
        ("b.rst", ".. include:: part.inc\n"),
        ("c.rst", ".. spec:: C\n"),
        ("part.inc", "Text.\n"),
        ("a.py", "def valve(): pass\n"),
    ];

    fn load(store: &Arc<Store>, changes: &[(&str, &str)]) -> Arc<Corpus> {
        let files = FILES.iter().chain(changes).map(|(path, text)| (path.to_string(), text.to_string()));
        Corpus::load(Workspace { store: Arc::clone(store), ..Workspace::in_memory(files).unwrap() }).unwrap()
    }

    /// The documents that a second load parses again. It has to give what a first load would.
    fn parsed_again(changes: &[(&str, &str)]) -> Vec<String> {
        let store = Arc::default();
        let (before, after) = (load(&store, &[]), load(&store, changes));
        let documents = |corpus: &Corpus| corpus.projects[0].documents.clone();
        assert_eq!(format!("{:?}", documents(&after)), format!("{:?}", documents(&load(&Arc::default(), changes))));
        let pairs = documents(&before).into_iter().zip(documents(&after));
        pairs.filter(|(old, new)| !Arc::ptr_eq(old, new)).map(|(_, new)| new.docname.clone()).collect()
    }

    #[test]
    fn a_document_is_parsed_again_only_if_something_that_it_rests_on_has_changed() {
        assert_eq!(parsed_again(&[("a.py", "")]), [""; 0]);
        assert_eq!(parsed_again(&[("c.rst", "Text.\n")]), ["c"]);
        assert_eq!(parsed_again(&[("part.inc", "Other text.\n")]), ["b"]);
        assert_eq!(parsed_again(&[("conf.py", &format!("{}rst_epilog = 'End.'\n", FILES[0].1))]), ["a", "b", "c"]);
        // That makes a need of the directive in the other document.
        assert_eq!(parsed_again(&[("a.rst", ".. spec:: A\n   :id: SPEC_A\n")]), ["a", "c"]);
    }

    #[test]
    fn a_source_file_is_parsed_again_only_if_it_has_changed() {
        let store = Arc::default();
        let sources = [&[][..], &[], &[("a.py", "def pump(): pass\n")]].map(|it| load(&store, it).sources.get("a.py"));
        let [first, same, changed] = sources.each_ref().map(|source| source.parsed());
        assert!(std::ptr::eq(first, same));
        assert_eq!([&*first.scopes[0], &*changed.scopes[0]], ["valve", "pump"]);
    }
}
