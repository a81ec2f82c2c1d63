//! Which changes to needs outdate a review, and versions that were not raised.

use super::{NEEDS, pump};
use crate::support::Project;

#[test]
fn new_words_or_options_outdate_the_need_and_those_that_link_to_it() {
    for (old, new) in [("80 litres", "60 litres"), ("Safe start", "Start"), (":status: valid", ":status: obsolete")] {
        let project = pump().reviewed();
        project.replace("index.rst", old, new);
        assert_eq!(project.outdated(), ["REQ_START review.text_changed", "SPEC_SENSOR review.link_changed"]);
        project.run(&["review", "REQ_START"]);
        assert_eq!(project.outdated(), ["SPEC_SENSOR review.link_changed"]);
    }
}

#[test]
fn wrapping_comments_presentation_and_a_move_change_nothing() {
    let project = pump().reviewed();
    let rewritten = NEEDS
        .replace("dry, and never", "dry,\n   and  never")
        .replace("   :status: valid\n", "   :collapse: true\n   :status:   valid\n")
        .replace("   Each pump", "   .. Ask the operators\n      about this.\n\n      And about that.\n\n   Each pump");
    project.write("index.rst", "Moved.\n");
    project.write("docs/pump.rst", format!("\u{feff}Pump\n====\n\n{rewritten}").replace('\n', "\r\n"));
    assert_eq!(project.outdated(), [""; 0]);
}

#[test]
fn a_needextend_counts_and_an_ignored_option_does_not() {
    let project = pump().reviewed();
    project.write("more.rst", ".. needextend:: REQ_LABEL\n   :status: obsolete\n");
    assert!(project.said_by("review", &[])[0].ends_with(":status: obsolete was added"));
    project.write("creqlint.toml", "[review]\nignore_options = ['status']\n");
    assert_eq!(project.outdated(), [""; 0]);
}

#[test]
fn a_deleted_target_or_link_is_a_change() {
    let project = pump().reviewed();
    project.replace("index.rst", ":id: REQ_START", ":id: REQ_BEGIN");
    assert_eq!(project.outdated(), ["REQ_START review.orphaned", "SPEC_SENSOR review.link_changed"]);
    project.replace("index.rst", "   :links: REQ_START\n", "");
    assert_eq!(project.outdated(), ["REQ_START review.orphaned", "SPEC_SENSOR review.text_changed"]);
}

#[test]
fn the_settings_name_the_needs_that_must_have_a_review() {
    let project = pump();
    assert_eq!(project.outdated(), [""; 0]);
    project.write("creqlint.toml", "[review]\nrequired_types = ['spec']\nrequired_statuses = ['valid']\n");
    assert_eq!(project.outdated(), ["REQ_START review.missing", "SPEC_SENSOR review.missing"]);
    assert!(project.run(&["review"]).stdout.contains("Never reviewed: REQ_START, SPEC_SENSOR\n"));
    assert_eq!(project.record_paths(), [""; 0]);
}

#[test]
fn new_words_need_a_new_version_where_links_pin_it() {
    let needs = ".. req:: Counter\n   :id: REQ_1\n   :version: 2\n\n   It has 64 bits.\n\n\
                 .. spec:: Type\n   :id: SPEC_1\n   :links: REQ_1[version==2]\n";
    let project = Project::new(&[("index.rst", needs)]).in_git();
    let since_head = || project.said_by("review", &["--changed-since", "HEAD"]);
    project.replace("index.rst", "has 64", "has\n   64");
    assert_eq!(since_head(), [""; 0]);
    project.replace("index.rst", "64", "32");
    assert!(since_head()[0].starts_with("REQ_1 review.version_unchanged"));
    assert_eq!(project.outdated(), [""; 0]);
    project.replace("index.rst", ":version: 2", ":version: 3");
    assert_eq!(since_head(), [""; 0]);
}

#[test]
fn a_substitution_or_an_included_file_is_part_of_the_text() {
    let need = ".. req:: Counter\n   :id: REQ_1\n\n   It has |width|.\n\n   .. include:: code.inc\n\n.. |width| replace:: 64 bits\n";
    let markdown =
        "---\nsubstitutions:\n  width: 64 bits\n---\n```{req} Counter\n:id: REQ_2\n\nIt has {{ width }}.\n```\n";
    let conf = "extensions = ['sphinx_needs', 'myst_parser']\nmyst_enable_extensions = ['substitution']\n";
    for (path, id) in [("index.rst", "REQ_1"), ("code.inc", "REQ_1"), ("more.md", "REQ_2")] {
        let files = [("conf.py", conf), ("index.rst", need), ("code.inc", "::\n\n   64\n"), ("more.md", markdown)];
        let project = Project::new(&files).reviewed();
        project.replace(path, "64", "32");
        assert_eq!(project.outdated(), [format!("{id} review.text_changed")], "{path}");
    }
}

#[test]
fn a_demand_that_fits_no_need_gets_a_note() {
    let project = pump();
    project.write("creqlint.toml", "[review]\nrequired_types = ['reqq']\n");
    assert!(project.run(&["check"]).stdout.contains("the type reqq, which no need has"));
}
