//! Takes out of tokens what a formatter may put in: commas, brackets and semicolons that mean nothing, and split strings.

use super::tokens::{CodeStyle, CodeToken, CodeTokenKind, tokens};
use crate::code::Source;
use crate::text::Span;

/// After one of these, brackets around the whole rest of the statement mean nothing.
const BEFORE_EXPRESSION: [&str; 9] = ["=", "=>", "return", "yield", "if", "elif", "while", "assert", "in"];

pub fn without_layout(source: &Source, span: Span) -> Vec<CodeToken<'_>> {
    let dialect = CodeStyle::of(source);
    let mut tokens = tokens(source, span);
    if dialect == CodeStyle::Python {
        tokens = with_braces_for_indentation(tokens);
    }
    tokens = with_strings_joined(tokens, dialect);
    let groups = groups(&tokens);
    let mut is_dropped = vec![false; tokens.len()];
    for group in groups {
        if group.has_idle_comma(&tokens, dialect) {
            is_dropped[group.close - 1] = true;
        }
        if group.is_idle(&tokens, dialect) {
            (is_dropped[group.open], is_dropped[group.close]) = (true, true);
        }
    }
    let kept = tokens.into_iter().zip(is_dropped).filter(|(_, is_dropped)| !is_dropped).map(|(token, _)| token);
    let mut kept = Vec::from_iter(kept);
    match dialect {
        CodeStyle::JavaScript => kept = with_bare_keys(kept.into_iter().filter(|token| !token.is(";")).collect()),
        CodeStyle::Go => kept.retain(|token| !token.is(";")),
        CodeStyle::C => kept = with_signs_for_braces(kept),
        CodeStyle::Rust => kept = without_commas_of_arms(without_idle_ends(kept)),
        _ => {}
    }
    kept
}

/// C++ can write `int limit = 3;` as `int limit{3};`.
fn with_signs_for_braces(mut tokens: Vec<CodeToken>) -> Vec<CodeToken> {
    let is_type =
        |it: &CodeToken| it.is(">") || it.kind == CodeTokenKind::Word && !it.is_any(&["return", "throw", "enum"]);
    let is_declarator =
        |before: &[CodeToken]| matches!(before, [.., kind, name] if is_type(kind) && name.kind == CodeTokenKind::Word);
    for open in (0..tokens.len().saturating_sub(2)).rev() {
        let is_one_value = tokens[open].is("{") && tokens.get(open + 2).is_some_and(|it| it.is("}"));
        if is_one_value && is_declarator(&tokens[..open]) && tokens.get(open + 3).is_none_or(|it| it.is(";")) {
            (tokens[open], tokens[open + 2]) = (CodeToken::sign("="), CodeToken::sign(""));
        }
    }
    tokens.retain(|token| !token.text.is_empty());
    tokens
}

/// For the definition of a constant, in which the factors of a plain product have no order.
pub fn with_factors_sorted(mut tokens: Vec<CodeToken>) -> Vec<CodeToken> {
    tokens.pop_if(|last| last.is(";"));
    let start = tokens.iter().position(|token| token.is("=")).map_or(tokens.len(), |at| at + 1);
    let is_plain =
        |it: &CodeToken| matches!(it.kind, CodeTokenKind::Word | CodeTokenKind::Number) || it.is_any(&[".", "::"]);
    let mut factors = Vec::from_iter(tokens[start..].split(|token| token.is("*")).map(<[CodeToken]>::to_vec));
    if factors.len() > 1 && factors.iter().all(|factor| !factor.is_empty() && factor.iter().all(is_plain)) {
        factors.sort_by_key(|factor| String::from_iter(factor.iter().map(|token| &*token.text)));
        tokens.splice(start.., factors.join(&CodeToken::sign("*")));
    }
    tokens
}

/// Python's lines and blocks as C would write them. Indentation inside brackets means nothing.
fn with_braces_for_indentation(tokens: Vec<CodeToken>) -> Vec<CodeToken> {
    let (mut braced, mut levels, mut depth) = (Vec::<CodeToken>::new(), Vec::new(), 0usize);
    let end_statement = |braced: &mut Vec<CodeToken>| {
        if braced.last().is_some_and(|last| !last.is(";")) {
            braced.push(CodeToken::sign(";"));
        }
    };
    for token in tokens {
        match (token.indent.filter(|_| depth == 0), levels.last()) {
            (Some(indent), None) => levels.push(indent),
            (Some(indent), Some(&level)) if indent > level => {
                levels.push(indent);
                braced.push(CodeToken::sign("{"));
            }
            (Some(indent), Some(_)) => {
                end_statement(&mut braced);
                while levels.len() > 1 && levels.pop_if(|level| indent < *level).is_some() {
                    braced.push(CodeToken::sign("}"));
                }
            }
            (None, _) => {}
        }
        depth = (depth + usize::from(token.opens())).saturating_sub(usize::from(token.closes()));
        braced.push(token);
    }
    end_statement(&mut braced);
    braced.extend(levels.iter().skip(1).map(|_| CodeToken::sign("}")));
    braced
}

/// A long string may be split into several, side by side or with a `+` between them.
fn with_strings_joined(tokens: Vec<CodeToken>, dialect: CodeStyle) -> Vec<CodeToken> {
    let mut joined = Vec::<CodeToken>::new();
    for token in tokens {
        let gap = usize::from(
            matches!(dialect, CodeStyle::Java | CodeStyle::Go | CodeStyle::JavaScript)
                && joined.last().is_some_and(|last| last.is("+")),
        );
        let earlier = joined.len().checked_sub(gap + 1).filter(|&at| joined[at].kind == CodeTokenKind::String);
        let content = earlier.filter(|_| token.kind == CodeTokenKind::String).and_then(|at| {
            let start = &token.text[..=token.text.find('"')?];
            Some((at, token.text.strip_prefix(start).filter(|_| joined[at].text.starts_with(start))?))
        });
        match content.filter(|_| matches!(dialect, CodeStyle::Python | CodeStyle::C) || gap > 0) {
            Some((at, content)) => {
                joined.truncate(at + 1);
                joined[at].text.to_mut().push_str(content);
            }
            None => joined.push(token),
        }
    }
    joined
}

