//! The filters in documents, and the checks that a project writes as filters: `needs_warnings` and `needs_constraints`.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::Audit;
use super::breach::{Breach, BreachKind};
use crate::code::python_literals;
use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::Note;
use crate::needs::filter::{BackLinks, Doubt, Filter, NeedValues};
use crate::needs::read::WrittenFilter;
use crate::needs::{Need, Needs, id};
use crate::text::{Place, Span, counted, nearest, words};

const WARNINGS: &str = "needs_warnings";
const CONSTRAINTS: &str = "needs_constraints";
const FAILED_OPTIONS: &str = "needs_constraint_failed_options";

/// Why Python fails on a filter.
#[derive(Clone)]
struct FilterFault {
    cause: String,
    /// The name that nothing has.
    name: Option<String>,
    nearest: Option<String>,
    /// With the needs of today, an earlier operand always decides before Python comes to the name.
    is_latent: bool,
}

pub(super) fn check_written(needs: &Needs, filters: &[WrittenFilter], audit: &mut Audit) {
    let filters = filters.iter().filter(|it| !id::is_computed(&it.text));
    let texts = Vec::from_iter(FxHashSet::from_iter(filters.clone().map(|it| &it.text)));
    let faults: FxHashMap<_, _> =
        texts.par_iter().map(|&text| (text, parse(needs, text).map(|it| it.is_ok()))).collect();
    let mut unread = Vec::new();
    for written in filters {
        match &faults[&written.text] {
            Err(fault) => audit.breaches.push(fault.at(&written.place)),
            Ok(false) if needs.metamodel.options_are_known => unread.push(&written.place),
            Ok(_) => {}
        }
    }
    if let Some(first) = unread.first() {
        let (filters, example) = (counted(unread.len(), "filter"), first.path_and_line());
        let message = format!(
            "the names in {filters} are not checked, such as at {example}: it is beyond the Python that creqlint reads"
        );
        audit.notes.push(Note::new(message).counting(unread.len(), first));
    }
}

/// The filter, or why it is beyond us, unless it is certain that Python fails on it.
fn parse(needs: &Needs, text: &str) -> Result<Result<Filter, Doubt>, FilterFault> {
    let (parsed, model) = (Filter::parse(text), &needs.metamodel);
    let Ok(filter) = &parsed else {
        let is_python = python_literals::read(&format!("_ = ({text}\n)"), &|_| None).syntax_error.is_none();
        let fault = FilterFault { cause: "it is not valid Python".into(), name: None, nearest: None, is_latent: false };
        return if is_python { Ok(parsed) } else { Err(fault) };
    };
    let Some(name) = filter.fields().into_iter().find(|name| model.lacks_name(name)) else { return Ok(parsed) };
    let incoming: Vec<String> = model.links.keys().map(|link| format!("{link}_back")).collect();
    let near = nearest(name, model.filter_names().chain(incoming.iter().map(String::as_str)));
    let raises =
        |need: &Need| filter.holds(&NeedValues { docname: Some(&need.docname), ..needs.values(need) }).is_err();
    Err(FilterFault {
        cause: format!("no field is named {name}"),
        nearest: near.map(str::to_owned),
        is_latent: !needs.all().any(raises),
        name: Some(name.to_owned()),
    })
}

impl FilterFault {
    fn at(&self, filter: &Place) -> Breach {
        let name = words(filter.text()).find(|(_, word)| Some(*word) == self.name.as_deref());
        let span = name.map_or(filter.span, |(at, name)| filter.span.slice(Span::new(at, at + name.len())));
        let breach = Breach::saying(BreachKind::Filter, Place::new(&filter.file, span), &self.cause);
        Breach { is_advice: self.is_latent, ..breach.suggesting(self.nearest.as_deref()) }
    }
}

/// The entries of a setting that is a table of checks.
fn entries<'a>(
    sphinx: &'a SphinxConfig,
    setting: &str,
    audit: &mut Audit,
) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
    let checks = sphinx.raw(setting).value.as_object();
    let names_a_function = checks.is_some_and(|it| it.values().any(Value::is_null));
    if sphinx.sets(setting) && !sphinx.raw(setting).is_known() && !names_a_function {
        let cause = format!("{setting} is computed, so only the checks that are written out are run");
        audit.notes.push(Note::at(&sphinx.locate(setting, &[]), cause));
    }
    checks.into_iter().flatten()
}

/// A check's filter. Of any other check, `audit` is told.
fn filter_of(needs: &Needs, check: &Value, asker: &str, place: &Place, audit: &mut Audit) -> Option<Filter> {
    // An ellipsis stands for the part of an f-string that is not known.
    let Some(text) = check.as_str().filter(|text| !text.contains('…')) else {
        audit.notes.push(Note::at(place, format!("{asker} is left to Sphinx to check, since it is Python code")));
        return None;
    };
    match parse(needs, text) {
        Ok(Ok(filter)) => return Some(filter),
        Ok(Err(doubt)) => {
            audit.notes.push(Note::at(place, format!("{asker} is left to Sphinx to check, since {doubt}")))
        }
        Err(fault) => audit.breaches.push(fault.at(place)),
    }
    None
}

