//! The needs that sphinx-codelinks makes of comments.

use serde_json::json;

use super::{findings, ids, need, records};
use crate::support::Project;

/// `settings` follow the table of the project's files, and `scope` is an option of `src-trace`.
fn traced(settings: &str, scope: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.write("conf.py", "extensions = ['sphinx_needs', 'sphinx_codelinks']\n");
    project.write("ubproject.toml", format!("[codelinks.projects.p.source_discover]\nsrc_dir = 'src'\n{settings}\n"));
    project.write("index.rst", need("req", "REQ_A", &[]) + &format!(".. src-trace::\n   :project: p\n   {scope}\n"));
    project
}

#[test]
fn only_the_files_that_a_directive_selects_have_needs() {
    let files = [("src/a.c", "// @A, IMPL_A\n"), ("src/sub/b.c", "// @B, IMPL_B\n")];
    let found = |scope| ids(&records(&traced("", scope, &files))).join(" ");
    assert_eq!(
        ["", ":file: a.c", ":directory: sub"].map(found),
        ["IMPL_A IMPL_B REQ_A", "IMPL_A REQ_A", "IMPL_B REQ_A"]
    );
    assert_eq!(findings(&traced("", ":file: gone.c", &files)), ["index.rst:4:1 needs.ignored_directive"]);
    let project = traced("", "", &files);
    project.write("index.rst", need("req", "REQ_A", &[]));
    assert_eq!(ids(&records(&project)), ["REQ_A"]);
}

#[test]
fn a_comment_that_makes_no_need_is_reported() {
    let code = "// @A, IMPL_A, impl, REQ_A\n// @B, now, IMPL_B, impl, [REQ_A]\n// @C, IMPL_C, impel\n// @param a, b, c, d, e\n";
    let project = traced("", "", &[("src/a.c", code)]);
    assert_eq!(ids(&records(&project)), ["REQ_A"]);
    let expected = ["1:4 needs.malformed_comment", "2:4 needs.malformed_comment", "3:8 needs.unusable_value"];
    assert_eq!(findings(&project), expected.map(|it| format!("src/a.c:{it}")));
}

#[test]
fn a_comment_after_code_counts_in_every_language() {
    let files = [
        ("yaml", "src/a.yaml", "a: 'x # @No, IMPL_NO'\nb: it's 1  # @Yes, IMPL_YES\n"),
        ("cs", "src/a.cs", "var a = \"// @No, IMPL_NO\"; /*\n  @Yes, IMPL_YES */\n"),
        ("python", "src/a.py", "def f():\n    r\"\"\"@Yes, IMPL_YES\n    @param a: no, IMPL_NO\n    \"\"\"\n"),
    ];
    for (language, path, code) in files {
        let project = traced(&format!("comment_type = '{language}'"), "", &[(path, code)]);
        assert_eq!(ids(&records(&project)), ["IMPL_YES", "REQ_A"], "{language}");
    }
}

#[test]
fn a_style_with_an_end_sequence_allows_words_before_it_and_needs_no_id() {
    let style = "[codelinks.projects.p.analyse.oneline_comment_style]\nstart_sequence = '[['\nend_sequence = ']]'\n\
                 needs_fields = [{name = 'title'}, {name = 'type'}]";
    assert_eq!(ids(&records(&traced(style, "", &[("src/a.c", "// It does [[Stop, impl]]\n")]))), ["I_9E253", "REQ_A"]);
}

#[test]
fn a_need_of_several_lines_has_options_and_content() {
    let code = "/**\n * @need[rst] impl: Stop, then cool\n * :id: IMPL_A\n * :links: REQ_A,\n *   REQ_GONE\n *\n \
                * It stops.\n *   @No, IMPL_NO\n * @endneed\n */\nint a;\n// @need impl: Open\n";
    let project = traced("[codelinks.projects.p.analyse]\nget_multiline_needs = true", "", &[("src/a.c", code)]);
    let found = records(&project);
    assert_eq!(ids(&found), ["IMPL_A", "REQ_A"]);
    assert_eq!(
        json!([found["IMPL_A"]["title"], found["IMPL_A"]["content"]]),
        json!(["Stop, then cool", "It stops.\n  @No, IMPL_NO"])
    );
    assert_eq!(findings(&project), ["src/a.c:5:6 needs.unknown_id", "src/a.c:12:4 needs.malformed_comment"]);
}

#[test]
fn the_configured_markers_refer_to_needs() {
    let markers = "[codelinks.projects.p.analyse.need_id_refs]\nmarkers = ['@covers:']";
    let project = traced(markers, "", &[("src/a.c", "// @covers: REQ_A, SPEC_GONE\nvoid f() {}\n")]);
    assert_eq!(
        (ids(&records(&project)), findings(&project)),
        (vec!["REQ_A"], vec!["src/a.c:1:20 needs.unknown_id".into()])
    );
}

#[test]
fn ignored_and_built_files_are_read_as_configured() {
    let files = [(".gitignore", "gen/\n"), ("src/gen/a.ts", "// @A, IMPL_A\n"), ("src/dist/b.js", "// @B, IMPL_B\n")];
    let found =
        |settings: &str| ids(&records(&traced(&format!("comment_type = 'ts'\n{settings}"), "", &files))).join(" ");
    assert_eq!(["", "gitignore = false", "exclude = []"].map(found), ["REQ_A", "IMPL_A REQ_A", "IMPL_B REQ_A"]);
}
