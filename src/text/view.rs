use std::sync::Arc;

use super::{Span, TextFile};

/// Text put together from pieces of an original, which remembers where each piece came from.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The file that a finished view starts with. `text` then holds only what follows it.
    shared_start: Option<Arc<TextFile>>,
    text: String,
    pieces: Vec<Piece>,
    /// What each stand-in stands for.
    replaced: Vec<Span>,
}

/// It runs to the start of the next. A document has one for each line of each nested block, so it is kept small.
#[derive(Clone, Copy, Debug)]
struct Piece {
    start: u32,
    /// For a copy, where it starts in the original. For a stand-in, [`STAND_IN`] plus a position in `replaced`.
    origin: u32,
}

/// No original is this long.
const STAND_IN: u32 = 1 << 31;

impl Piece {
    /// Where an offset of the view lies in the original. `None` for a stand-in, which maps to its origin as a whole.
    fn copied_from(self, offset: u32) -> Option<u32> {
        (self.origin < STAND_IN).then(|| self.origin + (offset - self.start))
    }
}

impl View {
    /// All of a view that is not finished.
    #[inline]
    pub fn text(&self) -> &str {
        debug_assert!(self.shared_start.is_none(), "a finished view is read by slices");
        &self.text
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.shared_text().len() + self.text.len()
    }

    /// `span` must not reach across the end of the shared start.
    #[inline]
    pub fn slice(&self, span: Span) -> &str {
        match &self.shared_start {
            None => &self.text[span.range()],
            Some(file) if span.end as usize <= file.text.len() => &file.text[span.range()],
            Some(file) => &self.text[span.start as usize - file.text.len()..span.end as usize - file.text.len()],
        }
    }

    /// Each character with its offset.
    pub fn char_indices(&self) -> impl Iterator<Item = (usize, char)> {
        let shared = self.shared_text();
        shared.char_indices().chain(self.text.char_indices().map(|(at, character)| (shared.len() + at, character)))
    }

    /// A copy to which nothing can be added. If it starts with the whole of `file`, that text is not held twice.
    pub fn finished(&self, file: Option<&Arc<TextFile>>) -> Self {
        let shared_start = file.filter(|file| self.text.starts_with(&file.text)).cloned();
        let own = &self.text[shared_start.as_ref().map_or(0, |file| file.text.len())..];
        Self { shared_start, text: own.to_owned(), pieces: self.pieces.clone(), replaced: self.replaced.clone() }
    }

    #[inline]
    fn shared_text(&self) -> &str {
        self.shared_start.as_ref().map_or("", |file| &file.text)
    }

    /// Keeps its memory.
    pub fn clear(&mut self) {
        self.shared_start = None;
        self.text.clear();
        self.pieces.clear();
        self.replaced.clear();
    }

    pub fn reserve(&mut self, bytes: usize, pieces: usize) {
        self.text.reserve(bytes);
        self.pieces.reserve(pieces);
    }

    /// Appends text that stands unchanged in the original at `origin`.
    pub fn copy(&mut self, text: &str, origin: u32) {
        if text.is_empty() {
            return;
        }
        let start = self.text.len() as u32;
        if self.pieces.last().and_then(|last| last.copied_from(start)) != Some(origin) {
            self.pieces.push(Piece { start, origin });
        }
        self.text.push_str(text);
    }

    /// Appends text that stands for `origin`, such as the spaces for a tab.
    pub fn stand_in(&mut self, text: &str, origin: Span) {
        if !text.is_empty() {
            self.pieces.push(Piece { start: self.text.len() as u32, origin: STAND_IN + self.replaced.len() as u32 });
            self.replaced.push(origin);
            self.text.push_str(text);
        }
    }

    /// Appends spans of this view again, with the origins that they have. They are in rising order.
    pub fn repeat(&mut self, spans: &[Span]) {
        let (known, length) = (self.pieces.len(), self.text.len() as u32);
        let mut index = self.pieces.partition_point(|piece| spans.first().is_some_and(|it| piece.start <= it.start));
        for span in spans {
            let mut at = span.start;
            while at < span.end {
                while index < known && self.pieces[index].start <= at {
                    index += 1;
                }
                let end = span.end.min(if index < known { self.pieces[index].start } else { length });
                let piece = self.pieces[index - 1];
                let origin = piece.copied_from(at).unwrap_or(piece.origin);
                self.pieces.push(Piece { start: self.text.len() as u32, origin });
                self.text.extend_from_within(at as usize..end as usize);
                at = end;
            }
        }
    }

    /// Where a span of this view lies in the original.
    pub fn origin(&self, span: Span) -> Span {
        self.origin_near(span, &mut 0)
    }

    /// The same, quicker when the span lies just after the last one asked for with this `cursor`.
    pub fn origin_near(&self, span: Span, cursor: &mut usize) -> Span {
        const REACH: usize = 8;
        let is_before = |piece: &Piece| piece.start <= span.start;
        let near = self.pieces.get(*cursor..).unwrap_or_default();
        let steps = near.iter().take(REACH).take_while(|piece| is_before(piece)).count();
        let after = if (1..REACH).contains(&steps) { *cursor + steps } else { self.pieces.partition_point(is_before) };
        let Some(index) = after.checked_sub(1) else { return Span::default() };
        *cursor = index;
        let first = &self.pieces[index];
        let start = first.copied_from(span.start).unwrap_or_else(|| self.replaced_by(first).start);
        if span.is_empty() {
            return Span { start, end: start };
        }
        // No piece is empty, so the span cannot reach more pieces than it has bytes; most reach just one.
        let later = &self.pieces[index + 1..(index + span.len()).min(self.pieces.len())];
        let last = match later.first() {
            Some(next) if next.start < span.end => &later[later.partition_point(|piece| piece.start < span.end) - 1],
            _ => first,
        };
        let end = last.copied_from(span.end).unwrap_or_else(|| self.replaced_by(last).end);
        Span { start, end: end.max(start) }
    }

    fn replaced_by(&self, stand_in: &Piece) -> Span {
        self.replaced[(stand_in.origin - STAND_IN) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_map_back_across_copies_and_stand_ins() {
        let original = "one\r\n   two";
        let mut view = View::default();
        view.copy("one", 0);
        view.stand_in(" ", Span::new(3, 8));
        view.copy("two", 8);
        assert_eq!(view.text(), "one two");
        assert_eq!(&original[view.origin(Span::new(4, 7)).range()], "two");
        assert_eq!(&original[view.origin(Span::new(2, 5)).range()], "e\r\n   t");
        assert_eq!(view.origin(Span::new(7, 7)), Span::new(11, 11));

        view.repeat(&[Span::new(1, 2), Span::new(3, 6)]);
        assert_eq!(&view.text()[7..], "n tw");
        assert_eq!(&original[view.origin(Span::new(8, 11)).range()], "\r\n   tw");
    }

    #[test]
    fn a_finished_view_reads_the_same_whether_or_not_it_shares_its_start() {
        let mut view = View::default();
        view.copy("one\n two\n", 0);
        view.repeat(&[Span::new(5, 9)]);
        for (text, held) in [("one\n two\n", "two\n"), ("one\r\n two\r\n", view.text())] {
            let finished = view.finished(Some(&TextFile::new("a.rst", text)));
            assert_eq!(finished.text, held);
            assert_eq!([Span::new(4, 9), Span::new(9, 12)].map(|span| finished.slice(span)), [" two\n", "two"]);
            assert!(finished.char_indices().eq(view.text().char_indices()));
        }
    }
}
