//! Finds the cells of a simple table from the columns of its borders.

use std::ops::Range;

use super::{Cell, Malformed, Row};

pub(super) fn cells(rows: &[Row]) -> Result<Vec<Cell>, Malformed> {
    let last = rows.len() - 1;
    if let Some(row) = rows.iter().position(|row| is_drawn_with(row, b'=') && row.width() != rows[0].width()) {
        return Err(Malformed(row, "this border is not as long as the top border"));
    }
    if last == 0 || !is_drawn_with(&rows[last], b'=') {
        return Err(Malformed(0, "the bottom border is missing"));
    }
    let columns = columns_of(&rows[0]);
    let mut cells = Vec::new();
    // Where the row being read starts. A line with nothing in the first column continues it.
    let mut start = None;
    for (number, row) in rows.iter().enumerate().skip(1) {
        if is_drawn_with(row, b'=') || is_drawn_with(row, b'-') {
            let spans = columns_of(row);
            if !spans_fit(&spans, &columns) {
                return Err(Malformed(number, "this line does not follow the columns of the top border"));
            }
            add_row(rows, start.take().unwrap_or(number)..number, &spans, &mut cells)?;
        } else if !row.cut(columns[0].clone()).is_empty() {
            add_row(rows, start.replace(number).unwrap_or(number)..number, &columns, &mut cells)?;
        }
    }
    Ok(cells)
}

fn is_drawn_with(row: &Row, stroke: u8) -> bool {
    row.byte(0) == stroke && row.text.bytes().all(|byte| byte == stroke || byte == b' ')
}

fn columns_of(border: &Row) -> Vec<Range<usize>> {
    let mut start = 0;
    let runs = border.text.split(' ').map(|run| {
        let column = start..start + run.len();
        start = column.end + 1;
        column
    });
    runs.filter(|column| !column.is_empty()).collect()
}

/// Whether each span joins whole columns, and none is left out.
fn spans_fit(spans: &[Range<usize>], columns: &[Range<usize>]) -> bool {
    let mut columns = columns.iter().peekable();
    let joins_columns = |span: &Range<usize>| {
        columns.peek().is_some_and(|first| first.start == span.start) && columns.any(|last| last.end == span.end)
    };
    spans.iter().all(joins_columns) && columns.next().is_none()
}

fn add_row(
    rows: &[Row],
    lines: Range<usize>,
    columns: &[Range<usize>],
    cells: &mut Vec<Cell>,
) -> Result<(), Malformed> {
    for (index, column) in columns.iter().enumerate().filter(|_| !lines.is_empty()) {
        // The last column has no right edge.
        let next = columns.get(index + 1).map(|next| next.start);
        let in_gap = |&line: &usize| next.is_some_and(|next| !rows[line].cut(column.end..next).is_empty());
        if let Some(line) = lines.clone().find(in_gap) {
            return Err(Malformed(line, "text reaches into the gap between two columns"));
        }
        cells.push(Cell { rows: lines.clone(), columns: column.start..next.unwrap_or(usize::MAX) });
    }
    Ok(())
}
