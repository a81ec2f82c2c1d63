//! reStructuredText as a tree of nodes with exact spans.

mod blocks;
mod boundary;
mod builder;
mod delimiters;
mod directive;
mod enumerator;
mod grammar;
mod include;
mod inline;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod known;
mod lines;
mod loose;
mod signature;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod titles;
mod tree;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::text::{ReadError, TextFile};

use builder::Builder;
pub use include::IncludeFault;
pub use known::{directive_names, is_known_directive, is_known_role, role_names};
pub use spelling::{intended_directive, intended_role};
pub use tree::{Fault, Node, NodeId, NodeKind, Tree};

/// What a project's configuration changes about parsing.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// Directives that are needs.
    pub need_types: FxHashSet<String>,
    /// The types are not all known: an unknown directive with `:id:` or `:source_doc:` is a need too.
    pub infer_needs: bool,
    /// More directives whose bodies are reStructuredText.
    pub containers: FxHashSet<String>,
    /// Extensions that we cannot see may define directives, so unknown ones may hold needs.
    pub unknown_extensions: bool,
    pub prolog: Option<Arc<TextFile>>,
    pub epilog: Option<Arc<TextFile>>,
}

/// Opens the file that an `include` names, given its argument and its `:encoding:`.
pub type OpenInclude<'a> = &'a dyn Fn(&str, Option<&str>) -> Result<Arc<TextFile>, ReadError>;

/// A source file of a Sphinx project, with everything that it includes.
#[derive(Debug)]
pub struct Document {
    pub docname: String,
    pub tree: Tree,
}

/// Accepts any text. What lies past a limit is left out and named in [`Tree::problems`].
pub fn parse(file: &Arc<TextFile>, dialect: &Dialect, open: OpenInclude) -> Tree {
    let mut builder = Builder::new(Tree::empty(file), dialect, open);
    builder.configured_text(dialect.prolog.as_ref());
    let text = builder.main_file();
    builder.node(Tree::ROOT).text = text;
    builder.configured_text(dialect.epilog.as_ref());
    builder.tree.finish()
}
