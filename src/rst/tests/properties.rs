use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rst::grammar::{Rule, matches};
use crate::rst::invariants;
use crate::rst::plain::plain_block;
use crate::text::Span;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\n\n", "\n   ", "\n\n   ", " ", "  ", "\t", "\u{c}", "\u{a0}", "word", "é", "漢", "e\u{301}", "- ", "1. ", "2. ",
    "(i) ", ":id: ", ":", "::", ".. ", "..", ".. req:: ", ".. note::", ".. box::", ".. glossary::", ".. list-table::",
    ".. csv-table::", ".. include:: index", ":start-after: ", ".. _", ".. [1] ", ".. |a| ", "__ ", "| ", ">>> ", "-a  ", "====",
    "--", "==  ==\n", "+--+--+\n", "|  |  |\n", "|漢|é |\n", "+", "*", "**", "`", "``", "_", "|", "\\", ":ref:", "<", ">", "[", "]_", "\"",
    ",", "{% a %}", "{#", "{{",
];

fn markup() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(FRAGMENTS), 0..40).prop_map(|fragments| fragments.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_sound_tree(text in prop_oneof![markup(), "(?s).{0,40}", "[ -~\\n\\r\u{1c}\u{85}\u{2028}]{0,40}"]) {
        invariants::check(&text);
    }

    #[test]
    fn the_grammar_agrees_on_a_plain_paragraph(text in "(Ab|a|1|é|:a|`|\\*|\")(a|a|é| |[.):`*\"]|:`|::|\\\\|\n|\n|\n[ :*=]|\\{% a %\\}){0,8}\n") {
        let whole = Span::new(0, text.len());
        if let Some(plain) = plain_block(&text, whole) {
            prop_assert_eq!(vec![plain], matches(Rule::block, &text, whole));
        }
    }

    #[test]
    fn the_grammar_agrees_on_a_plain_block_with_a_body(
        text in "(\\.\\. (a|a|a|a|[-_:.A ]){1,4}|(a|é|\\\\|:| |\n){1,4})::?:?( |\n|\n\n| a\n)(\n| a\n|a\n|\\{% a %\\}\n){0,4}\n"
    ) {
        let whole = Span::new(0, text.len());
        if let Some(plain) = plain_block(&text, whole) {
            prop_assert_eq!(vec![plain], matches(Rule::block, &text, whole));
        }
    }

    #[test]
    fn line_ends_change_nothing(text in markup(), line_end in prop::sample::select(&["\r\n", "\r", " \n"][..])) {
        let summary = |text: &str| {
            let tree = parsed(text);
            let lines: Vec<_> = (1..tree.nodes.len() as NodeId).map(|id| tree.place(id).line()).collect();
            (outline(&tree, Tree::ROOT), lines)
        };
        prop_assert_eq!(summary(&text.replace('\n', line_end)), summary(&text));
    }
}
