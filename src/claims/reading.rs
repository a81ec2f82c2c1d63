//! From a need's prose to its claims.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::context::{self, Mood, WordContext};
use super::prose::Prose;
use super::scope::Scoper;
use super::terms::Terms;
use super::token::{Class, Sentence};
use super::wordings::{Match, Phrase, Section, Slot, Wordings};
use super::{Claim, ClaimRef, ClaimScope, lexer};
use crate::code::Linker;
use crate::needs::Need;
use crate::text::{Place, Span, last_segment};

/// A negation inside a match belongs to its verb only this near its start, as in "A or B shall never be raised".
const MAX_VERB_TOKENS: usize = 8;

/// All that is read in one need.
#[derive(Debug)]
pub struct Reading {
    pub text: Box<str>,
    pub title: Box<str>,
    /// With the phrases, in the order of the text.
    pub claims: Box<[Claim]>,
    /// The need's own first, and then one for each actor.
    pub scopes: Box<[ClaimScope]>,
    terms: OnceLock<Terms>,
}

impl Reading {
    pub(super) fn of(need: &Need, prose_options: &[String], wordings: &Wordings, linker: &Linker<'_>) -> Self {
        let prose = Prose::of(need, prose_options);
        let sentences = read(&prose, wordings, &|span| prose.locate(span, need), &mut |_| ());
        let actors = sentences.iter().flat_map(|it| &it.actors).map(|actor| &prose.text[actor.range()]);
        let mut scoper = Scoper::new(need, actors, linker);
        let mut claims = Vec::with_capacity(sentences.iter().map(|sentence| sentence.claims.len()).sum());
        let mut last_scope = None;
        for sentence in sentences {
            let own = scoper.of_actors(sentence.actors.iter().map(|actor| &prose.text[actor.range()]));
            let scope = own.or(last_scope.filter(|_| sentence.has_pronoun));
            claims.extend(sentence.claims.into_iter().map(|claim| Claim { scope, ..claim }));
            last_scope = scope;
        }
        Self {
            title: need.title.as_str().into(),
            claims: claims.into(),
            scopes: scoper.finish(),
            text: prose.text.into(),
            terms: OnceLock::new(),
        }
    }

    /// Those of the title and the text. Each claim is measured against them, so they are worked out once.
    pub(super) fn terms(&self, wordings: &Wordings) -> &Terms {
        self.terms.get_or_init(|| Terms::of_prose(&format!("{} {}", self.title, self.text), wordings))
    }

    pub fn get(&self, position: usize) -> Option<ClaimRef<'_>> {
        self.claims.get(position).map(|claim| ClaimRef { reading: self, claim })
    }

    /// The need's own scope is left out when each claim has an actor.
    pub fn scopes_in_use(&self) -> impl Iterator<Item = &ClaimScope> {
        let scopes = || self.positions_of(Section::Claims).map(|position| self.claims[position].scope.unwrap_or(0));
        let is_own_unused = scopes().next().is_some() && scopes().all(|scope| scope > 0);
        self.scopes.iter().skip(usize::from(is_own_unused))
    }

    /// Whether another claim says more of the same name, as "raises ``Late``" does of `Late`.
    pub fn is_covered(&self, claim: &Claim) -> bool {
        let says_more = |other: &Claim| {
            other.reads.section == Section::Claims && other.reads.kind != claim.reads.kind && other.text == claim.text
        };
        let is_its_error = |other: &Claim| {
            &*other.reads.kind == "error" && self.text[other.text.range()] == self.text[claim.text.range()]
        };
        match &*claim.reads.kind {
            "name" => self.claims.iter().any(says_more),
            "return" => self.claims.iter().any(is_its_error),
            _ => false,
        }
    }

    /// The positions of the claims, or of the phrases.
    pub fn positions_of(&self, section: Section) -> impl Iterator<Item = usize> {
        (0..self.claims.len()).filter(move |&position| self.claims[position].reads.section == section)
    }
}

#[derive(Default)]
pub(super) struct ReadSentence {
    pub claims: Vec<Claim>,
    /// The names that are its subject.
    pub actors: Vec<Span>,
    /// Its subject is "it", and so that of the sentence before.
    pub has_pronoun: bool,
}

/// `on_use` is told of each pattern that gives a result, by its position.
pub(super) fn read(
    prose: &Prose,
    wordings: &Wordings,
    locate: &dyn Fn(Span) -> Place,
    on_use: &mut dyn FnMut(usize),
) -> Vec<ReadSentence> {
    let mut paragraph = WordContext::default();
    let read_sentence = |sentence: Sentence| {
        let (contexts, mood) = context::of_sentence(&sentence, &mut paragraph, wordings);
        let mut reader =
            SentenceReader { prose, wordings, sentence, contexts, mood, locate, read: ReadSentence::default() };
        let patterns = || wordings.patterns.iter().enumerate();
        let in_context = |(_, pattern): &(usize, &Phrase)| pattern.reads.section == Section::Context;
        for (position, pattern) in patterns().filter(in_context).chain(patterns().filter(|it| !in_context(it))) {
            for found in pattern.matches(&reader.sentence.tokens, wordings) {
                if reader.take(pattern, &found) {
                    on_use(position);
                }
            }
        }
        reader.read.claims.sort_by_key(|claim| claim.text.start);
        reader.read
    };
    lexer::sentences(prose, wordings).into_iter().map(read_sentence).collect()
}

