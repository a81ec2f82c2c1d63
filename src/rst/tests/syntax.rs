use super::*;

#[test]
fn lists() {
    assert_outlines(&[
        ("- a\n  b\n- c\n", "bullet_list(list_item:-(p('a\nb')) list_item:-(p('c')))"),
        ("- a\n\n* b\n", "bullet_list(list_item:-(p('a'))) bullet_list(list_item:*(p('b')))"),
        ("-  a\n\n b\n", "bullet_list(list_item:-(p('a'))) block_quote(p('b'))"),
        ("-\n  a\n", "bullet_list(list_item:-(p('a')))"),
        ("(i) a\n(ii) b\n", "enumerated_list(list_item:(i)(p('a')) list_item:(ii)(p('b')))"),
        ("A. Einstein\nwas here.\n", "p('A. Einstein\nwas here.')"),
        ("1. a\n3. b\n", "p('1. a\n3. b')"),
        ("term\n  meaning\n", "definition_list(definition(term('term') p('meaning')))"),
        (":param x: a\n   b\n", "field_list(field:param x(p('a\nb')))"),
        ("-a, --all=N  every\n", "option_list(list_item:-a, --all=N(p('every')))"),
        ("--all is a flag\n", "p('--all is a flag')"),
        ("| a\n  b\n| c\n", "line_block(p('a\nb') p('c'))"),
    ]);
}

#[test]
fn titles_and_literal_blocks() {
    assert_outlines(&[
        ("Top\n===\ntext\n", "title('Top') p('text')"),
        ("=====\n Top\n=====\n\n----\n\nb\n", "title('Top') transition'----' p('b')"),
        ("Longer\n==\n", "p('Longer\n==')"),
        ("Run::\n\n  a\n\n   b\n", "p('Run:') literal_block'a\n\n b'"),
        ("Run ::\n\n> a\n> b\n", "p('Run') literal_block'> a\n> b'"),
        ("::\n\n  a\n", "literal_block'a'"),
        ("Run\\::\n\n  a\n", "p('Run\\::') block_quote(p('a'))"),
        (">>> 1\n1\n", "doctest'>>> 1\n1'"),
    ]);
}

#[test]
fn explicit_markup() {
    assert_outlines(&[
        (".. a\n   b\n", "comment'a\nb'"),
        ("..\n\n   b\n", "comment'' block_quote(p('b'))"),
        (".. _a b: https://x\n.. _`c: d`:\n__ e\n", "target:a b'https://x' target:c: d'' target'e'"),
        (".. [#n] a\n", "footnote:#n(p('a'))"),
        (".. |a b| replace:: *c*\n", "substitution_definition:a b(directive:replace(p(emphasis'c')))"),
    ]);
}

#[test]
fn inline_markup() {
    assert_outlines(&[
        ("*a* **b** ``c*``", "p(emphasis'a' ' ' strong'b' ' ' literal'c*')"),
        (":py:func:`a` `b`:sub: `c`", "p(role:py:func'a' ' ' role:sub'b' ' ' role'c' problem:loose_markup' `c`')"),
        ("`a <https://x>`_ b-c_ d__", "p(hyperlink'a <https://x>' ' ' hyperlink:b-c'b-c' ' ' hyperlink'd')"),
        ("[1]_ |a|_ _`b`", "p(footnote_reference:1'1' ' ' substitution_reference:a'a' ' ' target:b'b')"),
        ("2 * 3, a*b, \"*\", \\*c, __init__x", "p('2 * 3, a*b, \"*\", \\*c, __init__x')"),
        ("``a\\`` «*b*»", "p(literal'a\\' ' «' emphasis'b' '»')"),
        ("```a```", "p(literal'`a`')"),
        ("``a``b", "p(problem:unclosed_markup'``' '``a``b' problem:loose_markup'``a``b')"),
    ]);
    let tree = parsed(":ref:`the text <label>` `x <name_>`_");
    assert_eq!(tree.target(tree.of_kind(NodeKind::Role).next().unwrap()), "label");
    assert_eq!(tree.name(tree.of_kind(NodeKind::Hyperlink).next().unwrap()), "name");
}

#[test]
fn tables() {
    assert_outlines(&[
        (
            "+----+---+\n| 漢 | b |\n+====+===+\n| c      |\n|        |\n| d      |\n+--------+\n",
            "table(cell(p('漢')) cell(p('b')) cell(p('c') p('d')))",
        ),
        ("+---+---+\n| a | b |\n|   +---+\n|   | c |\n+---+---+\n", "table(cell(p('a')) cell(p('b')) cell(p('c')))"),
        (
            "==  ==\nspans\n------\n==  ==\na   b runs on\n    and on\n==  ==\n",
            "table(cell(p('spans')) cell(p('a')) cell(p('b runs on\nand on')))",
        ),
        (
            ".. csv-table::\n\n   a, \"b, \"\"c\"\"\n   d\"\n   ,e\n",
            "directive:csv-table(cell(p('a')) cell(p('b, \"c\"\nd')) cell(p('e')))",
        ),
    ]);
}

#[test]
fn each_fault_is_found_once_at_its_line() {
    for (text, expected) in [
        ("A title\n=====\n", "2 short_underline"),
        ("=====\nA title\n=====\n", "3 short_overline"),
        ("=====\nTitle\n-----\n", "1 mismatched_overline"),
        ("A\n=\n\nB\n-\n\nC\n=\n\nD\n~\n", "10 skipped_title_level"),
        ("- Title\n  =====\n", "1 misplaced_title"),
        ("a\nb\n  c\n", "3 unexpected_indentation"),
        ("- a\nb\n", "2 missing_blank_line"),
        ("a::\n\nb\n", "1 missing_literal_block"),
        ("+---+\n| a  |\n+---+\n", "2 malformed_table"),
        ("==  ==\nlong b\n==  ==\n", "2 malformed_table"),
        (".. list-table::\n\n   * - a\n     - b\n   * - c\n", "5 malformed_table"),
        (".. csv-table::\n\n   \"a\" b\n", "3 malformed_table"),
        (".. _label\n", "1 malformed_definition"),
        (".. image:: a\n   :alt: b\n   c\n", "3 invalid_option_block"),
        (".. image:: a\n   :widht: 1\n", "2 unknown_option"),
        (".. image:: a\n   :alt: b\n   :alt: b\n", "3 repeated_option"),
        (".. toctree::\n   :maxdepth: two\n", "2 bad_option_value"),
        (".. code-block:: c\n   int a;\n", "1 malformed_directive"),
    ] {
        assert_eq!(faults(text), [expected], "{text}");
    }
}

#[test]
fn positions_are_those_of_the_file_as_saved() {
    let tree = parsed("- é\r\n\r\n\t.. req:: T  \r\n\r\n\t\tSee\t``a``");
    let literal = tree.of_kind(NodeKind::Literal).next().unwrap();
    assert_eq!(needs(&tree), ["index.rst:3:2 T"]);
    assert_eq!((tree.place(literal).text(), tree.place(literal).start().column), ("``a``", 7));
}
