//! The comparisons in the code that a bound or a trigger is about.

use super::{Found, Lookup};
use crate::claims::terms::Terms;
use crate::code::{Cut, FactKind, Role, number_key};
use crate::text::{Span, name_parts, words};

impl<'a> Lookup<'a> {
    /// Each way in which code may divide the numbers as the claim does. "Above 7" is "8 or more" for whole numbers.
    pub fn cuts(self) -> Vec<String> {
        let (cut, neighbour, step) = match &*self.claim.claim.reads.form {
            "above" | "at_most" => (Cut::Above, Cut::Below, 1.0),
            "below" | "at_least" => (Cut::Below, Cut::Above, -1.0),
            _ => return self.amounts().iter().map(|amount| Cut::At.key(amount)).collect(),
        };
        let mut cuts = Vec::new();
        for amount in self.amounts() {
            let whole = amount.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
            cuts.extend(whole.map(|number| neighbour.key(&number_key(number + step))));
            cuts.push(cut.key(&amount));
        }
        cuts
    }

    /// Those of the thing that the claim names or, where it names none, those that share a word with its sentence.
    pub fn comparisons(self) -> Vec<Found<'a>> {
        let (about, sentence) = (name_parts(self.claim.about()), self.sentence_terms());
        let names_it =
            |found: &Found| words(found.source.slice(found.fact.span)).any(|(_, word)| name_parts(word) == about);
        let shares_a_word = |found: &Found| {
            sentence.shared_with(&Terms::of_code(found.source.slice(found.fact.span), self.wordings)) > 0
        };
        let named = Vec::from_iter(self.facts(FactKind::Bound).filter(|found| !about.is_empty() && names_it(found)));
        if named.is_empty() { self.facts(FactKind::Bound).filter(shares_a_word).collect() } else { named }
    }

    /// The comparisons by size that the sentence speaks of, and whose limit is another number than the need gives.
    pub fn other_limits(self) -> Vec<Found<'a>> {
        let (Some(quantity), sentence) = (self.claim.claim.quantity, self.sentence_terms()) else { return Vec::new() };
        let stated = self
            .claim
            .reading
            .claims
            .iter()
            .filter_map(|claim| claim.quantity)
            .flat_map(|it| self.wordings.amounts(it));
        let stated = Vec::from_iter(stated.filter_map(|amount| amount.split(' ').next()?.parse::<f64>().ok()));
        let shared_words = |found: &Found| {
            let (source, fact) = (found.source, found.fact);
            let sides = [(fact.name, fact.value()?), (fact.value()?, fact.name)];
            let (compared, limit) =
                sides.into_iter().find_map(|(compared, limit)| Some((compared, self.linker.amount(source, limit)?)))?;
            let is_named = words(source.slice(compared)).any(|(_, word)| word == self.claim.about());
            let is_open =
                !stated.iter().any(|&it| (it - limit.number).abs() <= if it == quantity.number { 0.0 } else { 1.0 });
            // A limit that is changed stays of the same size, more or less. One that is far off is about something else.
            let is_alike =
                (0.1..=10.0).contains(&(limit.number / quantity.number)) && limit.number > 2.0 && !self.is_common();
            let shared = sentence.shared_with(&Terms::of_code(source.slice(compared), self.wordings));
            let is_meant = is_named || is_alike && shared > 0 && self.claim.about().is_empty();
            (source.operator_of(fact)?.contains(['<', '>']) && is_open && is_meant).then_some(shared)
        };
        let in_focus = |found: &Found| {
            self.claim
                .scope()
                .roots()
                .iter()
                .any(|it| it.source.path == found.source.path && it.extent().contains(found.fact.span))
        };
        let scored = Vec::from_iter(
            self.facts(FactKind::Bound).filter(in_focus).filter_map(|it| Some((shared_words(&it)?, it))),
        );
        let best = scored.iter().map(|(shared, _)| *shared).max();
        scored.into_iter().filter(|(shared, _)| Some(*shared) == best).map(|(_, found)| found).collect()
    }

    /// The comparisons that a trigger's field has in a guard: one that turns the opposite case away before the action.
    pub fn guards(self) -> Vec<Found<'a>> {
        let claim = self.claim.claim;
        let outside_trigger = [(claim.sentence.start, claim.text.start), (claim.text.end, claim.sentence.end)];
        let action = outside_trigger.map(|(start, end)| self.claim.slice(Span { start, end })).join(" ");
        let all = Vec::from_iter(words(&action).map(|(_, word)| word));
        let (action, alternative) =
            all.split_at(all.iter().position(|it| self.wordings.lists("alternative", it)).unwrap_or(all.len()));
        // To leave is itself what a refusal asks for, so then the guard has to show that it is not the action.
        let is_refusal =
            action.iter().any(|word| self.wordings.lists("fail", word) || self.wordings.lists("raise", word));
        let is_guard = |found: &Found| {
            let source = found.source;
            let Some((_, guard)) = source.fact_around(FactKind::Guard, found.fact.span.start) else { return false };
            let Some(consequence) = guard.value().filter(|_| guard.name.contains(found.fact.span)) else {
                return false;
            };
            let mentions = |span: Span, said: &[&str]| {
                let is_action =
                    |word: &&str| !is_refusal || source.role_of(Span::of_slice(source.code(), word)) != Role::String;
                let code = words(&source.code()[span.range()]).map(|(_, word)| word).filter(is_action);
                let parts = Vec::from_iter(code.flat_map(name_parts));
                said.iter()
                    .filter(|word| {
                        !self.wordings.lists("filler", word) && name_parts(word).iter().all(|part| parts.contains(part))
                    })
                    .count()
            };
            let leaves = words(&source.code()[consequence.range()]).any(|(_, word)| LEAVING.contains(&word));
            let end =
                source.fact_around(FactKind::Function, consequence.start).map_or(guard.extent, |(_, it)| it.extent).end;
            let rest =
                Span { start: consequence.end, end: if leaves { end } else { guard.extent.end }.max(consequence.end) };
            let against = mentions(consequence, action) + mentions(rest, alternative);
            let in_favour = mentions(rest, action) + mentions(consequence, alternative);
            in_favour > against || leaves && against == 0 && !is_refusal
        };
        let is_of_field = |found: &Found| found.source.slice(found.fact.name) == self.claim.name();
        self.facts(FactKind::Compare).filter(|found| is_of_field(found) && is_guard(found)).collect()
    }
}

/// The keywords by which the languages leave a function or a turn of a loop.
const LEAVING: [&str; 8] = ["return", "raise", "throw", "continue", "break", "goto", "panic", "bail"];
