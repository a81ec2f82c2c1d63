//! The tests that a source file defines, and which of them a marker speaks for.

mod frameworks;
mod inheritance;
mod marked;
mod position;

use std::sync::{Arc, LazyLock};

use aho_corasick::{AhoCorasick, MatchKind};

use super::{FactKind, Source, Sources};
use crate::text::{Place, Span};

pub use inheritance::{TestsByFile, inherit_across_files};
pub use position::MarkerPosition;

/// Words of a file that holds tests although its path does not say so.
const SIGNS_OF_TESTS: [&str; 7] = ["#[test", "::test", "#[rstest", "TEST(", "TEST_F(", "TEST_P(", "@Test"];

/// How a test is declared, which decides how its runner names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framework {
    /// pytest or unittest.
    Python,
    GoogleTest,
    Rust,
    JUnit,
    Go,
    /// Jest, and the others that have `describe` and `it`.
    Jest,
    /// A marked function, type or file in which no test was recognised.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct TestDefinition {
    pub source: Arc<Source>,
    pub framework: Framework,
    /// The classes, modules or `describe` blocks around it, from the outermost.
    pub suites: Vec<String>,
    /// Empty for a whole file.
    pub name: String,
    /// Where the name is written.
    pub span: Span,
    pub extent: Span,
    /// The code switches it off, whatever the conditions of the run.
    pub is_disabled: bool,
    /// The test in another file that this one is inherited from.
    pub origin: Option<Arc<TestDefinition>>,
}

impl TestDefinition {
    /// As in `Pump.stops`, without the file.
    pub fn qualified_name(&self) -> String {
        let separator = match self.framework {
            Framework::Rust => "::",
            Framework::Jest => " > ",
            _ => ".",
        };
        Vec::from_iter(self.suites.iter().chain([&self.name]).map(String::as_str)).join(separator)
    }

    pub fn place(&self) -> Place {
        self.source.file().map_or_else(|_| Place::unread(&self.source.path), |file| Place::new(file, self.span))
    }
}

impl Source {
    /// In the order of the file, then those that classes inherit.
    pub fn tests(self: &Arc<Self>) -> Vec<TestDefinition> {
        frameworks::tests_in(self)
    }

    /// The tests that stand among a product's code, as Rust's unit tests do.
    pub(super) fn inline_tests(self: &Arc<Self>) -> Vec<TestDefinition> {
        let may_have_some = !self.is_test() && has_sign_of_tests(self.text());
        let mut tests = if may_have_some { self.tests() } else { Vec::new() };
        // Outside a test file, a name such as `test_connection` makes no test.
        tests.retain(|test| matches!(test.framework, Framework::Rust | Framework::GoogleTest | Framework::JUnit));
        tests
    }

    /// Whether it has a grammar, and neither defines nor calls anything.
    fn has_no_code(&self) -> bool {
        let kinds = [FactKind::Function, FactKind::Type, FactKind::Call, FactKind::SyntaxError];
        self.language().is_some() && kinds.into_iter().all(|kind| self.facts_of(kind).is_empty())
    }
}

fn has_sign_of_tests(text: &str) -> bool {
    static SIGNS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let signs = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(SIGNS_OF_TESTS);
        signs.expect("a few short words are within every limit")
    });
    SIGNS.is_match(text)
}

impl Sources {
    /// The files that may define tests, among those that `is_searched` accepts. This runs in parallel.
    pub fn test_files(&self, is_searched: impl Fn(&str) -> bool) -> Vec<Arc<Source>> {
        let sources = self.all().iter().filter(|it| it.language().is_some() && is_searched(&it.path));
        let (mut files, others): (Vec<_>, Vec<_>) = sources.cloned().partition(|source| source.is_test());
        // The search for markers has already noted the files that cannot be read.
        let paths = Vec::from_iter(others.iter().map(|source| source.path.as_str()));
        files.extend(self.search(&paths, has_sign_of_tests).0);
        files
    }
}
