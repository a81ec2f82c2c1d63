//! How each framework declares a test, and how it switches one off.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::inheritance::classes_and_bases;
use super::{Framework, TestDefinition};
use crate::code::{Fact, FactKind, Source};
use crate::text::{Span, is_word_character};

/// Calls that end a test as skipped.
const SKIPPING_CALLS: [&str; 6] = ["GTEST_SKIP", "skip", "skipTest", "Skip", "Skipf", "SkipNow"];
const JUNIT_ANNOTATIONS: [&str; 5] = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"];

/// A decorator, attribute or annotation that switches a test off with no condition, or expects it to fail.
static DISABLING_DECORATOR: LazyLock<Regex> = LazyLock::new(|| {
    let always = r"(skip|expectedFailure|ignore|Disabled|Ignore)(\s*[(=]|\s*$)";
    let without_condition = r"xfail(\s*$|\(\s*(\)|(reason|strict|raises|run)\s*=))";
    let testng = r"Test\s*\(.*\benabled\s*=\s*false";
    Regex::new(&format!(r"^@?(\w+\.)*({always}|{without_condition}|{testng})")).expect("it is a fixed pattern")
});

/// pytest's way to skip a whole module.
static SKIPPED_MODULE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(pytestmark\s*=\s*(\[[^\]]*)?pytest\.mark\.skip\b|pytest\.skip\()")
        .expect("it is a fixed pattern")
});

pub(super) fn tests_in(source: &Arc<Source>) -> Vec<TestDefinition> {
    let framework = match source.language().map(|language| language.name) {
        Some("Python") => Framework::Python,
        Some("C++") => Framework::GoogleTest,
        Some("Rust") => Framework::Rust,
        Some("Java") => Framework::JUnit,
        Some("Go") => Framework::Go,
        Some("JavaScript" | "TypeScript") => Framework::Jest,
        _ => return Vec::new(),
    };
    let file = TestFile { source, framework };
    let kind = if framework == Framework::Jest { FactKind::Test } else { FactKind::Function };
    let declared = source.facts_of(kind).iter().filter(|fact| file.is_test(fact));
    let mut tests: Vec<_> = declared.map(|fact| file.define(fact)).collect();
    if matches!(framework, Framework::Python | Framework::JUnit) {
        file.add_inherited(&mut tests);
    }
    if framework == Framework::Python && SKIPPED_MODULE.is_match(source.code()) {
        tests.iter_mut().for_each(|test| test.is_disabled = true);
    }
    tests
}

struct TestFile<'a> {
    source: &'a Arc<Source>,
    framework: Framework,
}

