//! Splits prose into sentences of tokens.

use std::sync::LazyLock;

use regex::Regex;

use super::prose::{Markup, Prose};
use super::token::{Class, Classes, Sentence, Token};
use super::wordings::{Quantity, Wordings};
use crate::code::Amount;
use crate::text::{Span, is_word_character};

/// A longer sentence is read in pieces, which bounds the work of matching patterns.
const MAX_TOKENS: usize = 300;
const MAX_QUOTE_BYTES: usize = 400;

const OPERATORS: [&str; 10] = ["===", "!==", "==", "!=", "<=", ">=", "..=", "...", "..", "->"];
const QUOTES: [(char, &[char]); 7] = [
    ('"', &['"']),
    ('\'', &['\'']),
    ('“', &['”']),
    ('„', &['“', '”']),
    ('«', &['»']),
    ('‘', &['’']),
    ('‚', &['‘', '’']),
];

/// A literal that states a comparison is read as words of the sentence.
static COMPARISON: LazyLock<Regex> = LazyLock::new(|| Regex::new("[=!<>]=| [<>=] ").expect("the regex is fixed"));

pub fn sentences(prose: &Prose, wordings: &Wordings) -> Vec<Sentence> {
    let current = Sentence { starts_paragraph: true, ..Sentence::default() };
    let mut lexer = Lexer { prose, wordings, done: Vec::new(), current, parts: Vec::new() };
    let (mut markup, mut at) = (prose.markup.iter().peekable(), 0);
    while at < prose.text.len() {
        while markup.next_if(|(span, _)| (span.start as usize) < at || span.is_empty()).is_some() {}
        at = match markup.peek() {
            Some(&&(span, markup)) if span.start as usize == at => lexer.markup(span, markup),
            next => lexer.plain(at, next.map_or(prose.text.len(), |(span, _)| span.start as usize)),
        };
    }
    lexer.end_sentence(false);
    lexer.done
}

struct Lexer<'a> {
    prose: &'a Prose,
    wordings: &'a Wordings,
    done: Vec<Sentence>,
    current: Sentence,
    /// The pieces of the current sentence's longer literals.
    parts: Vec<Token>,
}

