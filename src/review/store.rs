//! The folder of records: one file for each need, so that branches which review different needs merge.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Deserialize;

use super::fingerprint::{ALGORITHM, hash};
use super::record::{ReviewRecord, VERSION};
use crate::files::Files;
use crate::text::{Place, TextFile};

pub const FOLDER: &str = ".creqlint/reviews";

/// It keeps a path within the limits of every file system.
const LONGEST_SLUG: usize = 60;

pub struct StoredRecord {
    pub path: String,
    pub record: Result<ReviewRecord, Damage>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Damage {
    pub place: Place,
    pub cause: String,
    /// A later release wrote it, so this one must not replace it.
    pub is_newer: bool,
}

/// What every version of the format starts with.
#[derive(Deserialize)]
struct RecordHeader {
    version: u64,
    algorithm: Option<String>,
}

/// Sorted by path.
pub fn read_all(files: &Files) -> Vec<StoredRecord> {
    let mut paths = files.list_through_links(FOLDER, |_| false).files;
    paths.retain(|path| path.ends_with(".json"));
    paths.sort_unstable();
    let read = |path: String| {
        let unread =
            |error| Damage { place: files.place_of_failure(&path, &error), cause: error.to_string(), is_newer: false };
        StoredRecord { record: files.read(&path).map_err(unread).and_then(|file| parse(&file)), path }
    };
    paths.into_par_iter().map(read).collect()
}

fn parse(file: &Arc<TextFile>) -> Result<ReviewRecord, Damage> {
    let damage = |line: usize, cause: String, is_newer| Damage {
        place: Place::new(file, file.line_span(line.clamp(1, file.line(file.whole().end)))),
        cause,
        is_newer,
    };
    let error = match serde_json::from_str::<ReviewRecord>(&file.text) {
        Ok(record) if record.version == VERSION && record.algorithm == ALGORITHM => return Ok(record),
        parsed => parsed.err(),
    };
    if let Some(line) = file.text.lines().position(|line| line.starts_with("<<<<<<<")) {
        return Err(damage(line + 1, "it has an unresolved merge conflict".to_owned(), false));
    }
    Err(match (serde_json::from_str(&file.text), error) {
        (Ok(RecordHeader { version, .. }), _) if version > u64::from(VERSION) => {
            damage(1, format!("it has version {version} of the format, and this creqlint reads {VERSION}"), true)
        }
        (Ok(RecordHeader { algorithm: Some(algorithm), .. }), _) if algorithm != ALGORITHM => {
            damage(1, format!("its fingerprints are made by {algorithm}, which this creqlint lacks"), true)
        }
        (_, Some(error)) => damage(error.line(), format!("it is damaged: {error}"), false),
        (_, None) => damage(1, "it is damaged: no such version of the format exists".to_owned(), false),
    })
}

/// The name is safe on every file system, and the hash keeps IDs apart that differ only in case or in signs.
/// `project` is given where another need has the same ID.
pub fn path_of(id: &str, project: Option<&str>) -> String {
    let plain = |it: char| if it.is_ascii_alphanumeric() { it.to_ascii_lowercase() } else { '_' };
    let slug = String::from_iter(id.chars().map(plain).take(LONGEST_SLUG));
    format!("{FOLDER}/{slug}-{}.json", &hash(std::iter::once(id).chain(project))[..10])
}

pub fn text_of(record: &ReviewRecord) -> String {
    serde_json::to_string_pretty(record).expect("the keys of a record are texts") + "\n"
}
