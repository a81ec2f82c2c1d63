//! Finds every way in which a pattern fits a sentence.

use std::ops::Range;

use super::Wordings;
use super::pattern::{Element, Phrase, Single, Slot};
use crate::claims::token::{Class, Token};

/// For one pattern and one sentence. The built-in patterns take a small part of it on the longest sentence.
const MAX_STEPS: usize = 200_000;
const SHORT_GAP: usize = 4;

/// Positions are those of a sentence's tokens.
#[derive(Clone, Debug, Default)]
pub struct Match {
    pub tokens: Range<usize>,
    pub marked: Option<Range<usize>>,
    pub slots: Vec<(Slot, Range<usize>)>,
}

impl Match {
    pub fn filling(&self, slot: Slot) -> impl Iterator<Item = Range<usize>> {
        self.slots.iter().filter(move |(own, _)| *own == slot).map(|(_, tokens)| tokens.clone())
    }
}

impl Phrase {
    pub(in crate::claims) fn matches(&self, tokens: &[Token], wordings: &Wordings) -> Vec<Match> {
        let occurs = |single: &Single| tokens.iter().any(|token| single.may_start_with(token));
        if !self.required.iter().all(occurs) {
            return Vec::new();
        }
        // The pieces of longer literals, which come last, are each matched alone.
        let own = tokens.partition_point(|token| token.host.is_none());
        let (mut matches, mut steps) = (Vec::new(), MAX_STEPS);
        let may_open = |&start: &usize| self.opening.as_ref().is_none_or(|it| it.may_start_with(&tokens[start]));
        for start in (0..tokens.len()).filter(may_open) {
            let tokens = &tokens[..own.max(start + 1)];
            let current = Match { tokens: start..start, ..Match::default() };
            let mut matcher = Matcher { tokens, wordings, current, steps };
            matcher.run(&self.elements, start, &mut |matcher, end| {
                matches.extend((end > start).then(|| Match { tokens: start..end, ..matcher.current.clone() }));
            });
            steps = matcher.steps;
        }
        matches
    }
}

/// Called with the position after the elements, once for each way in which they match.
type Then<'t, 'a> = &'t mut dyn FnMut(&mut Matcher<'a>, usize);

struct Matcher<'a> {
    tokens: &'a [Token],
    wordings: &'a Wordings,
    current: Match,
    steps: usize,
}

impl<'a> Matcher<'a> {
    fn run(&mut self, elements: &[Element], at: usize, then: Then<'_, 'a>) {
        let Some((first, rest)) = elements.split_first() else { return then(self, at) };
        let Some(steps) = self.steps.checked_sub(1) else { return };
        self.steps = steps;
        match first {
            Element::Single(single) => {
                self.find(single, at).into_iter().for_each(|found| self.run(rest, found.end, then))
            }
            Element::Choice(alternatives) => {
                for alternative in alternatives {
                    self.run(alternative, at, &mut |this, end| this.run(rest, end, then));
                }
            }
            Element::Optional(inner) => {
                self.run(inner, at, &mut |this, end| this.run(rest, end, then));
                self.run(rest, at, then);
            }
            Element::Not(inner) => {
                let mut matches = false;
                self.run(inner, at, &mut |_, _| matches = true);
                if !matches {
                    self.run(rest, at, then);
                }
            }
            Element::Slot { slot, filler, several } => {
                let Some(first) = self.find(filler, at) else { return };
                let next = |last: &Range<usize>| self.next_of_list(filler, last.end).filter(|_| *several);
                let items = Vec::from_iter(std::iter::successors(Some(first), next));
                let (filled, end) = (self.current.slots.len(), items[items.len() - 1].end);
                if *slot != Slot::Members || items.len() > 1 {
                    self.current.slots.extend(items.into_iter().map(|tokens| (*slot, tokens)));
                    self.run(rest, end, then);
                    self.current.slots.truncate(filled);
                }
            }
            Element::Marked(inner) => self.run(inner, at, &mut |this, end| {
                // A mark around optional words may hold none, and then marks nothing.
                let earlier = std::mem::replace(&mut this.current.marked, (end > at).then_some(at..end));
                this.run(rest, end, then);
                this.current.marked = earlier;
            }),
            Element::ShortGap => {
                let is_of_clause =
                    |it: &&Token| it.classes != Default::default() && !it.is(Class::Item) && !self.is("clause", it);
                let length = self.tokens[at..].iter().take(SHORT_GAP).take_while(is_of_clause).count();
                (at..=at + length).for_each(|end| self.run(rest, end, then));
            }
            Element::LongGap => (at..=self.tokens.len()).for_each(|end| self.run(rest, end, then)),
            Element::Start
                if at == 0 || self.tokens[at - 1].is(Class::Item) || self.is("clause_start", &self.tokens[at - 1]) =>
            {
                self.run(rest, at, then);
            }
            Element::End if self.tokens.get(at).is_none_or(|it| it.is(Class::Item) || self.is("clause_end", it)) => {
                self.run(rest, at, then);
            }
            Element::Start | Element::End => {}
        }
    }

