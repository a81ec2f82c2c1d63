//! The finer points of how Sphinx and docutils resolve a reference.

use super::{NONE, findings, in_index};

#[test]
fn autosectionlabel_makes_exactly_the_labels_that_sphinx_makes() {
    let index = ":ref:`top`\n:ref:`Set  up`\n:ref:`set-up`\n:ref:`index:Set up`\n:ref:`Deep *one*`\n:ref:`Deep one`\n\n\
                 ===\nTop\n===\n\nDeep *one*\n==========\n\n======\nSet up\n======\n";
    let lines = |setting| {
        let found = in_index(&format!("extensions = ['sphinx.ext.autosectionlabel']\n{setting}"), index, &[]);
        String::from_iter(found.iter().map(|it| &it[..1]))
    };
    assert_eq!(lines(""), "346");
    assert_eq!(lines("autosectionlabel_maxdepth = 1"), "3456");
    assert_eq!(lines("autosectionlabel_prefix_document = True"), "12356");
    assert_eq!(lines("autosectionlabel_prefix_document = computed()"), "36");
}

#[test]
fn a_title_is_a_duplicate_label_unless_its_document_is_excused() {
    let check = |listed| {
        let conf = format!("extensions = ['sphinx.ext.autosectionlabel']\nsuppress_warnings = [{listed}]");
        in_index(&conf, "Use\n===\n\nUse\n===\n", &[])
    };
    assert_eq!(check("'autosectionlabel.other'"), ["4 warning duplicate_label"]);
    assert_eq!(check("'autosectionlabel.index'"), NONE);
}

#[test]
fn a_caption_a_term_or_a_rubric_serves_as_the_title_of_a_label() {
    let check = |block| in_index("", &format!(":ref:`it`\n\n.. _it:\n\n{block}\n"), &[("a.png", "")]);
    for block in [
        ".. figure:: a.png\n\n   Plan",
        "term\n   Words.",
        ".. rubric:: Notes",
        ".. code-block::\n   :caption: A\n\n   a",
    ] {
        assert_eq!(check(block), NONE, "{block}");
    }
    for block in [".. figure:: a.png", "- An item", ".. a comment\n\nTitle\n=====", ".. note:: Words."] {
        assert_eq!(check(block), ["1 warning untitled_label"], "{block}");
    }
}

#[test]
fn a_citation_is_a_label_without_a_title() {
    assert_eq!(
        in_index("", ":ref:`it <iso>`\n:ref:`iso`\n\n.. [ISO] A standard.\n", &[]),
        ["2 warning untitled_label"]
    );
}

#[test]
fn a_hyperlink_names_a_title_exactly_and_a_substitution_can_be_one() {
    let index = "`set  UP`_\n`set-up`_\n|a|_\n|a|__\n|Version|\n\n.. |a| replace:: A\n\nSet up\n======\n";
    let expected =
        ["2 error undefined_hyperlink_target", "3 error undefined_hyperlink_target", "5 error undefined_substitution"];
    assert_eq!(in_index("", index, &[]), expected);
}

#[test]
fn a_target_may_start_with_a_hash_and_an_equation_has_a_number() {
    let index = "`#chat`_ :math:numref:`flow`\n\n.. _#chat: https://example.org\n\n.. math:: q\n   :label: flow\n";
    assert_eq!(in_index("", index, &[]), NONE);
}

#[test]
fn a_toctree_entry_is_read_as_sphinx_reads_it() {
    let index = ".. toctree::\n   :glob:\n\n   Vector<T> <sub/a>\n   genindex\n   All <sub/*>\n";
    let found = findings(&[("conf.py", ""), ("index.rst", index), ("sub/a.rst", ".. toctree::\n\n   genindex\n")]);
    assert_eq!(found, ["index.rst:6 error missing_toctree_entry", "sub/a.rst:3 error missing_toctree_entry"]);
}

#[test]
fn a_document_is_an_orphan_unless_it_says_so_at_the_top() {
    let files = [
        ("conf.py", ""),
        ("contents.rst", "The root, by its old name.\n"),
        ("late.rst", "Title\n=====\n\n:orphan:\n"),
        ("own.rst", ".. toctree::\n\n   own\n"),
        ("top.rst", ".. A comment\n\n:orphan:\n\nTitle\n=====\n"),
    ];
    let expected = [
        "late.rst:1 warning orphan_document",
        "own.rst:1 warning orphan_document",
        "own.rst:3 error missing_toctree_entry",
    ];
    assert_eq!(findings(&files), expected);
}

#[test]
fn the_option_file_starts_from_the_file_that_holds_it() {
    let part =
        ".. csv-table::\n   :file: t.csv\n\n.. raw:: html\n   :file: top.html\n\n.. raw:: html\n   :file: /top.html\n";
    let files = [
        ("conf.py", ""),
        ("index.rst", ".. include:: a/b.inc\n"),
        ("a/b.inc", part),
        ("a/t.csv", "a"),
        ("top.html", ""),
    ];
    assert_eq!(findings(&files), ["a/b.inc:5 error missing_file", "a/b.inc:8 error missing_file"]);
}

#[test]
fn a_translated_image_stands_for_the_original() {
    let check = |conf| in_index(conf, ".. image:: img/a.png\n", &[("img/de/a.png", "")]);
    assert_eq!(check("language = 'de'"), ["1 warning missing_image"]);
    assert_eq!(check("language = 'de'\nfigure_language_filename = '{path}{language}/{basename}{ext}'"), NONE);
}
