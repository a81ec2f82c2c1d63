use super::{need, one_document, pump};
use crate::support::Project;

const TARGETS: &str = ".. req:: B\n   :id: REQ_B\n\n.. req:: C\n   :id: REQ_C\n";

fn with_targets(rst: &str) -> Project {
    Project::new(&[("index.rst", rst), ("targets.rst", TARGETS)])
}

#[track_caller]
fn assert_refused(project: &Project, path: &str, args: &[&str], words: &str) {
    let before = project.read(path);
    let run = project.run(&[&["link"], args].concat());
    assert!(run.status == 2 && run.stderr.contains(words), "{run:?}");
    assert_eq!(project.read(path), before);
}

#[test]
fn only_the_new_reference_is_inserted() {
    // What stands between « and » is what `link` adds.
    for marked in [
        ".. req:: A\n   :id: REQ_A\n   :links: REQ_B«, REQ_C»  \n   :status: open\n\n   Body.\n",
        ".. req:: A\n   :id: REQ_A\n   :links: REQ_A;\n      REQ_B[id!='']«, REQ_C»\n",
        ".. req:: A\n   :id: REQ_A\n   :LINKS: REQ_B,« REQ_C»\n",
        ".. req:: A\n   :links:« REQ_C»\n   :id: REQ_A\n",
        ".. req:: A\n   :id: REQ_A\n   :tags: a,\n      b«\n   :links: REQ_C»\n\n   Body.\n",
        "\u{feff}.. req:: Ä\r\n\t:id: REQ_A«\r\n\t:links: REQ_C»",
        ".. req:: :id: REQ_A«\n   :links: REQ_C»\n",
        "- .. req:: A\n      :id: REQ_A«\n      :links: REQ_C»\n\n      .. req:: D\n         :id: REQ_D\n         :links: REQ_B\n",
    ] {
        let (head, rest) = marked.split_once('«').unwrap();
        let (added, tail) = rest.split_once('»').unwrap();
        let project = with_targets(&[head, tail].concat());
        for _ in 0..2 {
            let run = project.run(&["link", "REQ_A", "links", "REQ_C"]);
            assert_eq!(run.status, 0, "{marked}: {run:?}");
            assert_eq!(project.read("index.rst"), [head, added, tail].concat());
        }
    }
}

#[test]
fn a_need_is_changed_in_the_file_that_holds_it() {
    let project = with_targets(".. include:: part.inc\n");
    project.write("part.inc", need("REQ_A", &[]));
    let run = project.run(&["link", "REQ_A", "satisfies", "REQ_B,REQ_C", "REQ_B"]);
    assert!(run.stdout.starts_with("Added REQ_B, REQ_C to :satisfies: of REQ_A at part.inc:1.\n"), "{run:?}");
    assert_eq!(project.read("part.inc"), need("REQ_A", &["satisfies: REQ_B, REQ_C"]));
}

#[test]
fn references_are_compared_and_written_in_canonical_form() {
    let rst = |links| [need("FR-1", &[links]), need("FR-2", &[]), need("FR-3a", &[]), need("NFR-1", &[])].concat();
    let project = one_document(&rst("links: fr-2"));
    project.write("creqlint.toml", "ids.preset = \"spec-kitty\"\n");
    assert_eq!(project.run(&["link", "fr-1", "links", "FR-2", "fr-3a", "FR-3a", "other#fr-2"]).status, 0);
    assert_eq!(project.read("index.rst"), rst("links: fr-2, FR-3a, other#FR-2"));

    for (bad, reason) in [("FR_001", "malformed"), ("FR-9", "unknown_spec_id")] {
        for words in [reason, "Known IDs of that kind: FR-1, FR-2, FR-3a."] {
            assert_refused(&project, "index.rst", &["FR-1", "links", "NFR-1", bad], words);
        }
    }
}

#[test]
fn a_wrong_need_option_or_reference_is_refused() {
    let project = pump();
    for (args, words) in [
        (["REQ_LGO", "links", "REQ_SAFE"], "did you mean 'REQ_LOG'?"),
        (["REQ_LOG", "satisfys", "REQ_SAFE"], "did you mean 'satisfies'?"),
        (["REQ_LOG", "status", "REQ_SAFE"], ":status: is no link option"),
        (["REQ_LOG", "links", "REQ_STOP.slow"], "has no part 'slow'"),
        (["REQ_LOG", "links", "REQ_STOP[title=='Go']"], "does not hold"),
        (["REQ_LOG", "links", "REQ_SAFE\n   :status: open"], "malformed"),
        (["REQ_LOG", "links", ","], "no ID"),
    ] {
        assert_refused(&project, "docs/index.rst", &args, words);
    }
}

#[test]
fn an_edit_that_would_not_work_is_refused() {
    let table = "+-----------------+\n| .. req:: A      |\n|    :id: REQ_A   |\n+-----------------+\n";
    assert_refused(&with_targets(table), "index.rst", &["REQ_A", "links", "REQ_C"], "in a table");
    let replaced = need("REQ_A", &[]) + ".. needextend:: REQ_A\n   :links: REQ_B\n";
    assert_refused(&with_targets(&replaced), "index.rst", &["REQ_A", "links", "REQ_C"], "needextend");
}

#[test]
fn closing_a_cycle_is_pointed_out() {
    let run = pump().run(&["link", "REQ_DISK", "requires", "REQ_LOG"]);
    assert!(run.status == 0 && run.stderr.contains("REQ_LOG -> REQ_DISK -> REQ_LOG"), "{run:?}");
}
