//! With `--changed-since`, a reference that resolved before and no longer does is an error, whatever the doubt.

use crate::support::Project;

const INDEX: &str = "\
Index
=====

.. toctree::

   other

See :ref:`wiring` and :ref:`python-tutorial`.

.. spec:: Brake
   :id: SPEC_BRAKE
   :links: REQ_STOP, PLATFORM_BOOT
";

const OTHER: &str = ".. _wiring:\n\nWiring\n======\n\n.. req:: Stop\n   :id: REQ_STOP\n";

#[test]
fn a_deleted_label_or_need_is_an_error_where_it_could_come_from_elsewhere() {
    let conf = "extensions = ['sphinx_needs', 'unknown_extension']\n";
    let project = Project::new(&[("conf.py", conf), ("index.rst", INDEX), ("other.rst", OTHER)]);
    project.git(&["init -q", "add -A", "commit -q -m first"]);
    project.write("other.rst", "Cables\n======\n");
    assert_eq!(project.run(&["check"]).status, 0);
    assert_eq!(project.run(&["check", "--changed-since", "HEAD"]).status, 1);
    let findings = project.findings(&["--changed-since", "HEAD"]);
    assert_eq!(findings.len(), 2, "{findings:?}");
    assert!(findings[0].starts_with("index.rst:8:") && findings[0].ends_with("refs.unknown_label"));
    assert_eq!(findings[1], "index.rst:12:12 needs.lost_target");
}
