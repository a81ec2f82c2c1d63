//! What holds for the tree of any text. The property tests and the fuzzer share it.

use std::sync::Arc;

use serde_json::json;

use super::{MystSettings, parse};
use crate::rst::{Dialect, invariants};
use crate::text::TextFile;

/// Panics unless the tree is sound, both without any extension and with all of them.
pub fn check(text: &str) {
    let file = TextFile::new("index", text);
    let dialect = Dialect { custom_options: &["id"], parses_unknown_bodies: true, ..Dialect::default() };
    let extensions = [
        "colon_fence",
        "deflist",
        "fieldlist",
        "substitution",
        "attrs_block",
        "attrs_inline",
        "dollarmath",
        "amsmath",
        "html_admonition",
    ];
    let all = json!({
        "enable_extensions": extensions,
        "heading_anchors": 3,
        "substitutions": {"a": "```{req} {{ a }}\n\n:id: A\n```"},
    });
    for given in [json!({}), all] {
        let tree = parse(&file, &dialect, &MystSettings::new(|name| &given[name]), &|_, _| Ok(Arc::clone(&file)));
        invariants::check_tree(tree, text);
    }
}
