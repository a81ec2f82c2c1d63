//! JUnit XML: a suite for each file, and a case for each diagnostic and each grounded requirement that has none.

use std::collections::BTreeMap;
use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use rustc_hash::FxHashSet;

use super::{explanation, printable};
use crate::claims::NeedVerdict;
use crate::diagnostic::Diagnostic;
use crate::operations::check::{Checked, fails};

const TOOL: &str = "creqlint";

/// A case fails exactly when its diagnostic fails the run. The others are skipped, which keeps them in sight.
pub fn write(out: &mut dyn Write, checked: &Checked, strict: bool) -> io::Result<()> {
    let mut suites = BTreeMap::<&str, Vec<TestCase>>::new();
    let mut faulty = FxHashSet::default();
    for diagnostic in &checked.diagnostics {
        suites.entry(diagnostic.place.path()).or_default().push(case(diagnostic, strict));
        faulty.extend(diagnostic.need_id.as_deref());
    }
    for grounding in checked.groundings.iter().filter(|it| !faulty.contains(checked.need(it).id.as_str())) {
        let need = checked.need(grounding);
        suites
            .entry(need.place.path())
            .or_default()
            .push(TestCase::new(printable(&need.id), status(grounding.verdict)));
    }
    // Many readers take a report with no case for a broken job.
    if suites.is_empty() {
        suites.insert(TOOL, vec![TestCase::new("no findings", TestCaseStatus::success())]);
    }

    let mut report = Report::new(TOOL);
    for (path, cases) in suites {
        let mut suite = TestSuite::new(printable(path));
        for mut case in cases {
            case.set_classname(printable(path));
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}

/// For a need without a diagnostic. Only a confirmed one has passed.
fn status(verdict: NeedVerdict) -> TestCaseStatus {
    let reason = match verdict {
        NeedVerdict::Confirmed => return TestCaseStatus::success(),
        NeedVerdict::Contradicted => "contradicted, but suppressed or in the baseline",
        NeedVerdict::Unchecked => "unchecked: no claim could be compared with the code",
        NeedVerdict::Untied => "untied: nothing ties it to code",
    };
    let mut skipped = TestCaseStatus::skipped();
    skipped.set_message(reason);
    skipped
}

fn case(diagnostic: &Diagnostic, strict: bool) -> TestCase {
    let mut status = match fails(diagnostic.severity, strict) {
        true => TestCaseStatus::non_success(NonSuccessKind::Failure),
        false => TestCaseStatus::skipped(),
    };
    let (path, at) = (printable(diagnostic.place.path()), diagnostic.place.start());
    status.set_message(printable(&diagnostic.message)).set_type(&diagnostic.rule);
    status.set_description(format!("{path}:{}:{}: {}", at.line, at.column, explanation(diagnostic)));
    let owner = diagnostic.need_id.as_ref().map(|id| format!(" in {}", printable(id))).unwrap_or_default();
    TestCase::new(format!("{}{owner} at {}:{}", diagnostic.rule, at.line, at.column), status)
}
