use super::*;
use crate::document::IncludeFault;

#[test]
fn what_follows_too_deep_a_nest_is_still_read() {
    let fences: String = (3..100).rev().map(|length| "`".repeat(length) + "{note}\n").collect();
    for nest in ["> ".repeat(10_000), "- ".repeat(100) + "a", fences + &"`".repeat(100)] {
        let tree = parsed(&format!("{nest}\n\n```{{req}} After\n```\n"));
        assert_eq!(needs(&tree).len(), 1);
        assert_eq!(
            Vec::from_iter(tree.problems.iter().map(|it| &it.detail)),
            ["blocks are nested deeper than the limit of 64"]
        );
    }
}

#[test]
fn a_file_that_includes_itself_is_read_once() {
    let tree = parsed("```{req} A\n```\n```{include} index.md\n```\n");
    assert_eq!(needs(&tree).len(), 1);
    assert!(matches!(tree.include_faults[..], [(_, IncludeFault::Cycle)]));
}
