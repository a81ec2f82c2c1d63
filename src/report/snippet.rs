//! One place drawn by miette. It is handed only the lines that it shows, clipped to the terminal: given the whole file
//! it would scan it for each diagnostic, and it panics on a very long line.

use std::fmt;
use std::ops::Range;

use miette::{
    GraphicalReportHandler, LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use unicode_width::UnicodeWidthChar;

use super::theme::{Theme, printable, printable_with_tabs, wrapping};
use crate::diagnostic::Severity;
use crate::text::Place;

const MAX_MARKED_LINES: usize = 3;
const TAB_WIDTH: usize = 4;
/// The space, the bar and the spaces around it that stand beside a line number.
const GUTTER: usize = 4;
/// The elbow that leads from an underline to its label.
const ELBOW: usize = 4;
const MIN_LABEL_WIDTH: usize = 16;

/// A few lines of a file, with a stretch underlined.
#[derive(Debug, thiserror::Error)]
#[error("")]
pub struct Snippet {
    indent: usize,
    path: String,
    text: String,
    /// Counting from 0, as miette does.
    first_line: usize,
    marked_line: usize,
    marked_column: usize,
    labels: Vec<LabeledSpan>,
}

/// The numbers of the lines to draw: the marked ones, and a neighbour on each side unless it is blank.
struct Lines {
    first: usize,
    last_marked: usize,
    last: usize,
}

impl Lines {
    fn of(place: &Place) -> Self {
        let (file, line) = (&place.file, place.line());
        let last_marked = file.line(place.span.end.saturating_sub(1)).clamp(line, line + MAX_MARKED_LINES - 1);
        let has_text = |line| usize::from(line > 0 && !file.slice(file.line_span(line)).trim_start().is_empty());
        Self { first: line - has_text(line - 1), last_marked, last: last_marked + has_text(last_marked + 1) }
    }
}

/// The width of the line numbers in a place's frame.
pub fn digits(place: &Place) -> usize {
    Lines::of(place).last.to_string().len()
}

impl Snippet {
    /// Leaves room for line numbers of `digits` digits, so that the frames of one fault line up.
    pub fn new(place: &Place, label: Option<&str>, digits: usize, theme: &Theme) -> Self {
        let (file, start) = (&place.file, place.start());
        let Lines { first, last_marked, last } = Lines::of(place);
        let room = theme.width.saturating_sub(digits + GUTTER);

        let (mut text, mut marks) = (String::new(), Vec::new());
        for number in first..=last {
            let span = file.line_span(number);
            let line = file.slice(span);
            let within = |offset: u32| (offset.clamp(span.start, span.end) - span.start) as usize;
            let mut mark = within(place.span.start)..within(place.span.end);
            if number > start.line {
                mark.start = (line.len() - line.trim_start().len()).min(mark.end);
            }
            let is_marked = number == start.line || (number <= last_marked && !mark.is_empty());
            let row = SnippetRow::new(line, if is_marked { mark } else { 0..0 }, room);
            if is_marked {
                marks.push((text.len() + row.mark.start..text.len() + row.mark.end, row.middle_of_mark()));
            }
            text.push_str(&row.text);
            text.push('\n');
        }

        let label_width = room.saturating_sub(marks.last().map_or(0, |(_, middle)| middle + ELBOW));
        let mut labels: Vec<_> = marks.into_iter().map(|(range, _)| LabeledSpan::underline(range)).collect();
        if let (Some(last), Some(label)) = (labels.last_mut(), label.filter(|label| !label.is_empty())) {
            last.set_label(Some(textwrap::fill(&printable(label), wrapping(label_width.max(MIN_LABEL_WIDTH)))));
        }
        Self {
            indent: digits.saturating_sub(last.to_string().len()),
            path: theme.path(place.path()).into_owned(),
            text,
            first_line: first - 1,
            marked_line: start.line - 1,
            marked_column: start.column - 1,
            labels,
        }
    }

    /// The frame alone, ending with a line end.
    pub fn draw(&self, severity: Severity, theme: &Theme) -> Result<String, fmt::Error> {
        let mut drawn = String::new();
        GraphicalReportHandler::new_themed(theme.theme(severity))
            .with_width(theme.width)
            .with_wrap_lines(false)
            .tab_width(TAB_WIDTH)
            .render_report(&mut drawn, self)?;
        // The first line is the place of the message.
        let indent = " ".repeat(self.indent);
        Ok(drawn.lines().skip(1).flat_map(|line| [&indent, line, "\n"]).collect())
    }
}

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

impl SourceCode for Snippet {
    /// miette asks with no context for the position to print, and with context for the lines to draw.
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        context: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (line, column) = if context == 0 { (self.marked_line, self.marked_column) } else { (self.first_line, 0) };
        let (bytes, lines) = (self.text.as_bytes(), self.text.lines().count());
        let whole = (0..bytes.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(self.path.clone(), bytes, whole, line, column, lines)))
    }
}

