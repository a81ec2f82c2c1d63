//! Which rules run, and how severe they are, from the configuration and the flags.

use rustc_hash::FxHashSet;

use super::library::Library;
use super::{GROUNDING, Rule, RuleOptions};
use crate::config::settings::Settings;
use crate::diagnostic::Severity;
use crate::error::{Error, Mistake};

const EVERY_RULE: &str = "ALL";

/// Whether `selector` (a rule ID, a family or `ALL`) names the rule `id`.
pub fn selects(selector: &str, id: &str) -> bool {
    selector == EVERY_RULE || id.strip_prefix(selector).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub fn family(id: &str) -> &str {
    id.split_once('.').map_or(id, |(family, _)| family)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precision {
    Default,
    Everything,
    Family,
    Rule,
}

fn precision(selector: &str, id: &str) -> Option<Precision> {
    selects(selector, id).then(|| match selector {
        EVERY_RULE => Precision::Everything,
        _ if selector == id => Precision::Rule,
        _ => Precision::Family,
    })
}

/// How a rule stands before any selection.
#[derive(Clone, Copy)]
struct RuleState {
    on: bool,
    /// A family's name selects its default rules or, if it has none, all of them.
    selected_by_family: bool,
}

/// Turns rules on. `on` says for each whether it is on by default.
pub fn apply(rules: &mut [Rule], on: &[bool], settings: &Settings, flags: &RuleOptions) {
    let defaults = rules.iter().zip(on).filter(|(_, on)| **on);
    let families_with_defaults = FxHashSet::from_iter(defaults.map(|(rule, _)| family(&rule.id).to_owned()));
    for (rule, &on) in rules.iter_mut().zip(on) {
        let standing = RuleState { on, selected_by_family: on || !families_with_defaults.contains(family(&rule.id)) };
        rule.enabled = is_enabled(&rule.id, standing, settings, flags);
        rule.is_requested = is_requested(&rule.id, settings, flags);
    }
    // A project's own rule may be about lost claims too, and those are found by asking the witnesses.
    let may_compare = rules.iter().any(|rule| rule.enabled && (family(&rule.id) == GROUNDING || rule.is_own()));
    for (rule, &on) in rules.iter_mut().zip(on) {
        let is_distrusted = settings.ignore.iter().chain(&flags.ignore).any(|selector| *selector == *rule.id);
        rule.is_witness = may_compare && on && family(&rule.id) == GROUNDING && !is_distrusted;
    }
}

/// The most precise selector wins. Between equals a flag beats the file, and ignoring beats selecting.
fn is_enabled(id: &str, standing: RuleState, settings: &Settings, flags: &RuleOptions) -> bool {
    let selecting = |selectors: &[String]| {
        let all = selectors.iter().filter_map(|selector| precision(selector, id));
        all.filter(|&precision| precision != Precision::Family || standing.selected_by_family).max()
    };
    let ignoring = |selectors: &[String]| selectors.iter().filter_map(|selector| precision(selector, id)).max();
    let by_flag = selecting(flags.select.as_deref().unwrap_or_default()).max(selecting(&flags.extend_select));
    if by_flag.is_some() {
        return ignoring(&flags.ignore) < by_flag && ignoring(&settings.ignore) <= by_flag;
    }
    let base = settings.select.as_deref().map_or(standing.on.then_some(Precision::Default), selecting);
    let by_file = base.max(selecting(&settings.extend_select));
    flags.select.is_none() && ignoring(&flags.ignore).is_none() && ignoring(&settings.ignore) < by_file
}

/// Whether the rule is named by its own ID, or by `ALL`, and not just by its family.
fn is_requested(id: &str, settings: &Settings, flags: &RuleOptions) -> bool {
    let selections =
        [&flags.select, &settings.select].into_iter().flatten().chain([&flags.extend_select, &settings.extend_select]);
    selections.flatten().any(|selector| selector == id || selector == EVERY_RULE) || settings.severity.contains_key(id)
}

pub fn configured_severity(id: &str, settings: &Settings) -> Option<Severity> {
    let all = settings.severity.iter().filter_map(|(selector, severity)| Some((precision(selector, id)?, *severity)));
    all.max().map(|(_, severity)| severity)
}

/// A selector that names no rule would change nothing, in silence.
pub fn check_selectors(library: &Library, settings: &Settings, flags: &RuleOptions) -> Result<(), Error> {
    let is_unknown = |selector: &&String| !library.ids().any(|id| selects(selector, id));
    let known = || library.ids().flat_map(|id| [id, family(id)]).chain([EVERY_RULE]);
    if let Some(selector) =
        flags.select.iter().flatten().chain(&flags.extend_select).chain(&flags.ignore).find(is_unknown)
    {
        return Err(Error::unknown("rule or family", selector, known()));
    }
    let lists: [(&str, Vec<&String>); 5] = [
        ("select", settings.select.iter().flatten().collect()),
        ("extend_select", settings.extend_select.iter().collect()),
        ("ignore", settings.ignore.iter().collect()),
        ("severity", settings.severity.keys().collect()),
        ("per_file_ignores", settings.per_file_ignores.iter().flat_map(|entry| &entry.rules).collect()),
    ];
    let mut mistakes = Vec::new();
    for (key, selectors) in lists {
        for selector in selectors.into_iter().filter(is_unknown) {
            let path: &[&str] = if key == "per_file_ignores" { &[key, "rules", selector] } else { &[key, selector] };
            let mistake = Mistake::new(settings.locate(path), format!("unknown rule or family `{selector}`"));
            mistakes.push(suggest_rule(mistake, selector, known()));
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(Error::Mistakes(mistakes)) }
}

/// There are too many rules to list them all.
pub fn suggest_rule<'a>(mistake: Mistake, wrong: &str, known: impl Iterator<Item = &'a str>) -> Mistake {
    mistake.with_help(match crate::text::nearest(wrong, known) {
        Some(name) => format!("Did you mean `{name}`?"),
        None => "`creqlint rules list` shows the rules.".to_owned(),
    })
}
