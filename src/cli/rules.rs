//! `rules`: see and test rules.

use std::path::PathBuf;

use rayon::prelude::*;

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::claims::wordings::{self, examples::WordingsTest};
use crate::corpus::Workspace;
use crate::diagnostic::Severity;
use crate::engine::examples::{RuleTest, test_rule};
use crate::error::{Error, Mistake};
use crate::report::{counted, human, printable};
use crate::rule::{Examples, RuleOptions, RuleSet, explain};
use crate::text::TextFile;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the rules, and which of them are on in this project
    List(Sources),
    /// Say what a rule checks and why, with examples and parameters
    Explain {
        /// A rule's ID, as `rules list` shows it
        id: String,
        #[command(flatten)]
        sources: Sources,
    },
    /// Run the examples of rules
    Test {
        /// A folder of rules, or one rule file [default: the built-in and the configured rules]
        dir: Option<PathBuf>,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        sources: Sources,
    },
    /// Print the explanations of all rules as one Markdown page
    Reference(Sources),
    /// Print every field, kind and transform that a rule can use, as Markdown
    Vocabulary(Sources),
}

#[derive(clap::Args)]
struct Sources {
    /// A folder of your own rules; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Sources {
    fn load(self, more: Option<&PathBuf>) -> Result<(RuleSet, Workspace), Error> {
        let workspace = Workspace::open(&self.project.into_options(Vec::new()))?;
        let options =
            RuleOptions { dirs: self.rules.into_iter().chain(more.cloned()).collect(), ..RuleOptions::default() };
        Ok((RuleSet::load_with(&workspace, &options, Examples::Read)?, workspace))
    }
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let page = match args.action {
        Action::Test { dir, strict, sources } => return test(dir, strict, sources, terminal),
        Action::List(sources) => list(&sources.load(None)?.0),
        Action::Reference(sources) => explain::rule_reference(&sources.load(None)?.0.library),
        Action::Vocabulary(sources) => explain::vocabulary(&sources.load(None)?.0.library),
        Action::Explain { id, sources } => {
            let library = sources.load(None)?.0.library;
            let rule = library.position(&id).ok_or_else(|| Error::unknown("rule", &id, library.ids()))?;
            explain::explain(&library.rules[rule].value, 1)
        }
    };
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    terminal.write(|out| page.trim_end().lines().try_for_each(|text| writeln!(out, "{}", line(text))))?;
    Ok(Status::Clean)
}

fn list(rules: &RuleSet) -> String {
    let width = rules.rules.iter().map(|rule| rule.id.len()).max().unwrap_or_default();
    let lines = rules.rules.iter().zip(&rules.library.rules).map(|(rule, file)| {
        let (on, fix) = (if rule.enabled { "on" } else { "off" }, if file.value.is_fixable() { "fix" } else { "" });
        format!("{:width$}  {on:3}  {:7}  {fix:3}  {}\n", rule.id, rule.severity.name(), rule.summary)
    });
    lines.collect()
}

fn test(dir: Option<PathBuf>, strict: bool, sources: Sources, terminal: &Terminal) -> Result<Status, Error> {
    let (rules, workspace) = sources.load(dir.as_ref())?;
    let library = &rules.library;
    let folder = dir.map(|dir| dir.canonicalize().map_err(|error| Error::io(dir, error))).transpose()?;
    let is_wanted = |file: &TextFile, built_in: bool| {
        folder.as_ref().is_none_or(|folder| !built_in && workspace.root.join(&file.path).starts_with(folder))
    };
    let wanted =
        (0..library.rules.len()).filter(|&rule| is_wanted(&library.rules[rule].file, library.rules[rule].built_in));
    let wanted = Vec::from_iter(wanted);
    let mut tests: Vec<RuleTest> = wanted.par_iter().map(|&rule| test_rule(library, rule)).collect();
    let wordings = library.wordings.files().filter(|(file, built_in)| is_wanted(file, *built_in));
    tests.extend(wordings.map(|(file, _)| {
        let WordingsTest { examples, errors, warnings } = wordings::examples::test(library.wordings.get(), file);
        RuleTest { examples, errors, warnings, ..RuleTest::default() }
    }));
    let errors: Vec<&Mistake> = tests.iter().flat_map(|test| test.dead_patterns.iter().chain(&test.errors)).collect();
    let warnings: Vec<&Mistake> = tests.iter().flat_map(|test| &test.warnings).collect();
    let look = terminal.stdout_look();
    terminal.write(|out| {
        for (severity, mistakes) in [(Severity::Error, &errors), (Severity::Warning, &warnings)] {
            mistakes.iter().try_for_each(|mistake| human::write_mistake_as(out, severity, mistake, &look))?;
        }
        let (rules, examples) =
            (counted(wanted.len(), "rule"), counted(tests.iter().map(|test| test.examples).sum(), "example"));
        let wordings = Some(tests.len() - wanted.len()).filter(|&count| count > 0);
        let wordings = wordings.map(|count| format!(" and {}", counted(count, "wordings file"))).unwrap_or_default();
        writeln!(
            out,
            "Tested {rules}{wordings} with {examples}: {}, {}.",
            counted(errors.len(), "error"),
            counted(warnings.len(), "warning")
        )
    })?;
    Ok(if errors.is_empty() && (warnings.is_empty() || !strict) { Status::Clean } else { Status::Findings })
}
