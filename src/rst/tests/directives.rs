use super::*;

#[test]
fn a_directive_is_split_as_docutils_splits_it() {
    assert_outlines(&[
        (".. req:: A\n   B\n   :id: X\n     Y\n\n   c\n", "need:req(argument'A\nB' option:id'X\nY' p('c'))"),
        (".. req:: A\n    :id: X\n\n   c\n", "need:req(argument'A\n :id: X' p('c'))"),
        (".. req:: A\n\n   :id: X\n", "need:req(argument'A' field_list(field:id(p('X'))))"),
        (".. req::\n   :id: X\n   c\n", "need:req(option:id'X' problem:invalid_option_block'c')"),
        (".. note:: a\n   :class: b\n\n   c\n", "directive:note(option:class'b' p('a') p('c'))"),
        (".. code:: rst\n\n   .. req:: A\n", "directive:code(argument'rst' literal_block'.. req:: A')"),
        (
            ".. glossary::\n\n   a\n   b\n      c\n",
            "directive:glossary(definition_list(definition(term('a') term('b') p('c'))))",
        ),
    ]);
}

#[test]
fn an_unknown_directive_is_opaque_unless_an_extension_may_define_it() {
    let text = ".. box::\n\n   *open\n\n   .. story:: A\n      :id: X\n\n      *open\n";
    assert!(needs(&parsed(text)).is_empty());

    let guessing = Dialect { custom_options: &["id"], parses_unknown_bodies: true, ..Dialect::default() };
    let tree = parse_files(&[("a", text)], &guessing);
    assert_eq!(needs(&tree), ["a:5:4 A"]);
    assert_eq!(tree.of_kind(NodeKind::Problem).map(|id| tree.place(id).line()).collect::<Vec<_>>(), [8]);

    let told = Dialect { containers: ["box".to_owned()].into_iter().collect(), ..guessing };
    assert_eq!(parse_files(&[("a", text)], &told).of_kind(NodeKind::Problem).count(), 2);
}

#[test]
fn a_known_name_can_be_an_inferred_type_but_the_directives_of_sphinx_needs_cannot() {
    let text = ".. role:: Committer\n   :id: A\n\n.. role:: red\n\n.. needservice:: issues\n   :id: B\n";
    let tree = parse_files(&[("a", text)], &Dialect { custom_options: &["id"], ..Dialect::default() });
    assert_eq!(needs(&tree), ["a:1:1 Committer"]);
}

#[test]
fn an_include_is_clipped_and_keeps_true_positions() {
    let part = ".. req:: A\n\n.. from\n.. req:: B\n.. to\n\n.. req:: C";
    for (options, expected) in [
        ("", &["part:1:1 A", "part:4:1 B", "part:7:1 C"][..]),
        (":start-line: 1\n   :end-line: -1", &["part:4:1 B"]),
        (":start-after: from\n   :end-before: .. to", &["part:4:1 B"]),
        (":literal:", &[]),
        (":parser: myst_parser.sphinx_", &[]),
    ] {
        let index = format!(".. include:: part\n   {options}\n");
        assert_eq!(needs(&parse_files(&[("index", &index), ("part", part)], &dialect())), expected, "{options}");
    }
}

#[test]
fn an_include_that_fails_says_why() {
    let index =
        ".. include:: gone\n.. include:: index\n.. include:: part\n   :end-before: x\n.. include:: <isonum.txt>\n";
    let tree = parse_files(&[("index", index), ("part", "a")], &dialect());
    let faults: Vec<_> = tree.include_faults.iter().map(|(_, fault)| fault.clone()).collect();
    assert_eq!(faults, [ReadError::NotFound.into(), IncludeFault::Cycle, IncludeFault::TextNotFound("end-before")]);
}

#[test]
fn the_prolog_and_epilog_define_things_but_have_no_faults() {
    let (prolog, epilog) = (Some(TextFile::new("p", ".. _a: b\n")), Some(TextFile::new("e", "*open")));
    let tree = parse_files(&[("index", "text")], &Dialect { prolog, epilog, ..dialect() });
    assert_eq!(outline(&tree, Tree::ROOT), "target:a'b' p('text') p('*open')");
}

#[test]
fn jinja_lines_neither_hide_needs_nor_are_faults() {
    let text = "{% set a = [\n  1] %}\n{{ a_long_title }}\n=====\n\ntext\n{% for x in a %}\n.. req:: A\n{% if x %}\n   \
                :id: X\n{% endif %}\n\n   body\n{% endfor %}\n{# a *note #}\n- item\n{{ more }}\n";
    let tree = parsed(text);
    assert_eq!(needs(&tree), ["index.rst:8:1 A"]);
    assert!(tree.option(tree.of_kind(NodeKind::Need).next().unwrap(), "id").is_some());
    assert_eq!(faults(text), [""; 0]);
}
