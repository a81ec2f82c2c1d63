//! What could not be made of the test results.

use std::sync::Arc;

use super::join::Joined;
use super::{TestCase, TestResult};
use crate::diagnostic::Note;
use crate::text::counted;

/// `unknown_ids` are the words in properties that name no need, each with its case.
pub fn on_cases(cases: &[Arc<TestCase>], joined: &Joined, unknown_ids: &[(&str, &TestCase)]) -> Vec<Note> {
    // A case that names its needs itself has no use for a test in the code.
    let unused = |positions: &[usize]| {
        Vec::from_iter(positions.iter().map(|&at| &*cases[at]).filter(|it| it.properties.is_empty()))
    };
    let unmatched = on_unused(&unused(&joined.unmatched), "matched no test in the code", "");
    let ambiguous = on_unused(
        &unused(&joined.ambiguous),
        "matched several tests of the same name, and counted for none",
        " Rename one of the tests, or have the runner write each case's file.",
    );
    let unknown = unknown_ids.first().map(|(id, case)| {
        let (count, place) = (unknown_ids.len(), case.place.path_and_line());
        let message = format!("{} in the test results named no need, such as {id} at {place}.", counted(count, "ID"));
        Note::new(message).counting(count, &case.place)
    });
    [unmatched, ambiguous, unknown].into_iter().flatten().collect()
}

fn on_unused(cases: &[&TestCase], cause: &str, advice: &str) -> Option<Note> {
    // A failure matters most, so it is the example.
    let example = cases.iter().min_by_key(|case| case.result)?;
    let failures = match cases.iter().filter(|case| case.result == TestResult::Failed).count() {
        0 => String::new(),
        count => format!(" {count} of them failed."),
    };
    let (results, name, place) = (counted(cases.len(), "test result"), example.qualified_name(), &example.place);
    let message = format!("{results} {cause}, such as {name} at {}.{failures}{advice}", place.path_and_line());
    Some(Note::new(message).counting(cases.len(), place))
}
