//! Claims that held at an earlier revision, on real repositories.

use super::*;

const LOST: &str = "grounding.evidence_lost";
const BODY: &str = "The pause shall last 120 seconds at most.";
const CODE: &str = "DEFAULT_BACKOFF_MAX = 120\n\ndef rest(n):\n    sleep(min(n, DEFAULT_BACKOFF_MAX))\n";
const HOOK: [&str; 3] = ["--tracked-only", "--evidence-since", "HEAD"];

fn committed(project: Project) -> Project {
    project.git(&["init -q -b main", "add .", "commit -q -m start"]);
    project
}

fn backoff() -> Project {
    committed(citing(BODY, &[("retry.py", CODE)]))
}

#[test]
fn a_changed_number_is_stopped_until_the_words_follow() {
    let project = backoff();
    project.write("retry.py", CODE.replace("120", "60"));
    assert_eq!(rules(&project, &[]), NONE);
    for flags in [&HOOK[..], &["--changed-since", "HEAD"]] {
        let report = project.run(&[&["check", "--format", "json"], flags].concat()).json();
        let finding = &report["diagnostics"][0];
        assert_eq!(
            [&finding["rule"], &finding["need_id"], &finding["related"][0]["file"]],
            [LOST, "REQ_ONE", "retry.py"]
        );
        assert_eq!(finding["message"], "the requirement says 120 seconds; DEFAULT_BACKOFF_MAX was 120 and is now 60");
    }
    project.write("index.rst", project.read("index.rst").replace("last", "take"));
    assert_eq!(rules(&project, &HOOK), [LOST]);
    project.write("index.rst", project.read("index.rst").replace("120 seconds", "one minute"));
    assert_eq!(rules(&project, &HOOK), NONE);
}

#[test]
fn lost_evidence_is_found_when_no_other_rule_on_claims_is_on() {
    let own_rule = "id: house.lost\nsummary: Lost.\nfor: lost_claims\nsteps: [{fail: lost}]\n";
    for (settings, rule) in [
        (format!("ignore = ['grounding']\nextend_select = ['{LOST}']\n"), LOST),
        ("rule_dirs = ['house']\nselect = ['house']\n".to_owned(), "house.lost"),
    ] {
        let files = [("retry.py", CODE), ("creqlint.toml", &settings), ("house/lost.yaml", own_rule)];
        let project = committed(citing(BODY, &files));
        project.write("retry.py", CODE.replace("120", "120  # In seconds."));
        assert_eq!(rules(&project, &HOOK), NONE);
        project.write("retry.py", CODE.replace("120", "60"));
        assert_eq!(rules(&project, &HOOK), [rule]);
        project.write("creqlint.toml", format!("{settings}# Changed.\n"));
        assert_eq!(rules(&project, &HOOK), [rule]);
    }
}

#[test]
fn the_hook_still_reports_the_faults_that_no_change_touched() {
    let project = committed(project(&["links: REQ_GONE"], "It stops.", &[]));
    assert_eq!(rules(&project, &HOOK), ["needs.unknown_id"]);
}

#[test]
fn code_that_is_moved_renamed_or_laid_out_anew_is_no_loss() {
    let body = "A name of more than 80 characters shall cause a ValueError, with the message \"name too long\".";
    let check = "def check(name):\n    if len(name) > 80:\n        raise ValueError('name too long')\n";
    let other = "def other(size):\n    if size < 0:\n        raise ValueError('negative')\n";
    let project = committed(citing(body, &[("a.py", &format!("{check}{other}"))]));
    let renamed = check.replace("(name)", "(label)");
    let wrapped = "def check(name):\n    # Was 100.\n    if (\n        len(name) >= 81\n    ):\n        raise ValueError(\n            \"name too long\",\n        )\n";
    let extracted = format!(
        "LONGEST = 80\n{}def check(name):\n    refuse(name)\n",
        check.replace("check", "refuse").replace("80", "LONGEST")
    );
    for (a, b) in [
        (format!("{other}{check}"), ""),
        (format!("{renamed}{other}"), ""),
        (format!("{wrapped}{other}"), ""),
        (format!("{extracted}{other}"), ""),
        (format!("from b import check\n{other}"), check),
        (format!("{check}{other}").replace('\n', "\r\n"), ""),
    ] {
        project.write("a.py", &a);
        project.write("b.py", b);
        assert_eq!(rules(&project, &["--changed-since", "HEAD"]), NONE, "{a}");
    }
    project.write("a.py", other);
    project.write("b.py", check);
    assert!(!rules(&project, &["--changed-since", "HEAD"]).contains(&LOST.to_owned()));
    project.write("b.py", "");
    assert!(rules(&project, &["--changed-since", "HEAD"]).contains(&LOST.to_owned()));
}

