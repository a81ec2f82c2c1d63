//! The facts of a file as bytes, for the cache on disk. The hook reads thousands of files in this form, so each fact
//! is a row of numbers of one size. Only the build that wrote the bytes ever reads them.

use serde::{Deserialize, Serialize};

use super::{Fact, FactKind, Facts, Operand};
use crate::text::Span;

type FactRow = [u32; 12];

const NO_SCOPE: u32 = u32::MAX;
const LITERAL: u8 = 1;
const SYMBOL: u8 = 2;

#[derive(Serialize, Deserialize)]
struct Packed<'a> {
    facts: &'a [u8],
    identifiers: &'a [u8],
    scopes: Vec<Box<str>>,
}

pub(super) fn pack(Facts { all, scopes, identifiers, .. }: &Facts) -> Option<Vec<u8>> {
    let facts = Vec::from_iter(all.iter().flat_map(row_of).flat_map(u32::to_le_bytes));
    let identifiers = Vec::from_iter(identifiers.iter().flat_map(|it| [it.start, it.end]).flat_map(u32::to_le_bytes));
    postcard::to_allocvec(&Packed { facts: &facts, identifiers: &identifiers, scopes: scopes.clone() }).ok()
}

pub(super) fn unpack(bytes: &[u8]) -> Option<Facts> {
    let Packed { facts, identifiers, scopes } = postcard::from_bytes(bytes).ok()?;
    let identifiers = identifiers.as_chunks::<8>().0.iter().map(|row| span_at(row, 0)).collect();
    Some(Facts::new(facts.as_chunks().0.iter().map(fact_of).collect(), scopes, identifiers))
}

/// `column` counts numbers.
fn number_at(row: &[u8], column: usize) -> u32 {
    u32::from_le_bytes(row.as_chunks().0[column])
}

fn span_at(row: &[u8], column: usize) -> Span {
    Span { start: number_at(row, column), end: number_at(row, column + 1) }
}

fn row_of(fact: &Fact) -> FactRow {
    let Fact { kind, span, extent, name, parent, operand, scope, negated, public, is_declaration } = *fact;
    let (operand_kind, operand) = match operand {
        Operand::Literal(span) => (LITERAL, span),
        Operand::Symbol(span) => (SYMBOL, span),
        Operand::Unknown => (0, Span::default()),
    };
    let flags = u8::from(negated) | u8::from(public) << 1 | u8::from(is_declaration) << 2;
    let mut row = FactRow::default();
    row[..10].copy_from_slice([span, extent, name, parent, operand].map(|it| [it.start, it.end]).as_flattened());
    (row[10], row[11]) = (scope.unwrap_or(NO_SCOPE), u32::from_le_bytes([kind as u8, operand_kind, flags, 0]));
    row
}

fn fact_of(row: &[u8; size_of::<FactRow>()]) -> Fact {
    let (span, extent, name) = (span_at(row, 0), span_at(row, 2), span_at(row, 4));
    let (parent, operand, scope) = (span_at(row, 6), span_at(row, 8), number_at(row, 10));
    let [kind, operand_kind, flags, _] = number_at(row, 11).to_le_bytes();
    let (negated, public, is_declaration) = (flags & 1 != 0, flags & 2 != 0, flags & 4 != 0);
    let operand = match operand_kind {
        LITERAL => Operand::Literal(operand),
        SYMBOL => Operand::Symbol(operand),
        _ => Operand::Unknown,
    };
    let (kind, scope) = (FactKind::ALL[usize::from(kind)], (scope != NO_SCOPE).then_some(scope));
    Fact { kind, span, extent, name, parent, operand, scope, negated, public, is_declaration }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::{Language, extract};

    #[test]
    fn facts_come_back_as_they_were() {
        let text =
            "int stop();\nclass Pump { public: void run() { if (mode != \"on\" || mode == kOff) throw Late(); } };";
        let facts = extract::extract(Language::of_path("a.cpp").unwrap(), text);
        let any = |has: fn(&Fact) -> bool| facts.all.iter().any(has);
        assert!(any(|it| it.negated) && any(|it| it.public) && any(|it| it.is_declaration));
        assert!(any(|it| matches!(it.operand, Operand::Symbol(_))) && any(|it| it.value().is_some()));
        assert_eq!(format!("{:?}", unpack(&pack(&facts).unwrap()).unwrap()), format!("{facts:?}"));
    }
}
