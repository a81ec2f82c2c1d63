//! One need and its options.

use std::borrow::Cow;
use std::sync::Arc;

use super::body::Body;
use super::{NeedTest, Reference, Tie, id};
use crate::code::Marker;
use crate::diagnostic::Fault;
use crate::text::{Place, Span, named_enum};

/// A position in a project's needs: first the local ones, then the borrowed ones.
pub type NeedIndex = u32;

#[derive(Debug)]
pub struct Need {
    pub index: NeedIndex,
    pub id: String,
    pub type_name: String,
    pub title: String,
    pub provenance: Provenance,
    /// Empty for an external need.
    pub docname: Arc<str>,
    /// The title of the innermost section.
    pub section: Option<Arc<str>>,
    /// The whole directive.
    pub place: Place,
    /// What to underline for the need as a whole: its ID where written, else its marker.
    pub anchor: Place,
    pub id_is_generated: bool,
    /// With defaults and `needextend` applied. Link options are here as written, and in `links` as they end up.
    pub options: Vec<NeedOption>,
    pub links: Vec<Reference>,
    pub parent: Option<NeedIndex>,
    pub parts: Vec<Part>,
    /// Why Sphinx would not create this need.
    pub rejection: Option<Box<Rejection>>,
    pub body: Option<Body>,
    /// The content of a need that is no directive.
    pub given_content: Option<Box<str>>,
    /// The value of `:source_doc:`.
    pub source_doc: Option<String>,
    /// The paths of `:source_doc:` or, without it and with `ground_marked = true`, the markers.
    pub citations: Vec<Tie>,
    /// The ties that are no citations. [`Self::ties`] gives both.
    pub other_ties: Vec<Tie>,
    /// The markers in code that refer to it.
    pub markers: Vec<Marker>,
    /// The tests that name it, then those of the test needs that are linked with it.
    pub tests: Vec<NeedTest>,
}

named_enum! {
    /// Where a need is declared.
    pub enum Provenance {
        Directive = "directive",
        /// An item of `list2need`.
        ListItem = "list_item",
        /// A comment in source code.
        Comment = "comment",
        /// A record that `needimport` brings in.
        Import = "import",
        /// A record of another project.
        External = "external",
    }
}

#[derive(Clone, Debug)]
pub struct NeedOption {
    /// In lower case.
    pub name: Box<str>,
    pub value: Box<str>,
    /// The value where it is written; for a default, the need's anchor.
    pub place: Place,
    /// The name in the same file. Empty for a default or a value from a `needs.json`.
    pub name_span: Span,
}

#[derive(Debug)]
pub struct Part {
    pub id: String,
    pub content: String,
}

#[derive(Debug)]
pub struct Rejection {
    pub fault: Fault<RejectionCause>,
    /// The need that has the ID already, or the one around this one.
    pub other: Option<NeedIndex>,
}

named_enum! {
    /// Why Sphinx drops a need.
    pub enum RejectionCause {
        TypeCase = "type_case",
        RepeatedOption = "repeated_option",
        TextInOptions = "text_in_options",
        MissingId = "missing_id",
        BadId = "bad_id",
        DuplicateId = "duplicate_id",
        /// One directive in a file that two documents read.
        ReadTwice = "read_twice",
        BadValue = "bad_value",
        MissingValue = "missing_value",
        BrokenCondition = "broken_condition",
        HiddenParent = "hidden_parent",
        RejectedParent = "rejected_parent",
        /// It stands in a directive that docutils refuses for its options.
        RefusedDirective = "refused_directive",
        /// The ID is a template, or is declared again in another branch of a condition.
        Undecided = "undecided",
        /// One of the causes above, of which `suppress_warnings` has turned the warning off.
        Suppressed = "suppressed",
    }
}

