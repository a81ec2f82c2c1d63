//! Bounds what includes, `rst_prolog` and `rst_epilog` add to all the documents of a run.
//!
//! Documents are parsed in parallel, so they cannot draw on one counter: which of them ran short would be chance.
//! Each gets an equal share instead, and those that need more are parsed again with what the others left.

use rayon::prelude::*;

use crate::document::Tree;
use crate::files::ReadError;
use crate::text::TextFile;

const RUN_MIB: usize = 256;
/// Besides its share, a document may take this much, and [`GROWTH`] times its own size.
const LEAST_ALLOWANCE: usize = 32 << 10;
const GROWTH: usize = 8;
const MAX_ROUNDS: usize = 4;

/// In bytes of memory, as [`Tree::included_size`] is.
pub struct IncludeBudget {
    left: usize,
}

/// How much may be added to a document that has this share of the budget.
pub fn allowance(document: &TextFile, share: usize) -> usize {
    LEAST_ALLOWANCE + GROWTH * document.text.len() + share
}

impl Default for IncludeBudget {
    fn default() -> Self {
        Self { left: RUN_MIB << 20 }
    }
}

impl IncludeBudget {
    /// `parse` gets a document and its share. The results are in the order of `documents`.
    pub fn parse_all<T: Sync, P: AsRef<Tree> + Send>(
        &mut self,
        documents: &[T],
        parse: impl Fn(&T, usize) -> Result<P, ReadError> + Sync,
    ) -> Vec<Result<P, ReadError>> {
        let mut results: Vec<Option<Result<P, ReadError>>> = documents.iter().map(|_| None).collect();
        let (mut waiting, mut last_share) = (documents.len(), 0);
        for _ in 0..MAX_ROUNDS {
            // A share that is hardly larger is not worth another round.
            let Some(share) = self.left.checked_div(waiting).filter(|it| *it > last_share + last_share / 4) else {
                break;
            };
            let attempt = |(document, result): (&T, &mut Option<_>)| {
                *result = Some(parse(document, share)).filter(|parsed| share_taken(parsed) <= share);
                result.as_ref().map_or(0, share_taken)
            };
            // Documents differ much in size, so a longer job would leave one worker alone at the end.
            let unparsed = documents.par_iter().zip(&mut results).with_max_len(1);
            self.left -= unparsed.filter(|(_, result)| result.is_none()).map(attempt).sum::<usize>();
            (waiting, last_share) = (results.iter().filter(|result| result.is_none()).count(), share);
        }
        // The parser cuts the rest short, and says so.
        documents.par_iter().zip(results).map(|(document, done)| done.unwrap_or_else(|| parse(document, 0))).collect()
    }
}

fn share_taken(parsed: &Result<impl AsRef<Tree>, ReadError>) -> usize {
    let taken = |tree: &Tree| tree.included_size.saturating_sub(allowance(&tree.files[0], 0));
    parsed.as_ref().map_or(0, |parsed| taken(parsed.as_ref()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rst::{self, Dialect};

    /// Which documents are cut short, when each includes so many KiB of text and the run may take 1 MiB.
    fn cut_short(sizes: &[usize]) -> Vec<bool> {
        let parse = |&size: &usize, share| {
            let document = TextFile::new("index.rst", ".. include:: part.inc\n");
            let open = |_: &str, _: Option<&str>| Ok(TextFile::new("part.inc", "Some more words\n".repeat(64 * size)));
            Ok(Box::new(rst::parse_within(&document, &Dialect::default(), &open, allowance(&document, share))))
        };
        let parsed = IncludeBudget { left: 1 << 20 }.parse_all(sizes, parse);
        parsed.into_iter().map(|tree| !tree.unwrap().problems.is_empty()).collect()
    }

    #[test]
    fn a_document_may_take_what_the_others_leave() {
        assert_eq!(cut_short(&[1, 1, 1, 700, 1, 1]), [false; 6]);
    }

    #[test]
    fn only_the_documents_that_need_more_than_is_left_are_cut_short() {
        assert_eq!(cut_short(&[700, 1, 700, 100]), [true, false, true, false]);
    }
}
