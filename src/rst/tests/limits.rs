use super::*;

/// The limits that were hit, on a stack as small as a worker's.
fn limits(files: &[(&str, &str)]) -> Vec<String> {
    let parse = || parse_files(files, &dialect()).problems.into_iter().map(|problem| problem.detail).collect();
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(2 << 20).spawn_scoped(scope, parse).unwrap().join().unwrap()
    })
}

#[test]
fn deep_nesting_stops_at_the_limit() {
    let staircase = |line: &str, steps| (0..steps).map(|depth| format!("{}{line}\n\n", " ".repeat(depth))).collect();
    for text in ["- ".repeat(10_000) + "a", staircase("a", 300), staircase(".. req:: A", 300)] {
        assert_eq!(limits(&[("a", &text)]), ["blocks are nested deeper than the limit of 64"]);
    }
}

#[test]
fn what_follows_a_block_that_is_too_deep_is_still_read() {
    assert_eq!(needs(&parsed(&("- ".repeat(100) + "a\n\n.. req:: A\n"))), ["index.rst:3:1 A"]);
}

#[test]
fn includes_that_double_or_go_on_stop_at_a_limit() {
    let chain = |copies: usize, length: usize| {
        let link = |step: usize| (step.to_string(), format!(".. include:: {}\n", step + 1).repeat(copies));
        let files: Vec<_> = (0..length).map(link).collect();
        limits(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>())
    };
    assert_eq!(chain(2, 30), ["the document includes more than the limit of 64 MiB"]);
    assert_eq!(chain(1, 40), ["includes are nested deeper than the limit of 32"]);
}

#[test]
fn each_unmatched_delimiter_is_one_fault() {
    assert_eq!(parsed(&"*a ".repeat(10_000)).of_kind(NodeKind::Problem).count(), 10_000);
}

#[test]
fn a_list_that_takes_several_calls_of_the_grammar_is_one_list_with_whole_items() {
    let item = |n| if n % 97 == 0 { format!("- item {n}\n  goes on\n\n") } else { format!("- item {n}\n") };
    let tree = parsed(&String::from_iter((1..=2000).map(item)));
    let texts = Vec::from_iter(tree.of_kind(NodeKind::Paragraph).map(|paragraph| tree.text(paragraph).to_owned()));
    assert_eq!(texts, Vec::from_iter((1..=2000).map(|n| item(n)[2..].trim_end().replace("  ", ""))));
    assert_eq!(tree.children(Tree::ROOT).count(), 1);
}
