//! The cells of a `csv-table`. A CSV library would not say where in the file each character of a cell stands.

use crate::document::{MarkupFault, NodeId};
use crate::rst::builder::Builder;
use crate::text::Span;

#[derive(Clone, Copy)]
struct CsvDialect {
    delimiter: char,
    quote: char,
    escape: Option<char>,
    keeps_space: bool,
}

/// A cell's lines, each made of the parts between its quotes and escapes.
type CsvLines = Vec<Vec<Span>>;

impl Builder<'_> {
    pub(in crate::rst) fn csv_table(&mut self, directive: NodeId, body: Span) {
        let character = |name| self.option(directive, name).and_then(character);
        let format = CsvDialect {
            delimiter: character("delim").unwrap_or(','),
            quote: character("quote").unwrap_or('"'),
            escape: character("escape"),
            keeps_space: self.option(directive, "keepspace").is_some(),
        };
        let path = self.option(directive, "file").map(str::to_owned);
        if let Some(header) = self.tree.option(directive, "header") {
            self.csv_cells(self.tree.node(header).text, format);
        }
        self.csv_cells(body, format);
        // Tabs are spaces by now, so a file that they divide cannot be read.
        if let Some(path) = path.filter(|_| format.delimiter != '\t') {
            self.on_allowance(self.tree.naming(directive).name, |this| this.csv_file(directive, &path, format));
        }
    }

    fn csv_file(&mut self, directive: NodeId, path: &str, format: CsvDialect) {
        match self.open_file(directive, &self.tree.beside_file_of(directive, path)) {
            Ok(Some((file, text))) => {
                self.context.file = file;
                self.csv_cells(text, format);
            }
            Ok(None) => {}
            Err(fault) => self.tree.include_faults.push((directive, fault)),
        }
    }

    fn csv_cells(&mut self, mut rest: Span, format: CsvDialect) {
        while !rest.is_empty() && self.has_room(rest) {
            let Some((lines, end)) = first_cell(self.text(rest), rest.start as usize, format) else {
                let why = "the quotes of the cell that starts here do not enclose all of it";
                return self.fault(MarkupFault::MalformedTable, self.first_line(rest), why);
            };
            self.cell(lines.iter().map(Vec::as_slice));
            rest.start = end;
        }
    }
}

/// A character as docutils lets one be written: itself, by name, or by its code.
fn character(value: &str) -> Option<char> {
    let hexadecimal = ["0x", "\\x", "x", "U+", "\\u", "u"].iter().find_map(|prefix| value.strip_prefix(prefix));
    match value {
        "tab" => Some('\t'),
        "space" => Some(' '),
        _ if value.chars().count() == 1 => value.chars().next(),
        _ => char::from_u32(hexadecimal.map_or_else(|| value.parse(), |code| u32::from_str_radix(code, 16)).ok()?),
    }
}

/// The cell at the start of `text`, which stands at `offset`, and where the next one starts.
fn first_cell(text: &str, offset: usize, format: CsvDialect) -> Option<(CsvLines, u32)> {
    let skipped = if format.keeps_space { 0 } else { text.len() - text.trim_start_matches(' ').len() };
    let mut characters = text[skipped..].char_indices().map(|(at, it)| (skipped + at, it)).peekable();
    let mut quoted = characters.next_if(|&(_, first)| first == format.quote).is_some();
    let mut start = characters.peek().map_or(text.len(), |&(at, _)| at);
    let (mut lines, mut line) = (CsvLines::new(), Vec::new());
    let ends_cell = |character| character == format.delimiter || character == '\n';
    loop {
        let (at, character) = characters.next().or((!quoted).then_some((text.len(), '\n')))?;
        let is_quote = quoted && character == format.quote;
        let ends_line = character == '\n' || (!quoted && ends_cell(character));
        if !is_quote && !ends_line && Some(character) != format.escape {
            continue;
        }
        line.push(Span::new(offset + start, offset + at));
        start = (at + character.len_utf8()).min(text.len());
        if ends_line {
            trim_end(&mut line, text, offset);
            lines.push(std::mem::take(&mut line));
            if !quoted {
                return Some((lines, (offset + start) as u32));
            }
        } else if !is_quote {
            characters.next_if(|&(_, escaped)| escaped != '\n');
        } else if characters.next_if(|&(_, next)| next == format.quote && format.escape.is_none()).is_none() {
            quoted = false;
            if format.escape.is_none() && characters.peek().is_some_and(|&(_, next)| !ends_cell(next)) {
                return None;
            }
        }
    }
}

fn trim_end(line: &mut [Span], text: &str, offset: usize) {
    for part in line.iter_mut().rev() {
        let kept = text[part.start as usize - offset..part.end as usize - offset].trim_end().len();
        part.end = part.start + kept as u32;
        if kept > 0 {
            break;
        }
    }
}