impl Need {
    pub(super) fn new(provenance: Provenance, type_name: &str, place: Place, docname: &Arc<str>) -> Self {
        Self {
            index: 0,
            id: String::new(),
            type_name: type_name.to_owned(),
            title: String::new(),
            provenance,
            docname: Arc::clone(docname),
            section: None,
            anchor: place.clone(),
            place,
            id_is_generated: false,
            options: Vec::new(),
            links: Vec::new(),
            parent: None,
            parts: Vec::new(),
            rejection: None,
            body: None,
            given_content: None,
            source_doc: None,
            citations: Vec::new(),
            other_ties: Vec::new(),
            markers: Vec::new(),
            tests: Vec::new(),
        }
    }

    pub fn option(&self, name: &str) -> Option<&NeedOption> {
        self.options.iter().find(|option| &*option.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.option(name).map(|option| &*option.value)
    }

    pub fn links_of<'a>(&'a self, option: &str) -> impl Iterator<Item = &'a Reference> {
        self.links.iter().filter(move |link| &*link.option == option)
    }

    /// Whether Sphinx creates this need.
    pub fn is_accepted(&self) -> bool {
        self.rejection.is_none()
    }

    /// Whether this is the second reading of one directive.
    pub fn is_read_twice(&self) -> bool {
        self.rejection.as_ref().is_some_and(|rejection| rejection.fault.kind == RejectionCause::ReadTwice)
    }

    pub fn is_external(&self) -> bool {
        self.provenance == Provenance::External
    }

    /// Whether it comes from a `needs.json`, or from another project.
    pub fn is_borrowed(&self) -> bool {
        matches!(self.provenance, Provenance::Import | Provenance::External)
    }

    /// The body as written.
    pub fn content(&self) -> Cow<'_, str> {
        match (&self.given_content, &self.body) {
            (Some(content), _) => Cow::Borrowed(content),
            (None, Some(body)) => body.document.tree.content(body.node).into(),
            (None, None) => "".into(),
        }
    }

    /// Keeps the first reason.
    pub(super) fn reject(&mut self, cause: RejectionCause, place: Place, detail: impl Into<String>) {
        self.rejection
            .get_or_insert_with(|| Box::new(Rejection { fault: Fault::new(cause, place, detail), other: None }));
    }

    /// Sets or replaces an option.
    pub(super) fn set(&mut self, option: NeedOption) {
        match self.options.iter_mut().find(|it| it.name == option.name) {
            Some(old) => *old = option,
            None => self.options.push(option),
        }
    }
}

impl NeedOption {
    /// An option that is not spelt out at `place`.
    pub(super) fn implied(name: &str, value: impl Into<Box<str>>, place: &Place) -> Self {
        Self { name: name.into(), value: value.into(), place: place.clone(), name_span: Span::default() }
    }

    pub fn is_written(&self) -> bool {
        !self.name_span.is_empty()
    }

    pub fn name_place(&self) -> Place {
        if self.is_written() { Place::new(&self.place.file, self.name_span) } else { self.place.clone() }
    }

    /// The items of a list, each with its place.
    pub fn items(&self) -> impl Iterator<Item = (&str, Place)> {
        self.locate(id::split(&self.value))
    }

    /// Gives pieces of the value, in their order, their places. Only white space differs from the file.
    pub(super) fn locate<'a>(
        &'a self,
        pieces: impl Iterator<Item = &'a str>,
    ) -> impl Iterator<Item = (&'a str, Place)> {
        let written = if self.is_written() { self.place.text() } else { "" };
        let mut cursor = 0;
        pieces.map(move |piece| {
            let mut start = None;
            let found = piece.split_whitespace().try_for_each(|word| {
                let at = cursor + written[cursor..].find(word)?;
                start.get_or_insert(at);
                cursor = at + word.len();
                Some(())
            });
            let span =
                found.and(start).map_or(self.place.span, |start| self.place.span.slice(Span::new(start, cursor)));
            (piece, Place::new(&self.place.file, span))
        })
    }
}
