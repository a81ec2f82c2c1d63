//! What the code has that is like a name which it lacks.

use super::Lookup;
use crate::text::name_parts;

/// What code puts before a name to say what kind of thing it is.
const AFFIXES: [&str; 7] = ["get", "set", "is", "m", "k", "with", "default"];

impl<'a> Lookup<'a> {
    /// An identifier that has the same words in another spelling: `getMaxTotal` or `MAX_TOTAL` for `maxTotal`.
    pub fn other_spelling(self) -> Option<&'a str> {
        let words = |name: &str| {
            String::from_iter(name_parts(name).into_iter().skip_while(|it| AFFIXES.contains(&it.as_str())))
        };
        let wanted = words(self.claim.name());
        // To split every identifier of a large file into words would take seconds.
        let ends_alike = |identifier: &&str| {
            let mut letters = identifier.chars().rev().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase);
            wanted.chars().rev().all(|letter| letters.next() == Some(letter))
        };
        let mut candidates = self.identifiers().filter(ends_alike);
        candidates
            .find(|&identifier| identifier != self.claim.name() && !wanted.is_empty() && words(identifier) == wanted)
    }

    /// An identifier of the same family, as `PUMP_STATE_IDLE` is for `PUMP_STATE_DRY`.
    pub fn relative(self) -> Option<&'a str> {
        let name = self.claim.name();
        let parts = name_parts(name);
        let family = parts.get(..if parts.len() > 2 { 2 } else { 0 }).filter(|family| !family.is_empty())?;
        let is_spelt_alike = |other: &str| other.get(..2) == name.get(..2);
        self.identifiers()
            .find(|&other| other != name && is_spelt_alike(other) && name_parts(other).starts_with(family))
    }

    /// Those of the files in which the scope starts.
    fn identifiers(self) -> impl Iterator<Item = &'a str> {
        let mut sources = Vec::from_iter(self.claim.scope().roots().iter().map(|root| &*root.source));
        sources.dedup_by_key(|source| &source.path);
        sources.into_iter().flat_map(|source| source.parsed().identifiers.iter().map(|&span| source.slice(span)))
    }
}
