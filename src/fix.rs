//! Applies the edits that rules propose.

use crate::diagnostic::Fix;
use crate::text::TextFile;

/// The text of `file` with the fixes applied. Of two that overlap or touch only the first is, because the second was
/// worked out for text that is no longer there.
pub fn apply<'a>(file: &TextFile, fixes: impl IntoIterator<Item = &'a Fix>) -> String {
    let (fixed, _) = apply_counting(file, fixes);
    fixed
}

/// [`apply`], and how many of the fixes it used.
pub fn apply_counting<'a>(file: &TextFile, fixes: impl IntoIterator<Item = &'a Fix>) -> (String, usize) {
    let changes_text = |fix: &&Fix| file.text.get(fix.span.range()).is_some_and(|old| old != fix.replacement);
    let mut fixes: Vec<&Fix> = fixes.into_iter().filter(changes_text).collect();
    fixes.sort_by_key(|fix| fix.span);

    let mut fixed = String::with_capacity(file.text.len());
    let (mut copied_to, mut applied) = (0, 0);
    for fix in fixes {
        let range = fix.span.range();
        if applied > 0 && range.start <= copied_to {
            continue;
        }
        fixed.push_str(&file.text[copied_to..range.start]);
        fixed.push_str(&fix.replacement.replace('\n', line_end_near(file, fix.span.start)));
        copied_to = range.end;
        applied += 1;
    }
    fixed.push_str(&file.text[copied_to..]);
    (fixed, applied)
}

/// How the line at `offset` ends or, if it is the last and has no end, the one before it.
fn line_end_near(file: &TextFile, offset: u32) -> &'static str {
    let end_of = |line| {
        let rest = &file.text[file.line_span(line).end as usize..];
        ["\r\n", "\n", "\r"].into_iter().find(|end| rest.starts_with(end))
    };
    let line = file.line(offset);
    end_of(line).or_else(|| end_of(line - 1)).unwrap_or("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fixed(text: &str, edits: &[(std::ops::Range<usize>, &str)]) -> String {
        let fixes: Vec<Fix> =
            edits.iter().map(|(range, new)| Fix { span: range.clone().into(), replacement: (*new).into() }).collect();
        apply(&TextFile::new("a.rst", text), &fixes)
    }

    #[test]
    fn fixes_apply_in_any_order() {
        assert_eq!(fixed("one two", &[(4..7, "2"), (0..3, "1")]), "1 2");
    }

    #[test]
    fn a_fix_that_overlaps_or_touches_an_earlier_one_waits() {
        assert_eq!(fixed("abcdef", &[(0..3, "X"), (2..4, "Y"), (3..3, "Z"), (5..6, "W")]), "XdeW");
        assert_eq!(fixed("ab", &[(0..0, " "), (0..0, " ")]), " ab");
    }

    #[test]
    fn a_new_line_ends_like_its_neighbours() {
        assert_eq!(fixed("a\r\nb", &[(4..4, "\n")]), "a\r\nb\r\n");
        assert_eq!(fixed("a\r\nb\n", &[(4..4, "\nc")]), "a\r\nb\nc\n");
        assert_eq!(fixed("a", &[(1..1, "\n")]), "a\n");
    }

    #[test]
    fn a_span_outside_the_text_or_inside_a_character_is_passed_over() {
        assert_eq!(fixed("é", &[(1..2, "x"), (5..6, "y")]), "é");
    }
}
