//! Finds the tests of each need, and how they ended.
//!
//! A test names a need by a marker in its code, by a property in its results, or through a test need that is linked
//! with it.

mod join;
mod junit;
mod links;
mod naming;
mod notes;
mod results;
mod status;

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Need, NeedIndex, Needs};
use crate::code::{
    Framework, Relation, Source, Sources, TestDefinition, TestsByFile, inherit_across_files, is_partial_key,
};
use crate::config::settings::Settings;
use crate::config::settings::trace::TraceSettings;
use crate::diagnostic::Note;
use crate::error::Error;
use crate::files::Files;
use crate::text::Place;

use join::Joined;
pub use junit::TestCase;
pub use links::LinkRole;
pub use results::ResultFiles;
pub use status::{NeedTest, TestResult, Verified};

/// A need, by the positions of its project and of itself.
type NeedKey = (usize, NeedIndex);

/// Fills in [`Need::tests`] for all projects of a root, after their markers are known. Returns notes on the results.
pub fn link_tests(
    projects: &mut [&mut Needs],
    results: &ResultFiles,
    settings: &Settings,
    files: &Files,
    sources: &Sources,
) -> Result<Vec<Note>, Error> {
    settings.check_coverage_goals()?;
    let mut notes = Vec::new();
    let cases = results.read(settings, files, &mut notes)?;
    let (has_results, cases) = (cases.is_some(), cases.unwrap_or_default());

    let mut test_files = if cases.is_empty() { Vec::new() } else { sources.test_files(settings.searched_files()) };
    let all_needs = || projects.iter().flat_map(|needs| needs.all());
    test_files.extend(all_needs().flat_map(|need| files_that_test(need, &settings.trace)).cloned());
    let defined = tests_by_file(test_files);
    let mut marked = Vec::new();
    for (project, needs) in projects.iter().enumerate() {
        let of_need = |need: &Need| ((project, need.index), marked_tests(need, &defined, &settings.trace));
        marked.par_extend(needs.local.par_iter().chain(&needs.borrowed).map(of_need).filter(|it| !it.1.is_empty()));
    }

    let mut seen = FxHashSet::default();
    let unknown = marked.iter().flat_map(|(_, tests)| tests).map(|(test, _)| test);
    let unknown = unknown.filter(|test| test.framework == Framework::Unknown && seen.insert(join::key(test)));
    let joined = join::join(&cases, &Vec::from_iter(defined.values().flatten().chain(unknown).cloned()));

    let mut found = FoundTests { has_results, by_need: BTreeMap::new() };
    for (need, tests) in &marked {
        for (test, is_partial) in tests {
            let cases = joined.cases_by_test.get(&join::key(test)).map_or(&[][..], Vec::as_slice);
            found.add(*need, found.of_code(test, *is_partial, cases));
        }
    }
    let unknown_ids = found.add_recorded(&cases, &joined, projects);
    found.add_linked(projects, &settings.trace);
    for ((project, index), tests) in found.by_need {
        projects[project].get_mut(index).tests = without_abstract(tests.into_values().collect());
    }
    notes.extend(notes::on_cases(&cases, &joined, &unknown_ids));
    Ok(notes)
}

fn files_that_test<'a>(need: &'a Need, settings: &TraceSettings) -> impl Iterator<Item = &'a Arc<Source>> {
    let marking = need.markers.iter().filter(|it| it.relation == Relation::Verifies).map(|it| &it.source);
    let is_test = need.is_tied() && settings.is_test_type(&need.type_name);
    marking.chain(need.ties().filter(move |_| is_test).map(|tie| &tie.source))
}

fn tests_by_file(mut files: Vec<Arc<Source>>) -> TestsByFile {
    files.sort_by(|one, other| one.path.cmp(&other.path));
    files.dedup_by(|one, other| one.path == other.path);
    let mut tests = files.par_iter().map(|source| (source.path.clone(), source.tests())).collect();
    inherit_across_files(&files, &mut tests);
    tests
}

/// The tests that mark a need and, for a test need, those that it cites. Each with whether it is partial.
fn marked_tests(need: &Need, defined: &TestsByFile, settings: &TraceSettings) -> Vec<(TestDefinition, bool)> {
    let of = |source: &Source| defined.get(&source.path).map_or(&[][..], Vec::as_slice);
    let mut tests = Vec::new();
    for marker in need.markers.iter().filter(|marker| marker.relation == Relation::Verifies) {
        let marked = marker.source.tests_marked_at(marker.place.span.start, of(&marker.source));
        tests.extend(marked.into_iter().map(|test| (test, marker.is_partial)));
    }
    for tie in need.ties().filter(|tie| !tie.is_in_code() && settings.is_test_type(&need.type_name)) {
        let cited = tie.source.tests_named(tie.function.as_deref(), of(&tie.source));
        tests.extend(cited.into_iter().map(|test| (test, false)));
    }
    tests
}

struct FoundTests {
    has_results: bool,
    /// Each need's tests by their name and position, so that one that names it twice counts once.
    by_need: BTreeMap<NeedKey, IndexMap<(String, u32), NeedTest>>,
}

