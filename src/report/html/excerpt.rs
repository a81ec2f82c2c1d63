//! A few lines of a file, with stretches marked.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use rayon::prelude::*;
use serde::Serialize;

use crate::files::Files;
use crate::report::theme::printable_with_tabs;
use crate::text::{Place, Span, TextFile};

const HIDDEN: &str = "(not shown, because git ignores this file)";
const LINES_BEFORE: usize = 1;
const LINES_AFTER: usize = 2;

/// How much of a long place is shown.
struct ExcerptLimits {
    lines: usize,
    /// What is kept of each end of an overlong stretch of one line.
    kept_bytes: usize,
}

const OF_CODE: ExcerptLimits = ExcerptLimits { lines: 60, kept_bytes: 200 };
/// A need is shown whole. Only a generated file on one line, such as a `needs.json`, has longer lines than this.
const OF_NEED: ExcerptLimits = ExcerptLimits { lines: usize::MAX, kept_bytes: 3000 };

#[derive(Serialize)]
pub struct Excerpt<'a> {
    file: &'a str,
    /// The line to name.
    line: usize,
    /// The number of the first of `lines`.
    first: usize,
    /// Each in pieces that are plain and marked by turns.
    lines: Vec<Vec<Cow<'a, str>>>,
}

/// The lines around each place. A report is published, so it shows none of a file that git ignores, such as `.env`.
pub fn all<'a>(places: Vec<&'a Place>, files: &Files) -> Vec<Excerpt<'a>> {
    let ignored = files.ignored_among(places.iter().map(|place| place.path()).collect());
    let excerpt = |place: &'a Place| match ignored.contains(place.path()) {
        true => {
            Excerpt { file: place.path(), line: place.line(), first: place.line(), lines: vec![vec![HIDDEN.into()]] }
        }
        false => Excerpt::around(place),
    };
    places.into_par_iter().map(excerpt).collect()
}

impl<'a> Excerpt<'a> {
    /// A place, marked, with the lines around it. Of a longer place, such as a function, the first line is marked.
    pub fn around(place: &'a Place) -> Self {
        let (file, line) = (&*place.file, place.line());
        let last = last_line(place);
        let mark = match last - line {
            0 | 1 => place.span,
            _ => Span { start: place.span.start, end: file.line_span(line).end },
        };
        Self::new(
            file,
            line,
            line.saturating_sub(LINES_BEFORE).max(1)..=last.max(line + LINES_AFTER),
            &[mark],
            &OF_CODE,
        )
    }

    /// The lines of a place, with other spans marked. They must be sorted.
    pub fn whole(place: &'a Place, marks: &[Span]) -> Self {
        Self::new(&place.file, place.line(), place.line()..=last_line(place), marks, &OF_NEED)
    }

    fn new(
        file: &'a TextFile,
        line: usize,
        numbers: RangeInclusive<usize>,
        marks: &[Span],
        limits: &ExcerptLimits,
    ) -> Self {
        let is_blank = |number: &usize| *number != line && file.slice(file.line_span(*number)).trim_start().is_empty();
        let first = numbers.clone().find(|number| !is_blank(number)).unwrap_or(line);
        let last = numbers.rev().find(|number| !is_blank(number)).unwrap_or(line);
        let pieces_of = |number| pieces(file, file.line_span(number), marks, limits.kept_bytes);
        let mut lines: Vec<_> = (first..=last).take(limits.lines).map(pieces_of).collect();
        if last.saturating_sub(first) >= limits.lines {
            lines.push(vec!["…".into()]);
        }
        Self { file: &file.path, line, first, lines }
    }
}

fn last_line(place: &Place) -> usize {
    place.file.line(place.span.end.saturating_sub(1).max(place.span.start))
}

fn pieces<'a>(file: &'a TextFile, line: Span, marks: &[Span], kept_bytes: usize) -> Vec<Cow<'a, str>> {
    let mut cuts = vec![line.start];
    for mark in marks {
        let (start, end) = (mark.start.max(cuts[cuts.len() - 1]), mark.end.min(line.end));
        if start < end {
            cuts.extend([start, end]);
        }
    }
    cuts.push(line.end);
    cuts.windows(2).map(|cut| shortened(file.slice(Span { start: cut[0], end: cut[1] }), kept_bytes)).collect()
}

fn shortened(text: &str, kept_bytes: usize) -> Cow<'_, str> {
    if text.len() <= 3 * kept_bytes {
        return printable_with_tabs(text);
    }
    let boundary = |near: usize| (near..).find(|&at| text.is_char_boundary(at)).unwrap_or(near);
    let (head, tail) = (&text[..boundary(kept_bytes)], &text[boundary(text.len() - kept_bytes)..]);
    format!("{} … {}", printable_with_tabs(head), printable_with_tabs(tail)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_cut_at_line_ends_and_never_overlap() {
        let file = TextFile::new("a.rst", "one two\r\nthree\r\n\r\n");
        let place = Place::new(&file, file.whole());
        let excerpt = Excerpt::whole(&place, &[Span::new(4, 11), Span::new(5, 12)]);
        assert_eq!(excerpt.lines, [vec!["one ", "two", ""], vec!["", "th", "", "r", "ee"]]);
    }

    #[test]
    fn a_very_long_line_keeps_the_text_next_to_its_mark() {
        let file = TextFile::new("a.js", format!("{}near MARK", "é".repeat(100_000)));
        let place = Place::new(&file, Span::new(file.text.len() - 4, file.text.len()));
        let [before, mark, _] = &Excerpt::around(&place).lines[0][..] else { panic!("not three pieces") };
        assert!(before.len() < 500 && before.ends_with("near "));
        assert_eq!(mark, "MARK");
    }
}
