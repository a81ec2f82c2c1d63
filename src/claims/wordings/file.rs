//! A wordings file as written. The doc comments become the descriptions in the JSON Schema.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub const FORMAT_VERSION: u32 = 1;

/// Ways in which requirements word their claims, kept in a folder named `wordings`. All files add to each other.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WordingsFile {
    /// The version of this format: 1.
    #[schemars(range(min = 1, max = FORMAT_VERSION))]
    pub version: Option<u32>,
    /// Lists of words and phrases, used in patterns as `<NAME>`.
    pub words: IndexMap<String, Vec<String>>,
    /// Numbers that are written as words.
    pub numbers: IndexMap<String, f64>,
    pub units: Vec<Unit>,
    /// For a word of identifiers, such as `max`, the words of prose that say the same.
    pub synonyms: IndexMap<String, Vec<String>>,
    /// Patterns by `KIND` or `KIND.FORM`. Of those of one kind that read the same words, the first wins.
    pub claims: IndexMap<String, Vec<String>>,
    /// The same for what rules look for in the prose, but is no claim about the code.
    pub phrases: IndexMap<String, Vec<String>>,
    /// Patterns for what bears on all the claims of a sentence: `actor`, `pronoun` and `citation`.
    pub context: IndexMap<String, Vec<String>>,
    /// Sentences, each with everything that is read in it, run by `creqlint rules test`.
    pub examples: IndexMap<String, Vec<String>>,
}

/// A unit that can follow a number.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub words: Vec<String>,
    /// For a unit of time, the seconds in one.
    pub seconds: Option<f64>,
    /// What else code may multiply the number by, such as 1024 for KiB.
    #[serde(default)]
    pub times: Vec<f64>,
}
