//! Claims that held at an earlier revision, and no longer do.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use similar::DiffableStr;

use super::evidence::{Site, fingerprint, statement};
use super::{ClaimVerdict, JudgedClaim};
use crate::code::{FactKind, Source};
use crate::text::{Diff, Place, Span, TextFile, is_constant_name, last_segment, one_line};

/// With more places than this that fit a claim equally well, none of them is the one that it rests on.
pub const MAX_ANCHORS: usize = 4;

/// One claim whose evidence is gone.
#[derive(Clone, Debug)]
pub struct Loss {
    pub need_id: String,
    pub text: String,
    /// The claim in today's document.
    pub place: Place,
    /// The constant or field that had the value.
    pub name: Option<String>,
    /// Its old value, or else the old statement. Absent where the claim rested on the absence of something.
    pub was: Option<String>,
    /// What stands there today. Absent when it was removed.
    pub now: Option<String>,
    pub code: Option<Place>,
    /// The file and the line that had the evidence.
    pub file: String,
    pub line: usize,
}

impl Loss {
    /// For a claim that rules out what the code now has.
    pub fn of_negated(need_id: &str, now: &JudgedClaim, source_at: &dyn Fn(&str) -> Arc<Source>) -> Option<Self> {
        let site = &now.evidence.first()?.place;
        Some(Self {
            need_id: need_id.to_owned(),
            text: now.text.clone(),
            place: now.place.clone(),
            name: None,
            was: None,
            now: Some(shown(&source_at(site.path()), site.span)),
            code: Some(site.clone()),
            file: site.path().to_owned(),
            line: site.line(),
        })
    }

    /// One change often takes several claims of a need with it, such as a number and the bound that it is part of.
    pub fn one_for_each_cause(mut losses: Vec<Self>) -> Vec<Self> {
        losses.sort_by_key(|loss| loss.name.is_none());
        let (mut lines, mut words) = (FxHashSet::default(), FxHashSet::default());
        losses.retain(|loss| lines.insert((loss.file.clone(), loss.line)) & words.insert(loss.place.span.end));
        losses
    }
}

/// Today's code, as far as it has changed.
pub struct Changed<'a> {
    pub get: &'a dyn Fn(&str) -> Arc<Source>,
    pub sources: &'a [Arc<Source>],
    /// What each changed file held before. That is empty for a new one.
    pub old_texts: &'a BTreeMap<String, Arc<TextFile>>,
}

impl Changed<'_> {
    /// Whether the change wrote the site's statement or its condition. Otherwise it has only now become the best fit.
    pub fn has_new(&self, site: &Site) -> bool {
        let (file, source) = (&site.place.file, (self.get)(site.place.path()));
        let guard = source.fact_around(FactKind::Guard, site.place.span.start).map(|(_, guard)| guard.name);
        let is_new = |span: Span| {
            let occurrences = |text: &str| text.matches(file.slice(span).trim()).count();
            self.old_texts.get(&file.path).is_some_and(|old| occurrences(&old.text) < occurrences(&file.text))
        };
        is_new(statement(&file.text, site.place.span)) || guard.is_some_and(is_new)
    }
}

/// `is_reworded` says whether any of the need's words have changed.
pub fn loss(
    need_id: &str,
    before: &JudgedClaim,
    now: &JudgedClaim,
    is_reworded: bool,
    changed: &Changed,
) -> Option<Loss> {
    let has_fallen = before.verdict == ClaimVerdict::Confirmed && now.verdict != ClaimVerdict::Confirmed;
    if before.negated {
        return has_fallen.then(|| Loss::of_negated(need_id, now, changed.get)).flatten();
    }
    let (need_id, text, place) = (need_id.to_owned(), now.text.clone(), now.place.clone());
    // New words may rest on other code than the old ones did, so then only the verdict counts.
    let site = match before.verdict {
        ClaimVerdict::Contradicted => None,
        _ if has_fallen => {
            anchors(before).iter().find(|site| !has_counterpart(site, &now.evidence)).or(before.evidence.first())
        }
        _ if is_reworded => None,
        _ => lost_anchor(before, now, changed),
    }?;
    let source = (changed.get)(site.place.path());
    // A statement that is still there is missed only if the same words have no other evidence now.
    let may_stay = is_reworded || !has_fallen;
    let has_moved = || changed.sources.iter().any(|other| stands_in(site, other));
    let is_harmless = if stands_in(site, &source) { may_stay } else { has_moved() };
    if is_harmless || is_out_of_sight(site, &source) {
        return None;
    }
    let (name, was, today) = match (&site.value, todays_value(site, &source, changed.sources)) {
        (Some((name, was)), Some((now, code))) if *was != now => (Some(name.clone()), was.clone(), Some((now, code))),
        _ => (None, brief_statement(&site.place), todays_statement(site, &source)),
    };
    let (now, code) = today.unzip();
    Some(Loss {
        need_id,
        text,
        place,
        name,
        now,
        was: Some(was),
        code,
        file: site.place.path().to_owned(),
        line: site.place.line(),
    })
}

