//! reStructuredText as a tree of nodes with exact spans.

mod allowance;
mod blocks;
mod boundary;
mod builder;
mod delimiters;
mod directive;
mod enumerator;
mod grammar;
mod header;
mod include;
mod inline;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod lines;
mod loose;
mod plain;
mod signature;
mod table;
#[cfg(test)]
mod tests;
mod titles;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::files::ReadError;
use crate::text::{Span, TextFile};

use crate::document::Tree;
use crate::document::known::{self, Signature};
pub use allowance::Allowance;
pub use builder::{Builder, MAX_RUN_MIB};

/// What a project's configuration changes about parsing.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// The project's own directives. Their bodies are reStructuredText, even where Sphinx has one of the same name.
    pub custom_directives: FxHashSet<String>,
    /// Options that show a directive to be the project's own, when `custom_directives` may be incomplete.
    pub custom_options: &'static [&'static str],
    /// More directives whose bodies are reStructuredText.
    pub containers: FxHashSet<String>,
    /// The project may define directives that we cannot see, so the bodies of unknown ones are parsed, tentatively.
    pub parses_unknown_bodies: bool,
    /// A document may start with a mail-style header, as PEPs do.
    pub allows_mail_header: bool,
    pub prolog: Option<Arc<TextFile>>,
    pub epilog: Option<Arc<TextFile>>,
    /// For an `include` whose `:parser:` is that of MyST.
    pub markdown: Option<Arc<dyn MarkdownReader>>,
}

impl Dialect {
    /// Whether the two are the same but for their reader of Markdown, which cannot be compared.
    pub fn reads_rst_like(&self, other: &Self) -> bool {
        // Each field is named, so that a new one cannot be forgotten here.
        let Self {
            custom_directives,
            custom_options,
            containers,
            parses_unknown_bodies,
            allows_mail_header,
            prolog,
            epilog,
            markdown: _,
        } = self;
        (custom_directives, custom_options) == (&other.custom_directives, &other.custom_options)
            && (containers, parses_unknown_bodies) == (&other.containers, &other.parses_unknown_bodies)
            && (allows_mail_header, prolog, epilog) == (&other.allows_mail_header, &other.prolog, &other.epilog)
    }

    /// What a directive accepts, and whether the project itself declares it.
    pub fn signature(&self, name: &str) -> (&'static Signature, bool) {
        let is_declared = self.custom_directives.contains(name);
        let signature = match known::directive(name) {
            _ if is_declared => &known::CONTAINER,
            Some(signature) => signature,
            None if self.containers.contains(name) => &known::CONTAINER,
            None => &known::UNKNOWN,
        };
        (signature, is_declared)
    }
}

/// Adds the blocks of a Markdown text to a tree that is being built.
pub trait MarkdownReader: std::fmt::Debug + Send + Sync {
    fn read(&self, builder: &mut Builder, text: Span);
}

/// Opens the file that an `include` names, given its argument and its `:encoding:`.
pub type OpenInclude<'a> = &'a dyn Fn(&str, Option<&str>) -> Result<Arc<TextFile>, ReadError>;

/// [`Tree::settle`] has to follow. Accepts any text. What lies past a limit is left out and named in [`Tree::problems`].
pub fn parse(file: &Arc<TextFile>, dialect: &Dialect, open: OpenInclude) -> Tree {
    parse_within(file, dialect, open, usize::MAX)
}

/// Like [`parse`], but text from other files is left out once [`Tree::included_size`] is past `allowance`.
pub fn parse_within(file: &Arc<TextFile>, dialect: &Dialect, open: OpenInclude, allowance: usize) -> Tree {
    let mut builder = Builder::new(Tree::empty(file), dialect, open);
    builder.allowance = Allowance::new(allowance);
    builder.configured_text(dialect.prolog.as_ref());
    let text = builder.main_file();
    builder.node(Tree::ROOT).text = text;
    builder.configured_text(dialect.epilog.as_ref());
    builder.tree.finish()
}