struct SentenceReader<'a> {
    prose: &'a Prose,
    wordings: &'a Wordings,
    sentence: Sentence,
    /// One for each token.
    contexts: Vec<WordContext>,
    mood: Mood,
    locate: &'a dyn Fn(Span) -> Place,
    read: ReadSentence,
}

impl SentenceReader<'_> {
    /// Returns whether the match gave anything new.
    fn take(&mut self, pattern: &Phrase, found: &Match) -> bool {
        if pattern.reads.section == Section::Context {
            return self.take_context(&pattern.reads.kind, found);
        }
        let known = self.read.claims.len();
        // A list of names or values is one claim for each.
        let mut heads = Vec::from_iter(found.filling(Slot::Name));
        if heads.is_empty() {
            heads.extend(found.filling(Slot::Value));
        }
        if heads.is_empty() {
            heads.push(found.marked.clone().unwrap_or(found.tokens.clone()));
        }
        for head in heads {
            let claim = self.claim(pattern, found, head);
            self.read.claims.extend(claim);
        }
        self.read.claims.len() > known
    }

    fn take_context(&mut self, kind: &str, found: &Match) -> bool {
        let start = self.contexts[found.tokens.start];
        match kind {
            "citation" => self.contexts[found.tokens.clone()].iter_mut().for_each(|context| context.aside = true),
            _ if start.aside || start.in_condition => return false,
            "pronoun" => self.read.has_pronoun = true,
            _ => {
                let actors = Vec::from_iter(found.filling(Slot::Name).map(|name| self.content(name)));
                self.read.actors.extend(actors);
            }
        }
        true
    }

    fn claim(&self, pattern: &Phrase, found: &Match, head: Range<usize>) -> Option<Claim> {
        let (tokens, reads) = (&self.sentence.tokens, &pattern.reads);
        let (token, mut context) = (&tokens[head.start], self.contexts[head.start]);
        // A literal in an example is still looked up, since a findings object judges every literal.
        let is_literal_name =
            token.is(Class::Literal) && found.tokens.len() == 1 && found.filling(Slot::Name).next().is_some();
        if context.aside && reads.section == Section::Claims && !is_literal_name {
            return None;
        }
        let is_negation = |at: usize| {
            self.wordings.length_of("not", &tokens[at..found.tokens.end]).is_some()
                && self.contexts[at].in_condition == self.contexts[found.tokens.start].in_condition
        };

        // The words that start the match decide, since a list or a gap in it can run past a comma or a condition.
        let start = self.contexts[found.tokens.start];
        context.negated = start.negated || found.tokens.clone().take(MAX_VERB_TOKENS).any(is_negation);
        (context.after_negation, context.in_condition) = (start.after_negation || context.negated, start.in_condition);

        let one = |slot| found.filling(slot).find(|it| *it == head).or_else(|| found.filling(slot).next());
        let content = |slot| one(slot).map_or(Span::default(), |tokens| self.content(tokens));
        let (path, value) = (content(Slot::Name), content(Slot::Value));
        let members: Box<[_]> =
            found.filling(Slot::Members).map(|it| (self.content(it.clone()), tokens[it.start].quantity)).collect();
        let text = self.span(found.marked.clone().unwrap_or(head.clone()));
        let repeats = |other: &Claim| {
            let is_part = !other.members.is_empty() && other.text.contains(text);
            let is_same = if path.is_empty() && value.is_empty() {
                other.text.start == text.start
            } else {
                (other.path, other.value) == (path, value)
            };
            other.reads.kind == reads.kind && (is_part || is_same)
        };
        if self.read.claims.iter().any(repeats) {
            return None;
        }
        let name = Span { start: path.end - last_segment(&self.prose.text[path.range()]).len() as u32, ..path };
        let place = (self.locate)(text);
        Some(Claim {
            reads: Arc::clone(reads),
            text,
            path,
            value,
            about: content(Slot::About),
            members,
            quantity: one(Slot::Value).and_then(|value| tokens[value.start].quantity),
            classes: token.classes,
            sentence: self.sentence.span,
            context,
            mood: self.mood,
            is_actor: self.read.actors.contains(&path),
            scope: None,
            name_span: if name.is_empty() || name == text { place.span } else { (self.locate)(name).span },
            place,
        })
    }

    fn span(&self, tokens: Range<usize>) -> Span {
        let last = tokens.end.max(tokens.start + 1) - 1;
        Span { start: self.sentence.tokens[tokens.start].span.start, end: self.sentence.tokens[last].span.end }
    }

    fn content(&self, tokens: Range<usize>) -> Span {
        if tokens.len() == 1 { self.sentence.tokens[tokens.start].content } else { self.span(tokens) }
    }
}
