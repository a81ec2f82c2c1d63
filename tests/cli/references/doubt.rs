//! What may supply a target unseen, and what a project has accepted.

use std::io::Write;

use super::{NONE, findings, findings_in, in_index};
use crate::support::Project;

const REMOTE: &str = "intersphinx_mapping = {'a': ('https://example.org', None)}";

fn inventory(lines: &str) -> Vec<u8> {
    let header = b"# Sphinx inventory version 2\n# Project: a\n# Version: 1\n# The rest is compressed.\n".to_vec();
    let mut packed = flate2::write::ZlibEncoder::new(header, flate2::Compression::fast());
    packed.write_all(lines.as_bytes()).unwrap();
    packed.finish().unwrap()
}

#[test]
fn a_local_inventory_ends_the_doubt_unless_it_is_damaged_or_a_fallback() {
    let index = ":ref:`wiring`\n:ref:`a:wiring`\n:term:`dry run`\n:doc:`a:guide`\n:ref:`gone`\n:doc:`a:gone`\n";
    let whole =
        inventory("wiring std:label -1 a.html Wiring\nDry run std:term -1 a.html -\nguide std:doc -1 g.html -\n");
    let check = |place: &str, bytes: &[u8]| {
        let conf = format!("intersphinx_mapping = {{'a': ('https://example.org', {place})}}");
        let project = Project::new(&[("conf.py", &conf), ("index.rst", index)]);
        project.write("a.inv", bytes);
        findings_in(&project)
    };
    assert_eq!(check("'a.inv'", &whole), ["index.rst:5 error unknown_label", "index.rst:6 error unknown_document"]);
    assert_eq!(check("'a.inv'", &whole[..whole.len() - 20]), NONE);
    assert_eq!(check("(None, 'a.inv')", &whole), NONE);
}

#[test]
fn a_near_miss_is_a_warning_where_the_target_may_come_from_outside() {
    let index = ":ref:`pump-primign`\n:ref:`wiring`\n:ref:`step-2`\n\n.. _pump-priming:\n.. _step-1:\n\nA\n=\n";
    assert_eq!(in_index(REMOTE, index, &[]), ["1 warning unknown_label"]);
}

#[test]
fn the_labels_of_docstrings_are_read() {
    let code = [("pump/__init__.py", "\"\"\"Pumps.\n\n.. _priming:\n\nPriming\n-------\n\"\"\"\n")];
    let index = ":ref:`priming`\n:ref:`gone`\n\n.. automodule:: pump\n";
    assert_eq!(in_index("extensions = ['sphinx.ext.autodoc']", index, &code), ["2 error unknown_label"]);
}

#[test]
fn an_extension_in_the_repository_supplies_only_what_its_code_can() {
    let check = |code| in_index("extensions = ['house']", ":ref:`gone`\n:doc:`made`\n", &[("_ext/house.py", code)]);
    assert_eq!(check("def setup(app):\n    return {}\n"), ["1 error unknown_label", "2 error unknown_document"]);
    assert_eq!(check("def setup(app):\n    app.add_directive('a', A)\n"), ["2 error unknown_document"]);
    let writer = "def make(app):\n    open('made.rst', 'w').write('')\ndef setup(app):\n    app.connect('a', make)\n";
    assert_eq!(check(writer), NONE);
}

#[test]
fn a_document_is_missing_unless_something_could_generate_its_path() {
    let check = |conf, name, more| in_index(conf, &format!(":doc:`{name}`\n"), &[("guide/start.rst", ""), more]);
    let (gallery, autodoc) = ("extensions = ['sphinx_gallery.gen_gallery']", "extensions = ['sphinx.ext.autodoc']");
    for (conf, name) in [(gallery, "guide/gone"), (autodoc, "manual/gone"), ("import a\na.run()", "gone")] {
        assert_eq!(check(conf, name, ("a.txt", "")), ["1 error unknown_document"], "{conf}");
    }
    for (conf, name, more) in [
        (gallery, "auto_examples/index", ("a.txt", "")),
        ("extensions = ['nbsphinx']", "guide/tour", ("guide/tour.ipynb", "")),
        (autodoc, "pump.valves", ("pump/__init__.py", "")),
        ("", "guide/options", ("Makefile", "all:\n\tpump --help > guide/options.rst\n")),
        ("", "guide/stop", ("tools/make.py", "open(f'guide/{name}.rst', 'w').write(text)\n")),
    ] {
        assert_eq!(check(conf, name, more), NONE, "{name}");
    }
}

#[test]
fn a_role_in_an_unknown_directive_is_reported_only_as_a_near_miss() {
    let index = ".. sample::\n\n   :doc:`indxe`\n   :doc:`gone`\n";
    assert_eq!(in_index("extensions = ['house']", index, &[]), ["3 warning unknown_document"]);
}

#[test]
fn each_warning_is_suppressed_by_its_own_name() {
    let index = ":download:`a.zip`\n:numref:`gone`\n:ref:`gone`\n\n.. toctree::\n\n   a\n   a\n";
    let check = |listed| {
        let conf = format!("suppress_warnings = [{listed}]");
        findings(&[("conf.py", &conf), ("index.rst", index), ("a.rst", ""), ("b.rst", "")])
    };
    assert_eq!(check("").len(), 5);
    assert_eq!(check("'download.not_readable', 'ref.numref', 'toc.*'"), ["index.rst:3 error unknown_label"]);
}

#[test]
fn nitpick_ignore_applies_by_role_and_name() {
    let conf =
        "nitpicky = True\nnitpick_ignore = [('std:ref', 'gone')]\nnitpick_ignore_regex = {('py:.*', r'old_\\w+')}";
    let index = ":ref:`gone`\n:doc:`gone`\n:func:`old_stop`\n:func:`very_old_stop`\n";
    assert_eq!(in_index(conf, index, &[]), ["2 error unknown_document", "4 error unknown_python_object"]);
}

#[test]
fn a_branch_that_is_not_taken_refers_to_nothing_and_defines_nothing() {
    let index = ".. if:: var.pro\n\n   .. _pro:\n\n   :ref:`gone`\n\n   .. include:: pro.inc\n\n:ref:`Pro <pro>`\n";
    let check =
        |pro| in_index(&format!("extensions = ['sphinx_needs']\nneeds_variant_data = {{'pro': {pro}}}"), index, &[]);
    assert_eq!(check("False"), ["9 error unknown_label"]);
    assert_eq!(check("True"), ["5 error unknown_label", "7 error missing_include"]);
}

#[test]
fn an_imported_need_brings_the_labels_of_its_content() {
    let need = r#"{"id": "REQ_001", "type": "req", "title": "T", "content": ".. _inner:\n\nText"}"#;
    let export = format!(r#"{{"current_version": "1", "versions": {{"1": {{"needs": {{"REQ_001": {need}}}}}}}}}"#);
    let index = ":ref:`It <inner>`\n:ref:`gone`\n\n.. needimport:: n.json\n";
    assert_eq!(in_index("extensions = ['sphinx_needs']", index, &[("n.json", &export)]), ["2 error unknown_label"]);
}