    fn is(&self, list: &str, token: &Token) -> bool {
        self.wordings.is(list, token)
    }

    /// Inside a match, negations and adverbs are passed over, so that no pattern has to allow for them.
    fn find(&self, single: &Single, mut at: usize) -> Option<Range<usize>> {
        loop {
            let tokens = self.tokens.get(at..)?;
            if let Some(length) = single.length(tokens) {
                return Some(at..at + length);
            }
            if at == self.current.tokens.start {
                return None;
            }
            at += self.wordings.length_of("not", tokens).or_else(|| self.wordings.length_of("adverb", tokens))?;
        }
    }

    /// The item after the one that ends at `at`: after a comma or a conjunction, or at the start of the next bullet.
    fn next_of_list(&self, filler: &Single, at: usize) -> Option<Range<usize>> {
        let item_at = |at: usize| {
            let at = at + self.wordings.length_of("article", &self.tokens[at..]).unwrap_or(0);
            let item = at..at + filler.length(&self.tokens[at..])?;
            // In "raises Late and Jama is told", a new clause has begun.
            let starts_clause = self.tokens.get(item.end).is_some_and(|next| self.is("auxiliary", next));
            (!starts_clause || self.current.slots.is_empty() && self.is_subject_of_clause()).then_some(item)
        };
        let after_aside = self.after_brackets(at);
        let mut next = after_aside;
        while let Some(length) = self.wordings.length_of("separator", &self.tokens[next..]) {
            next += length;
        }
        // In "1, 2 and 3, 4 for others", the list ends with the item after "and".
        let is_last = at > 1
            && self.is("conjunction", &self.tokens[at - 2])
            && !self.tokens.get(after_aside).is_some_and(|it| self.is("conjunction", it));
        let in_line = (next > after_aside && !is_last).then(|| item_at(next)).flatten();
        let is_bulleted = self.tokens[..at].iter().rev().nth(1).is_some_and(|it| it.is(Class::Item));
        let next_bullet = || item_at(at + self.tokens[at..].iter().position(|it| it.is(Class::Item))? + 1);
        in_line.or_else(|| is_bulleted.then(next_bullet).flatten())
    }

    /// Whether the list is the first thing in the match, as in "A or B is raised".
    fn is_subject_of_clause(&self) -> bool {
        let first = &self.tokens[self.current.tokens.start];
        first.word.is_none() || first.is(Class::Name) || first.is(Class::Number)
    }

    /// Passes over a remark in brackets, as in "A (late) or B".
    fn after_brackets(&self, at: usize) -> usize {
        let is = |token: &Token, mark| token.word.is_some() && token.word == self.wordings.word(mark);
        let closing = self.tokens[at..]
            .first()
            .filter(|it| is(it, "("))
            .and_then(|_| self.tokens[at..].iter().position(|it| is(it, ")")));
        closing.map_or(at, |offset| at + offset + 1)
    }
}
