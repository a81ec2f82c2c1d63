//! Takes out of tokens what a formatter may put in: commas, brackets and semicolons that mean nothing, and split strings.

use super::tokens::{Dialect, Token, TokenKind, tokens};
use crate::code::Source;
use crate::text::Span;

/// After one of these, brackets around the whole rest of the statement mean nothing.
const BEFORE_EXPRESSION: [&str; 9] = ["=", "=>", "return", "yield", "if", "elif", "while", "assert", "in"];

pub fn without_layout(source: &Source, span: Span) -> Vec<Token<'_>> {
    let dialect = Dialect::of(source);
    let mut tokens = tokens(source, span);
    if dialect == Dialect::Python {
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
        Dialect::JavaScript | Dialect::Go => kept.retain(|token| !token.is(";")),
        Dialect::C => kept = with_signs_for_braces(kept),
        Dialect::Rust => kept = without_commas_of_arms(kept),
        _ => {}
    }
    kept
}

/// C++ can write `int limit = 3;` as `int limit{3};`.
fn with_signs_for_braces(mut tokens: Vec<Token>) -> Vec<Token> {
    let is_type = |it: &Token| it.is(">") || it.kind == TokenKind::Word && !it.is_any(&["return", "throw", "enum"]);
    let is_declarator =
        |before: &[Token]| matches!(before, [.., kind, name] if is_type(kind) && name.kind == TokenKind::Word);
    for open in (0..tokens.len().saturating_sub(2)).rev() {
        let is_one_value = tokens[open].is("{") && tokens.get(open + 2).is_some_and(|it| it.is("}"));
        if is_one_value && is_declarator(&tokens[..open]) && tokens.get(open + 3).is_none_or(|it| it.is(";")) {
            (tokens[open], tokens[open + 2]) = (Token::sign("="), Token::sign(""));
        }
    }
    tokens.retain(|token| !token.text.is_empty());
    tokens
}

/// For the definition of a constant, in which the factors of a plain product have no order.
pub fn with_factors_sorted(mut tokens: Vec<Token>) -> Vec<Token> {
    tokens.pop_if(|last| last.is(";"));
    let start = tokens.iter().position(|token| token.is("=")).map_or(tokens.len(), |at| at + 1);
    let is_plain = |it: &Token| matches!(it.kind, TokenKind::Word | TokenKind::Number) || it.is_any(&[".", "::"]);
    let mut factors = Vec::from_iter(tokens[start..].split(|token| token.is("*")).map(<[Token]>::to_vec));
    if factors.len() > 1 && factors.iter().all(|factor| !factor.is_empty() && factor.iter().all(is_plain)) {
        factors.sort_by_key(|factor| String::from_iter(factor.iter().map(|token| &*token.text)));
        tokens.splice(start.., factors.join(&Token::sign("*")));
    }
    tokens
}

/// Python's lines and blocks as C would write them. Indentation inside brackets means nothing.
fn with_braces_for_indentation(tokens: Vec<Token>) -> Vec<Token> {
    let (mut braced, mut levels, mut depth) = (Vec::<Token>::new(), Vec::new(), 0usize);
    let end_statement = |braced: &mut Vec<Token>| {
        if braced.last().is_some_and(|last| !last.is(";")) {
            braced.push(Token::sign(";"));
        }
    };
    for token in tokens {
        match (token.indent.filter(|_| depth == 0), levels.last()) {
            (Some(indent), None) => levels.push(indent),
            (Some(indent), Some(&level)) if indent > level => {
                levels.push(indent);
                braced.push(Token::sign("{"));
            }
            (Some(indent), Some(_)) => {
                end_statement(&mut braced);
                while levels.len() > 1 && levels.pop_if(|level| indent < *level).is_some() {
                    braced.push(Token::sign("}"));
                }
            }
            (None, _) => {}
        }
        depth = (depth + usize::from(token.opens())).saturating_sub(usize::from(token.closes()));
        braced.push(token);
    }
    end_statement(&mut braced);
    braced.extend(levels.iter().skip(1).map(|_| Token::sign("}")));
    braced
}

