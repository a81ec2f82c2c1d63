//! How each runner names a test in its results, and so how well a case fits a test.

use std::sync::LazyLock;

use regex::Regex;

use super::junit::TestCase;
use crate::code::{Framework, TestDefinition};
use crate::files::paths;
use crate::text::{is_word_character, one_line};

/// What `test.each` or a template literal fills in.
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%[sdifjoOp#$]|\$\{[^}]*\}|\$[\w#]+(\.\w+)*").expect("it is a fixed pattern"));

/// Higher is better: first how surely the case is of the test's file, then how much of its name is explained.
pub type CaseFit = (usize, usize);

/// The words of a case's name and class, without its parameters.
pub struct CaseName<'a> {
    case: &'a TestCase,
    class: Vec<&'a str>,
    pub words: Vec<&'a str>,
    /// The name with its white space made regular.
    pub title: String,
}

impl<'a> CaseName<'a> {
    pub fn new(case: &'a TestCase) -> Self {
        let without_parameters = case.name.split(['[', '(', '{']).next().unwrap_or_default();
        Self { case, class: words(&case.class_name), words: words(without_parameters), title: one_line(&case.name) }
    }

    /// The names under which the tests that may fit are filed. See [`key_of`].
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let file = self.case.file.as_deref().and_then(|path| words(paths::file_name(path)).first().copied());
        self.words.iter().chain(&self.class).copied().chain(file).chain(words(&self.title).pop())
    }

    /// `None` if the case is not one of this test.
    pub fn fit(&self, test: &TestDefinition) -> Option<CaseFit> {
        let path = Vec::from_iter(test.source.path.split('/'));
        let of_file = match &self.case.file {
            Some(file) => common_end(&Vec::from_iter(file.split('/')), &path),
            None => 0,
        };
        // Only gtest and Jest are sure to name the file that defines the test, and not one that inherits it.
        let is_elsewhere = self.case.file.is_some() && of_file == 0;
        let of_name = match test.framework {
            Framework::GoogleTest | Framework::Jest if is_elsewhere => None,
            Framework::Python => self.fit_python(test),
            Framework::GoogleTest => self.fit_gtest(test),
            Framework::Rust => self.fit_rust(test),
            Framework::JUnit => self.fit_java(test),
            Framework::Go => self.fit_go(test),
            Framework::Jest => self.fit_jest(test),
            Framework::Unknown => return self.fits_unknown(test, of_file > 0).then_some((0, 0)),
        };
        Some((of_file, of_name? + 1))
    }

    /// The class is the module's dotted path from the runner's root folder, then the classes.
    fn fit_python(&self, test: &TestDefinition) -> Option<usize> {
        let module = before_suites(&self.class, test).filter(|_| self.words.last() == Some(&test.name.as_str()))?;
        let path = module_path(test);
        let shared = common_end(module, &path);
        (shared == module.len().min(path.len()) || module.iter().all(|it| path.contains(it))).then_some(shared)
    }

    /// `Suite` and `Name`, with `Prefix/Suite` and `Name/0` or `Suite/0` for parameters. CTest gives `Suite.Name`.
    fn fit_gtest(&self, test: &TestDefinition) -> Option<usize> {
        let (suite, name) = (test.suites.first()?.as_str(), test.name.as_str());
        let is_plain = self.words.first() == Some(&name) && self.class.contains(&suite);
        (is_plain || self.words.windows(2).any(|pair| pair == [suite, name])).then_some(0)
    }

    /// The name is the path from the crate's root, and a macro may add one part for each case. The class is the
    /// crate and the test program.
    fn fit_rust(&self, test: &TestDefinition) -> Option<usize> {
        let mut path = module_path(test);
        path.pop_if(|stem| matches!(*stem, "lib" | "main" | "mod"));
        let fit_at = |position: usize| {
            let modules = before_suites(&self.words[..position], test)?;
            let folders = path.strip_suffix(modules)?;
            let named = self.class.iter().filter(|word| folders.contains(word)).count();
            // A file that is a program of its own is named in the class, and any other in the name.
            let is_root = folders.last().is_none_or(|last| *last == "src" || self.class.contains(last));
            let is_other_program =
                self.case.class_name.contains("::") && !self.class.last().is_some_and(|it| path.contains(it));
            let is_in_library = path.contains(&"src") && !path.contains(&"bin") && !self.class.contains(&"bin");
            (!(is_other_program && (is_in_library || modules.is_empty())))
                .then_some(2 * (position + named) + usize::from(is_root))
        };
        let positions = (0..self.words.len()).filter(|&at| self.words[at] == test.name);
        positions.filter_map(fit_at).max()
    }

    /// The class is the package, then the classes.
    fn fit_java(&self, test: &TestDefinition) -> Option<usize> {
        let package = before_suites(&self.class, test).filter(|_| self.words.first() == Some(&test.name.as_str()))?;
        let declared = test.source.code().lines().find_map(|line| line.trim_start().strip_prefix("package "));
        let is_other_package = !package.is_empty() && declared.is_some_and(|it| words(it) != package);
        (!is_other_package).then_some(test.suites.len())
    }

    /// The class is the package's import path. Subtests, and the methods of a suite, follow the name after a `/`.
    fn fit_go(&self, test: &TestDefinition) -> Option<usize> {
        let method = test.source.fact_around(crate::code::FactKind::Function, test.span.start);
        let position = usize::from(method.is_some_and(|(_, it)| !it.parent.is_empty()));
        let folder = test.source.folder();
        let shared = common_end(&self.class, &words(folder));
        let is_below_module = test.source.package().is_some_and(|module| module != folder);
        let is_other_package = is_below_module && shared == 0 && !self.class.is_empty();
        (self.case.name.split('/').nth(position) == Some(&test.name) && !is_other_package)
            .then_some(2 * shared + position)
    }

    /// By default the name and the class are both the titles of the blocks and the test, joined by spaces.
    fn fit_jest(&self, test: &TestDefinition) -> Option<usize> {
        let titles = Vec::from_iter(test.suites.iter().chain([&test.name]).map(String::as_str));
        let whole = one_line(&titles.join(" "));
        let name = self.title.replace(" > ", " ").replace(" › ", " ");
        let with_class = format!("{} {name}", one_line(&self.case.class_name).replace(" > ", " ").replace(" › ", " "));
        let fixed_length = PLACEHOLDER.split(&whole).map(str::len).sum::<usize>();
        let names_file = test.source.path.ends_with(&self.case.class_name) && !self.case.class_name.is_empty();
        let has_own_class = self.case.class_name != self.case.name;
        if fills(&whole, &self.title) || fills(&whole, &name) || has_own_class && fills(&whole, &with_class) {
            Some(2 * (1 + fixed_length) + usize::from(names_file))
        } else {
            (has_own_class && fills(&one_line(&test.name), &self.title)).then_some(usize::from(names_file))
        }
    }

    fn fits_unknown(&self, test: &TestDefinition, is_of_file: bool) -> bool {
        let is_named = |name: &str| self.words.contains(&name) || self.class.contains(&name);
        match test.name.as_str() {
            "" => is_of_file || is_named(test.source.stem()),
            name => is_named(name) && test.suites.iter().all(|suite| is_named(suite)),
        }
    }
}

