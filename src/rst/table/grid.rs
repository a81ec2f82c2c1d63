//! Finds the cells of a grid table by tracing their borders.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cell, Malformed, Row};

/// A sound table needs a few steps for each character; a crafted one could take any number.
const STEPS_A_CHARACTER: usize = 64;

pub(super) fn cells(rows: &[Row]) -> Result<Vec<Cell>, Malformed> {
    let (last, width) = (rows.len() - 1, rows[0].width());
    if let Some(row) = rows.iter().position(|row| row.width() != width || !row.text.ends_with(['+', '|'])) {
        return Err(Malformed(row, "the right border is not in line with the top border"));
    }
    if last == 0 || !rows[last].text.bytes().all(|byte| matches!(byte, b'+' | b'-')) {
        return Err(Malformed(last, "the bottom border is missing"));
    }
    let is_head_border = |row: &Row| row.text.starts_with("+=") && row.text.bytes().all(|it| matches!(it, b'+' | b'='));
    let mut head_borders = (0..last).filter(|&row| is_head_border(&rows[row]));
    let head_border = head_borders.next();
    if let Some(row) = head_borders.next() {
        return Err(Malformed(row, "only one border may be drawn with '='"));
    }

    let mut grid = Grid { rows, width, head_border, steps: STEPS_A_CHARACTER * rows.len() * width };
    // For each column, the row down to which it is covered by cells.
    let mut covered = vec![0; width - 1];
    let mut corners = BinaryHeap::from([Reverse((0, 0))]);
    let mut cells = Vec::new();
    while let Some(Reverse((top, left))) = corners.pop() {
        if top == last || left == width - 1 || top < covered[left] {
            continue;
        }
        if let Some((bottom, right)) = grid.opposite_corner(top, left) {
            covered[left..right].fill(bottom);
            cells.push(Cell { rows: top + 1..bottom, columns: left + 1..right });
            corners.extend([Reverse((top, right)), Reverse((bottom, left))]);
        }
    }
    match covered.into_iter().min().filter(|&row| row < last) {
        Some(row) => Err(Malformed(row + 1, "the borders of a cell in this row do not meet")),
        None => Ok(cells),
    }
}

struct Grid<'a> {
    rows: &'a [Row<'a>],
    width: usize,
    head_border: Option<usize>,
    steps: usize,
}

impl Grid<'_> {
    /// Blank once the steps are used up, which ends every border.
    fn at(&mut self, row: usize, column: usize) -> u8 {
        self.steps = self.steps.saturating_sub(1);
        match self.rows[row].byte(column) {
            _ if self.steps == 0 => b' ',
            b'=' if self.head_border == Some(row) => b'-',
            byte => byte,
        }
    }

    fn opposite_corner(&mut self, top: usize, left: usize) -> Option<(usize, usize)> {
        for right in left + 1..self.width {
            match self.at(top, right) {
                b'-' => {}
                b'+' => match self.bottom(top, left, right) {
                    Some(bottom) => return Some((bottom, right)),
                    None => continue,
                },
                _ => break,
            }
        }
        None
    }

    fn bottom(&mut self, top: usize, left: usize, right: usize) -> Option<usize> {
        for row in top + 1..self.rows.len() {
            match (self.at(row, left), self.at(row, right)) {
                (b'+', b'+') if (left..right).all(|column| matches!(self.at(row, column), b'+' | b'-')) => {
                    return Some(row);
                }
                (b'+' | b'|', b'+' | b'|') => {}
                _ => break,
            }
        }
        None
    }
}
