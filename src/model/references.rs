//! What documents define and refer to across a project.

use super::markup::DOCUMENT;
use super::{Field, Value};

pub static PROJECT_FIELDS: [Field; 1] = [Field::things("documents", &DOCUMENT, "Every document.", |_, scope| {
    Some(Value::things(&DOCUMENT, scope.project.documents.iter().map(|document| &**document)))
})];
pub static DOCUMENT_FIELDS: [Field; 0] = [];
pub static NODE_FIELDS: [Field; 0] = [];
