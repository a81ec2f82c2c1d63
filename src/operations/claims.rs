//! `claims`: what was read in requirements, and what it was compared with.

use std::path::PathBuf;
use std::sync::Arc;

use crate::corpus::{Corpus, LoadOptions};
use crate::engine::{self, Grounding};
use crate::error::Error;
use crate::rule::{RuleOptions, RuleSet};

/// The needs with these IDs or, with none, all needs.
pub fn run(
    options: &LoadOptions,
    rule_dirs: Vec<PathBuf>,
    ids: &[String],
) -> Result<(Arc<Corpus>, Vec<Grounding>), Error> {
    let corpus = Corpus::open(options)?;
    let rules = RuleSet::load(&corpus.workspace, &RuleOptions { dirs: rule_dirs, ..RuleOptions::default() })?;
    let groundings = engine::ground(&corpus, &rules, &corpus.own_needs(ids)?);
    Ok((corpus, groundings))
}