impl TestFile<'_> {
    fn is_test(&self, fact: &Fact) -> bool {
        let name = self.source.slice(fact.name);
        let has_decorator = |is_wanted: fn(&str) -> bool| {
            let last_word = |it: &Fact| self.source.slice(it.name).rsplit(['.', ':']).next().unwrap_or_default();
            self.decorators(fact).map(last_word).any(is_wanted)
        };
        match self.framework {
            Framework::Python => {
                name.starts_with("test") && !has_decorator(|it| it == "fixture") && !self.is_in_function(fact)
            }
            Framework::GoogleTest => {
                let lead = self.source.slice(Span { start: fact.extent.start, end: fact.parent.start });
                let macro_name = lead.trim_end().strip_suffix('(').and_then(|it| it.split_whitespace().last());
                matches!(macro_name, Some("TEST" | "TEST_F" | "TEST_P" | "TYPED_TEST" | "TYPED_TEST_P"))
            }
            Framework::Rust => has_decorator(|it| it.ends_with("test") || it.starts_with("test_")),
            Framework::JUnit => {
                has_decorator(|it| JUNIT_ANNOTATIONS.contains(&it))
                    || name.starts_with("test") && self.source.text().contains("extends TestCase")
            }
            Framework::Go => name != "TestMain" && ["Test", "Example", "Fuzz"].iter().any(|it| name.starts_with(it)),
            Framework::Jest => true,
            Framework::Unknown => false,
        }
    }

    fn define(&self, fact: &Fact) -> TestDefinition {
        let kind = match self.framework {
            Framework::Rust | Framework::Jest => FactKind::Suite,
            _ => FactKind::Type,
        };
        let around = || self.source.facts_of(kind).iter().filter(|suite| suite.extent.contains(fact.extent));
        let suites = match self.framework {
            Framework::GoogleTest => vec![self.source.slice(fact.parent).to_owned()],
            _ => around().map(|suite| self.name_of(suite)).collect(),
        };
        let is_disabled = around().chain([fact]).any(|it| self.is_switched_off(it)) || self.always_skips(fact);
        let (source, name) = (Arc::clone(self.source), self.name_of(fact));
        let Fact { span, extent, .. } = *fact;
        TestDefinition { source, framework: self.framework, suites, name, span, extent, is_disabled, origin: None }
    }

    /// A title that is computed becomes a placeholder, like those of `test.each`.
    fn name_of(&self, fact: &Fact) -> String {
        let written = self.source.slice(fact.name);
        if self.framework != Framework::Jest {
            return written.to_owned();
        }
        let unquoted = ['"', '\'', '`'].iter().find_map(|&quote| written.strip_prefix(quote)?.strip_suffix(quote));
        match unquoted {
            Some(title) => title.replace("\\\"", "\"").replace("\\'", "'").replace("\\`", "`").replace("\\\\", "\\"),
            None => format!("${{{written}}}"),
        }
    }

    fn decorators(&self, fact: &Fact) -> impl Iterator<Item = &Fact> {
        let lead = Span { start: fact.extent.start, end: fact.span.start };
        self.source.facts_within(FactKind::Decorator, lead).map(|(_, decorator)| decorator)
    }

    fn is_in_function(&self, fact: &Fact) -> bool {
        let functions = self.source.facts_of(FactKind::Function);
        functions.iter().any(|other| other.span != fact.span && other.extent.contains(fact.extent))
    }

    /// `fact` is a test or a suite.
    fn is_switched_off(&self, fact: &Fact) -> bool {
        match self.framework {
            Framework::GoogleTest => {
                [fact.parent, fact.name].iter().any(|&name| self.source.slice(name).starts_with("DISABLED_"))
            }
            Framework::Jest => {
                let callee = self.source.slice(fact.extent).split(['(', '`']).next().unwrap_or_default();
                callee.starts_with('x') || callee.split('.').any(|it| matches!(it, "skip" | "todo" | "failing"))
            }
            _ => self.decorators(fact).any(|it| DISABLING_DECORATOR.is_match(self.source.slice(it.extent))),
        }
    }

    /// Whether a statement skips the test before any branch could avoid it.
    fn always_skips(&self, fact: &Fact) -> bool {
        let body = Span { start: fact.span.end, end: fact.extent.end };
        let is_skip = |call: &Fact| {
            let receiver = self.source.slice(call.parent);
            let before = self.source.code()[..call.extent.start as usize].trim_end_matches([' ', '\t']);
            SKIPPING_CALLS.contains(&self.source.slice(call.name))
                && matches!(receiver, "" | "pytest" | "self" | "t")
                && before.ends_with(['\n', '\r', '{', ';'])
        };
        let can_skip = matches!(self.framework, Framework::Python | Framework::GoogleTest | Framework::Go);
        let first = self.source.facts_within(FactKind::Call, body).find(|(_, call)| can_skip && is_skip(call));
        first.is_some_and(|(_, call)| {
            let lead = &self.source.code()[body.start as usize..call.span.start as usize];
            let is_condition = |word: &str| {
                matches!(word, "if" | "ifdef" | "ifndef" | "for" | "while" | "try" | "case" | "def" | "func")
            };
            !lead.split(|it| !is_word_character(it)).any(is_condition)
        })
    }

    /// Adds the tests that classes have from bases in the same file.
    fn add_inherited(&self, tests: &mut Vec<TestDefinition>) {
        for (class, base) in classes_and_bases(self.source) {
            let name = self.name_of(class);
            let of = |class: &str| Vec::from_iter(tests.iter().filter(|test| test.suites == [class]));
            let (own, offered) = (of(&name), of(base));
            let inherited = offered.into_iter().filter(|test| own.iter().all(|it| it.name != test.name));
            let in_class = |test: &TestDefinition| TestDefinition {
                suites: vec![name.clone()],
                is_disabled: test.is_disabled || self.is_switched_off(class),
                ..test.clone()
            };
            let inherited = Vec::from_iter(inherited.map(in_class));
            tests.extend(inherited);
        }
    }
}
