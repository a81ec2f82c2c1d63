//! What holds for the tree of any text. The property tests and the fuzzer share it.

use std::sync::Arc;

use super::{Dialect, parse};
use crate::document::{NodeId, Tree};
use crate::text::TextFile;

/// Panics unless the nodes nest properly and all spans lie in the file, on character boundaries.
pub fn check(text: &str) {
    let file = TextFile::new("index", text);
    let dialect = Dialect { custom_options: &["id"], parses_unknown_bodies: true, ..Dialect::default() };
    check_tree(parse(&file, &dialect, &|_, _| Ok(Arc::clone(&file))), text);
}

/// For the tree of `text` in any markup.
pub fn check_tree(mut tree: Tree, text: &str) {
    tree.settle(|tree, directive| tree.name(directive).starts_with('r'));
    for id in 1..tree.nodes.len() as NodeId {
        let node = tree.node(id);
        assert!(node.parent < id && id < node.end && node.end <= tree.node(node.parent).end, "{node:?} in {text:?}");
        assert!(text.get(node.span.range()).is_some(), "{node:?} in {text:?}");
        for span in [node.text, tree.naming(id).name, tree.naming(id).target] {
            assert_eq!(tree.slice(span).len(), span.len(), "{node:?} in {text:?}");
            assert!(text.get(tree.locate(id, span).span.range()).is_some(), "{node:?} in {text:?}");
        }
    }
}
