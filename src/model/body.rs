//! What a need says.

use super::Field;

pub static NEED_FIELDS: [Field; 0] = [];
