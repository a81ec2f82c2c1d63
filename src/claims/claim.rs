//! One thing that a requirement says of the code, and what becomes of it.

use std::sync::Arc;

use super::context::{Mood, WordContext};
use super::evidence::Site;
use super::token::Classes;
use super::wordings::{Quantity, Reads};
use super::{ClaimScope, Reading};
use crate::code::Symbol;
use crate::text::{Place, Span, last_segment, named_enum};

/// The spans point into the text of its [`Reading`]. An empty one is absent.
#[derive(Debug)]
pub struct Claim {
    pub reads: Arc<Reads>,
    pub text: Span,
    /// A name with its qualifier.
    pub path: Span,
    pub value: Span,
    pub about: Span,
    pub members: Box<[(Span, Option<Quantity>)]>,
    pub quantity: Option<Quantity>,
    /// Of the token that it is read from.
    pub classes: Classes,
    pub sentence: Span,
    pub context: WordContext,
    pub mood: Mood,
    /// Whether its name is the subject of its sentence.
    pub is_actor: bool,
    /// The position in [`Reading::scopes`] of its actor's scope. Without an actor, it has the need's own.
    pub scope: Option<u16>,
    pub place: Place,
    /// The last part of its name, in the file of `place`.
    pub name_span: Span,
}

/// A claim with the reading that its spans point into.
#[derive(Clone, Copy)]
pub struct ClaimRef<'a> {
    pub reading: &'a Reading,
    pub claim: &'a Claim,
}

impl<'a> ClaimRef<'a> {
    pub fn slice(self, span: Span) -> &'a str {
        &self.reading.text[span.range()]
    }

    pub fn text(self) -> &'a str {
        self.slice(self.claim.text)
    }

    pub fn name(self) -> &'a str {
        last_segment(self.slice(self.claim.path))
    }

    pub fn qualifier(self) -> &'a str {
        let path = self.slice(self.claim.path);
        path[..path.len() - self.name().len()].trim_end_matches([':', '.', '-', '>', '#'])
    }

    pub fn value(self) -> &'a str {
        self.slice(self.claim.value)
    }

    pub fn about(self) -> &'a str {
        last_segment(self.slice(self.claim.about))
    }

    pub fn sentence(self) -> &'a str {
        self.slice(self.claim.sentence)
    }

    pub fn scope(self) -> &'a ClaimScope {
        &self.reading.scopes[self.claim.scope.map_or(0, usize::from)]
    }
}

named_enum! {
    /// What the code says to a claim. Where several rules judge one claim, the last of these wins.
    pub enum ClaimVerdict {
        Unconfirmed = "unconfirmed",
        Confirmed = "confirmed",
        Contradicted = "contradicted",
    }
}

named_enum! {
    /// What the code says to a need.
    pub enum NeedVerdict {
        /// Nothing ties it to code.
        Untied = "untied",
        /// It is tied, but none of its claims is confirmed or contradicted.
        Unchecked = "unchecked",
        /// At least one claim is confirmed, and none is contradicted.
        Confirmed = "confirmed",
        Contradicted = "contradicted",
    }
}

impl NeedVerdict {
    /// For a tied need.
    pub fn of(claims: impl Iterator<Item = ClaimVerdict>) -> Self {
        match claims.max() {
            Some(ClaimVerdict::Contradicted) => Self::Contradicted,
            Some(ClaimVerdict::Confirmed) => Self::Confirmed,
            Some(ClaimVerdict::Unconfirmed) | None => Self::Unchecked,
        }
    }
}

/// A claim after the rules have compared it with the code.
#[derive(Clone, Debug)]
pub struct JudgedClaim {
    pub reads: Arc<Reads>,
    pub text: String,
    pub place: Place,
    pub negated: bool,
    pub verdict: ClaimVerdict,
    /// Whether any rule that is on has looked at it.
    pub is_judged: bool,
    /// What the deciding rule said. It says nothing of words that turn out to be no claim.
    pub reason: String,
    /// The closest to the requirement's words first. An unconfirmed claim can have some that is too weak to confirm it.
    pub evidence: Vec<Site>,
}

/// What was read in one need, and the code that it was compared with.
#[derive(Clone, Debug, Default)]
pub struct Examination {
    pub claims: Vec<JudgedClaim>,
    /// What is cited, marked or named.
    pub roots: Vec<Symbol>,
    pub reached: Vec<Symbol>,
}
