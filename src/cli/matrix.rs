//! `matrix`: the traceability matrix.

use std::io::Write;
use std::path::PathBuf;

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::error::Error;
use crate::operations::matrix;
use crate::report::matrix::MatrixReport;
use crate::report::write_json;

#[derive(clap::Args)]
pub struct Args {
    /// Documents, folders or source files whose needs to list [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The form of the matrix
    #[arg(long, default_value = "csv")]
    format: Format,
    /// Write the matrix to a file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A JUnit XML file with test results; may be repeated
    #[arg(long, value_name = "FILE")]
    test_results: Vec<PathBuf>,
    /// A folder of your own rules and wordings; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Markdown,
    Json,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let mut options = args.project.into_options(args.paths);
    options.test_results = args.test_results;
    let matrix = matrix::run(&options, args.rules)?;
    let report = MatrixReport::new(&matrix);
    let write = |out: &mut dyn Write| match args.format {
        Format::Csv => report.write_csv(out),
        Format::Markdown => report.write_markdown(out),
        Format::Json => write_json(out, &report),
    };
    match &args.output {
        Some(path) => matrix.corpus.workspace.files.write_report(path, write)?,
        None => terminal.write(write)?,
    }
    terminal.notes(matrix.notes);
    Ok(Status::Clean)
}
