//! The collection in the code that a list in a requirement spells out.

use super::{Found, Lookup};
use crate::code::{FactKind, number_key};
use crate::text::last_segment;

/// A collection that holds most of a claim's members.
pub struct CollectionMatch<'a> {
    pub found: Found<'a>,
    /// The claim's members that it lacks, as the requirement writes them.
    pub absent: Vec<&'a str>,
    /// Its members that the claim lacks, as the code writes them.
    pub extra: Vec<&'a str>,
}

impl<'a> Lookup<'a> {
    pub fn collection(self) -> Option<CollectionMatch<'a>> {
        let key = |&(span, quantity): &(_, Option<crate::claims::wordings::Quantity>)| {
            let text = self.claim.slice(span);
            (text, quantity.map_or_else(|| text.to_lowercase(), |it| number_key(it.number)))
        };
        let wanted: Vec<(&str, String)> = self.claim.claim.members.iter().map(key).collect();
        let compare = |found: Found<'a>| {
            let members = found.source.members_of(found.fact);
            let is = |member: &crate::text::Span, key: &String| {
                let text = found.source.slice(*member).to_lowercase();
                let is_amount = || {
                    key.starts_with(char::is_numeric)
                        && self.linker.amount(found.source, *member).is_some_and(|it| number_key(it.number) == *key)
                };
                text == *key || last_segment(&text) == last_segment(key) && !key.contains(' ') || is_amount()
            };
            let absent = wanted.iter().filter(|(_, key)| !members.iter().any(|member| is(member, key)));
            let extra = members.iter().filter(|member| !wanted.iter().any(|(_, key)| is(member, key)));
            let extra = extra.map(|&member| found.source.slice(member)).collect();
            CollectionMatch { found, absent: absent.map(|(text, _)| *text).collect(), extra }
        };
        let holds_most =
            |it: &CollectionMatch| wanted.len() - it.absent.len() >= 2 && 2 * it.absent.len() < wanted.len();
        self.facts(FactKind::Collection)
            .map(compare)
            .filter(holds_most)
            .min_by_key(|it| (it.absent.len(), it.extra.len()))
    }
}
