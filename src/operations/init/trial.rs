//! Tries each proposed setting in a run of `check`, so that none makes the first run noisier.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::corpus::LoadOptions;
use crate::diagnostic::Severity;
use crate::operations::check::{self, Request};

/// Which of the proposals the configuration has in force. The others are written as comments.
#[derive(Clone, Default)]
pub struct Choice {
    pub on: BTreeSet<&'static str>,
    /// The rules that a proposal wakes and that have findings already, each with their number. They are ignored.
    pub held_back: BTreeMap<String, usize>,
}

/// How much a run reports.
struct Noise {
    by_rule: BTreeMap<String, usize>,
    /// The errors, those with the warnings, and those with the infos.
    at_least: [usize; 3],
    notes: usize,
}

impl Noise {
    /// `None` if the run fails.
    fn measure(options: &LoadOptions, overlay: Vec<(PathBuf, String)>) -> Option<Self> {
        let checked =
            check::run(&Request { load: LoadOptions { overlay, ..options.clone() }, ..Request::default() }).ok()?;
        let mut by_rule = BTreeMap::new();
        checked.diagnostics.iter().for_each(|it| *by_rule.entry(it.rule.to_string()).or_default() += 1);
        let at_least = [Severity::Error, Severity::Warning, Severity::Info]
            .map(|severity| checked.diagnostics.iter().filter(|it| it.severity <= severity).count());
        Some(Self { by_rule, at_least, notes: checked.notes.len() })
    }

    fn is_within(&self, before: &Self) -> bool {
        self.notes <= before.notes && self.at_least.iter().zip(before.at_least).all(|(now, before)| *now <= before)
    }
}

/// Takes the proposals in turn. `files` gives what `init` would write for a choice.
///
/// `waking` is the proposal whose purpose is to turn rules on. It stays if ignoring the noisy ones is enough.
pub fn choose(
    options: &LoadOptions,
    proposals: &[&'static str],
    waking: &str,
    files: impl Fn(&Choice) -> Vec<(PathBuf, String)>,
) -> Choice {
    let mut choice = Choice::default();
    let first_run = (!proposals.is_empty()).then(|| Noise::measure(options, Vec::new())).flatten();
    // Where there is nothing to check yet, nothing can get noisier.
    let Some(mut before) = first_run else { return Choice { on: proposals.iter().copied().collect(), ..choice } };
    for &proposal in proposals {
        let mut tried = choice.clone();
        tried.on.insert(proposal);
        let mut noise = Noise::measure(options, files(&tried));
        if let Some(noisier) = noise.take_if(|noise| proposal == waking && !noise.is_within(&before)) {
            tried.held_back.extend(noisier.by_rule.into_iter().filter(|(rule, _)| !before.by_rule.contains_key(rule)));
            noise = Noise::measure(options, files(&tried));
        }
        if let Some(noise) = noise.filter(|noise| noise.is_within(&before)) {
            (choice, before) = (tried, noise);
        }
    }
    choice
}
