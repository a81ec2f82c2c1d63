//! A very large project is checked a share at a time, so that the claims of all its needs are never in memory at once.

/// A project with fewer than twice this many needs is checked in one go.
const NEEDS_OF_A_BATCH: usize = 12_000;
/// Each batch builds some of the project's indexes again, so their number is bounded to keep a run linear.
const MAX_BATCHES: usize = 8;

#[derive(Clone, Copy)]
pub struct Batch {
    number: usize,
    count: usize,
}

impl Batch {
    pub const WHOLE: Self = Self { number: 0, count: 1 };

    /// All batches but the last, and the last. `size` replaces the usual one in tests.
    pub fn split(needs: usize, size: Option<usize>) -> (impl Iterator<Item = Self>, Self) {
        let count = (needs / size.unwrap_or(NEEDS_OF_A_BATCH)).clamp(1, MAX_BATCHES);
        ((0..count - 1).map(move |number| Self { number, count }), Self { number: count - 1, count })
    }

    /// The positions of its share of some subjects.
    pub fn share(self, subjects: usize) -> std::ops::Range<usize> {
        subjects * self.number / self.count..subjects * (self.number + 1) / self.count
    }
}