#[test]
fn a_constant_in_a_file_that_is_only_reached_is_watched() {
    let files = [
        ("retry.py", "from limits import MAX_PAUSE\ndef rest(): sleep(MAX_PAUSE)\n"),
        ("limits.py", "MAX_PAUSE = 120\n"),
    ];
    let project = committed(citing(BODY, &files));
    project.write("limits.py", "MAX_PAUSE = 12000\n");
    assert_eq!(rules(&project, &["--changed-since", "HEAD"]), [LOST]);
}

#[test]
fn deleting_a_marked_function_loses_its_claims() {
    let project =
        committed(project(&[], "It raises Late.", &[("a.py", "# req-Id: REQ_ONE\ndef stop():\n    raise Late\n")]));
    project.write("a.py", "x = 1\n");
    assert_eq!(rules(&project, &HOOK), [LOST]);
}

#[test]
fn a_file_that_no_longer_parses_loses_nothing_that_it_still_holds() {
    let project = committed(citing("The stop function raises Late.", &[("a.py", "def stop():\n    raise Late\n")]));
    project.write("a.py", "def stop(((:\n    raise Late\n");
    assert_eq!(rules(&project, &HOOK), NONE);
}

#[test]
fn a_first_commit_has_nothing_to_lose() {
    let project = citing(BODY, &[("retry.py", CODE)]);
    project.git(&["init -q", "add ."]);
    for flags in [&HOOK[..], &["--changed-since", "HEAD"]] {
        assert_eq!(project.run(&[&["check"], flags].concat()).status, 0);
    }
}

#[test]
fn a_shallow_clone_is_compared_with_its_one_commit() {
    let (origin, clone) = (backoff(), Project::new(&[]));
    origin.git(&["commit -q --allow-empty -m more"]);
    clone.git(&[&format!("clone -q --depth 1 file://{} .", origin.root().display())]);
    clone.write("retry.py", CODE.replace("120", "60"));
    assert_eq!(rules(&clone, &HOOK), [LOST]);
}

#[test]
fn a_merge_is_stopped_when_one_side_states_a_number_and_the_other_changes_it() {
    let project = committed(citing("It pauses.", &[("retry.py", CODE)]));
    project.git(&["checkout -q -b words"]);
    project.write("index.rst", requirement(&["source_doc: retry.py"], BODY));
    project.git(&["commit -q -am words", "checkout -q main"]);
    project.write("retry.py", CODE.replace("120", "60"));
    project.git(&["commit -q -am code", "merge -q --no-commit --no-ff words"]);
    assert_eq!(rules(&project, &HOOK), [LOST]);
}

#[test]
fn a_merge_is_not_stopped_for_what_the_other_side_had_already_lost() {
    let project = backoff();
    project.git(&["checkout -q -b code"]);
    project.write("retry.py", CODE.replace("120", "60"));
    project.git(&["commit -q -am code", "checkout -q main"]);
    project.write("retry.py", format!("{CODE}\n\ndef other(): pass\n"));
    project.git(&["commit -q -am other", "merge -q --no-commit --no-ff code"]);
    assert_eq!(rules(&project, &HOOK), NONE);
}
