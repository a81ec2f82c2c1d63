//! A team's own wordings, and its own kinds of claim.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

/// The fenced blocks of the guide to wordings.
fn guide_block(index: usize) -> &'static str {
    include_str!("../../../docs/wordings.md").split("```yaml\n").nth(index + 1).unwrap().split("```").next().unwrap()
}

#[test]
fn a_team_adds_german_as_the_guide_shows() {
    let project = citing("Die Pumpe löst einen ``Trockenlauf`` aus.", &[("a.py", "class Trockenlauf: pass\n")]);
    assert_eq!(rules(&project, &[]), NONE);
    project.write("lint/wordings/german.yaml", guide_block(0));
    assert_eq!(rules(&project, &["--rules", "lint"]), ["grounding.exception_raise_sites_exist"]);
    assert_eq!(project.run(&["rules", "test", "--strict", "lint"]).status, 0);
}

#[test]
fn a_teams_own_kind_of_claim_gets_a_verdict() {
    let project = citing("Row shall derive from ``Base``.", &[("a.py", "class Base: pass\nclass Row(Base): pass\n")]);
    project.write("creqlint.toml", "rule_dirs = ['lint']\n");
    project.write("lint/wordings/bases.yaml", guide_block(1));
    project.write("lint/base_class.yaml", guide_block(2));
    assert_eq!(project.run(&["rules", "test", "--strict", "lint"]).status, 0);
    assert_eq!(claim_of(&project, "base"), "confirmed a.py:2");
    project.write("a.py", "class Base: pass\nclass Row: pass\n");
    assert_eq!(need_of(&project)["verdict"], "contradicted");
}

#[test]
fn a_mistake_in_a_wordings_file_is_named_with_its_place() {
    for (text, says) in [
        ("claims:\n  error: ['<rase> {name: TYPE}']", "unknown list `rase`"),
        ("claims:\n  error: ['wirft {name: TYP}']", "Did you mean `TYPE`?"),
        ("claims:\n  error: ['wirft {nam: TYPE}']", "unknown slot `nam`"),
        ("claims:\n  error: ['wirft (a | b']", "bad pattern at its end"),
        ("context:\n  acter: [x]", "unknown kind of context `acter`"),
        ("claims: {}\nversion: 2", "unknown version of the wordings format"),
    ] {
        let run =
            citing("It stops.", &[("a.py", ""), ("lint/wordings/a.yaml", text)]).run(&["check", "--rules", "lint"]);
        assert!(
            run.status == 2 && run.stderr.contains(says) && run.stderr.contains("lint/wordings/a.yaml:2:"),
            "{run:?}"
        );
    }
}

#[test]
fn a_pattern_that_no_example_needs_fails_the_test_of_its_file() {
    let text = "claims:\n  error: ['wirft {name: TYPE}', 'wirfft {name: TYPE}']\nexamples:\n  Es wirft Spät.: ['error: Spät']\n";
    let run = Project::new(&[("lint/wordings/a.yaml", text)]).run(&["rules", "test", "lint"]);
    assert!(run.status == 1 && run.stdout.contains("reads nothing") && run.stdout.contains("1 error"), "{run:?}");
}

#[test]
fn any_prose_is_read_without_a_crash_and_each_claim_is_words_of_it() {
    let pieces = [
        "raises",
        "returns",
        "not",
        "when",
        "if",
        "or",
        "and",
        ",",
        ".",
        ":",
        "(",
        ")",
        "\"",
        "'",
        "“",
        "”",
        "``Late``",
        "``a.b(1, 'ü')``",
        "``x <= 3``",
        "``-``",
        "`f`",
        ":math:`é`",
        "0x",
        "1,000",
        "−5",
        "5",
        "ms",
        "%",
        "at most",
        "more than",
        "e.g.",
        "ISO",
        "é",
        "x_y()",
        "==",
        "\n\n- ",
        "\n\n",
        "->",
        "::",
        "2^",
        "``\"``",
        "``Err(``",
        "shall",
    ];
    let body =
        prop::collection::vec((prop::sample::select(pieces.to_vec()), prop::sample::select(vec![" ", " ", ""])), 0..40);
    let config = Config {
        cases: 4,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&prop::collection::vec(body, 150), |bodies| {
        let bodies = bodies.iter().map(|body| String::from_iter(body.iter().flat_map(|&(piece, gap)| [piece, gap])));
        let needs = bodies
            .enumerate()
            .map(|(n, body)| requirement(&["source_doc: a.py"], &body).replace("ONE", &format!("N{n}")));
        let code = "LIMIT = 5\ndef x_y(x='ü'):\n    if x > 3: raise Late('é 5')\n    return [1, 5]\n";
        let run = Project::new(&[("index.rst", &needs.collect::<Vec<_>>().join("\n")), ("a.py", code)])
            .run(&["claims", "--format", "json"]);
        prop_assert_eq!(run.status, 0, "{}", run.stderr);
        let report = run.json();
        let claims = Vec::from_iter(
            report["needs"].as_array().unwrap().iter().flat_map(|need| need["claims"].as_array().unwrap()),
        );
        prop_assert!(claims.len() > 100 && claims.iter().all(|claim| claim["text"] != ""));
        Ok(())
    });
    result.unwrap();
}