/// A long string may be split into several, side by side or with a `+` between them.
fn with_strings_joined(tokens: Vec<Token>, dialect: Dialect) -> Vec<Token> {
    let mut joined = Vec::<Token>::new();
    for token in tokens {
        let gap = usize::from(
            matches!(dialect, Dialect::Java | Dialect::Go | Dialect::JavaScript)
                && joined.last().is_some_and(|last| last.is("+")),
        );
        let earlier = joined.len().checked_sub(gap + 1).filter(|&at| joined[at].kind == TokenKind::String);
        let content = earlier.filter(|_| token.kind == TokenKind::String).and_then(|at| {
            let start = &token.text[..=token.text.find('"')?];
            Some((at, token.text.strip_prefix(start).filter(|_| joined[at].text.starts_with(start))?))
        });
        match content.filter(|_| matches!(dialect, Dialect::Python | Dialect::C) || gap > 0) {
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
struct Group {
    open: usize,
    close: usize,
    commas: usize,
    semicolons: usize,
    /// Whether it holds a block or a word such as `for`, and so is more than a plain statement or expression.
    is_compound: bool,
}

fn groups(tokens: &[Token]) -> Vec<Group> {
    let (mut open, mut closed) = (Vec::<Group>::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        if let Some(group) = open.last_mut() {
            group.commas += usize::from(token.is(","));
            group.semicolons += usize::from(token.is(";"));
            group.is_compound |= token.is_any(&["{", "for", "if", "while"]);
        }
        if token.opens() {
            open.push(Group { open: at, ..Group::default() });
        } else if token.closes() {
            closed.extend(open.pop().map(|group| Group { close: at, ..group }));
        }
    }
    closed
}

impl Group {
    fn before<'t>(&self, tokens: &'t [Token<'t>]) -> Option<&'t Token<'t>> {
        tokens.get(self.open.checked_sub(1)?)
    }

    /// A trailing comma, unless it makes a tuple of one.
    fn has_idle_comma(&self, tokens: &[Token], dialect: Dialect) -> bool {
        let is_callee = |it: &Token| {
            it.is_any(&[")", "]", "!", ">"]) || it.kind == TokenKind::Word && !it.is_any(&BEFORE_EXPRESSION)
        };
        let makes_tuple = matches!(dialect, Dialect::Python | Dialect::Rust)
            && tokens[self.open].is("(")
            && self.commas == 1
            && !self.before(tokens).is_some_and(is_callee);
        tokens[self.close - 1].is(",") && !makes_tuple
    }

    /// Whether the code means the same without this pair.
    fn is_idle(&self, tokens: &[Token], dialect: Dialect) -> bool {
        let Some(before) = self.before(tokens).filter(|_| self.close > self.open + 1) else { return false };
        let after = tokens.get(self.close + 1);
        let is_one_statement = self.semicolons == 1 && tokens[self.close - 1].is(";") && !self.is_compound;
        match (&*tokens[self.open].text, dialect) {
            ("(", Dialect::JavaScript) if after.is_some_and(|it| it.is("=>")) => self.close == self.open + 2,
            ("(", Dialect::Python | Dialect::JavaScript) => {
                let starts_statement = |it: &Token| it.indent.is_some() && it.kind == TokenKind::Word;
                let ends = |it: &Token| {
                    it.is_any(&[";", ":", "}", ")", ","]) || dialect == Dialect::JavaScript && starts_statement(it)
                };
                let is_generator = tokens[self.open..self.close].iter().any(|it| it.is("for"));
                before.is_any(&BEFORE_EXPRESSION) && self.commas == 0 && after.is_none_or(ends) && !is_generator
            }
            ("{", Dialect::Python) => is_one_statement,
            ("{", Dialect::C | Dialect::Java) => is_one_statement && before.is_any(&[")", "else"]),
            ("{", Dialect::Rust) => self.semicolons == 0 && before.is_any(&["=>", "|", "||"]),
            _ => false,
        }
    }
}

/// Rust's formatter gives an arm of a `match` either braces or a comma. With the braces gone, the commas have to go too.
fn without_commas_of_arms(tokens: Vec<Token>) -> Vec<Token> {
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
