//! Regular expressions written for Python's `re`.

use std::sync::OnceLock;

/// The classes of size that texts fall into. The last is that of the largest file that is read.
const TEXT_BYTES: [usize; 6] = [16 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20, 16 << 20];
/// Enough for a pattern that runs to the end of the line from every position.
const STEPS_FOR_A_BYTE: usize = 64;

/// Compiles a pattern in Python's syntax, look-around included.
pub fn compile(pattern: &str) -> Result<fancy_regex::Regex, Box<fancy_regex::Error>> {
    fancy_regex::Regex::new(&translate(pattern)).map_err(Box::new)
}

/// A pattern that may search texts of any length. Each position where no match starts counts as backtracking, so one
/// limit for all texts would either end a plain search in a long text or let a runaway spin in each short one.
pub struct ScalingRegex {
    pattern: String,
    /// One for each of [`TEXT_BYTES`], compiled on first use.
    by_size: [OnceLock<CompiledPattern>; TEXT_BYTES.len()],
    /// For the usual text, which is short and all ASCII. Unicode's `\w` takes ten times as long to compile.
    for_ascii: OnceLock<CompiledPattern>,
}

type CompiledPattern = Result<fancy_regex::Regex, Box<fancy_regex::Error>>;

impl ScalingRegex {
    pub fn new(pattern: &str) -> Self {
        Self { pattern: pattern.to_owned(), by_size: Default::default(), for_ascii: OnceLock::new() }
    }

    /// Why the pattern is not valid, if it is not.
    pub fn fault(&self) -> Option<&fancy_regex::Error> {
        self.for_size(0).as_ref().err().map(AsRef::as_ref)
    }

    /// `None` if the pattern is not valid.
    pub fn for_text(&self, text: &str) -> Option<&fancy_regex::Regex> {
        let size = TEXT_BYTES.partition_point(|&most| most < text.len()).min(TEXT_BYTES.len() - 1);
        let compiled = match size == 0 && self.by_size[0].get().is_none() && text.is_ascii() {
            true => self.for_ascii.get_or_init(|| compile_within(&translate_for(&self.pattern, true), TEXT_BYTES[0])),
            false => self.for_size(size),
        };
        compiled.as_ref().ok()
    }

    fn for_size(&self, size: usize) -> &CompiledPattern {
        self.by_size[size].get_or_init(|| compile_within(&translate(&self.pattern), TEXT_BYTES[size]))
    }
}

fn compile_within(translated: &str, text_bytes: usize) -> CompiledPattern {
    fancy_regex::RegexBuilder::new(translated).backtrack_limit(text_bytes * STEPS_FOR_A_BYTE).build().map_err(Box::new)
}

/// Rewrites what the two syntaxes read differently.
pub fn translate(pattern: &str) -> String {
    translate_for(pattern, false)
}

fn translate_for(pattern: &str, ascii: bool) -> String {
    let mut translator = Translator { rest: pattern, out: String::with_capacity(pattern.len()), ascii };
    while let Some(next) = translator.take() {
        match next {
            '\\' => translator.escape(false),
            '[' => translator.class(),
            '{' => translator.brace(),
            '(' => translator.group(),
            _ => translator.out.push(next),
        }
    }
    translator.out
}

struct Translator<'a> {
    rest: &'a str,
    out: String,
    /// Whether `\w` and its like match only ASCII, as they do after `(?a)`, which only Python has.
    ascii: bool,
}

impl<'a> Translator<'a> {
    fn take(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn take_while(&mut self, most: usize, wanted: impl Fn(&u8) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.bytes().take(most).take_while(wanted).count());
        taken
    }

    fn literal(&mut self, character: char) {
        match character {
            ' ' => self.out += r"\x20",
            _ => self.out += &regex::escape(character.encode_utf8(&mut [0; 4])),
        }
    }

