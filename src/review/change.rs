//! One way in which a need or its code differs from an earlier state.

use super::fingerprint::Fingerprint;
use crate::text::{Place, named_enum};

named_enum! {
    /// Why a need has to be read again.
    pub enum ChangeKind {
        Added = "added",
        Removed = "removed",
        /// Its title or its body.
        Text = "text",
        /// Its type, an option or a link of its own.
        Option = "option",
        Code = "code",
        Test = "test",
        /// A need that it links to.
        Link = "link",
    }
}

#[derive(Clone, Debug)]
pub struct Change {
    pub kind: ChangeKind,
    /// A clause, such as "stop changed in src/pump.py".
    pub message: String,
    /// Where to look today.
    pub place: Option<Place>,
    /// The option that changed.
    pub option: Option<String>,
    /// The text before and after, where both are known.
    pub texts: Option<(String, String)>,
    /// For changed code, what it takes to find its old text.
    pub(super) origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub file: String,
    pub blob: String,
    pub symbol: String,
    pub fingerprint: Fingerprint,
    /// Today's lines of the symbol. Absent when it is gone.
    pub today: Option<Place>,
}

impl Change {
    pub fn new(kind: ChangeKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), place: None, option: None, texts: None, origin: None }
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    pub fn showing(self, before: &str, after: &str) -> Self {
        Self { texts: Some((before.to_owned(), after.to_owned())), ..self }
    }

    /// Whether it is about this definition, as it was recorded.
    pub fn is_of(&self, file: &str, symbol: &str) -> bool {
        self.origin.as_ref().is_some_and(|it| it.file == file && it.symbol == symbol)
    }
}
