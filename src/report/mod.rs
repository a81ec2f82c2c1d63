//! One file for each output format.

pub mod concise;
pub mod findings;
pub mod human;
pub mod json;
mod look;
mod snippet;
pub mod statistics;

use std::io::{self, Write};

use rayon::prelude::*;

pub use look::{Look, printable};

/// Renders items on all threads and writes them in order, a batch at a time so that memory stays flat.
fn write_each<T: Sync>(
    out: &mut dyn Write,
    items: &[T],
    render: impl Fn(&mut Vec<u8>, usize, &T) -> io::Result<()> + Sync,
) -> io::Result<()> {
    const CHUNK: usize = 128;
    const BATCH: usize = 32 * CHUNK;
    for (first, batch) in (0..).step_by(BATCH).zip(items.chunks(BATCH)) {
        let render_chunk = |(number, chunk): (usize, &[T])| {
            let mut bytes = Vec::new();
            (first + number * CHUNK..).zip(chunk).try_for_each(|(index, item)| render(&mut bytes, index, item))?;
            Ok(bytes)
        };
        let chunks: io::Result<Vec<Vec<u8>>> = batch.par_chunks(CHUNK).enumerate().map(render_chunk).collect();
        chunks?.iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    Ok(())
}

/// `1 file`, `1,251 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count as u64), if count == 1 { "" } else { "s" })
}
