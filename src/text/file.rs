use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fmt, fs, io};

use super::Span;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// No more bytes than this are counted for a column, so that many positions on one long line stay cheap.
const STRIDE: usize = 1024;

pub fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)
}

/// A decoded file, with its line ends and tabs as saved and without its byte order mark.
pub struct TextFile {
    /// Relative to the project root, with `/`.
    pub path: String,
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
    /// How many characters start before each multiple of [`STRIDE`].
    character_counts: OnceLock<Vec<u32>>,
}

/// Counts from 1; the column is in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl TextFile {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            path: path.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
            character_counts: OnceLock::new(),
        })
    }

    /// A UTF-8 file that the user names, which may lie anywhere. What a document names is read by [`crate::files::Files`].
    pub fn read(path: &Path, shown_as: impl Into<String>) -> io::Result<Arc<Self>> {
        Ok(Self::new(shown_as, without_byte_order_mark(&fs::read_to_string(path)?)))
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The line that holds `offset`, counting from 1.
    pub fn line(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.line(offset);
        let start = self.line_starts()[line - 1];
        let before = match self.slice(Span { start, end: offset }) {
            short if short.len() <= STRIDE => short.chars().count(),
            _ => self.characters_before(offset as usize) - self.characters_before(start as usize),
        };
        Position { line, column: before + 1 }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let is_continuation = |byte: &u8| byte & 0b1100_0000 == 0b1000_0000;
        let count = |bytes: &[u8]| bytes.iter().filter(|byte| !is_continuation(byte)).count() as u32;
        let (bytes, stride) = (self.text.as_bytes(), offset / STRIDE);
        let counts = self.character_counts.get_or_init(|| {
            let mut counts = vec![0];
            bytes.chunks(STRIDE).for_each(|chunk| counts.push(counts[counts.len() - 1] + count(chunk)));
            counts
        });
        (counts[stride] + count(&bytes[stride * STRIDE..offset])) as usize
    }

    /// A line without its line end. Past the last line it is empty, at the end of the file.
    pub fn line_span(&self, line: usize) -> Span {
        let start_of = |index| self.line_starts().get(index).map_or(self.text.len(), |&at: &u32| at as usize);
        let start = start_of(line.saturating_sub(1));
        let content = self.text[start..start_of(line.max(1))].trim_end_matches(['\r', '\n']);
        Span::new(start, start + content.len())
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}

impl PartialEq for TextFile {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.text == other.text
    }
}

impl fmt::Debug for TextFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.path)
    }
}

/// A span of one file.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<TextFile>,
    pub span: Span,
}

impl Place {
    pub fn new(file: &Arc<TextFile>, span: Span) -> Self {
        Self { file: Arc::clone(file), span }
    }

    /// The start of a file whose text is not at hand.
    pub fn unread(path: &str) -> Self {
        Self { file: TextFile::new(path, ""), span: Span::default() }
    }

    pub fn path(&self) -> &str {
        &self.file.path
    }

    pub fn text(&self) -> &str {
        self.file.slice(self.span)
    }

    pub fn line(&self) -> usize {
        self.file.line(self.span.start)
    }

    /// `path:line`, as messages and notes name it.
    pub fn path_and_line(&self) -> String {
        format!("{}:{}", self.path(), self.line())
    }

    pub fn start(&self) -> Position {
        self.file.position(self.span.start)
    }

    pub fn end(&self) -> Position {
        self.file.position(self.span.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once_and_columns_are_characters() {
        let file = TextFile::new("a.rst", "a\r\nb\rü€x\n");
        let x = file.text.find('x').unwrap() as u32;
        assert_eq!(file.position(x), Position { line: 3, column: 3 });
        assert_eq!(file.slice(file.line_span(1)), "a");
        assert_eq!(file.slice(file.line_span(3)), "ü€x");
        assert_eq!(file.slice(file.line_span(9)), "");
    }

    #[test]
    fn columns_on_a_long_line_are_characters_too() {
        let file = TextFile::new("a.js", format!("ü\n{}", "€x".repeat(1000)));
        for (column, (at, _)) in (1..).zip(file.text[3..].char_indices()) {
            assert_eq!(file.position(at as u32 + 3), Position { line: 2, column });
        }
    }
}
