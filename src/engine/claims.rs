//! From the decisions of the rules about claims to one verdict on each claim.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::decide::Decision;
use super::frame::{Frame, Subject};
use super::item::{GO_ON, Item, STOP};
use crate::claims::evidence::{Gauge, MAX_SITES, Site};
use crate::claims::wordings::Section;
use crate::claims::{ClaimRef, ClaimVerdict, JudgedClaim, Reading};
use crate::diagnostic::Outcome;
use crate::rule::program::Finder;
use crate::vocabulary::claims::{CLAIM, claim};

impl<'a> Frame<'_, 'a> {
    /// The items of a step's `evidence`, with the closest to the claim's words first.
    pub fn ranked(self, evidence: &'a Finder) -> Vec<(Item<'a>, Site)> {
        let (scope, mut found) = (self.run().scope, Vec::new());
        let Some(claim) = claim_of(self.item) else { return Vec::new() };
        let gauge = Gauge::new(claim, scope.claims.wordings());
        let _ = self.find(evidence, &mut |item| {
            let is_new = |place: &crate::text::Place| {
                !found.iter().any(|(_, it): &(_, Site)| it.place.span == place.span && it.place.path() == place.path())
            };
            if let Some(place) = item.place().filter(is_new) {
                found.push((item, gauge.site(&scope.corpus.sources.get(place.path()), place)));
            }
            if found.len() < MAX_SITES { GO_ON } else { STOP }
        });
        found.sort_by_key(|(_, site)| std::cmp::Reverse(site.closeness));
        found
    }
}

pub fn claim_of<'a>(item: &Item<'a>) -> Option<ClaimRef<'a>> {
    claim(item.object().filter(|object| object.kind.is(&CLAIM))?)
}

impl Decision<'_> {
    /// A failure that is reported only on request is a matter of style, or of doubt.
    fn claim_verdict(&self) -> ClaimVerdict {
        match self.outcome {
            Outcome::Pass => ClaimVerdict::Confirmed,
            Outcome::Fail if !self.on_request => ClaimVerdict::Contradicted,
            Outcome::Fail | Outcome::Skip => ClaimVerdict::Unconfirmed,
        }
    }
}

impl<'a> Subject<'_, 'a> {
    /// The verdict of each of `rules` on each claim that it judges.
    pub fn claim_verdicts(&self, rules: &[usize], reading: &Reading) -> Vec<ClaimVerdict> {
        let mut verdicts = Vec::new();
        for evaluation in rules.iter().map(|&rule| self.evaluate(rule, true)) {
            let counts = |decision: &&Decision| {
                claim_of(&decision.item)
                    .is_some_and(|it| decision.outcome == Outcome::Fail || !reading.is_covered(it.claim))
            };
            verdicts.extend(evaluation.decisions.iter().filter(counts).map(Decision::claim_verdict));
        }
        verdicts
    }

    pub fn judged_claims(&self, rules: &[usize], reading: &'a Reading) -> Vec<JudgedClaim> {
        let evaluations = Vec::from_iter(rules.iter().map(|&rule| self.evaluate(rule, true)));
        let decisions = || evaluations.iter().flat_map(|it| it.decisions.iter().map(move |decision| (it, decision)));
        let mut by_claim = FxHashMap::<_, Vec<_>>::default();
        for (evaluation, decision) in decisions() {
            let Some(about) = claim_of(&decision.item) else { continue };
            by_claim.entry(std::ptr::from_ref(about.claim)).or_default().push((evaluation, decision));
        }
        let judge = |claim: ClaimRef<'a>| {
            let own = by_claim.get(&std::ptr::from_ref(claim.claim)).into_iter().flatten().copied();
            let deciding =
                own.max_by_key(|(_, it)| (it.claim_verdict(), !it.sites.is_empty(), !it.step.message.is_empty()));
            // A rule that judged no claim at all has said why, for the need as a whole.
            let explaining = deciding.or_else(|| decisions().find(|(evaluation, _)| evaluation.is_of_subject));
            let reason = explaining.map(|(evaluation, it)| evaluation.frame(self, it).render(&it.step.message));
            let verdict = deciding.map_or(ClaimVerdict::Unconfirmed, |(_, decision)| decision.claim_verdict());
            (verdict == ClaimVerdict::Contradicted || !reading.is_covered(claim.claim)).then(|| JudgedClaim {
                reads: Arc::clone(&claim.claim.reads),
                text: claim.text().to_owned(),
                place: claim.claim.place.clone(),
                negated: claim.claim.context.negated,
                verdict,
                is_judged: deciding.is_some(),
                reason: reason.unwrap_or_else(|| "no rule that is on judges it".to_owned()),
                evidence: deciding.map(|(_, decision)| decision.sites.clone()).unwrap_or_default(),
            })
        };
        reading.positions_of(Section::Claims).filter_map(|position| judge(reading.get(position)?)).collect()
    }
}