impl Lexer<'_> {
    /// Reads what stands at `at`, and returns where that ends. Only a quotation can reach past `limit`.
    fn plain(&mut self, at: usize, limit: usize) -> usize {
        let text = &self.prose.text;
        if text[at..].starts_with('\n') {
            self.end_line(at + 1);
            return at + 1;
        }
        let Some(token) = self.token(at, limit, false) else { return text.ceil_char_boundary(at + 1) };
        let (written, end) = (&text[token.span.range()], token.span.end as usize);
        let ends_sentence = match written.trim_end_matches(['"', '”']).chars().next_back() {
            Some('.' | '!' | '?') if token.is(Class::Quote) => {
                text[end..].trim_start_matches(' ').starts_with(char::is_uppercase)
            }
            Some('.' | '!' | '?') => written.len() == 1 && text[end..].starts_with(' ') && !self.follows_abbreviation(),
            _ => false,
        };
        self.push(token);
        if ends_sentence && !self.is_in_list() {
            self.end_sentence(false);
        }
        end
    }

    /// The items of a list go on with the sentence that introduces them.
    fn end_line(&mut self, next_start: usize) {
        if self.prose.item_starts.binary_search(&(next_start as u32)).is_ok() {
            let span = Span::new(next_start, next_start);
            self.push(Token { span, classes: Classes::default().with(Class::Item), ..Token::default() });
        } else {
            self.end_sentence(true);
        }
    }

    fn is_in_list(&self) -> bool {
        self.current.tokens.iter().any(|token| token.is(Class::Item))
    }

    fn follows_abbreviation(&self) -> bool {
        self.current.tokens.last().is_some_and(|last| self.wordings.is("abbreviation", last))
    }

    fn push(&mut self, token: Token) {
        if self.current.tokens.len() + self.parts.len() >= MAX_TOKENS {
            self.end_sentence(false);
        }
        self.current.tokens.push(token);
    }

    fn end_sentence(&mut self, ends_paragraph: bool) {
        let next = Sentence { starts_paragraph: ends_paragraph, ..Sentence::default() };
        let mut sentence = std::mem::replace(&mut self.current, next);
        let Some((first, last)) = sentence.tokens.first().zip(sentence.tokens.last()) else {
            self.current.starts_paragraph |= sentence.starts_paragraph;
            return;
        };
        sentence.span = Span { start: first.span.start, end: last.span.end };
        sentence.tokens.append(&mut self.parts);
        self.done.push(sentence);
    }

    fn markup(&mut self, span: Span, markup: Markup) -> usize {
        let (start, end) = (span.start as usize, span.end as usize);
        let text = &self.prose.text[span.range()];
        let whole = Token { span, content: span, ..Token::default() };
        if markup == Markup::Other {
            self.push(whole);
            return end;
        }
        let pieces = self.pieces(start, end);
        if COMPARISON.is_match(text) && !text.contains("->") || pieces.len() > 2 && text.contains(" == ") {
            pieces.into_iter().for_each(|piece| self.push(piece));
            return end;
        }
        let mut token = match pieces[..] {
            [only] if only.is(Class::Number) || only.is(Class::Quote) => self.with_unit(only, self.prose.text.len()),
            _ => self.code(whole, text),
        };
        token.classes = token.classes.with(if markup == Markup::Literal { Class::Literal } else { Class::Role });
        // Any other word in a literal is a name, and not that word of the sentence.
        token.word = self.wordings.word(text).filter(|_| self.wordings.lists("flag_or_null", text));
        self.push(token);
        if token.is(Class::Identifier)
            || text.contains(['(', '+', '*', '['])
            || text.contains("..")
            || pieces.first().is_some_and(|it| it.is(Class::Number))
        {
            let host = Some(self.current.tokens.len() as u32 - 1);
            let is_inner = |it: &Token| it.span.start >= token.content.end || !token.is(Class::Identifier);
            let is_piece =
                |it: &Token| [Class::Part, Class::Number, Class::Quote].into_iter().any(|class| it.is(class));
            let inner = pieces.into_iter().filter(|it| is_inner(it) && is_piece(it) && it.span != span);
            self.parts.extend(inner.take(MAX_TOKENS / 10).map(|piece| Token { host, ..piece }));
        }
        end.max(token.span.end as usize)
    }

    fn pieces(&self, mut at: usize, end: usize) -> Vec<Token> {
        let mut pieces = Vec::new();
        while at < end {
            let piece = self.token(at, end, true);
            at = piece.map_or(self.prose.text.ceil_char_boundary(at + 1), |piece| piece.span.end as usize);
            pieces.extend(piece);
        }
        pieces
    }

    /// A literal that starts with a name, as `stop(valve)` and `Vec<u8>` do, stands for that name.
    fn code(&self, whole: Token, text: &str) -> Token {
        let inner = text.strip_prefix("Err(").filter(|inner| inner.starts_with(char::is_alphabetic));
        let written = inner.unwrap_or(text.strip_prefix(['-', '@', '&', '*', '~', '#', '.']).unwrap_or(text));
        let (path, rest) = written.split_at(path_length(written, false));
        let is_name = !path.starts_with(char::is_numeric)
            && (rest.is_empty() || rest.starts_with(['(', ')', '<', '!', '[', '{', '*', '&']) && !path.ends_with('_'));
        if path.is_empty() || !is_name || text.starts_with('-') && !path.starts_with('E') {
            return Token { classes: Classes::default().with(Class::Term), ..whole };
        }
        let classes = Classes::of_name(path, true, rest.starts_with(['(', '!']), false);
        let content = whole.span.slice(Span::of_slice(text, path));
        Token { content, classes: classes.with_if(Class::Error, inner.is_some() && classes.has(Class::Type)), ..whole }
    }

    /// `None` at white space.
    fn token(&self, at: usize, limit: usize, is_code: bool) -> Option<Token> {
        let (text, rest) = (&self.prose.text, &self.prose.text[at..limit]);
        let first = rest.chars().next().filter(|it| !it.is_whitespace())?;
        let follows_word = text[..at].ends_with(|it| is_word_character(it) || it == ')');
        let is_signed =
            matches!(first, '-' | '−') && !follows_word && rest[first.len_utf8()..].starts_with(char::is_numeric);
        let of_length = |length: usize| {
            let span = Span::new(at, at + length);
            Token { span, content: span, word: self.wordings.word(&rest[..length]), ..Token::default() }
        };
        if let Some(quote) = self.quote(at, if is_code { limit } else { text.len() }).filter(|_| !follows_word) {
            return Some(quote);
        }
        if (first.is_ascii_digit() || is_signed)
            && let Some(number) = self.number(at, limit)
        {
            return Some(if is_code { number } else { self.with_unit(number, limit) });
        }
        if !is_word_character(first) {
            return Some(of_length(
                OPERATORS.iter().find(|it| rest.starts_with(**it)).map_or(first.len_utf8(), |it| it.len()),
            ));
        }
        let mut token = of_length(path_length(rest, !is_code));
        let (word, after) = rest.split_at(token.span.len());
        if let Some(number) = token.word.and_then(|word| self.wordings.number(word)).filter(|_| !is_code) {
            let classes = Classes::default().with(Class::Number);
            let token =
                self.with_unit(Token { classes, quantity: Some(Quantity { number, unit: None }), ..token }, limit);
            // On its own, "one" is mostly a pronoun or an article.
            if number != 1.0 || token.quantity.is_some_and(|it| it.unit.is_some()) {
                return Some(token);
            }
        }
        // "file(s)" is no call, and "rename(2)" is a page of the manual.
        let is_manual_page = matches!(after.as_bytes(), [b'(', b'1'..=b'8', b')', ..]) && !is_code;
        let is_call = after.starts_with('(')
            && !is_manual_page
            && !["(s)", "(es)", "(ies)", "(ren)"].iter().any(|it| after.starts_with(it));
        token.span.end += if after.starts_with("()") { 2 } else { 0 };
        let starts_sentence =
            self.current.tokens.last().is_none_or(|it| it.is(Class::Item) || &text[it.span.range()] == ":");
        let is_capitalised = |part: &str| part.starts_with(|it: char| it.is_uppercase() || it.is_numeric());
        token.classes =
            match word.contains(['-', '\'', '’']) && !word.contains("->") || word.starts_with(char::is_numeric) {
                true => Classes::default().with_if(
                    Class::Term,
                    word.starts_with(char::is_uppercase)
                        && word.split('-').skip(1).all(is_capitalised)
                        && word.contains('-'),
                ),
                false => Classes::of_name(word, is_code, is_call, starts_sentence),
            }
            .with(if is_code { Class::Part } else { Class::Word });
        Some(token)
    }

    fn quote(&self, at: usize, limit: usize) -> Option<Token> {
        let rest = &self.prose.text[at..limit];
        let &(opener, closers) = QUOTES.iter().find(|(opener, _)| rest.starts_with(*opener))?;
        let inside = rest[opener.len_utf8()..].char_indices().map(|(offset, it)| (offset + opener.len_utf8(), it));
        // The same mark is an apostrophe inside a word.
        let closes = |&(offset, it): &(usize, char)| {
            closers.contains(&it) && !rest[offset + it.len_utf8()..].starts_with(char::is_alphanumeric)
        };
        let (end, closer) = inside.take_while(|&(offset, it)| it != '\n' && offset < MAX_QUOTE_BYTES).find(closes)?;
        let (span, content) =
            (Span::new(at, at + end + closer.len_utf8()), Span::new(at + opener.len_utf8(), at + end));
        Some(Token { span, content, classes: Classes::default().with(Class::Quote), ..Token::default() })
    }

    /// `None` for what only starts with digits: a version, a date, an ordinal.
    fn number(&self, at: usize, limit: usize) -> Option<Token> {
        let rest = &self.prose.text[at..limit];
        let unsigned = rest.trim_start_matches(['-', '−']);
        let is_prefixed = ["0x", "0X", "0b", "0o"].iter().any(|prefix| unsigned.starts_with(prefix));
        let belongs = |&(offset, it): &(usize, char)| {
            let digits_after = || unsigned[offset + it.len_utf8()..].bytes().take_while(u8::is_ascii_digit).count();
            match it {
                ',' | '\u{202f}' | '\u{a0}' => digits_after() == 3 && !is_prefixed,
                '.' | '_' | '^' => digits_after() > 0,
                _ => it.is_ascii_digit() || is_prefixed && it.is_ascii_alphanumeric(),
            }
        };
        let length = unsigned.char_indices().find(|it| !belongs(it)).map_or(unsigned.len(), |(offset, _)| offset);
        let (digits, after) = unsigned.split_at(length);
        let suffix = &after[..after.find(|it| !is_word_character(it)).unwrap_or(after.len())];
        let is_unit = || self.wordings.word(suffix).and_then(|word| self.wordings.unit(word)).is_some();
        if digits.matches('.').count() > 1
            || !suffix.is_empty() && !is_unit() && !matches!(suffix, "U" | "u" | "L" | "UL" | "f")
        {
            return None;
        }
        let number = Amount::of_literal(&digits.replace([',', '\u{202f}', '\u{a0}'], "").replace('^', "**"))?.number;
        let number = if unsigned.len() < rest.len() { -number } else { number };
        let span = Span::new(at, limit - after.len());
        let (classes, quantity) = (Classes::default().with(Class::Number), Some(Quantity { number, unit: None }));
        Some(Token { span, content: span, classes, quantity, ..Token::default() })
    }

    /// Takes in the unit of "100ms", "6 hours" or "12-bit".
    fn with_unit(&self, mut token: Token, limit: usize) -> Token {
        let after = &self.prose.text[token.span.end as usize..limit];
        let rest = after.strip_prefix([' ', '-', '\u{a0}', '\u{202f}']).unwrap_or(after);
        let length =
            if rest.starts_with('%') { 1 } else { rest.find(|it| !is_word_character(it)).unwrap_or(rest.len()) };
        let unit = self.wordings.word(&rest[..length]).and_then(|word| self.wordings.unit(word));
        if let Some(quantity) = token.quantity.as_mut().filter(|_| unit.is_some()) {
            quantity.unit = unit;
            token.span.end = (limit - rest.len() + length) as u32;
        }
        token
    }
}

/// How far a name goes, with its qualifiers. In prose, hyphens and apostrophes join words too.
fn path_length(text: &str, is_prose: bool) -> usize {
    let mut length = 0;
    loop {
        length += text[length..].find(|it| !is_word_character(it)).unwrap_or(text.len() - length);
        let joints = ["::", "->", ".", "#", "-", "'", "’"].into_iter().take(if is_prose { 7 } else { 4 });
        let joins =
            |joint: &&str| text[length..].strip_prefix(joint).is_some_and(|it| it.starts_with(is_word_character));
        let is_possessive = ["'s ", "’s "].iter().any(|it| text[length..].starts_with(it));
        match joints.into_iter().find(joins).filter(|_| length > 0 && !is_possessive) {
            Some(joint) => length += joint.len(),
            None => return length,
        }
    }
}
