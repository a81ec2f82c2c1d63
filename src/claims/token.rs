//! The pieces of a sentence, and the classes by which patterns ask for them.

use super::wordings::{Quantity, WordId};
use crate::text::{Span, is_constant_name, is_word_character, last_segment, named_enum};

named_enum! {
    /// What a pattern can ask of one token. A token can be of several classes.
    pub enum Class {
        /// A word outside any literal.
        Word = "WORD",
        /// A whole inline literal, whatever it holds.
        Literal = "LITERAL",
        /// A role that holds code, such as `:func:`, or the default role.
        Role = "ROLE",
        /// A name in a literal, or a word that only code would have: `max_rate`, `maxRate`, `Pump.stop`, `stop()`.
        Identifier = "IDENTIFIER",
        /// An identifier, or a word with a capital that starts no sentence.
        Name = "NAME",
        /// A name whose last part is spelt as types and errors are.
        Type = "TYPE",
        /// A name that says that it is an error: `ValueError`, `ErrLate`, `EINVAL`, `ErrorKind::Late`, `Err(Late)`.
        Error = "ERROR",
        /// `MAX_RATE`, `kMaxRate`, `Mode::Dry`, or capitals in a literal.
        Constant = "CONSTANT",
        /// A word in capitals outside any literal, such as `GET`.
        Capitals = "CAPITALS",
        /// A name with brackets after it.
        Call = "CALL",
        /// A name inside a longer literal.
        Part = "PART",
        /// A number with its unit, if it has one.
        Number = "NUMBER",
        /// Text in quotation marks.
        Quote = "QUOTE",
        /// A literal that is no name, such as `text/plain`, or capitalised words with hyphens, such as `Retry-After`.
        Term = "TERM",
        /// The start of an item of a list.
        Item = "ITEM",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u16);

impl Classes {
    pub fn has(self, class: Class) -> bool {
        self.0 & 1 << class as u16 != 0
    }

    pub fn with(self, class: Class) -> Self {
        self.with_if(class, true)
    }

    pub fn with_if(self, class: Class, holds: bool) -> Self {
        Self(self.0 | u16::from(holds) << class as u16)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The classes of a name such as `errors.Late`, by its spelling.
    pub fn of_name(path: &str, is_code: bool, is_call: bool, starts_sentence: bool) -> Self {
        let name = last_segment(path);
        let qualifier = &path[..path.len() - name.len()];
        let is_capitalised = name.starts_with(char::is_uppercase);
        let is_capitals = name.len() > 1 && !name.contains(char::is_lowercase) && is_capitalised;
        let is_identifier = is_code || is_call || is_identifier_shaped(path);
        let is_name = is_identifier || is_capitalised && (is_capitals || !starts_sentence) && name.len() > 1;
        let has_prefix =
            |prefix| name.strip_prefix(prefix).is_some_and(|rest: &str| rest.starts_with(char::is_uppercase));
        let is_type = is_capitalised || has_prefix("k") || has_prefix("err") || qualifier == "std::";
        let is_variant = qualifier.ends_with("::") && is_type;
        Self::default()
            .with_if(Class::Identifier, is_identifier)
            .with_if(Class::Name, is_name)
            .with_if(Class::Type, is_name && is_type)
            .with_if(Class::Error, is_name && is_type && is_error_name(qualifier, name))
            .with_if(Class::Constant, is_identifier && !is_call && (is_constant_name(name) || is_variant))
            .with_if(Class::Capitals, is_capitals && !is_identifier && name.len() > 2)
            .with_if(Class::Call, is_call)
    }
}

fn is_identifier_shaped(path: &str) -> bool {
    let name = last_segment(path);
    let pairs = || name.chars().zip(name.chars().skip(1));
    // `IPv6` and `kHz` have a small letter beside a capital too, but no word after it.
    let has_hump = pairs()
        .zip(name.chars().skip(2))
        .any(|((a, b), c)| a.is_lowercase() && b.is_uppercase() && c.is_alphanumeric());
    let is_error = name.len() > 5 && ["Error", "Exception"].iter().any(|it| name.ends_with(it) && name != *it);
    // One letter before a dot is an abbreviation, as in `e.g`.
    let is_path = name.len() < path.len() && path.split(|it| !is_word_character(it)).all(|part| part.len() != 1);
    name.trim_matches('_').contains('_') || name.starts_with('_') || has_hump && name.len() > 4 || is_error || is_path
}

fn is_error_name(qualifier: &str, name: &str) -> bool {
    let is_errno = name.len() > 3
        && name.starts_with('E')
        && name.bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
    let is_word = ["ERROR", "EXIT", "EMPTY", "END", "EVENT", "EXCEPTION"].contains(&name);
    let has_suffix = ["Error", "Exception", "Fault", "Failure"].iter().any(|it| name.ends_with(it) && name != *it);
    let has_prefix =
        ["Err", "err"].iter().any(|it| name.strip_prefix(it).is_some_and(|it| it.starts_with(char::is_uppercase)));
    let has_part =
        name.contains('_') && (name.starts_with("E_") || name.split('_').any(|it| matches!(it, "ERR" | "ERROR")));
    let is_of_errors =
        ["Error", "Err::", "errc", "Fault"].iter().any(|it| qualifier.contains(it)) && name != "Ok" && name != "kOk";
    is_errno && !is_word || has_suffix || has_prefix || has_part || is_of_errors
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Token {
    /// In the prose.
    pub span: Span,
    /// A name with its qualifier and without its arguments, or a quotation without its marks.
    pub content: Span,
    /// Set for a word or a mark that some wording uses.
    pub word: Option<WordId>,
    pub classes: Classes,
    pub quantity: Option<Quantity>,
    /// For a piece from inside a longer literal, that literal's position in the sentence. Such pieces come last.
    pub host: Option<u32>,
}

impl Token {
    pub fn is(&self, class: Class) -> bool {
        self.classes.has(class)
    }
}

#[derive(Debug, Default)]
pub struct Sentence {
    pub span: Span,
    pub tokens: Vec<Token>,
    pub starts_paragraph: bool,
}