/// The places that fit the requirement's words best, or nearly so.
pub fn anchors(claim: &JudgedClaim) -> &[Site] {
    let best = claim.evidence.first().map_or(0, |site| site.closeness);
    let down_to = |least: usize| &claim.evidence[..claim.evidence.partition_point(|site| site.closeness >= least)];
    Some(down_to((5 * best).div_ceil(6))).filter(|sites| sites.len() <= MAX_ANCHORS).unwrap_or(down_to(best))
}

/// A variable or a type is used in many places, and no one of them matters.
pub fn is_plain_name(claim: &JudgedClaim) -> bool {
    &*claim.reads.kind == "name" && &*claim.reads.form != "call" && !is_constant_name(last_segment(&claim.text))
}

fn has_counterpart(site: &Site, others: &[Site]) -> bool {
    others.iter().any(|other| (other.fingerprint, &other.operator) == (site.fingerprint, &site.operator))
}

/// A place that the claim rested on and that is gone, although other places still fit the claim.
fn lost_anchor<'a>(before: &'a JudgedClaim, now: &JudgedClaim, changed: &Changed) -> Option<&'a Site> {
    let anchors = anchors(before);
    if !now.evidence.is_empty() && (is_plain_name(before) || anchors.len() > MAX_ANCHORS) {
        return None;
    }
    let count =
        |site: &Site, all: &[Site]| all.iter().filter(|it| has_counterpart(site, std::slice::from_ref(it))).count();
    let gone = anchors.iter().find(|site| count(site, &now.evidence) < count(site, &before.evidence))?;
    let is_new = |site: &&Site| count(site, &now.evidence) > count(site, &before.evidence);
    let mut new = now.evidence.iter().filter(is_new).filter(|site| site.holder == gone.holder || changed.has_new(site));
    // A new place that fits the claim is the old one rewritten, unless only its operator is new.
    let has_other_operator = new.clone().any(|site| site.fingerprint == gone.fingerprint);
    (has_other_operator || new.next().is_none()).then_some(gone)
}

/// Whether the file has the same statement today, in a function or a constant of the same name.
fn stands_in(site: &Site, source: &Arc<Source>) -> bool {
    source.text().contains(site.place.text())
        && source.definitions(last_segment(&site.holder)).any(|holder| {
            let (start, code) = (holder.extent().start as usize, &source.text()[holder.extent().range()]);
            let mut places =
                code.match_indices(site.place.text()).map(|(at, text)| Span::new(start + at, start + at + text.len()));
            places.any(|span| fingerprint(source, span) == site.fingerprint)
        })
}

/// Whether its words are still there, in a file that is now too large or too damaged to show it.
fn is_out_of_sight(site: &Site, source: &Source) -> bool {
    let old = &site.place.file;
    let is_damaged = |it: &crate::code::Fact| !old.text.contains(source.slice(it.span));
    source.facts_of(FactKind::SyntaxError).iter().any(is_damaged) && source.code().contains(site.place.text())
}

fn todays_value(site: &Site, source: &Arc<Source>, changed: &[Arc<Source>]) -> Option<(String, Place)> {
    let (name, _) = site.value.as_ref()?;
    let in_file = |source: &Arc<Source>| {
        let is_the_same = |fact: &&crate::code::Fact| {
            source.slice(fact.name) == name
                && source.holder_at(fact.span.start).and_then(|it| it.qualified_name()).as_ref() == Some(&site.holder)
        };
        let [fact] = Vec::from_iter(source.facts_of(FactKind::Value).iter().filter(is_the_same))[..] else {
            return None;
        };
        Some((one_line(source.slice(fact.value()?)), Place::new(source.file().ok()?, fact.value()?)))
    };
    std::iter::once(source).chain(changed.iter().filter(|it| it.text().contains(name))).find_map(in_file)
}

/// The line that took the place of the site's, by a diff of the two files.
fn todays_statement(site: &Site, source: &Source) -> Option<(String, Place)> {
    let (file, line) = (source.file().ok()?, site.place.line() - 1);
    let [old, new] = [&site.place.file.text, &file.text].map(|text| text.tokenize_lines());
    let diff = Diff::new(&old, &new);
    let change = diff.edits().iter().find(|change| change.old_range().contains(&line))?;
    let old_line = site.place.file.slice(site.place.file.line_span(line + 1));
    let lines = change.new_range().map(|line| file.line_span(line + 1));
    let likeness = |span: &Span| (strsim::sorensen_dice(old_line, file.slice(*span)) * 100.0) as u32;
    let new_line = lines.max_by_key(likeness).filter(|span| likeness(span) >= 30)?;
    let span = Span::of_slice(&file.text, file.slice(new_line).trim());
    Some((brief(file.slice(statement(&file.text, span))), Place::new(file, span)))
}

pub fn brief_statement(place: &Place) -> String {
    brief(place.file.slice(statement(&place.file.text, place.span)))
}

fn shown(source: &Source, span: Span) -> String {
    brief(&source.code()[statement(source.code(), span).range()])
}

fn brief(code: &str) -> String {
    const LENGTH: usize = 100;
    let line = one_line(code);
    line.char_indices().nth(LENGTH).map(|(cut, _)| format!("{}…", &line[..cut])).unwrap_or(line)
}