/// A pair of brackets, with counts of what stands directly between them.
#[derive(Default)]
struct BracketPair {
    open: usize,
    close: usize,
    commas: usize,
    semicolons: usize,
    /// Whether it holds a block or a word such as `for`, and so is more than a plain statement or expression.
    is_compound: bool,
}

fn groups(tokens: &[CodeToken]) -> Vec<BracketPair> {
    let (mut open, mut closed) = (Vec::<BracketPair>::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        if let Some(group) = open.last_mut() {
            group.commas += usize::from(token.is(","));
            group.semicolons += usize::from(token.is(";"));
            group.is_compound |= token.is_any(&["{", "for", "if", "while"]);
        }
        if token.opens() {
            open.push(BracketPair { open: at, ..BracketPair::default() });
        } else if token.closes() {
            closed.extend(open.pop().map(|group| BracketPair { close: at, ..group }));
        }
    }
    closed
}

impl BracketPair {
    fn before<'t>(&self, tokens: &'t [CodeToken<'t>]) -> Option<&'t CodeToken<'t>> {
        tokens.get(self.open.checked_sub(1)?)
    }

    /// A trailing comma, unless it makes a tuple of one.
    fn has_idle_comma(&self, tokens: &[CodeToken], dialect: CodeStyle) -> bool {
        let is_callee = |it: &CodeToken| {
            it.is_any(&[")", "]", "!", ">"]) || it.kind == CodeTokenKind::Word && !it.is_any(&BEFORE_EXPRESSION)
        };
        let makes_tuple = matches!(dialect, CodeStyle::Python | CodeStyle::Rust)
            && tokens[self.open].is("(")
            && self.commas == 1
            && !self.before(tokens).is_some_and(is_callee);
        tokens[self.close - 1].is(",") && !makes_tuple
    }

    /// Whether the code means the same without this pair.
    fn is_idle(&self, tokens: &[CodeToken], dialect: CodeStyle) -> bool {
        let Some(before) = self.before(tokens).filter(|_| self.close > self.open + 1) else { return false };
        let after = tokens.get(self.close + 1);
        let is_one_statement = self.semicolons == 1 && tokens[self.close - 1].is(";") && !self.is_compound;
        match (&*tokens[self.open].text, dialect) {
            ("(", CodeStyle::JavaScript) if after.is_some_and(|it| it.is("=>")) => self.close == self.open + 2,
            ("(", CodeStyle::Python | CodeStyle::JavaScript) => {
                let starts_statement = |it: &CodeToken| it.indent.is_some() && it.kind == CodeTokenKind::Word;
                let ends = |it: &CodeToken| {
                    it.is_any(&[";", ":", "}", ")", ","]) || dialect == CodeStyle::JavaScript && starts_statement(it)
                };
                let is_generator = tokens[self.open..self.close].iter().any(|it| it.is("for"));
                let is_one_value = self.commas == 0 || before.is_any(&["return", "yield"]);
                before.is_any(&BEFORE_EXPRESSION) && is_one_value && after.is_none_or(ends) && !is_generator
            }
            ("{", CodeStyle::Python) => is_one_statement,
            ("{", CodeStyle::C | CodeStyle::Java) => is_one_statement && before.is_any(&[")", "else"]),
            ("{", CodeStyle::Rust) => self.semicolons == 0 && before.is_any(&["=>", "|", "||"]),
            _ => false,
        }
    }
}

/// JavaScript can write the key `"size"` as `size`.
fn with_bare_keys(mut tokens: Vec<CodeToken>) -> Vec<CodeToken> {
    for at in 1..tokens.len().saturating_sub(1) {
        let is_key = tokens[at - 1].is_any(&["{", ","]) && tokens[at + 1].is(":");
        if let Some(name) = tokens[at].text.strip_prefix('"').filter(|_| is_key) {
            tokens[at].text = name.to_owned().into();
        }
    }
    tokens
}

/// Rust's formatter ends a `where` clause with a comma, and a last `return` with a semicolon.
fn without_idle_ends(tokens: Vec<CodeToken>) -> Vec<CodeToken> {
    let (mut kept, mut jumps) = (Vec::<CodeToken>::new(), false);
    for token in tokens {
        let ends_jump = jumps && token.is("}");
        kept.pop_if(|last| last.is(",") && token.is("{") || last.is(";") && ends_jump);
        if kept.last().is_none_or(|last| last.is_any(&["{", ";", "}"])) {
            jumps = token.is_any(&["return", "break", "continue"]);
        }
        kept.push(token);
    }
    kept
}

/// Rust's formatter gives an arm of a `match` either braces or a comma. With the braces gone, the commas have to go too.
fn without_commas_of_arms(tokens: Vec<CodeToken>) -> Vec<CodeToken> {
    let (mut kept, mut holds_arms) = (Vec::new(), Vec::new());
    for token in tokens {
        if token.opens() {
            holds_arms.push(false);
        } else if token.closes() {
            holds_arms.pop();
        } else if let Some(innermost) = holds_arms.last_mut() {
            *innermost |= token.is("=>");
            if *innermost && token.is(",") {
                continue;
            }
        }
        kept.push(token);
    }
    kept
}