impl FoundTests {
    fn test(&self, name: String, place: Place, is_disabled: bool, cases: &[Arc<TestCase>]) -> NeedTest {
        let without_cases = if is_disabled { TestResult::Skipped } else { TestResult::NotRun };
        let result = cases.iter().map(|case| case.result).min().unwrap_or(without_cases);
        let counts = result == TestResult::Passed || (result == TestResult::NotRun && !self.has_results);
        let is_missing = result == TestResult::NotRun && self.has_results;
        NeedTest { name, place, is_partial: false, link: None, result, counts, is_missing, cases: cases.to_vec() }
    }

    fn of_code(&self, test: &TestDefinition, is_partial: bool, cases: &[Arc<TestCase>]) -> NeedTest {
        let name = match test.name.as_str() {
            "" => test.source.path.clone(),
            _ => format!("{}::{}", test.source.path, test.qualified_name()),
        };
        NeedTest { is_partial, ..self.test(name, test.place(), test.is_disabled, cases) }
    }

    fn add(&mut self, need: NeedKey, test: NeedTest) {
        let known = self.by_need.entry(need).or_default().entry((test.name.clone(), test.place.span.start));
        known.and_modify(|it| it.is_partial &= test.is_partial).or_insert(test);
    }

    /// Adds the cases whose properties name needs. Returns the IDs that no need has, each with its case.
    fn add_recorded<'a>(
        &mut self,
        cases: &'a [Arc<TestCase>],
        joined: &Joined,
        projects: &[&mut Needs],
    ) -> Vec<(&'a str, &'a TestCase)> {
        let (mut recorded, mut unknown) = (IndexMap::<_, (usize, Vec<_>)>::new(), Vec::new());
        for (position, case) in cases.iter().enumerate() {
            let test = joined.test_by_case[position].as_ref().map(join::key);
            // A case with no test in the code still counts together with its other parameters.
            let name = test.is_none().then(|| name_without_parameters(case));
            for (key, id) in case.properties.iter().flat_map(|(key, value)| ids_in(value).map(move |id| (key, id))) {
                let find = |needs: &Needs| Some(needs.find(id).or_else(|| needs.find(id.split_once('.')?.0))?.index);
                let needs = Vec::from_iter(projects.iter().enumerate().filter_map(|(at, it)| Some((at, find(it)?))));
                unknown.extend(needs.is_empty().then_some((id, &**case)));
                for need in needs {
                    let entry = recorded.entry((need, test.clone(), name.clone(), is_partial_key(key)));
                    entry.or_insert((position, Vec::new())).1.push(Arc::clone(case));
                }
            }
        }
        for ((need, _, name, is_partial), (first, cases)) in recorded {
            let test = match &joined.test_by_case[first] {
                Some(test) => self.of_code(test, is_partial, &cases),
                None => NeedTest {
                    is_partial,
                    ..self.test(name.unwrap_or_default(), cases[0].place.clone(), false, &cases)
                },
            };
            self.add(need, test);
        }
        unknown
    }

    /// Gives each need the tests of the test needs that are linked with it. One without code is a test itself.
    fn add_linked(&mut self, projects: &[&mut Needs], settings: &TraceSettings) {
        let mut linked = Vec::new();
        for (project, needs) in projects.iter().enumerate() {
            for need in needs.all() {
                for end in needs.link_ends(need, settings).filter(|it| it.role == LinkRole::Test) {
                    let tests = match end.need {
                        Some(other) => match self.by_need.get(&(project, other.index)) {
                            Some(tests) => tests.values().cloned().collect(),
                            None => vec![self.test(other.id.clone(), other.anchor.clone(), false, &[])],
                        },
                        None => vec![self.test(end.link.name().into(), end.link.place.clone(), false, &[])],
                    };
                    let through_link = |test: NeedTest| NeedTest {
                        is_partial: test.is_partial || is_partial_key(&end.link.option),
                        link: Some(end.link.clone()),
                        ..test
                    };
                    linked.extend(tests.into_iter().map(|test| ((project, need.index), through_link(test))));
                }
            }
        }
        linked.into_iter().for_each(|(need, test)| self.add(need, test));
    }
}

/// A test of a base class that ran only in the classes that inherit it is not missing from the results.
fn without_abstract(mut tests: Vec<NeedTest>) -> Vec<NeedTest> {
    let position = |test: &NeedTest| {
        let method = test.name.rsplit('.').next().unwrap_or_default().to_owned();
        (test.place.path().to_owned(), test.place.span, method)
    };
    let run = FxHashSet::from_iter(tests.iter().filter(|test| !test.cases.is_empty()).map(position));
    tests.retain(|test| !test.is_missing || !run.contains(&position(test)));
    tests
}

/// A list may have been written as Python prints one.
fn ids_in(value: &str) -> impl Iterator<Item = &str> {
    let words = value.split(|it: char| matches!(it, ',' | ';') || it.is_whitespace());
    let ids = words.map(|word| word.trim_start_matches(['[', '(', '"', '\'']));
    // A condition, as in `REQ_1[version==2]`, is no part of the ID.
    ids.filter_map(|word| word.split(['[', ']', ')', '"', '\'']).next()).filter(|id| !id.is_empty())
}

fn name_without_parameters(case: &TestCase) -> String {
    case.qualified_name().split('[').next().unwrap_or_default().to_owned()
}
