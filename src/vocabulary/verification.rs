//! The tests of needs, and the shares of needs that are implemented and verified.

use super::needs::REFERENCE;
use super::{Field, Kind, Object, Passage, Value};
use crate::corpus::{CoverageGoal, Measure};
use crate::needs::{Need, NeedTest, TestCase, TestResult};

/// How many of the needs that fall short of a goal a message can name.
const MAX_NAMED: usize = 5;

pub static PROJECT_FIELDS: [Field; 2] = [
    Field::objects("coverage_goals", &COVERAGE_GOAL, "The figures of the setting `trace.min_coverage`.", |_, scope| {
        Some(Value::objects(&COVERAGE_GOAL, scope.corpus.coverage_goals()))
    }),
    Field::objects(
        "needs_with_test_results",
        &super::needs::NEED,
        "Preview. The needs, external ones too, of which a test passed or failed in the given results.",
        |_, scope| {
            let has_run = |need: &&Need| matches!(need.test_result(), Some(TestResult::Passed | TestResult::Failed));
            Some(Value::objects(&super::needs::NEED, scope.project.needs.all().filter(has_run)))
        },
    ),
];

/// Made from a [`NeedTest`].
pub static TEST: Kind = Kind {
    name: "test",
    doc: "A test that claims to verify a need. Its text is its name.",
    fields: &[&[
        Field::choice("result", TestResult::NAMES, "How its cases ended, taken together.", |it, _| {
            Some(it.data::<NeedTest>()?.result.name().into())
        }),
        Field::plain("counts", "Whether it passed or, in a run without results, is not switched off.", |it, _| {
            Some(it.data::<NeedTest>()?.counts.into())
        }),
        Field::plain("is_missing", "Whether results were given, and lack it.", |it, _| {
            Some(it.data::<NeedTest>()?.is_missing.into())
        }),
        Field::plain("is_partial", "Whether it says that it verifies only a part of the need.", |it, _| {
            Some(it.data::<NeedTest>()?.is_partial.into())
        }),
        Field::objects(
            "link",
            &REFERENCE,
            "The link to its test need, if it does not name the need itself.",
            |it, _| Some(Object::new(&REFERENCE, it.data::<NeedTest>()?.link.as_ref()?).into()),
        ),
        Field::objects("case", &TEST_CASE, "The first case in the results that ended as the test did.", |it, _| {
            Some(Object::new(&TEST_CASE, it.data::<NeedTest>()?.deciding_case()?).into())
        }),
    ]],
    passage: |it| Some(Passage::unmapped(&it.data::<NeedTest>()?.name)),
    place: |it| Some(it.data::<NeedTest>()?.place.clone()),
};

/// Made from a [`TestCase`].
pub static TEST_CASE: Kind = Kind {
    name: "test_case",
    doc: "One run of a test, in a file of results. Its text is its name there.",
    fields: &[&[Field::plain("message", "Why it failed or was skipped, if the results say.", |it, _| {
        Some(it.data::<TestCase>()?.message.as_deref()?.into())
    })]],
    passage: |it| Some(Passage::unmapped(&it.data::<TestCase>()?.name)),
    place: |it| Some(it.data::<TestCase>()?.place.clone()),
};

/// Made from a [`CoverageGoal`].
pub static COVERAGE_GOAL: Kind = Kind {
    name: "coverage_goal",
    doc: "A share of the needs of one type that must be implemented, or verified. Its text is the type.",
    fields: &[&[
        Field::choice("measure", Measure::NAMES, "What is counted.", |it, _| {
            Some(it.data::<CoverageGoal>()?.measure.name().into())
        }),
        Field::plain("minimum", "The share that is asked for, in percent.", |it, _| {
            Some(it.data::<CoverageGoal>()?.minimum.to_string().into())
        }),
        Field::plain("percent", "The share that is reached.", |it, _| {
            Some(it.data::<CoverageGoal>()?.percent().to_string().into())
        }),
        Field::plain("covered", "How many needs count.", |it, _| Some(it.data::<CoverageGoal>()?.covered().into())),
        Field::plain("total", "How many needs have the type.", |it, _| Some(it.data::<CoverageGoal>()?.total.into())),
        Field::plain("is_reached", "Whether the share is at least the minimum.", |it, _| {
            Some(it.data::<CoverageGoal>()?.is_reached().into())
        }),
        Field::plain("lacking", "The IDs of the first few needs that do not count.", |it, _| {
            Some(Value::texts(it.data::<CoverageGoal>()?.lacking.iter().take(MAX_NAMED).map(String::as_str)))
        }),
    ]],
    passage: |it| Some(Passage::unmapped(&it.data::<CoverageGoal>()?.type_name)),
    place: |it| Some(it.data::<CoverageGoal>()?.place.clone()),
};
