//! The claims of a project as it was, and which of them today's code has lost.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Grounding;
use crate::claims::evidence::Site;
use crate::claims::loss::{self, Changed, Loss};
use crate::claims::{ClaimVerdict, JudgedClaim};
use crate::code::Language;
use crate::corpus::Corpus;
use crate::needs::Need;
use crate::text::{TextFile, one_line};

/// The needs of one earlier revision whose code has changed since.
#[derive(Default)]
pub struct EarlierClaims {
    /// By a need's ID, which only different projects can share.
    needs: FxHashMap<String, Vec<EarlierNeed>>,
    /// What each changed file held then.
    old_texts: BTreeMap<String, Arc<TextFile>>,
}

struct EarlierNeed {
    project: Option<String>,
    words: String,
    claims: Vec<JudgedClaim>,
}

/// What today's code has lost since these revisions. A merge loses nothing that one of its parents had already lost.
pub fn losses(revisions: &[EarlierClaims], corpus: &Corpus, groundings: &[Grounding]) -> Vec<Loss> {
    let all = Vec::from_iter(revisions.iter().map(|earlier| earlier.losses(corpus, groundings)));
    let is_old = |loss: &Loss| {
        let is_the_same = |other: &Loss| (&other.need_id, &other.text) == (&loss.need_id, &loss.text);
        revisions.iter().zip(&all).any(|(earlier, lost)| earlier.has_claim(loss) && !lost.iter().any(is_the_same))
    };
    all.iter().flatten().filter(|loss| all.len() == 1 || !is_old(loss)).cloned().collect()
}

impl EarlierClaims {
    pub fn new(corpus: &Corpus, groundings: Vec<Grounding>, changed_files: &FxHashSet<String>) -> Self {
        let mut needs = FxHashMap::<_, Vec<_>>::default();
        for grounding in groundings {
            let (project, need) = (&corpus.projects[grounding.project], grounding.need);
            let Some(examination) = grounding.examination else { continue };
            let (project, need) = (project.sphinx.conf_path.clone(), &project.needs.local[need]);
            let earlier = EarlierNeed { project, words: words_of(need), claims: examination.claims };
            needs.entry(need.id.clone()).or_default().push(earlier);
        }
        let old_text =
            |path: &String| corpus.sources.get(path).file().map_or_else(|_| TextFile::new(path, ""), Arc::clone);
        let code = changed_files.iter().filter(|path| Language::of_path(path).is_some() && !needs.is_empty());
        Self { old_texts: code.map(|path| (path.clone(), old_text(path))).collect(), needs }
    }

    pub fn need_ids(&self) -> impl Iterator<Item = &String> {
        self.needs.keys()
    }

    /// Whether the need had these words for a claim then.
    fn has_claim(&self, loss: &Loss) -> bool {
        self.needs.get(&loss.need_id).into_iter().flatten().flat_map(|need| &need.claims).any(|it| it.text == loss.text)
    }

    fn losses(&self, corpus: &Corpus, groundings: &[Grounding]) -> Vec<Loss> {
        let code = self.old_texts.keys().map(|path| corpus.sources.get(path));
        let changed = Changed {
            get: &|path| corpus.sources.get(path),
            sources: &Vec::from_iter(code),
            old_texts: &self.old_texts,
        };
        let examined =
            groundings.iter().filter_map(|it| Some(((it.project, it.need), &it.examination.as_ref()?.claims)));
        let today = FxHashMap::from_iter(examined);
        let mut losses = Vec::new();
        for (at, project) in corpus.projects.iter().enumerate() {
            for (position, need) in project.needs.local.iter().enumerate() {
                let candidates = self.needs.get(&need.id).map_or(&[][..], Vec::as_slice);
                let earlier =
                    candidates.iter().find(|it| it.project == project.sphinx.conf_path || candidates.len() == 1);
                losses.extend(
                    earlier.into_iter().flat_map(|it| it.losses(need, today.get(&(at, position)).copied(), &changed)),
                );
            }
        }
        losses
    }
}

impl EarlierNeed {
    /// `today` is absent for a need whose last tie is gone.
    fn losses(&self, need: &Need, today: Option<&Vec<JudgedClaim>>, changed: &Changed) -> Vec<Loss> {
        // A cited file that is gone is one finding, and not one more for each claim.
        if need.ties().any(|tie| tie.source.file().is_err()) {
            return Vec::new();
        }
        let is_reworded = self.words != words_of(need);
        let untied = |claim: &JudgedClaim| JudgedClaim {
            place: need.anchor.clone(),
            verdict: ClaimVerdict::Unconfirmed,
            evidence: Vec::new(),
            ..claim.clone()
        };
        let mut unpaired = match today {
            Some(claims) => claims.clone(),
            None if is_reworded => Vec::new(),
            None => self.claims.iter().map(untied).collect(),
        };
        let mut losses: Vec<Loss> = Vec::new();
        for before in &self.claims {
            let is_the_same = |now: &JudgedClaim| {
                (&now.reads.kind, &now.text, now.negated) == (&before.reads.kind, &before.text, before.negated)
            };
            let Some(now) = unpaired.iter().position(is_the_same).map(|position| unpaired.remove(position)) else {
                continue;
            };
            // `> 80` can become `>= 81`. The number is gone then, but the bound that it belongs to holds.
            let is_its_bound = |other: &JudgedClaim| {
                let is_rewritten = |site: &Site| changed.has_new(site);
                (&*now.reads.kind, &*other.reads.kind, other.verdict) == ("value", "bound", ClaimVerdict::Confirmed)
                    && other.place.span.contains(now.place.span)
                    && other.evidence.iter().any(is_rewritten)
            };
            if today.into_iter().flatten().any(is_its_bound) {
                continue;
            }
            losses.extend(loss::loss(&need.id, before, &now, is_reworded, changed));
        }
        Loss::one_for_each_cause(losses)
    }
}

fn words_of(need: &Need) -> String {
    one_line(need.place.text())
}
