//! Parses the documents of one project, as its configuration has them read.

use std::cell::RefCell;
use std::sync::Arc;

use super::budget::allowance;
use super::discovery::Plan;
use super::{Workspace, markdown};
use crate::config::sphinx::SphinxConfig;
use crate::document::{Document, Tree};
use crate::files::{Encoding, Files, ReadError};
use crate::myst::{self, MystSettings};
use crate::needs;
use crate::rst::{self, Dialect};
use crate::text::TextFile;

/// What stands for the path of text that comes from `conf.py`.
pub const PROLOG: &str = "<rst_prolog>";
pub const EPILOG: &str = "<rst_epilog>";

type Opened = Result<Arc<TextFile>, ReadError>;

/// All that a document's tree depends on, besides the texts of files.
#[derive(Debug)]
pub struct DocumentParser {
    dialect: Dialect,
    markdown: Arc<MystSettings>,
}

/// A document, with what it takes to tell whether parsing would give the same again.
#[derive(Debug)]
pub struct ParsedDocument {
    pub document: Arc<Document>,
    parser: Arc<DocumentParser>,
    is_markdown: bool,
    includes: Vec<Include>,
}

/// A file that the parser asked for, and the answer that it got.
#[derive(Debug)]
struct Include {
    argument: String,
    encoding: Option<String>,
    opened: Opened,
}

/// A document that is to be read.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub docname: &'a str,
    pub path: &'a str,
    pub sphinx: &'a SphinxConfig,
    pub files: &'a Files,
    /// Its share of the budget for includes.
    pub share: usize,
}

impl DocumentParser {
    pub fn new(plan: &Plan, workspace: &Workspace) -> Arc<Self> {
        let (sphinx, types) = (&plan.sphinx, &plan.sphinx.needs.types);
        let markdown = Arc::new(markdown::settings(sphinx));
        let dialect = Dialect {
            custom_directives: types.value.iter().map(|it| it.directive.clone()).collect(),
            custom_options: if types.is_known() { &[] } else { &needs::IDENTIFYING_OPTIONS },
            containers: workspace.settings.rst.containers.iter().chain(&plan.object_types).cloned().collect(),
            parses_unknown_bodies: sphinx.unknown_extensions || !types.is_known(),
            allows_mail_header: sphinx.sources.has_own_rst_parser,
            prolog: sphinx.sources.prolog.as_ref().map(|text| TextFile::new(PROLOG, text)),
            epilog: sphinx.sources.epilog.as_ref().map(|text| TextFile::new(EPILOG, text)),
            markdown: Some(Arc::<MystSettings>::clone(&markdown)),
        };
        Arc::new(Self { dialect, markdown })
    }

    /// Gives `earlier` back, which is settled already, if nothing that it rests on has changed.
    pub fn parse(
        self: &Arc<Self>,
        wanted: Wanted,
        earlier: Option<ParsedDocument>,
    ) -> Result<ParsedDocument, ReadError> {
        let file = wanted.files.read_as(wanted.path, wanted.sphinx.sources.encoding)?;
        let (is_markdown, allowance) =
            (markdown::is_markdown(wanted.sphinx, wanted.path), allowance(&file, wanted.share));
        let is_current = |earlier: &ParsedDocument| {
            let Document { docname, tree } = &*earlier.document;
            (docname.as_str(), earlier.is_markdown) == (wanted.docname, is_markdown)
                && tree.files[0] == file
                && tree.included_size <= allowance
                && tree.problems.is_empty()
                && self.reads_like(&earlier.parser)
                && earlier.includes.iter().all(|it| wanted.open(&it.argument, it.encoding.as_deref()) == it.opened)
        };
        if let Some(current) = earlier.filter(is_current) {
            return Ok(current);
        }
        let includes = RefCell::new(Vec::new());
        let open = |argument: &str, encoding: Option<&str>| {
            let opened = wanted.open(argument, encoding);
            let (argument, encoding) = (argument.to_owned(), encoding.map(str::to_owned));
            includes.borrow_mut().push(Include { argument, encoding, opened: opened.clone() });
            opened
        };
        let tree = match is_markdown {
            true => myst::parse_within(&file, &self.dialect, &self.markdown, &open, allowance),
            false => rst::parse_within(&file, &self.dialect, &open, allowance),
        };
        let document = Arc::new(Document { docname: wanted.docname.to_owned(), tree });
        Ok(ParsedDocument { document, parser: Arc::clone(self), is_markdown, includes: includes.into_inner() })
    }

    fn reads_like(&self, other: &Self) -> bool {
        self.markdown == other.markdown && self.dialect.reads_rst_like(&other.dialect)
    }
}

impl Wanted<'_> {
    fn open(self, argument: &str, encoding: Option<&str>) -> Opened {
        let named = |name: &str| Encoding::named(name).ok_or_else(|| ReadError::Io(format!("unknown encoding {name}")));
        let encoding = encoding.map_or(Ok(self.sphinx.sources.encoding), named)?;
        self.files.read_as(&self.sphinx.resolve(self.files, self.path, argument), encoding)
    }
}

impl AsRef<Tree> for ParsedDocument {
    fn as_ref(&self) -> &Tree {
        &self.document.tree
    }
}
