//! What the graph knows about a need or a reference.

use super::Field;

pub static PROJECT_FIELDS: [Field; 0] = [];
pub static NEED_FIELDS: [Field; 0] = [];
pub static REFERENCE_FIELDS: [Field; 0] = [];
