use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::myst::invariants;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\n  ", "\n    ", " ", "\t", "\u{a0}", "\0", "word", "é", "漢", "- ", "1. ", "> ", ": ", "~ ", "# ",
    "```", "````", "~~~", ":::", "::::", "\n```{req} ", "\n:::{req}\n", "\n~~~{note}", "{box}", "{glossary}", "{eval-rst}",
    "{include} index", "{csv-table}", ":id: ", ":a:", "\n:é: ", "\n:a漢: ", "\n%é", ":", "---", "---\n", ">-", "|", "|-|", "'", "\"", "#", "%", "(", ")=", "+++",
    "{#a}", "{.glossary}", "{ref}", "`", "*", "**", "_", "\\", "[", "]", "](", ")", "![", "[^a]", "[a]: ", "<", ">", "<a:b>",
    "<div>", "<div admonition>\n", "\n</div>", "<!--", "-->", "$", "&amp;", "{% a %}", "{{", "}}", "{{ a }}", ".. req:: ", ",",
];

fn markup() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(FRAGMENTS), 0..40).prop_map(|fragments| fragments.concat())
}

fn summary(text: &str) -> (String, Vec<usize>) {
    let tree = parsed(text);
    (outline(&tree, Tree::ROOT), (1..tree.nodes.len() as NodeId).map(|id| tree.place(id).line()).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_sound_tree(text in prop_oneof![4 => markup(), 1 => "(?s).{0,40}", 1 => "[ -~\\n\\r\u{85}\u{2028}]{0,40}"]) {
        invariants::check(&text);
    }

    #[test]
    fn line_ends_change_nothing(text in markup(), line_end in prop::sample::select(&["\r\n", "\r", " \n"][..])) {
        prop_assert_eq!(summary(&text.replace('\n', line_end)), summary(&text));
    }

    #[test]
    fn a_tab_is_four_columns(text in markup()) {
        let in_item = |indent: &str| format!("-   a\n\n{}", textwrap::indent(&text.replace('\t', " "), indent));
        prop_assert_eq!(summary(&in_item("\t")), summary(&in_item("    ")));
    }
}
