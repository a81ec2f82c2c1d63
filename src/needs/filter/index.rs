//! Narrows the needs that a filter has to be tried on, so that a filter in every file is not quadratic.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Datum, Filter, FilterExpression, Function, Operator};

/// With no more candidates than this, trying each is cheaper than scanning a column.
const FEW: usize = 256;

/// The values of one field.
#[derive(Default)]
struct Column {
    /// The distinct values in order, each followed by a NUL.
    joined: String,
    /// For each distinct value, its place in `joined` and the needs that have it.
    groups: Vec<(Range<usize>, Vec<u32>)>,
    /// The needs whose value has no key, which any filter may select.
    others: Vec<u32>,
}

pub struct NeedColumns(FxHashMap<String, Column>);

/// Groups of needs that together hold every match. `None` is all needs.
type NeedCandidates<'a> = Option<Vec<&'a [u32]>>;

impl NeedColumns {
    /// `value` gives a need's value of a field, if it is known.
    pub fn new<'a>(
        filters: impl Iterator<Item = &'a Filter>,
        needs: &[u32],
        value: impl Fn(u32, &str) -> Option<Datum<'a>>,
    ) -> Self {
        let mut columns = FxHashMap::default();
        for field in filters.flat_map(Filter::fields).chain(["docname"]) {
            if !columns.contains_key(field) {
                columns.insert(field.to_owned(), Column::new(needs, |need| keys(&value(need, field)?)));
            }
        }
        Self(columns)
    }

    /// In ascending order. `None` is all needs.
    pub fn candidates(&self, filter: &Filter, docname: &str) -> Option<Vec<u32>> {
        let quick = self.narrow(&filter.0, docname, false).filter(|groups| size(groups) <= FEW);
        let mut needs = quick.or_else(|| self.narrow(&filter.0, docname, true))?.concat();
        needs.sort_unstable();
        needs.dedup();
        Some(needs)
    }

    fn narrow(&self, expression: &FilterExpression, docname: &str, scan: bool) -> NeedCandidates<'_> {
        use FilterExpression::{And, Call, Compare, List, Name, Or, ThisDoc};
        match expression {
            ThisDoc => self.0.get("docname").map(|column| column.starting(docname, true)),
            And(all) => all.iter().filter_map(|it| self.narrow(it, docname, scan)).min_by_key(|groups| size(groups)),
            Or(all) => union(all.iter().map(|it| self.narrow(it, docname, scan))),
            Call(function @ (Function::StartsWith | Function::EndsWith), arguments) => match arguments.as_slice() {
                [Name(field), affix] if *function == Function::StartsWith => {
                    Some(self.0.get(field)?.starting(&literal(affix)?, false))
                }
                [Name(field), affix] if scan => Some(self.0.get(field)?.containing(&literal(affix)?)),
                _ => None,
            },
            Compare(left, rest) => match (&**left, rest.first()?) {
                (Name(field), (Operator::Equal, value)) | (value, (Operator::Equal, Name(field))) => {
                    Some(self.0.get(field)?.starting(&literal(value)?, true))
                }
                (Name(field), (Operator::In, List(values))) => {
                    union(values.iter().map(|value| Some(self.0.get(field)?.starting(&literal(value)?, true))))
                }
                (value, (Operator::In, Name(field))) if scan => Some(self.0.get(field)?.containing(&literal(value)?)),
                _ => None,
            },
            _ => None,
        }
    }
}

fn literal(expression: &FilterExpression) -> Option<String> {
    match expression {
        FilterExpression::Constant(constant) => key(constant).filter(|key| !key.is_empty()),
        _ => None,
    }
}

/// A text that is the same for any two values that are equal, if there is one.
fn key(value: &Datum) -> Option<String> {
    match value {
        Datum::Integer(number) => Some(number.to_string()),
        Datum::Untyped(text) if value.number().is_some_and(|number| number.to_string() != *text) => None,
        _ => value.as_str().map(str::to_owned),
    }
}

fn keys(value: &Datum) -> Option<Vec<String>> {
    match value {
        Datum::None => Some(Vec::new()),
        Datum::List(items) => items.iter().map(key).collect(),
        single => Some(vec![key(single)?]),
    }
}

fn size(groups: &[&[u32]]) -> usize {
    groups.iter().map(|group| group.len()).sum()
}

fn union<'a>(all: impl Iterator<Item = NeedCandidates<'a>>) -> NeedCandidates<'a> {
    Some(all.collect::<Option<Vec<_>>>()?.concat())
}

impl Column {
    fn new(needs: &[u32], texts: impl Fn(u32) -> Option<Vec<String>>) -> Self {
        let (mut column, mut by_value) = (Self::default(), FxHashMap::<String, Vec<u32>>::default());
        for &need in needs {
            match texts(need) {
                Some(texts) => texts.into_iter().for_each(|text| by_value.entry(text).or_default().push(need)),
                None => column.others.push(need),
            }
        }
        let mut sorted: Vec<_> = by_value.into_iter().collect();
        sorted.sort_unstable();
        for (value, needs) in sorted {
            column.groups.push((column.joined.len()..column.joined.len() + value.len(), needs));
            column.joined.extend([value.as_str(), "\0"]);
        }
        column
    }

    fn starting(&self, start: &str, whole: bool) -> Vec<&[u32]> {
        let value = |group: &(Range<usize>, _)| &self.joined[group.0.clone()];
        let first = self.groups.partition_point(|group| value(group) < start);
        let fits = |group: &&_| if whole { value(group) == start } else { value(group).starts_with(start) };
        self.groups[first..].iter().take_while(fits).map(|(_, needs)| needs.as_slice()).chain([&*self.others]).collect()
    }

    fn containing(&self, piece: &str) -> Vec<&[u32]> {
        let group_at = |at| self.groups.get(self.groups.partition_point(|(range, _)| range.end < at));
        let groups = memchr::memmem::find_iter(self.joined.as_bytes(), piece).filter_map(group_at);
        groups.map(|(_, needs)| needs.as_slice()).chain([&*self.others]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_filters_narrow_to_their_matches() {
        let needs: Vec<u32> = (0..1000).collect();
        let candidates = |text: &str| {
            let filter = Filter::parse(text).unwrap();
            let index = NeedColumns::new([&filter].into_iter(), &needs, |need, field| match field {
                "id" => Some(Datum::Text(format!("R_{need:03}").into())),
                "docname" => Some(Datum::Text(format!("d{}", need / 2).into())),
                "rank" => Some(if need == 0 { Datum::Untyped("05") } else { Datum::Integer(need.into()) }),
                _ => Some(Datum::text("req")),
            });
            index.candidates(&filter, "d1")
        };
        assert_eq!(candidates("type == 'req' and c.this_doc()"), Some(vec![2, 3]));
        assert_eq!(candidates("'R_007' == id or id in ['R_001']"), Some(vec![1, 7]));
        assert_eq!(candidates("'499' in docname"), Some(vec![998, 999]));
        assert_eq!(candidates("id.startswith('R_01')"), Some((10..20).collect()));
        assert_eq!(candidates("rank == 5"), Some(vec![0, 5]));
        assert_eq!(candidates("id != 'R_001' or c.this_doc()"), None);
    }
}
