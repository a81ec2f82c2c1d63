//! Section titles and transitions.

use super::blocks::Reread;
use super::builder::Builder;
use super::grammar::{Block, Rule};
use super::lines::columns;
use crate::document::{MarkupFault, NodeKind};

/// A shorter line of punctuation that does not fit its title is ordinary text.
const SHORTEST_ADORNMENT: usize = 4;

/// The character, and whether there is an overline.
type TitleStyle = (char, bool);

/// The title styles in the order of their first use, which gives them their levels.
#[derive(Default)]
pub struct Outline {
    styles: Vec<TitleStyle>,
    depth: usize,
}

impl Outline {
    /// Starts a section, or returns the current level and the level that the style would jump to.
    fn enter(&mut self, style: TitleStyle) -> Result<(), (usize, usize)> {
        let level = self.styles.iter().position(|&known| known == style).unwrap_or(self.styles.len()) + 1;
        if level > self.depth + 1 {
            return Err((self.depth, level));
        }
        if level > self.styles.len() {
            self.styles.push(style);
        }
        self.depth = level;
        Ok(())
    }
}

impl Builder<'_> {
    pub fn confirm_title(&self, title: Block) -> Result<(), Reread> {
        let overlined = title.rule == Rule::overlined_title;
        let adornment = self.trim(if overlined { title.label } else { title.body() });
        if adornment.len() >= SHORTEST_ADORNMENT {
            return Ok(());
        }
        let fits = self.title_width(title) <= adornment.len();
        match overlined {
            false if !fits => Err(Reread(Rule::paragraph)),
            true if !fits || !self.lines_match(title) || !self.allows_titles() => Err(Reread(Rule::text_block)),
            _ => Ok(()),
        }
    }

    pub fn adorned(&mut self, block: Block) {
        let first_line = self.first_line(block.span);
        if !self.allows_titles() {
            let what = if block.rule == Rule::transition { "transition" } else { "section title" };
            return self.fault(MarkupFault::MisplacedTitle, first_line, what);
        }
        match block.rule {
            Rule::transition => drop(self.leaf(NodeKind::Transition, block.span, first_line)),
            Rule::broken_title => self.fault(MarkupFault::MismatchedOverline, first_line, ""),
            _ => self.title(block),
        }
    }

    fn title(&mut self, title: Block) {
        let (text, underline) = (self.first_line(title.head), self.trim(title.body()));
        let overlined = title.rule == Rule::overlined_title;
        let character = self.text(underline).chars().next().unwrap_or_default();
        self.text_block(NodeKind::Title, title.span, text);
        let width = self.title_width(title);
        if overlined && !self.lines_match(title) {
            self.fault(MarkupFault::MismatchedOverline, self.trim(title.label), "");
        } else if width > underline.len() {
            let fault = if overlined { MarkupFault::ShortOverline } else { MarkupFault::ShortUnderline };
            self.fault(fault, underline, &character.to_string().repeat(width));
        }
        // An include that failed may have held the missing level.
        if self.context.top_level
            && self.tree.include_faults.is_empty()
            && let Err((from, to)) = self.outline.enter((character, overlined))
        {
            self.fault(MarkupFault::SkippedTitleLevel, text, &format!("from level {from} to level {to}"));
        }
    }

    fn title_width(&self, title: Block) -> usize {
        self.text(self.trim(title.head)).chars().map(columns).sum()
    }

    fn lines_match(&self, title: Block) -> bool {
        self.text(title.label) == self.text(title.body())
    }

    /// Many directives allow titles, and which do differs between versions of Sphinx.
    fn allows_titles(&self) -> bool {
        matches!(self.tree.node(self.context.parent).kind, NodeKind::Document | NodeKind::Directive)
    }
}
