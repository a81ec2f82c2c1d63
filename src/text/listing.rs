//! Lists in a message, kept short.

use indexmap::IndexSet;

/// The first `shown` of the distinct items, and a count of the rest: `a, b and 3 more`.
pub fn some_of<'a>(items: impl IntoIterator<Item = &'a str>, shown: usize) -> String {
    let items: IndexSet<&str> = items.into_iter().collect();
    let named = Vec::from_iter(items.iter().copied().take(shown)).join(", ");
    match items.len().saturating_sub(shown) {
        0 => named,
        rest => format!("{named} and {} more", indicatif::HumanCount(rest as u64)),
    }
}
