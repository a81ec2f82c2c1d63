//! A need's body as running text.

use std::sync::Arc;

use crate::rst::{Document, NodeId};

#[derive(Debug)]
pub struct Body {
    pub document: Arc<Document>,
    /// The node whose child blocks are the body.
    pub node: NodeId,
}

impl Body {
    pub fn new(document: &Arc<Document>, node: NodeId) -> Self {
        Self { document: Arc::clone(document), node }
    }
}