/// A word that every case of this test has among its [`CaseName::keys`]. A title that ends in a placeholder has none.
pub fn key_of(test: &TestDefinition) -> Option<&str> {
    match test.framework {
        Framework::Jest => {
            words(PLACEHOLDER.split(&test.name).last()?).pop().filter(|_| !PLACEHOLDER.is_match(&test.name))
        }
        _ if test.name.is_empty() => words(test.source.file_name()).first().copied(),
        _ => Some(&test.name),
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split(|it| !is_word_character(it)).filter(|word| !word.is_empty()).collect()
}

/// The words of the file's path, without its extension.
fn module_path(test: &TestDefinition) -> Vec<&str> {
    let mut path = words(&test.source.path);
    path.pop();
    path
}

/// What is left of `words` if they end with the test's suites.
fn before_suites<'a, 'b>(words: &'a [&'b str], test: &TestDefinition) -> Option<&'a [&'b str]> {
    let (before, suites) = words.split_at_checked(words.len().checked_sub(test.suites.len())?)?;
    (test.suites == suites).then_some(before)
}

/// How many last parts two paths share.
fn common_end(one: &[&str], other: &[&str]) -> usize {
    one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count()
}

/// Whether `title` is `template` with some text for each placeholder.
fn fills(template: &str, title: &str) -> bool {
    if template == title {
        return true;
    }
    let pieces = Vec::from_iter(PLACEHOLDER.split(template).map(|piece| piece.replace("%%", "%")));
    let [first, middle @ .., last] = &pieces[..] else { return false };
    let inner = title.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
    inner
        .and_then(|inner| middle.iter().try_fold(inner, |rest, piece| Some(rest.split_once(piece.as_str())?.1)))
        .is_some()
}
