//! One reference, and what is known of its target.

use super::{Supplier, names};
use crate::diagnostic::Fault;
use crate::text::{Place, named_enum};

named_enum! {
    /// What a reference points at.
    pub enum TargetKind {
        Label = "label",
        Document = "document",
        ToctreeEntry = "toctree_entry",
        Substitution = "substitution",
        Hyperlink = "hyperlink",
        Footnote = "footnote",
        Citation = "citation",
        Include = "include",
        /// A file that is shown or offered for download.
        File = "file",
        Image = "image",
        /// A link in Markdown.
        Link = "link",
        MarkdownSubstitution = "markdown_substitution",
        MarkdownFootnote = "markdown_footnote",
        Term = "term",
        Equation = "equation",
        /// Whatever `:any:` finds.
        Any = "any",
        /// The part of a file that an option of `literalinclude` picks.
        ListingPart = "listing_part",
        /// What a role of the Python domain names.
        PythonObject = "python_object",
        /// What autodoc or autosummary has to import.
        AutodocTarget = "autodoc_target",
    }
}

#[derive(Debug)]
pub struct CrossReference {
    pub kind: TargetKind,
    /// The role, directive or option that makes it, without its domain. Empty for markup that has no name.
    pub markup: &'static str,
    pub name: String,
    pub place: Place,
    pub standing: TargetStatus,
}

impl CrossReference {
    pub(super) fn new(kind: TargetKind, name: impl Into<String>, place: Place, standing: TargetStatus) -> Self {
        Self { kind, markup: "", name: name.into(), place, standing }
    }

    pub(super) fn made_by(self, markup: &'static str) -> Self {
        Self { markup, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TargetStatus {
    Found,
    /// It is not in the documents, but something that we cannot see may supply it.
    Unverified(Supplier),
    /// The same, but its name is one slip from that of a target which is there.
    NearMiss {
        supplier: Supplier,
        suggestion: String,
    },
    Missing {
        cause: Option<MissingCause>,
        suggestion: Option<String>,
    },
}

named_enum! {
    /// Why a target that looks as if it were there is not.
    pub enum MissingCause {
        /// The file exists, but the configuration leaves it out.
        Excluded = "excluded",
        /// The name is that of a label, which only `:ref:` reaches from another document.
        LabelElsewhere = "label_elsewhere",
        /// A glob matches no document.
        NoMatch = "no_match",
        /// A link in Markdown names a need, which only a role reaches.
        Need = "need",
        /// A link in Markdown names a heading that has no anchor.
        NoAnchor = "no_anchor",
        /// A toctree lists its own document.
        OwnDocument = "own_document",
        /// The code lacks the Python object, although Sphinx may say nothing.
        NotInCode = "not_in_code",
        /// `nitpick_ignore` lists it, but `conf.py` does not set `nitpicky`.
        NotNitpicky = "not_nitpicky",
    }
}

impl TargetStatus {
    pub(super) const MISSING: Self = Self::Missing { cause: None, suggestion: None };

    pub fn supplier(&self) -> Option<Supplier> {
        match self {
            Self::Unverified(supplier) | Self::NearMiss { supplier, .. } => Some(*supplier),
            Self::Found | Self::Missing { .. } => None,
        }
    }

    pub fn suggestion(&self) -> Option<&str> {
        match self {
            Self::NearMiss { suggestion, .. } => Some(suggestion),
            Self::Missing { suggestion, .. } => suggestion.as_deref(),
            Self::Found | Self::Unverified(_) => None,
        }
    }

    /// For a target that is not there. `nearest` is the most similar name that is.
    pub(super) fn absent(name: &str, supplier: Option<Supplier>, nearest: Option<&str>) -> Self {
        Self::unless_supplied(supplier, nearest.filter(|it| supplier.is_none() || names::is_near_miss(name, it)))
    }

    /// For a target that is not there. `meant` is so like it that it outweighs a supplier.
    pub(super) fn unless_supplied(supplier: Option<Supplier>, meant: Option<&str>) -> Self {
        match (supplier, meant.map(str::to_owned)) {
            (Some(supplier), Some(suggestion)) => Self::NearMiss { supplier, suggestion },
            (Some(supplier), None) => Self::Unverified(supplier),
            (None, suggestion) => Self::Missing { cause: None, suggestion },
        }
    }

    pub(super) fn because(self, cause: Option<MissingCause>) -> Self {
        match self {
            Self::Missing { .. } if cause.is_some() => Self::Missing { cause, suggestion: None },
            other => other,
        }
    }
}

/// Something wrong with a reference, other than that its target is absent.
pub type RefFault = Fault<RefFaultKind>;

named_enum! {
    pub enum RefFaultKind {
        /// A `:ref:` has no text of its own, and its label has no title to lend.
        UntitledLabel = "untitled_label",
        /// The address of a link is the name of a target, so an underscore is missing.
        AliasWithoutUnderscore = "alias_without_underscore",
        /// An entry leads back to a document above it.
        ToctreeCycle = "toctree_cycle",
        /// One toctree lists a document twice.
        RepeatedToctreeEntry = "repeated_toctree_entry",
        MissingRootDocument = "missing_root_document",
        /// A code block is not in the language that it names.
        CodeSyntax = "code_syntax",
    }
}
