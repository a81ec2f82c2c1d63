//! Tables. Each cell is cut out of its lines and read as blocks.

mod csv;
mod grid;
mod list;
mod simple;

use std::ops::Range;

use super::builder::Builder;
use super::grammar::{Block, Rule};
use super::lines::{Margin, columns, lines};
use crate::document::{MarkupFault, NodeKind};
use crate::text::Span;

/// Lines times the length of the longest.
const MAX_AREA: usize = 4_000_000;

/// A line of a table, addressed by the columns that it takes on screen.
struct Row<'a> {
    text: &'a str,
    span: Span,
    /// For each column, the offset of its character. None for ASCII, where the two are equal.
    offsets: Option<Vec<u32>>,
}

impl<'a> Row<'a> {
    fn new((text, span): (&'a str, Span)) -> Self {
        let wide = |(at, character)| std::iter::repeat_n(at as u32, columns(character));
        let offsets = (!text.is_ascii()).then(|| text.char_indices().flat_map(wide).collect());
        Self { text, span, offsets }
    }

    fn width(&self) -> usize {
        self.offsets.as_ref().map_or(self.text.len(), Vec::len)
    }

    fn offset(&self, column: usize) -> usize {
        match &self.offsets {
            None => column.min(self.text.len()),
            Some(offsets) => offsets.get(column).map_or(self.text.len(), |&at| at as usize),
        }
    }

    fn byte(&self, column: usize) -> u8 {
        self.text.as_bytes().get(self.offset(column)).copied().unwrap_or(b' ')
    }

    /// The text in some columns, without the spaces after it.
    fn cut(&self, columns: Range<usize>) -> Span {
        let start = self.offset(columns.start);
        let text = self.text[start..self.offset(columns.end).max(start)].trim_end();
        self.span.slice(Span::new(start, start + text.len()))
    }
}

struct Cell {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// The row at which a table stops making sense, and why.
struct Malformed(usize, &'static str);

impl Builder<'_> {
    pub(super) fn table(&mut self, block: Block) {
        let id = self.leaf(NodeKind::Table, block.span, self.trim(block.span));
        let text = self.text(block.span);
        let (height, width) = lines(text, 0).fold((0, 0), |(rows, most), (line, _)| (rows + 1, line.len().max(most)));
        if height * width > MAX_AREA {
            return self.limit(block.span, format!("a table is larger than the limit of {MAX_AREA} characters"));
        }
        let rows: Vec<Row> = lines(text, block.span.start).map(Row::new).collect();
        let cells = if block.rule == Rule::grid_table { grid::cells(&rows) } else { simple::cells(&rows) };
        let cut = |cell: Cell| rows[cell.rows].iter().map(|row| row.cut(cell.columns.clone())).collect();
        let cells: Result<Vec<Vec<Span>>, _> = cells
            .map(|cells| cells.into_iter().map(cut).collect())
            .map_err(|Malformed(row, why)| (rows[row].span, why));
        self.inside(id, |this| match cells {
            Ok(cells) => cells.iter().for_each(|cell| this.cell(cell.chunks(1))),
            Err((row, why)) => this.fault(MarkupFault::MalformedTable, row, why),
        });
    }

    /// Adds a cell that has any text, given the parts of each of its lines.
    fn cell<'a>(&mut self, lines: impl Iterator<Item = &'a [Span]>) {
        let mut lines = lines.skip_while(|parts| parts.iter().all(|part| part.is_empty())).peekable();
        if !lines.peek().is_some_and(|first| self.has_room(first[0])) {
            return;
        }
        let start = self.tree.pool.len();
        lines.for_each(|parts| self.join_line(parts));
        let text = self.dedent(Span::new(start, self.tree.pool.len()), Margin::Least);
        let id = self.leaf(NodeKind::Cell, text, self.trim(text));
        self.inside(id, |this| this.blocks(text));
    }
}
