//! Finds the old text of changed code in git. A record holds only fingerprints.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::change::{Change, Origin};
use super::outline::FileOutline;
use crate::code::Sources;
use crate::corpus::Workspace;
use crate::files::{Files, git};

/// Gives each change its texts, where git has a version of the file in which the definition is as recorded.
pub fn add_old_code<'a>(workspace: &Workspace, changes: impl Iterator<Item = &'a mut Change>) {
    let mut changes = Vec::from_iter(changes.filter(|change| change.origin.is_some()));
    // The blob is unknown to git if the file is stored with other line ends, or was edited again before its commit.
    let names_for = |origin: &Origin| [origin.blob.clone(), format!("HEAD:./{}", origin.file)];
    let names = BTreeSet::from_iter(changes.iter().flat_map(|change| &change.origin).flat_map(names_for));
    let texts = git::texts_of(&workspace.root, names);
    let mut outlines = FxHashMap::default();
    for change in &mut changes {
        let Some(origin) = &change.origin else { continue };
        let old = names_for(origin).into_iter().find_map(|name| {
            let text = texts.get(&name)?;
            let outline = outlines.entry((name, origin.file.clone())).or_insert_with(|| outline_of(&origin.file, text));
            outline.fingerprint(&origin.symbol).filter(|it| it.matches(&origin.fingerprint))?;
            outline.lines(&origin.symbol)
        });
        let today = origin.today.as_ref().map_or("", |lines| lines.text());
        change.texts = old.map(|old| (old.text().to_owned(), today.to_owned()));
    }
}

fn outline_of(path: &str, text: &str) -> FileOutline {
    FileOutline::new(&Sources::new(Arc::new(Files::in_memory([(path.to_owned(), text.to_owned())]))).get(path))
}
