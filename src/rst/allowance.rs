//! Counts the memory that text from other files takes in one document.

use super::builder::Builder;
use crate::document::{Naming, Node, NodeKind};
use crate::text::Span;

/// A node, the naming that it may have, and its entry in the index by kind.
const BYTES_A_NODE: usize = size_of::<Node>() + size_of::<Naming>() + size_of::<NodeKind>();

pub struct Allowance {
    limit: usize,
    /// What [`Builder::built`] was when the outermost file that is being read was entered.
    entered_at: Option<usize>,
}

impl Allowance {
    pub fn new(limit: usize) -> Self {
        Self { limit, entered_at: None }
    }
}

impl Builder<'_> {
    /// Counts all that `read` builds against the allowance. `at` is where the document asks for it.
    pub fn on_allowance<T>(&mut self, at: Span, read: impl FnOnce(&mut Self) -> T) -> T {
        if self.allowance.entered_at.is_some() {
            return read(self);
        }
        let outer = self.context;
        self.allowance.entered_at = Some(self.built());
        let result = read(self);
        (self.tree.included_size, self.allowance.entered_at, self.context) = (self.included_size(), None, outer);
        if self.tree.included_size > self.allowance.limit {
            self.limit(at, "includes, rst_prolog and rst_epilog take more than the limit for all documents".to_owned());
        }
        result
    }

    /// Counts text that is about to be loaded, and says whether there is room for it.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.tree.included_size += bytes;
        !self.is_past_allowance()
    }

    /// The document's own text is read to its end whatever its includes took.
    pub fn is_past_allowance(&self) -> bool {
        self.allowance.entered_at.is_some() && self.included_size() > self.allowance.limit
    }

    fn included_size(&self) -> usize {
        self.tree.included_size + self.allowance.entered_at.map_or(0, |before| self.built() - before)
    }

    fn built(&self) -> usize {
        self.copied + BYTES_A_NODE * self.tree.nodes.len()
    }
}