/// Those of `subjects` for which a filter has this outcome.
fn with_outcome<'a>(
    outcome: bool,
    filter: &Filter,
    subjects: &[NeedValues<'a>],
    asker: &str,
    audit: &mut Audit,
) -> Vec<&'a Need> {
    let outcomes: Vec<Result<bool, Doubt>> = subjects.par_iter().map(|values| filter.holds(values)).collect();
    let is_found = |(values, found): (&NeedValues<'a>, Result<bool, Doubt>)| {
        found.as_ref().err().into_iter().for_each(|doubt| audit.leave_unchecked(values.need, asker, doubt));
        (found == Ok(outcome)).then_some(values.need)
    };
    subjects.iter().zip(outcomes).filter_map(is_found).collect()
}

fn subjects<'a>(needs: &'a Needs, back_links: &'a BackLinks<'a>) -> impl Iterator<Item = NeedValues<'a>> {
    needs.accepted().map(move |need| NeedValues { back_links: Some(back_links), ..needs.values(need) })
}

/// A need that matches a filter is the fault.
pub(super) fn check_warnings<'a>(
    needs: &'a Needs,
    back_links: &'a BackLinks<'a>,
    sphinx: &SphinxConfig,
    audit: &mut Audit,
) {
    for (name, check) in entries(sphinx, WARNINGS, audit) {
        let asker = format!("'{name}' of {WARNINGS}");
        let Some(filter) = filter_of(needs, check, &asker, &sphinx.locate(WARNINGS, &[name]), audit) else { continue };
        for need in with_outcome(true, &filter, &Vec::from_iter(subjects(needs, back_links)), &asker, audit) {
            let breach = Breach::new(BreachKind::Warning, "", need.anchor.clone(), &asker);
            audit.breaches.push(breach.of_value(name, check.as_str().unwrap_or_default()).of_need(need));
        }
    }
}

/// A need that lists a constraint has to meet each of its checks.
pub(super) fn check_constraints<'a>(
    needs: &'a Needs,
    back_links: &'a BackLinks<'a>,
    sphinx: &SphinxConfig,
    audit: &mut Audit,
) {
    for (name, constraint) in entries(sphinx, CONSTRAINTS, audit) {
        let listed = |need: &Need| Some(need.option("constraints")?.items().find(|(item, _)| item == name)?.1);
        let bound: Vec<NeedValues> = subjects(needs, back_links).filter(|it| listed(it.need).is_some()).collect();
        let asker = format!("the constraint {name}");
        let Some(stops_the_build) = consequence(constraint, sphinx).filter(|_| !bound.is_empty()) else { continue };
        let checks = constraint.as_object().into_iter().flatten();
        let checks = checks.filter(|(key, _)| !["severity", "error_message"].contains(&key.as_str()));
        for (key, check) in checks.chain(constraint.is_null().then_some((name, constraint))) {
            let place = sphinx.locate(CONSTRAINTS, &[name, key]);
            let Some(filter) = filter_of(needs, check, &asker, &place, audit) else { continue };
            for need in with_outcome(false, &filter, &bound, &asker, audit) {
                let text = check.as_str().unwrap_or_default();
                let mut breach =
                    Breach::new(BreachKind::Constraint, "", need.anchor.clone(), &asker).of_value(text, text);
                breach.remark = constraint["error_message"].as_str().and_then(|it| rendered(it, need));
                breach.is_advice = !stops_the_build;
                audit
                    .breaches
                    .push(if stops_the_build { breach } else { breach.warned_as("constraint") }.of_need(need));
            }
        }
    }
}

/// Whether a failure stops the build or only warns. `None` if it does neither, and only changes the need's style.
fn consequence(constraint: &Value, sphinx: &SphinxConfig) -> Option<bool> {
    let Some(options) = sphinx.raw(FAILED_OPTIONS).known().copied() else { return Some(false) };
    // Sphinx also stops at a severity that has no options.
    let Some(options) = constraint["severity"].as_str().and_then(|it| options.get(it)) else { return Some(true) };
    let does = |action: &str| options["on_fail"].as_array().is_some_and(|all| all.iter().any(|it| it == action));
    (does("break") || does("warn")).then(|| does("break"))
}

/// `None` if the message holds more Jinja than the names of fields.
fn rendered(message: &str, need: &Need) -> Option<String> {
    let mut pieces = message.split("{{");
    let start = pieces.next()?.to_owned();
    pieces.try_fold(start, |text, piece| {
        let (name, rest) = piece.split_once("}}")?;
        let value = match name.trim() {
            "id" => &need.id,
            "title" => &need.title,
            "type" => &need.type_name,
            name => need.value(name)?,
        };
        Some(text + value + rest)
    })
}
