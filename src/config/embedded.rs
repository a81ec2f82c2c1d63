//! The built-in rule files and wordings, as `build.rs` has embedded them.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::text::TextFile;

pub static EMBEDDED: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

pub struct Embedded {
    pub path: &'static str,
    /// The file as written, up to its examples.
    definition: &'static str,
    examples: &'static str,
    /// The same as `definition`.
    json: &'static str,
    /// The few keys of `json` that every run reads.
    heading: &'static str,
}

/// Whether to read the examples of built-in files, which are most of their text and slow a start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Examples {
    Read,
    Omit,
}

impl Embedded {
    /// The text that mistakes point into.
    pub fn file(&self, examples: Examples) -> Arc<TextFile> {
        TextFile::new(
            self.path,
            [self.definition, if examples == Examples::Read { self.examples } else { "" }].concat(),
        )
    }

    /// Without its examples. JSON is stricter than YAML in one way: a text that looks like a number needs quotes.
    pub fn read<T: DeserializeOwned>(&self) -> T {
        self.parse(self.json)
    }

    pub fn read_heading<T: DeserializeOwned>(&self) -> T {
        self.parse(self.heading)
    }

    fn parse<T: DeserializeOwned>(&self, json: &str) -> T {
        serde_json::from_str(json).unwrap_or_else(|error| panic!("{} is at fault, as a test shows: {error}", self.path))
    }
}
