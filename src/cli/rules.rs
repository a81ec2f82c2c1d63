//! `rules`: see and test rules.

use std::path::PathBuf;

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::corpus::Workspace;
use crate::error::Error;
use crate::operations::rules;
use crate::report::rules::{explain, list, write_page, write_test_results};
use crate::rule::{Compilation, Examples, RuleOptions, RuleSet};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the rules, and which of them are on in this project
    List(RuleArgs),
    /// Say what a rule checks and why, with examples and parameters
    Explain {
        /// A rule's ID, as `rules list` shows it
        id: String,
        #[command(flatten)]
        sources: RuleArgs,
    },
    /// Run the examples of rules
    Test {
        /// A folder of rules, or one rule file [default: the built-in and the configured rules]
        dir: Option<PathBuf>,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        sources: RuleArgs,
    },
    /// Print the explanations of all rules as one Markdown page
    Reference(RuleArgs),
    /// Print every field, kind and transform that a rule can use, as Markdown
    Vocabulary(RuleArgs),
}

#[derive(clap::Args)]
struct RuleArgs {
    /// A folder of your own rules; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

impl RuleArgs {
    fn load(self, more: Option<&PathBuf>) -> Result<(RuleSet, Workspace), Error> {
        let workspace = Workspace::open(&self.project.into_options(Vec::new()))?;
        let options =
            RuleOptions { dirs: self.rules.into_iter().chain(more.cloned()).collect(), ..RuleOptions::default() };
        Ok((RuleSet::load_with(&workspace, &options, Examples::Read, Compilation::AtOnce)?, workspace))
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
            explain::explain(&library.rules[rule].whole().value, 1)
        }
    };
    terminal.write(|out| write_page(out, &page))?;
    Ok(Status::Clean)
}

fn test(dir: Option<PathBuf>, strict: bool, sources: RuleArgs, terminal: &Terminal) -> Result<Status, Error> {
    let (rules, workspace) = sources.load(dir.as_ref())?;
    let results = rules::test(&rules.library, &workspace, dir.as_deref())?;
    terminal.write(|out| write_test_results(out, &results, &terminal.stdout_theme()))?;
    Ok(Status::failing_if(!results.errors.is_empty() || (strict && !results.warnings.is_empty())))
}
