//! The flags of every command that reads a project.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use super::Terminal;
use crate::corpus::{Corpus, LoadOptions};
use crate::error::Error;

#[derive(clap::Args)]
#[command(next_help_heading = "Project")]
pub struct ProjectArgs {
    /// The folder that paths are relative to [default: the nearest with a configuration, .git or .pharaoh]
    #[arg(long, value_name = "DIR")]
    project_root: Option<PathBuf>,
    /// A creqlint.toml or pyproject.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The folder of the tailoring files [default: .pharaoh/project]
    #[arg(long, value_name = "DIR")]
    tailoring: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl ProjectArgs {
    /// Also starts the worker threads.
    pub fn into_options(self, paths: Vec<PathBuf>) -> LoadOptions {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, NonZeroUsize::get));
        // The main thread works too, which spares a hand-over at each parallel step. On Windows its stack is too small.
        let pool = if cfg!(windows) { pool } else { pool.use_current_thread() };
        // It fails only when the pool is already running.
        let _ = pool.build_global();
        LoadOptions {
            paths,
            project_root: self.project_root,
            config: self.config,
            tailoring: self.tailoring,
            ..LoadOptions::default()
        }
    }
}

/// Loads the documents, and says what could not be read in them.
pub fn load_corpus(options: &LoadOptions, terminal: &Terminal) -> Result<Arc<Corpus>, Error> {
    let corpus = Corpus::open(options)?;
    terminal.notes(corpus.caveats());
    // Freeing a large corpus piece by piece takes a noticeable time, and the process is about to end.
    std::mem::forget(Arc::clone(&corpus));
    Ok(corpus)
}
