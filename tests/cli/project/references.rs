use crate::support::Project;

/// The findings and the notes of the `refs` rules.
fn check(conf: &str, index: &str, more: &[(&str, &str)]) -> (Vec<String>, String) {
    let project = Project::new(&[&[("conf.py", conf), ("index.rst", index)], more].concat());
    let notes = project.run(&["check", "--select", "refs", "--format", "json"]).json()["notes"].to_string();
    (project.findings(&["--select", "refs"]), notes)
}

#[test]
fn a_label_that_something_unseen_could_supply_is_a_note() {
    let reference = "See :ref:`elsewhere`.\n\n";
    assert_eq!(check("", reference, &[]).0, ["index.rst:1:11 refs.unknown_label"]);
    for (conf, more_text, supplier) in [
        ("intersphinx_mapping = {'a': ('https://example.org', None)}", "", "intersphinx"),
        ("extensions = ['sphinx.ext.autodoc']", ".. automodule:: pump\n", "autodoc"),
        ("extensions = ['recommonmark']", "", "Markdown"),
        ("extensions = ['house_style']", "", "extensions"),
        ("extensions = ['sphinx.ext.autodoc']", ".. toctree::\n\n   api/modules\n", "generated"),
        ("", ".. _{{ name }}:\n", "templates"),
    ] {
        let (findings, notes) = check(conf, &format!("{reference}{more_text}"), &[("news.md", "")]);
        assert!(findings.is_empty() && notes.contains(supplier), "{supplier}: {findings:?} {notes}");
    }
}

#[test]
fn a_label_in_an_unknown_directive_counts_but_not_one_in_a_listing() {
    let findings = |directive| check("", &format!(":ref:`inner`\n\n.. {directive}:: run\n\n   .. _inner:\n"), &[]).0;
    assert!(findings("coroutinefunction").is_empty());
    assert_eq!(findings("code-block"), ["index.rst:1:7 refs.unknown_label"]);
}

#[test]
fn intersphinx_supplies_a_document_only_by_a_prefix() {
    let conf = "intersphinx_mapping = {'a': ('https://example.org', None)}";
    assert_eq!(check(conf, ":doc:`a:guide`\n:doc:`guide`\n", &[]).0, ["index.rst:2:7 refs.unknown_document"]);
}

#[test]
fn one_slip_is_one_finding() {
    let misspelt = check("", ".. toctree::\n\n   instal\n", &[("install.rst", "Install\n")]);
    assert_eq!(misspelt.0, ["index.rst:3:4 refs.missing_toctree_entry"]);
}

#[test]
fn a_missing_include_excuses_other_references_only_if_it_is_generated() {
    let index = ".. include:: names.inc\n\n|product| is at home_. See :ref:`names`.\n";
    assert_eq!(check("", index, &[]).0.len(), 4);
    assert!(check("", index, &[(".gitignore", "*.inc")]).0.is_empty());
}

#[test]
fn references_are_checked_in_needs_and_cells_but_not_in_literal_text() {
    let index = ".. req:: A\n   :id: REQ_ONE\n\n   :ref:`one`\n\n=== ==========\na   :ref:`two`\n=== ==========\n\n\
                 ``:ref:`three``` and :ref:`!four`::\n\n   :ref:`five`\n";
    let (findings, _) = check("extensions = ['sphinx_needs']", index, &[]);
    assert_eq!(findings, ["index.rst:4:10 refs.unknown_label", "index.rst:7:11 refs.unknown_label"]);
}

#[test]
fn paths_in_an_included_file_start_from_the_document() {
    let more = [("parts/a.inc", ".. image:: near.png\n.. image:: top.png\n"), ("parts/near.png", ""), ("top.png", "")];
    assert_eq!(check("", ".. include:: parts/a.inc\n", &more).0, ["parts/a.inc:1:12 refs.missing_image"]);
}

#[test]
fn what_the_project_suppresses_stays_quiet() {
    let conf = "suppress_warnings = ['ref.doc', 'toc.not_included']";
    assert!(check(conf, ":doc:`nowhere`\n", &[("lost.rst", "Lost\n")]).0.is_empty());
}
