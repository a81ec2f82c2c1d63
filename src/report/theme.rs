//! How text for people is shown: colour, width, paths, and nothing that a terminal would obey.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use miette::{GraphicalTheme, ThemeCharacters, ThemeStyles};

use crate::diagnostic::Severity;

pub struct Theme {
    pub width: usize,
    styles: ThemeStyles,
    /// The project root and the working directory, when one holds the other.
    folders: Option<(PathBuf, PathBuf)>,
}

impl Theme {
    pub fn new(colour: bool, width: usize) -> Self {
        Self { width, styles: if colour { ThemeStyles::ansi() } else { ThemeStyles::none() }, folders: None }
    }

    /// Shows paths from the working directory, so that terminals and editors can open them.
    pub fn seen_from(self, working_directory: PathBuf, root: &Path) -> Self {
        let nested = working_directory.starts_with(root) != root.starts_with(&working_directory);
        Self { folders: nested.then(|| (root.to_owned(), working_directory)), ..self }
    }

    pub(super) fn path<'a>(&self, from_root: &'a str) -> Cow<'a, str> {
        match self.folders.as_ref().and_then(|(root, here)| pathdiff::diff_paths(root.join(from_root), here)) {
            Some(path) => printable(&path.to_string_lossy()).into_owned().into(),
            None => printable(from_root),
        }
    }

    /// `text` in the colour of a severity.
    pub fn paint(&self, severity: Severity, text: impl Display) -> impl Display {
        self.theme_styles(severity).error.style(text)
    }

    pub(super) fn dim(&self, text: impl Display) -> impl Display {
        self.styles.linum.style(text)
    }

    /// A theme that underlines in the colour of a severity.
    pub(super) fn theme(&self, severity: Severity) -> GraphicalTheme {
        let mut styles = self.theme_styles(severity);
        styles.highlights = vec![styles.error];
        GraphicalTheme { characters: ThemeCharacters::unicode(), styles }
    }

    fn theme_styles(&self, severity: Severity) -> ThemeStyles {
        let error = match severity {
            Severity::Error => self.styles.error,
            Severity::Warning => self.styles.warning,
            Severity::Info => self.styles.advice,
        };
        ThemeStyles { error, highlights: Vec::new(), ..self.styles }
    }

    /// `text` after `lead`, wrapped at spaces so that paths and names stay whole.
    pub fn wrap(&self, lead: &str, text: &str) -> String {
        let hanging = " ".repeat(textwrap::core::display_width(lead));
        textwrap::fill(text, wrapping(self.width).initial_indent(lead).subsequent_indent(&hanging))
    }
}

pub(super) fn wrapping<'a>(width: usize) -> textwrap::Options<'a> {
    textwrap::Options::new(width)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
}

/// Users' text on one line, with a visible stand-in for each character that would steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    replaced(text, stand_in)
}

/// For a line of a file, whose tabs are part of its layout.
pub(super) fn printable_with_tabs(line: &str) -> Cow<'_, str> {
    replaced(line, |character| if character == '\t' { character } else { stand_in(character) })
}

fn replaced(text: &str, replace: impl Fn(char) -> char) -> Cow<'_, str> {
    match text.chars().all(|character| replace(character) == character) {
        true => text.into(),
        false => text.chars().map(replace).collect(),
    }
}

fn stand_in(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        // The other controls, the overrides of writing direction, and the two that XML forbids.
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_line_ends_become_harmless() {
        assert_eq!(printable("a\x1b[2J\x07\u{9b}\u{202e}\nü"), "a␛[2J␇�� ü");
    }

    #[cfg(unix)]
    #[test]
    fn paths_start_at_the_working_directory_when_it_is_near() {
        let from = |here: &str| Theme::new(false, 80).seen_from(here.into(), Path::new("/w/p")).path("docs/a.rst");
        assert_eq!(from("/w/p"), "docs/a.rst");
        assert_eq!(from("/w/p/docs"), "a.rst");
        assert_eq!(from("/w"), "p/docs/a.rst");
        assert_eq!(from("/elsewhere"), "docs/a.rst");
    }
}
