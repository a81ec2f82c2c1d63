//! What a stretch of code says, whatever its comments, its layout and the names of its local variables.
//!
//! Records store these hashes. A change to what goes into them needs a new [`ALGORITHM`], and the old one beside it.

mod layout;
mod locals;
mod tokens;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use layout::{with_factors_sorted, without_layout};
pub use locals::Locals;
pub use tokens::{CodeStyle, CodeToken};

pub const ALGORITHM: &str = "tokens-sha256-1";

/// Words that say who may use a definition. A move to another file often has to change them.
const VISIBILITY: [&str; 8] = ["pub", "export", "static", "inline", "extern", "public", "protected", "private"];

/// A hash of the tokens, a hash of them with local variables numbered, and the words for visibility, with spaces between.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Fingerprint(String);

impl Fingerprint {
    /// Of one definition. `context` is what bears on it from outside, such as a condition of the preprocessor.
    pub fn of_definition(mut tokens: Vec<CodeToken>, dialect: CodeStyle, locals: &Locals, context: &str) -> Self {
        let visibility = take_visibility(&mut tokens);
        let exact = hash(tokens.iter().map(|token| &*token.text).chain([context]));
        let numbered = locals.numbered(&tokens, dialect);
        let renamed = hash(numbered.iter().map(AsRef::as_ref).chain([context]));
        Self(format!("{exact} {renamed} {visibility}").trim_end().to_owned())
    }

    /// Of text that has no local variables.
    pub fn of_pieces<'a>(pieces: impl Iterator<Item = &'a str>) -> Self {
        let exact = hash(pieces);
        Self(format!("{exact} {exact}"))
    }

    /// Of the definitions that share a name, such as overloads.
    pub fn of_group(mut members: Vec<Self>) -> Self {
        if members.len() == 1 {
            return members.remove(0);
        }
        let part = |position: usize| members.iter().map(move |member| member.parts()[position]);
        let visibility = Vec::from_iter(part(2).filter(|words| !words.is_empty())).join(" ");
        Self(format!("{} {} {visibility}", hash(part(0)), hash(part(1))).trim_end().to_owned())
    }

    /// The hash that a renamed local does not change.
    pub fn renamed(&self) -> &str {
        self.parts()[1]
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.matches_when_moved(other) && self.parts()[2] == other.parts()[2]
    }

    /// Either hash will do. Which names are local is the grammar's word, so only the first outlives every upgrade of it.
    pub fn matches_when_moved(&self, other: &Self) -> bool {
        let ([exact, renamed, _], [other_exact, other_renamed, _]) = (self.parts(), other.parts());
        exact == other_exact || renamed == other_renamed
    }

    fn parts(&self) -> [&str; 3] {
        let mut parts = self.0.splitn(3, ' ');
        std::array::from_fn(|_| parts.next().unwrap_or_default())
    }
}

/// Sixteen hexadecimal digits.
pub fn hash<'a>(pieces: impl Iterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for piece in pieces {
        hasher.update((piece.len() as u32).to_le_bytes());
        hasher.update(piece);
    }
    format!("{:016x}", hasher.finalize()[..8].iter().fold(0u64, |number, &byte| number << 8 | u64::from(byte)))
}

/// Removes the words for visibility from the head of a definition, and returns them.
fn take_visibility(tokens: &mut Vec<CodeToken>) -> String {
    let (mut words, mut at, mut depth) = (Vec::new(), 0, 0);
    while let Some(token) = tokens.get(at).filter(|it| depth > 0 || !matches!(&*it.text, "{" | "=" | ":")) {
        if depth == 0 && VISIBILITY.contains(&&*token.text) {
            // Rust narrows it, as in `pub(crate)`.
            let is_narrowed = token.is("pub") && tokens.get(at + 3).is_some_and(|it| it.is(")"));
            let length = if is_narrowed && tokens[at + 1].is("(") { 4 } else { 1 };
            words.push(String::from_iter(tokens.drain(at..at + length).map(|it| it.text)));
            continue;
        }
        depth += i32::from(token.is("(") || token.is("[")) - i32::from(token.is(")") || token.is("]"));
        at += 1;
    }
    words.join(" ")
}
