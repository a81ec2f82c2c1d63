use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

use super::{EarlierTargets, Kind};
use crate::claims::ClaimReader;
use crate::claims::loss::Loss;
use crate::corpus::{Corpus, Project};
use crate::diagnostic::Problem;
use crate::document::{NodeId, Tree};
use crate::needs::body::Body;
use crate::review::ReviewFault;
use crate::text::{Place, Span, TextFile};

/// What a field can look at besides its own object.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub corpus: &'a Corpus,
    pub project: &'a Project,
    pub claims: &'a ClaimReader<'a>,
    pub earlier: Option<&'a EarlierTargets<'a>>,
    pub late: Late<'a>,
}

/// What comes to light only after the other rules have run, or by comparing with an earlier state.
#[derive(Clone, Copy, Default)]
pub struct Late<'a> {
    pub problems: &'a [Problem],
    pub losses: &'a [Loss],
    pub review_faults: &'a [ReviewFault],
}

impl Late<'_> {
    pub fn is_empty(&self) -> bool {
        self.problems.is_empty() && self.losses.is_empty() && self.review_faults.is_empty()
    }
}

/// A borrowed piece of the corpus, or the part of it at `index`: a document's node, a file's fact.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub kind: &'static Kind,
    data: &'a (dyn Any + Send + Sync),
    pub index: u32,
}

impl<'a> Object<'a> {
    pub fn new<T: Any + Send + Sync>(kind: &'static Kind, data: &'a T) -> Self {
        Self::part(kind, data, 0)
    }

    pub fn part<T: Any + Send + Sync>(kind: &'static Kind, data: &'a T, index: u32) -> Self {
        Self { kind, data, index }
    }

    /// `T` is exactly the type that the object was made from: `Document`, not `Arc<Document>`.
    pub fn data<T: Any>(self) -> Option<&'a T> {
        let data = self.data.downcast_ref();
        debug_assert!(data.is_some(), "a {} is no {}", self.kind.name, std::any::type_name::<T>());
        data
    }

    /// Equal for two objects that are the same piece of the corpus.
    pub fn identity(self) -> (usize, usize, u32) {
        (std::ptr::from_ref(self.kind).addr(), std::ptr::from_ref(self.data).addr(), self.index)
    }
}

/// The value of a field.
#[derive(Clone)]
pub enum Value<'a> {
    Text(Cow<'a, str>),
    Texts(Vec<Cow<'a, str>>),
    Number(i64),
    Flag(bool),
    One(Object<'a>),
    Many(Vec<Object<'a>>),
}

impl<'a> Value<'a> {
    pub fn texts<T: Into<Cow<'a, str>>>(texts: impl IntoIterator<Item = T>) -> Self {
        Self::Texts(texts.into_iter().map(Into::into).collect())
    }

    pub fn objects<T: Any + Send + Sync>(kind: &'static Kind, all: impl IntoIterator<Item = &'a T>) -> Self {
        Self::Many(all.into_iter().map(|data| Object::new(kind, data)).collect())
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<bool> for Value<'_> {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<usize> for Value<'_> {
    fn from(number: usize) -> Self {
        Self::Number(number as i64)
    }
}

impl<'a> From<Object<'a>> for Value<'a> {
    fn from(object: Object<'a>) -> Self {
        Self::One(object)
    }
}

/// Text to search, and the way back from a match in it to the file.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    pub mapping: Mapping<'a>,
}

#[derive(Clone, Copy)]
pub enum Mapping<'a> {
    /// The text stands in the file from this offset.
    File(&'a Arc<TextFile>, u32),
    /// The text belongs to this node, and stands in the tree's pool from this offset.
    Pool(&'a Tree, NodeId, u32),
    /// The text is this body's running text or its prose, which have the same offsets.
    Body(&'a Body),
    /// A match is placed at the object as a whole.
    Whole,
}

impl<'a> Passage<'a> {
    pub fn unmapped(text: &'a str) -> Self {
        Self { text, mapping: Mapping::Whole }
    }

    pub fn in_file(file: &'a Arc<TextFile>, span: Span) -> Self {
        Self { text: file.slice(span), mapping: Mapping::File(file, span.start) }
    }

    pub fn in_pool(tree: &'a Tree, node: NodeId, span: Span) -> Self {
        Self { text: tree.slice(span), mapping: Mapping::Pool(tree, node, span.start) }
    }

    /// A value that was read at `place`: mapped exactly if it still stands there.
    pub fn written_at(text: &'a str, place: &'a Place) -> Self {
        match place.text() == text {
            true => Self::in_file(&place.file, place.span),
            false => Self::unmapped(text),
        }
    }

    pub fn locate(&self, span: Span) -> Option<Place> {
        let from = |start| Span { start, end: start }.slice(span);
        match self.mapping {
            Mapping::File(file, start) => Some(Place::new(file, from(start))),
            Mapping::Pool(tree, node, start) => Some(tree.locate(node, from(start))),
            Mapping::Body(body) => body.locate(span),
            Mapping::Whole => None,
        }
    }
}