/// One line, cut down to the room that there is around its mark.
struct SnippetRow {
    text: String,
    mark: Range<usize>,
}

impl SnippetRow {
    fn new(line: &str, mark: Range<usize>, room: usize) -> Self {
        let part = |range: Range<usize>| line.get(range).unwrap_or_default();
        let (before, marked, after) = (part(0..mark.start), part(mark.clone()), part(mark.end..line.len()));
        let room_before = match fitting(line.chars(), room) == line.len() || fitting(line.chars(), room - 1) >= mark.end
        {
            true => room,
            false => room / 3,
        };
        let shown_before = &before[before.len() - fitting(before.chars().rev(), room_before)..];

        let mut text = String::from(if shown_before.len() < before.len() { "…" } else { "" });
        text.push_str(&printable_with_tabs(shown_before));
        let rest = &line[line.len() - marked.len() - after.len()..];
        let left = room.saturating_sub(width(&text));
        let clipped = fitting(rest.chars(), left) < rest.len();
        let shown = fitting(rest.chars(), left.saturating_sub(usize::from(clipped)));
        let (shown_marked, shown_after) = rest[..shown].split_at(marked.len().min(shown));

        let start = text.len();
        text.push_str(&printable_with_tabs(shown_marked));
        let mark = start..text.len();
        text.push_str(&printable_with_tabs(shown_after));
        text.extend(clipped.then_some('…'));
        Self { text, mark }
    }

    fn middle_of_mark(&self) -> usize {
        width(&self.text[..self.mark.start]) + width(&self.text[self.mark.clone()]) / 2
    }
}

/// How many bytes of these characters fit into `room` columns.
fn fitting(characters: impl Iterator<Item = char>, room: usize) -> usize {
    let mut used = 0;
    let fits = |character: &char| {
        used += columns(*character);
        used <= room
    };
    characters.take_while(fits).map(char::len_utf8).sum()
}

fn width(text: &str) -> usize {
    text.chars().map(columns).sum()
}

/// Never 0, so that a run of combining marks is clipped too.
fn columns(character: char) -> usize {
    if character == '\t' { TAB_WIDTH } else { character.width().unwrap_or(1).max(1) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::{Span, TextFile};

    fn drawn(text: &str, span: Range<usize>, label: Option<&str>) -> String {
        let theme = Theme::new(false, 40);
        let place = Place::new(&TextFile::new("a.rst", text), Span::from(span));
        Snippet::new(&place, label, digits(&place), &theme).draw(Severity::Error, &theme).unwrap()
    }

    #[test]
    fn a_long_line_is_clipped_around_the_mark_and_keeps_its_true_column() {
        let text = format!("{}wrong{}", "a ".repeat(50_000), " z".repeat(50_000));
        insta::assert_snapshot!(drawn(&text, 100_000..100_005, Some("here")), @r"
          ╭─[a.rst:1:100001]
        1 │ … a a a a a wrong z z z z z z z z …
          ·             ──┬──
          ·               ╰── here
          ╰────
        ");
    }

    #[test]
    fn a_mark_over_a_line_end_underlines_the_words_on_both_lines() {
        insta::assert_snapshot!(drawn("x\r\n\r\n  on all\r\n  errors it\r\n  stops\r\n", 10..23, None), @r"
          ╭─[a.rst:3:6]
        3 │   on all
          ·      ───
        4 │   errors it
          ·   ──────
        5 │   stops
          ╰────
        ");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_place_is_drawn_within_the_width_and_without_escapes(
            parts in prop::array::uniform3("[a \t\r\n\x1b\u{301}語]{0,30}|[a語 ]{0,90}"),
        ) {
            let drawn = drawn(&parts.concat(), parts[0].len()..parts[0].len() + parts[1].len(), None);
            prop_assert!(!drawn.contains(['\x1b', '\r']));
            prop_assert!(drawn.lines().all(|line| textwrap::core::display_width(line) <= 41), "{drawn}");
        }
    }
}
