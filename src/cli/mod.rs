//! The command line: arguments, printing and the exit status. Not part of the library's API.

mod check;
mod claims;
mod completions;
mod context;
mod graph;
mod ground;
mod ids;
mod impact;
mod init;
mod input;
mod link;
mod matrix;
mod needs;
mod output;
mod project;
mod review;
mod rules;
mod schema;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::Terminal;

/// Lint Sphinx documentation, and check its requirements against the code that they cite.
#[derive(Parser)]
#[command(name = "creqlint", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    /// Lint documents and ground their requirements
    Check(Box<check::Args>),
    /// Show what was read in requirements, and what it was compared with
    Claims(claims::Args),
    /// Record that needs and their code were read, or list what awaits review
    Review(review::Args),
    /// Show which needs a change touches, from a git revision to the working tree or to another
    Impact(impact::Args),
    /// Print the traceability matrix: each need with its parents, code, tests and verdicts
    Matrix(matrix::Args),
    /// Print the findings of one requirement
    Ground(ground::Args),
    /// Print the needs as a needs.json, or compare them with one
    Needs(needs::Args),
    /// List the IDs, the rejected references and the coverage
    Ids(ids::Args),
    /// Add references to a need's link option
    Link(link::Args),
    /// Print the requirement graph, or validate a saved one
    Graph(graph::Args),
    /// Print what someone working on a need has to read
    Context(context::Args),
    /// List, explain and test rules
    Rules(rules::Args),
    /// Print a JSON Schema
    Schema(schema::Args),
    /// Write a configuration for this project
    Init(init::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Clean,
    Findings,
}

impl Status {
    fn failing_if(has_findings: bool) -> Self {
        if has_findings { Self::Findings } else { Self::Clean }
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let terminal = &Terminal::new(cli.color);
    let status = match cli.command {
        Command::Check(args) => check::run(*args, terminal),
        Command::Claims(args) => claims::run(args, terminal),
        Command::Review(args) => review::run(args, terminal),
        Command::Impact(args) => impact::run(args, terminal),
        Command::Matrix(args) => matrix::run(args, terminal),
        Command::Ground(args) => ground::run(args, terminal),
        Command::Needs(args) => needs::run(args, terminal),
        Command::Ids(args) => ids::run(args, terminal),
        Command::Link(args) => link::run(args, terminal),
        Command::Graph(args) => graph::run(args, terminal),
        Command::Context(args) => context::run(args, terminal),
        Command::Rules(args) => rules::run(args, terminal),
        Command::Schema(args) => schema::run(args, terminal),
        Command::Init(args) => init::run(args, terminal),
        Command::Completions(args) => completions::run(args, terminal),
    };
    match status {
        Ok(Status::Clean) => ExitCode::SUCCESS,
        Ok(Status::Findings) => ExitCode::from(1),
        Err(error) => {
            terminal.error(&error);
            ExitCode::from(2)
        }
    }
}
