//! A mention of a need's ID, and what became of it.

use super::NeedIndex;
use super::id::Address;
use crate::text::{Place, Span, named_enum};

#[derive(Clone, Debug)]
pub struct Reference {
    /// As written, with its part and condition.
    pub text: Box<str>,
    pub address: Address,
    pub origin: ReferenceOrigin,
    /// The link option, the role, or for a marker `implements` or `verifies`.
    pub option: Box<str>,
    pub place: Place,
    /// The need that holds the reference. A marker has none.
    pub from: Option<NeedIndex>,
    /// Set when the verdict is `Accepted`, and when only the part is unknown.
    pub target: Option<NeedIndex>,
    pub verdict: ReferenceStatus,
    pub flaw: Option<ReferenceIssue>,
}

named_enum! {
    /// Where a reference is written.
    pub enum ReferenceOrigin {
        Link = "link",
        Role = "role",
        /// In source code.
        Marker = "marker",
        /// The argument of a `needextend`.
        Extension = "needextend",
        /// A word in a need's body that looks like an ID.
        Prose = "prose",
    }
}

named_enum! {
    pub enum ReferenceStatus {
        Accepted = "accepted",
        Malformed = "malformed",
        Unknown = "unknown_spec_id",
        Foreign = "foreign_qualified",
        /// Computed, or its target may be among needs that cannot be read.
        Unverified = "unverified",
    }
}

named_enum! {
    /// More on a verdict.
    pub enum ReferenceIssue {
        /// Several IDs with only white space between them.
        MissingSeparator = "missing_separator",
        BrokenCondition = "broken_condition",
        /// A need has this ID, but the dot in it starts a part's name.
        DottedId = "dotted_id",
        UnknownPart = "unknown_part",
        FailedCondition = "failed_condition",
        /// Python raises an error on the condition.
        InvalidCondition = "invalid_condition",
        UnverifiedCondition = "unverified_condition",
        /// The link type allows dead links.
        AllowedDead = "allowed_dead",
        Computed = "computed",
    }
}

impl Reference {
    /// Unverified until it is judged.
    pub fn new(text: &str, origin: ReferenceOrigin, option: &str, place: Place) -> Self {
        Self {
            text: text.into(),
            address: Address::parse(text),
            origin,
            option: option.into(),
            place,
            from: None,
            target: None,
            verdict: ReferenceStatus::Unverified,
            flaw: None,
        }
    }

    /// For a place that takes no conditions, where brackets are part of the ID.
    pub(super) fn without_condition(self) -> Self {
        let whole = Address { end: self.text.len() as u32, ..Address::default() };
        Self { address: if self.address.end == whole.end { self.address } else { whole }, ..self }
    }

    /// The text without its condition.
    pub fn name(&self) -> &str {
        &self.text[..self.address.end as usize]
    }

    /// The ID alone or, where the grammar finds none, the text before any part or condition.
    pub fn id(&self) -> &str {
        self.piece(self.address.id).unwrap_or_else(|| self.name().split('.').next().unwrap_or_default())
    }

    pub fn qualifier(&self) -> Option<&str> {
        self.text[..self.address.id.start as usize].strip_suffix('#')
    }

    pub fn part(&self) -> Option<&str> {
        self.piece(self.address.part)
    }

    pub fn condition(&self) -> Option<&str> {
        self.piece(self.address.condition)
    }

    /// Whether the verdict is one that fails.
    pub fn is_rejected(&self) -> bool {
        matches!(self.verdict, ReferenceStatus::Malformed | ReferenceStatus::Unknown)
            && self.flaw != Some(ReferenceIssue::AllowedDead)
    }

    fn piece(&self, span: Span) -> Option<&str> {
        (!span.is_empty()).then(|| &self.text[span.range()])
    }
}
