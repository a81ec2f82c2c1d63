//! The facts in a claim's scope that its words point at, where it takes more than equal texts to find them.

mod collections;
mod comparisons;
mod names;
mod strings;
mod values;

use std::sync::Arc;

use super::terms::Terms;
use super::wordings::Wordings;
use super::{ClaimReader, ClaimRef, Class};
use crate::code::{Fact, FactKind, Linker, Source, result_keys};
use crate::text::Memo;

/// By the address of the file.
pub(super) type PrefixesByFile = Memo<usize, Arc<values::Prefixes>>;

/// One fact of one file.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub source: &'a Source,
    pub position: usize,
    pub fact: &'a Fact,
}

#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    claim: ClaimRef<'a>,
    wordings: &'a Wordings,
    linker: &'a Linker<'a>,
    prefixes: &'a PrefixesByFile,
}

impl<'a> Lookup<'a> {
    pub fn new(claim: ClaimRef<'a>, reader: &'a ClaimReader<'a>) -> Self {
        Self { claim, wordings: reader.wordings(), linker: &reader.linker, prefixes: &reader.prefixes }
    }

    /// Each number by which code may write the claim's value, or else that name or literal.
    pub fn amounts(self) -> Vec<String> {
        match self.claim.claim.quantity {
            Some(quantity) => self.wordings.amounts(quantity),
            None if self.claim.claim.classes.has(Class::Quote) => vec![format!("\"{}\"", self.claim.value())],
            None => [result_keys(self.claim.value()), vec![format!("\"{}\"", self.claim.value())]].concat(),
        }
    }

    /// Whether its number is so common in code that finding it says little.
    pub fn is_common(self) -> bool {
        self.claim
            .claim
            .quantity
            .is_some_and(|it| it.number.abs() <= 2.0 && it.number.fract() == 0.0 && !self.wordings.is_time(it))
    }

    fn facts(self, kind: FactKind) -> impl Iterator<Item = Found<'a>> {
        self.claim.scope().reach.certain.iter().flat_map(move |symbol| {
            symbol.facts(kind).map(|(position, fact)| Found { source: &symbol.source, position, fact })
        })
    }

    fn sentence_terms(self) -> Terms {
        Terms::of_prose(self.claim.sentence(), self.wordings)
    }
}
