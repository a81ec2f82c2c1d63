//! The evidence that a review keeps for each claim, and which of it today's code has lost.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::change::Change;
use super::outline::REST_OF_FILE;
use crate::claims::evidence::Site;
use crate::claims::loss::{self, Loss};
use crate::claims::{ClaimVerdict, JudgedClaim};
use crate::code::{Fact, Sources};
use crate::text::{Place, Span, last_segment, one_line};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordedClaim {
    /// Such as `value` or `error`.
    kind: String,
    /// The requirement's words.
    text: String,
    negated: bool,
    /// Without this, its evidence was only a hint.
    confirmed: bool,
    /// The places that fit its words best.
    evidence: Vec<RecordedSite>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RecordedSite {
    file: String,
    /// The definition around it, or `(file)`.
    symbol: String,
    /// Its statement or, with `constant`, the value of that.
    code: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    constant: Option<String>,
    /// For a comparison.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    operator: String,
}

impl RecordedClaim {
    pub(super) fn of(claim: &JudgedClaim) -> Option<Self> {
        let evidence = Vec::from_iter(loss::anchors(claim).iter().take(loss::MAX_ANCHORS).map(RecordedSite::of));
        let confirmed = claim.verdict == ClaimVerdict::Confirmed;
        (confirmed || claim.verdict == ClaimVerdict::Unconfirmed && !evidence.is_empty()).then(|| Self {
            kind: claim.reads.kind.to_string(),
            text: one_line(&claim.text),
            negated: claim.negated,
            confirmed,
            evidence,
        })
    }

    /// Only code that has changed can lose evidence. So an upgrade that judges a claim differently loses none.
    pub(super) fn loss(&self, id: &str, today: &[JudgedClaim], changes: &[Change], sources: &Sources) -> Option<Loss> {
        let is_the_same = |now: &&JudgedClaim| {
            (&*now.reads.kind, now.negated) == (self.kind.as_str(), self.negated) && one_line(&now.text) == self.text
        };
        let now = today.iter().find(is_the_same).filter(|now| now.is_judged)?;
        let has_fallen = self.confirmed && now.verdict != ClaimVerdict::Confirmed;
        if self.negated {
            return Loss::of_negated(id, now, &|path| sources.get(path)).filter(|_| has_fallen);
        }
        if !has_fallen && !now.evidence.is_empty() && loss::is_plain_name(now) {
            return None;
        }
        let changed = self.evidence.iter().find_map(|site| {
            let change = changes.iter().find(|change| change.is_of(&site.file, &site.symbol))?;
            let stands = |other: &Site| site.has_counterpart(other, &self.evidence);
            (has_fallen || !today.iter().filter(is_the_same).flat_map(|it| &it.evidence).any(stands))
                .then_some((site, change))
        });
        let Some((site, change)) = changed else {
            // The evidence is as it was, so the code that led to it has changed.
            let site = self.evidence.first().filter(|_| has_fallen)?;
            return Some(Loss { now: Some(site.statement()), ..site.loss(id, now) });
        };
        let lines = change.origin.as_ref().and_then(|origin| origin.today.as_ref());
        let mut loss = site.loss(id, now);
        if let Some((value, place)) = lines.and_then(|lines| site.todays_value(lines, sources)) {
            (loss.name, loss.was) = (site.constant.clone(), Some(site.code.clone()));
            (loss.now, loss.code) = (Some(value), Some(place));
        } else {
            (loss.now, loss.code) = lines.and_then(|lines| site.todays_statement(lines)).unzip();
        }
        loss.line = loss.code.as_ref().map_or(0, Place::line);
        // If the statement is still there and the claim still holds, something else in its function has changed.
        (has_fallen || loss.now != loss.was).then_some(loss)
    }
}

impl RecordedSite {
    fn of(site: &Site) -> Self {
        let (constant, value) = site.value.clone().unzip();
        Self {
            file: site.place.path().to_owned(),
            symbol: if site.holder.is_empty() { REST_OF_FILE.to_owned() } else { site.holder.clone() },
            code: value.unwrap_or_else(|| loss::brief_statement(&site.place)),
            constant,
            operator: site.operator.clone(),
        }
    }

    fn statement(&self) -> String {
        self.constant.as_ref().map_or_else(|| self.code.clone(), |name| format!("{name} = {}", self.code))
    }

    /// As if this place were gone.
    fn loss(&self, id: &str, claim: &JudgedClaim) -> Loss {
        Loss {
            need_id: id.to_owned(),
            text: claim.text.clone(),
            place: claim.place.clone(),
            name: None,
            was: Some(self.statement()),
            now: None,
            code: None,
            file: self.file.clone(),
            line: 0,
        }
    }

    /// A new place that fits the claim is this one rewritten, unless only its operator is new.
    fn has_counterpart(&self, today: &Site, recorded: &[Self]) -> bool {
        let today = Self::of(today);
        let words = |site: &Self| Vec::from_iter(crate::text::words(&site.code).map(|(_, word)| word.to_owned()));
        let is_another_old_one = recorded.iter().any(|old| old.code == today.code && old.code != self.code);
        today.symbol == self.symbol
            && !is_another_old_one
            && (today.operator == self.operator || words(&today) != words(self))
    }

    fn todays_value(&self, lines: &Place, sources: &Sources) -> Option<(String, Place)> {
        let source = sources.get(lines.path());
        let values = source.facts_within(crate::code::FactKind::Value, lines.span).map(|(_, fact)| fact);
        let mut named =
            values.filter(|fact| Some(source.slice(fact.name)) == self.constant.as_deref().map(last_segment));
        let value = named.find_map(Fact::value).filter(|&value| one_line(source.slice(value)) != self.code)?;
        Some((one_line(source.slice(value)), Place::new(&lines.file, value)))
    }

    /// The line of today's definition that is most like the old statement.
    fn todays_statement(&self, lines: &Place) -> Option<(String, Place)> {
        let likeness = |line: &&str| (strsim::sorensen_dice(&self.code, line) * 100.0) as u32;
        let line = lines.text().lines().map(str::trim).max_by_key(likeness).filter(|line| likeness(line) >= 50)?;
        let place = Place::new(&lines.file, Span::of_slice(&lines.file.text, line));
        Some((loss::brief_statement(&place), place))
    }
}
