//! The `include` directive.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::lines::{TAB_WIDTH, lines};
use crate::document::{IncludeFault, MarkupKind, NodeId, Tree};
use crate::text::{Span, TextFile};

const MAX_DEPTH: usize = 32;
const MAX_TOTAL_MIB: usize = 64;
/// Each include counts as at least this many bytes, so that tiny files cannot multiply for long.
const LEAST_SIZE: usize = 4096;
/// docutils refuses a file with a longer line.
const LONGEST_LINE: usize = 10_000;
const MARKDOWN_TAB_WIDTH: usize = 4;

#[derive(Default)]
pub struct Includes {
    /// Positions in `Tree::files` by path.
    files: FxHashMap<String, u32>,
    /// The files being read, each with the part of it that was asked for, counted from its start.
    open: Vec<(u32, Span)>,
    total: usize,
}

impl Builder<'_> {
    /// Puts the document's own file into the pool.
    pub fn load_main_file(&mut self, markup: MarkupKind) -> Span {
        let text = self.load(0, tab_width_of(markup));
        self.includes.files.insert(self.tree.files[0].path.clone(), 0);
        self.includes.open.push((0, Span::new(0, text.len())));
        (self.context.markup, self.node(Tree::ROOT).markup) = (markup, markup);
        if markup == MarkupKind::Markdown {
            self.tree.whole_markdown_files = std::mem::take(&mut self.tree.whole_files);
        }
        text
    }

    /// Reads the document's own file.
    pub fn main_file(&mut self) -> Span {
        let text = self.load_main_file(MarkupKind::Rst);
        let body = if self.dialect.allows_mail_header { self.mail_header(text) } else { text };
        self.blocks(body);
        self.trim(text)
    }

    /// Reads `rst_prolog` or `rst_epilog`.
    pub fn configured_text(&mut self, file: Option<&Arc<TextFile>>) {
        let Some(file) = file else { return };
        self.on_allowance(Span::default(), |this| {
            if this.spend(size_when_loaded(file, TAB_WIDTH)) {
                (this.context.file, this.context.tentative) = (this.tree.files.len() as u32, true);
                this.tree.files.push(Arc::clone(file));
                let text = this.load(this.context.file, TAB_WIDTH);
                this.blocks(text);
            }
        });
    }

    pub fn include(&mut self, directive: NodeId) {
        let is_myst = |parser: &str| parser.starts_with("myst") || parser == "markdown";
        match self.dialect.markdown.as_ref().filter(|_| self.option(directive, "parser").is_some_and(is_myst)) {
            Some(markdown) => self.include_as(MarkupKind::Markdown, directive, |this, text| markdown.read(this, text)),
            None => self.include_as(MarkupKind::Rst, directive, Self::blocks),
        }
    }

    /// `read` adds the blocks of the included text.
    pub fn include_as(&mut self, markup: MarkupKind, directive: NodeId, read: impl FnOnce(&mut Self, Span)) {
        self.context.markup = markup;
        let name = self.tree.naming(directive).name;
        if let Err(fault) = self.on_allowance(name, |this| this.try_include(directive, read)) {
            self.tree.include_faults.push((directive, fault));
        }
    }

    fn try_include(&mut self, directive: NodeId, read: impl FnOnce(&mut Self, Span)) -> Result<(), IncludeFault> {
        let is_markdown = self.context.markup == MarkupKind::Markdown;
        let argument = self.tree.naming(directive).target;
        let path: String = self.text(argument).lines().map(str::trim).collect();
        // `<name>` is one of docutils' own files of substitutions, and `{{ name }}` is not yet a path.
        if path.is_empty() || (path.starts_with('<') && path.ends_with('>')) || path.contains("{{") {
            return Ok(());
        }
        if self.includes.open.len() > MAX_DEPTH {
            self.limit(argument, format!("includes are nested deeper than the limit of {MAX_DEPTH}"));
            return Ok(());
        }
        let Some((file, whole)) = self.open_file(directive, &path)? else {
            return Ok(());
        };
        let part = self.clip(directive, whole)?;
        let is_rst = |parser: &str| ["rst", "restructuredtext", "rest"].contains(&parser.to_lowercase().as_str());
        let is_shown = ["literal", "code"].iter().any(|name| self.option(directive, name).is_some());
        if is_shown || !(is_markdown || self.option(directive, "parser").is_none_or(is_rst)) {
            return Ok(());
        }
        let key = (file, Span { start: part.start - whole.start, end: part.end - whole.start });
        if self.includes.open.contains(&key) {
            return Err(IncludeFault::Cycle);
        }
        let is_too_long = |line: &str| line.len() > LONGEST_LINE && line.chars().count() > LONGEST_LINE;
        if !is_markdown && lines(self.text(part), 0).any(|(line, _)| is_too_long(line)) {
            self.limit(argument, format!("{path} has a line longer than docutils' limit of {LONGEST_LINE} characters"));
            return Ok(());
        }
        let whole_files = if is_markdown { &mut self.tree.whole_markdown_files } else { &mut self.tree.whole_files };
        if part == whole && !self.context.tentative && !whole_files.contains(&file) {
            whole_files.push(file);
        }
        self.includes.open.push(key);
        self.context.file = file;
        let text = self.whole_lines(part);
        read(self, text);
        self.includes.open.pop();
        Ok(())
    }

    /// The file's position in the tree and its text in the pool, unless that would be past the limit.
    pub fn open_file(&mut self, directive: NodeId, path: &str) -> Result<Option<(u32, Span)>, IncludeFault> {
        let tab_width = self.option(directive, "tab-width").and_then(|width| width.parse().ok());
        let tab_width = tab_width.filter(|width| (1..=2 * TAB_WIDTH).contains(width));
        let tab_width = tab_width.unwrap_or(tab_width_of(self.context.markup));
        if !self.spend(LEAST_SIZE) {
            return Ok(None);
        }
        self.includes.total += LEAST_SIZE;
        if self.includes.total <= MAX_TOTAL_MIB << 20 {
            let file = (self.open_include)(path, self.option(directive, "encoding"))?;
            let size = size_when_loaded(&file, tab_width);
            self.includes.total += size;
            if self.includes.total <= MAX_TOTAL_MIB << 20 {
                if !self.spend(size) {
                    return Ok(None);
                }
                let next = self.tree.files.len() as u32;
                let index = *self.includes.files.entry(file.path.clone()).or_insert(next);
                if index == next {
                    self.tree.files.push(file);
                }
                return Ok(Some((index, self.load(index, tab_width))));
            }
        }
        let at = self.tree.naming(directive).name;
        self.limit(at, format!("the document includes more than the limit of {MAX_TOTAL_MIB} MiB"));
        Ok(None)
    }

    /// The value of an option of the directive being read.
    pub fn option(&self, directive: NodeId, name: &str) -> Option<&str> {
        self.tree.option(directive, name).map(|option| self.tree.text(option))
    }

    fn clip(&self, directive: NodeId, whole: Span) -> Result<Span, IncludeFault> {
        let text = self.text(whole);
        // Line numbers count as in a Python slice.
        let line_start = |name| {
            let number: isize = self.option(directive, name)?.parse().ok()?;
            let index =
                usize::try_from(number).unwrap_or_else(|_| lines(text, 0).count().saturating_add_signed(number));
            Some(lines(text, 0).nth(index).map_or(text.len(), |(_, span)| span.start as usize))
        };
        let mut start = line_start("start-line").unwrap_or(0);
        let mut end = line_start("end-line").unwrap_or(text.len()).max(start);
        // An empty value stands for a blank line.
        let marker = |name| self.option(directive, name).map(|marker| if marker.is_empty() { "\n\n" } else { marker });
        if let Some(marker) = marker("start-after") {
            start += text[start..end].find(marker).ok_or(IncludeFault::TextNotFound("start-after"))? + marker.len();
        }
        if let Some(marker) = marker("end-before") {
            end = start + text[start..end].find(marker).ok_or(IncludeFault::TextNotFound("end-before"))?;
        }
        Ok(whole.slice(Span::new(start, end)))
    }

    /// A part that was cut in the middle of a line gets its line end.
    pub fn whole_lines(&mut self, part: Span) -> Span {
        let text = self.text(part);
        if text.ends_with('\n') {
            return part;
        }
        let (start, kept) = (self.tree.pool.len(), part.slice(Span::new(0, text.trim_end().len())));
        self.join_line(&[kept]);
        Span::new(start, self.tree.pool.len())
    }
}

fn tab_width_of(markup: MarkupKind) -> usize {
    if markup == MarkupKind::Markdown { MARKDOWN_TAB_WIDTH } else { TAB_WIDTH }
}

fn size_when_loaded(file: &TextFile, tab_width: usize) -> usize {
    file.text.len() + tab_width * memchr::memchr_iter(b'\t', file.text.as_bytes()).count()
}
