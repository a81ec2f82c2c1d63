//! MyST Markdown as a tree of nodes with exact spans.
//!
//! pulldown-cmark reads the CommonMark of one level, and the body of each directive is then read again. The tree grows
//! in the builder of reStructuredText, so both markups have the same limits and can hold each other.

mod blocks;
mod directive;
mod disguise;
mod fence;
mod front_matter;
mod grammar;
mod inline;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod links;
mod options;
mod reader;
mod settings;
mod slips;
#[cfg(test)]
mod tests;
mod text_block;

use std::sync::Arc;

use crate::document::{MarkupKind, Tree};
use crate::rst::{Allowance, Builder, Dialect, MarkdownReader, OpenInclude};
use crate::text::{Span, TextFile};

use reader::Reader;
pub use settings::MystSettings;
pub use slips::may_hold_directives;

/// [`Tree::settle`] has to follow. Accepts any text. What lies past a limit is left out and named in [`Tree::problems`].
pub fn parse(file: &Arc<TextFile>, dialect: &Dialect, settings: &MystSettings, open: OpenInclude) -> Tree {
    parse_within(file, dialect, settings, open, usize::MAX)
}

/// Like [`parse`], but text from other files is left out once [`Tree::included_size`] is past `allowance`.
pub fn parse_within(
    file: &Arc<TextFile>,
    dialect: &Dialect,
    settings: &MystSettings,
    open: OpenInclude,
    allowance: usize,
) -> Tree {
    let mut builder = Builder::new(Tree::empty(file), dialect, open);
    builder.allowance = Allowance::new(allowance);
    let text = builder.load_main_file(MarkupKind::Markdown);
    settings.read(&mut builder, text);
    builder.node(Tree::ROOT).text = builder.trim(text);
    builder.tree.finish()
}

impl MarkdownReader for MystSettings {
    fn read(&self, builder: &mut Builder, text: Span) {
        Reader::new(builder, self).document(text);
    }
}
