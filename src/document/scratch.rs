//! The buffers in which a worker builds one tree after another. A finished tree is a copy of the right size.
//!
//! New buffers for each document would be of all sizes, and the allocator would keep some of each size to the end.

use std::cell::Cell;

use super::{Naming, Node};
use crate::text::View;

/// The buffers of a larger document are freed.
const MAX_KEPT_BYTES: usize = 1 << 20;

thread_local!(static KEPT: Cell<Scratch> = Cell::default());

#[derive(Default)]
pub(super) struct Scratch {
    pub pool: View,
    pub nodes: Vec<Node>,
    pub namings: Vec<Naming>,
}

impl Scratch {
    /// All its buffers are empty.
    pub fn take() -> Self {
        KEPT.take()
    }

    pub fn give_back(mut self) {
        if self.pool.len() + size_of_val(&*self.nodes) <= MAX_KEPT_BYTES {
            self.pool.clear();
            self.nodes.clear();
            self.namings.clear();
            KEPT.set(self);
        }
    }
}
