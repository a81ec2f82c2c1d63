//! Every output format of every command, one file each.

mod changes;
pub mod claims;
pub mod concise;
pub mod context;
pub mod diff;
pub mod findings;
pub mod findings_dir;
pub mod github;
pub mod gitlab;
pub mod graph;
pub mod html;
pub mod human;
pub mod ids;
pub mod impact;
pub mod json;
pub mod junit;
pub mod link;
mod markdown;
pub mod matrix;
pub mod needs;
mod repository;
pub mod review;
pub mod rules;
pub mod sarif;
pub mod schema;
mod snippet;
pub mod statistics;
mod theme;

use std::io::{self, Write};

use rayon::prelude::*;

use crate::diagnostic::Diagnostic;

pub use crate::text::counted;
pub use theme::{Theme, printable};

/// Indented, with a line end.
pub fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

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

/// A diagnostic's message, related places and help, one to a line, for formats that have a single text.
fn explanation(diagnostic: &Diagnostic) -> String {
    let related = diagnostic.related.iter().map(|it| format!("{}: {}", it.place.path_and_line(), it.message));
    let help = diagnostic.help.iter().map(|help| format!("help: {help}"));
    let lines = std::iter::once(diagnostic.message.clone()).chain(related).chain(help);
    lines.map(|line| printable(&line).into_owned()).collect::<Vec<_>>().join("\n")
}