    fn escape(&mut self, in_class: bool) {
        match self.take() {
            Some('Z') => self.out += r"\z",
            Some('b') if in_class => self.out += r"\x08",
            Some('0') => {
                let digits = self.take_while(2, |digit| matches!(digit, b'0'..=b'7'));
                self.out += &format!(r"\x{:02x}", u8::from_str_radix(digits, 8).unwrap_or(0));
            }
            Some(class @ ('d' | 's' | 'w' | 'D' | 'S' | 'W')) if self.ascii => {
                self.out += if class.is_uppercase() { "[^" } else { "[" };
                self.out += match class.to_ascii_lowercase() {
                    'd' => "0-9]",
                    's' => r"\x20\t-\r]",
                    _ => "0-9A-Za-z_]",
                };
            }
            Some(letter) if letter.is_ascii_alphanumeric() => self.out.extend(['\\', letter]),
            Some(other) => self.literal(other),
            None => self.out.push('\\'),
        }
    }

    /// Python has no nested classes and no set operators.
    fn class(&mut self) {
        let negation = self.take_while(1, |byte| *byte == b'^');
        self.out.extend(["[", negation]);
        if !self.take_while(1, |byte| *byte == b']').is_empty() {
            self.literal(']');
        }
        while let Some(next) = self.take() {
            match next {
                ']' => return self.out.push(']'),
                '\\' => self.escape(true),
                '-' if self.out.ends_with(['[', '-']) && !self.out.ends_with(r"\-") => self.literal('-'),
                '[' | '&' | '~' | '#' | ' ' => self.literal(next),
                _ => self.out.push(next),
            }
        }
    }

    /// `{,3}` counts from zero, and a brace that starts no count is text.
    fn brace(&mut self) {
        let count = self.take_while(usize::MAX, |byte| byte.is_ascii_digit() || *byte == b',');
        let is_count = self.rest.starts_with('}') && !count.is_empty() && count.matches(',').count() <= 1;
        self.out += match (is_count, count.starts_with(',')) {
            (true, true) => "{0",
            (true, false) => "{",
            (false, _) => r"\{",
        };
        self.out += count;
    }

    fn group(&mut self) {
        let flags = self.rest.strip_prefix('?').and_then(|rest| Some(rest.split_once(')')?.0));
        match flags.filter(|flags| flags.contains('a') && flags.chars().all(|flag| "aimsx".contains(flag))) {
            Some(flags) => {
                self.ascii = true;
                self.rest = &self.rest[flags.len() + 2..];
                if flags != "a" {
                    self.out += &format!("(?{})", flags.replace('a', ""));
                }
            }
            None => self.out.push('('),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_what_they_match_in_python() {
        for (pattern, matching, other) in [
            (r"^(?!TMP)(?P<k>[A-Z])_(?P=k)\Z", "R_R", "R_R\n"),
            (r"(?<=_)\d{,2}$", "R_", "R_123"),
            (r"^\<a\>\ \'$", "<a> '", "a '"),
            (r"^[[a&&b~~]+$", "[&~", "c"),
            (r"^[]+--]+$", "],-", "a"),
            (r"^a{x}{}$", "a{x}{}", "a"),
            (r"(?ai)^r[\w-]+$", "R-1", "Ré"),
            (r"(?x) a [ ] b  # two letters", "a b", "ab"),
            (r"a\040b", "a b", "a0b"),
        ] {
            let regex = compile(pattern).unwrap();
            assert!(regex.is_match(matching).unwrap(), "{pattern} on {matching}");
            assert!(!regex.is_match(other).unwrap(), "{pattern} on {other}");
        }
    }

    #[test]
    fn an_ascii_text_does_not_change_what_a_later_text_matches() {
        let regex = ScalingRegex::new(r"(?<![\w-])\w+\s\d");
        let found = |text| regex.for_text(text).unwrap().find(text).unwrap().map(|it| it.as_str());
        let texts = ["a-b 1, c_d 2", "é\u{a0}٣", "a-b 1, c_d 2"];
        assert_eq!(texts.map(found), [Some("c_d 2"), Some(texts[1]), Some("c_d 2")]);
    }

    #[test]
    fn an_unfinished_pattern_is_an_error() {
        assert!(["[a", "(a", "a\\"].iter().all(|pattern| compile(pattern).is_err()));
    }
}
