//! What the rest of a sentence does to each of its words. It is worked out here, once, for every kind of claim.

use super::token::{Class, Sentence, Token};
use super::wordings::Wordings;

/// Where one token stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordContext {
    /// A negation turns this very word round, as in "shall never *call*".
    pub negated: bool,
    /// A negation stands earlier in its clause, so it may be denied.
    pub after_negation: bool,
    /// It is part of a condition, and so of no promise.
    pub in_condition: bool,
    /// It is only permitted, typical or approximate.
    pub hedged: bool,
    /// It is part of an example or a rationale.
    pub aside: bool,
}

/// What holds for a whole sentence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mood {
    pub has_condition: bool,
    /// It says "only" or "no others".
    pub exclusive: bool,
}

/// `paragraph` carries a label such as "Rationale:" from a paragraph's first sentence to its others.
pub fn of_sentence(sentence: &Sentence, paragraph: &mut WordContext, wordings: &Wordings) -> (Vec<WordContext>, Mood) {
    let tokens = &sentence.tokens;
    let starts = |list: &str, at: usize| wordings.length_of(list, &tokens[at..]);
    let is_mark = |token: &Token, mark| token.word.is_some() && token.word == wordings.word(mark);
    if sentence.starts_paragraph {
        *paragraph = WordContext::default();
    }
    let is_label =
        |list| starts(list, 0).is_some_and(|end| tokens.get(end).is_none_or(|it| is_mark(it, ":") || is_mark(it, ".")));
    paragraph.aside |= is_label("aside_label");
    paragraph.hedged |= is_label("hedge_label");

    let (mut contexts, mut mood): (Vec<WordContext>, _) = (Vec::with_capacity(tokens.len()), Mood::default());
    let (mut now, mut outside_brackets, mut lead_of_list) = (*paragraph, Vec::new(), None);
    // The words of a negation such as "no longer" must not end it.
    let mut negation_end = 0;
    for (at, token) in tokens.iter().enumerate() {
        if let Some(host) = token.host {
            contexts.push(WordContext { hedged: true, ..contexts.get(host as usize).copied().unwrap_or(now) });
            continue;
        }
        if token.is(Class::Item) {
            now = *lead_of_list.get_or_insert(now);
        } else if is_mark(token, "(") {
            outside_brackets.push(now);
        } else if is_mark(token, ")") {
            now = outside_brackets.pop().unwrap_or(now);
        } else if is_mark(token, ";") || is_mark(token, ".") && starts("abbreviation", at.saturating_sub(1)).is_none() {
            now = *paragraph;
        } else if starts("condition", at).is_some() {
            now = WordContext { in_condition: true, negated: false, after_negation: false, ..now };
            mood.has_condition = true;
        } else if starts("modal", at).is_some() || starts("consequence", at).is_some() {
            // In "No function shall call it", the negation of the subject carries over.
            let is_denied = starts("nothing", 0).is_some() && now.after_negation;
            now = WordContext {
                in_condition: false,
                negated: is_denied,
                after_negation: is_denied,
                aside: now.aside,
                ..*paragraph
            };
        } else if is_mark(token, ",") && now.in_condition && starts("separator", (at + 1).min(tokens.len())).is_none() {
            now = WordContext { in_condition: false, negated: false, after_negation: false, ..now };
        }
        if is_mark(token, ",") && now.aside && resumes_after_example(&tokens[at + 1..], &contexts, wordings) {
            now.aside = paragraph.aside;
        }
        now.aside |= starts("aside", at).is_some();
        now.hedged |= starts("hedge", at).is_some();
        mood.exclusive |= starts("only", at).is_some_and(|length| starts("condition", at + length).is_none());
        mood.has_condition |= starts("circumstance", at).is_some();
        contexts.push(now);
        if let Some(length) = starts("not", at).max(starts("nothing", at)) {
            (now.negated, now.after_negation, negation_end) = (true, true, at + length);
        } else if at >= negation_end && !passes_negation_on(tokens, at, negation_end, wordings) {
            now.negated = false;
        }
    }
    (contexts, mood)
}

/// Whether the words after a comma go on with the main clause, as in "Any other, such as this one, *fails*" and in
/// "For others, such as this one, *the parser shall* fail". A sentence that starts as an example stays one.
fn resumes_after_example(rest: &[Token], before: &[WordContext], wordings: &Wordings) -> bool {
    const LONGEST_SUBJECT: usize = 3;
    let starts = |list: &str, at: usize| rest.get(at..).is_some_and(|rest| wordings.length_of(list, rest).is_some());
    let has_verb = ["verb", "be"].iter().any(|list| starts(list, 0));
    before.first().is_some_and(|first| !first.aside)
        && (has_verb || (0..=LONGEST_SUBJECT).any(|at| starts("modal", at)))
}

/// Whether a negation reaches past this token: "not *ever* call", "not *log or* raise", "not*, under load,* raise".
fn passes_negation_on(tokens: &[Token], at: usize, negation_end: usize, wordings: &Wordings) -> bool {
    let is = |list: &str, at: usize| tokens.get(at).is_some_and(|token| wordings.is(list, token));
    let is_comma = |token: &&Token| token.word.is_some() && token.word == wordings.word(",");
    let commas_passed = tokens[negation_end..at].iter().filter(is_comma).count();
    let is_in_aside = tokens.get(negation_end).as_ref().is_some_and(is_comma) && commas_passed < 2;
    is_in_aside
        || ["adverb", "auxiliary", "article", "light_verb", "or"].iter().any(|list| is(list, at))
        || is("or", at + 1)
}
