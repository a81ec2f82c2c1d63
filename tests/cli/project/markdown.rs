//! Every command on needs in MyST Markdown.

use crate::support::Project;

const CONF: &str = "extensions = ['myst_parser', 'sphinx_needs']\nmyst_enable_extensions = ['colon_fence']\n";
const BASE: &str = "```{req} Base\n:id: REQ_BASE\n```\n\n```{req} Safe\n:id: REQ_SAFE\n```\n\n";
const DEAD_LINK: &str = "```{spec} Valve\n:id: SPEC_VALVE\n:links: REQ_GONE\n```\n";
const NOTHING: [&str; 0] = [];

fn sphinx(index: &str) -> Project {
    Project::new(&[("conf.py", CONF), ("index.md", index)])
}

fn ids(project: &Project) -> Vec<String> {
    let export = project.run(&["needs"]).json();
    let version = export["versions"].as_object().unwrap().values().next().unwrap();
    let mut ids: Vec<String> = version["needs"].as_object().unwrap().keys().cloned().collect();
    ids.sort();
    ids
}

#[test]
fn both_markups_share_needs_labels_and_documents() {
    let index = ".. _top:\n\nTop\n===\n\n.. toctree::\n\n   a\n\n.. req:: Base\n   :id: REQ_BASE\n\n\
                 :ref:`valves` :need:`SPEC_VALVE`\n\n.. include:: part.txt\n   :parser: myst_parser.sphinx_\n";
    let page = format!("(valves)=\n# Valves\n\n[](#top) [up](index.rst) {{need}}`REQ_BASE`\n\n{DEAD_LINK}");
    let part = "```{test} Seal\n:id: TEST_SEAL\n:links: SPEC_VALVE\n```\n\n`code`_ *a\n";
    let project = Project::new(&[("conf.py", CONF), ("index.rst", index), ("a.md", &page), ("part.txt", part)]);
    assert_eq!(project.findings(&[]), ["a.md:8:9 needs.unknown_id"]);
    assert_eq!(ids(&project), ["REQ_BASE", "SPEC_VALVE", "TEST_SEAL"]);
}

#[test]
fn the_rst_rules_run_only_inside_eval_rst() {
    let project = sphinx("A pre-\nheated\tkiln, {func}`a()`. \n\n```{eval-rst}\nSee :func:`a()`.\n```");
    assert_eq!(project.findings(&["--select", "rst"]), ["index.md:5:13 rst.unnecessary_parentheses"]);
}

#[test]
fn a_file_as_people_save_it_gives_the_same_findings() {
    let clean = "-   Item\n\n    ```{spec} Valve\n    :id: SPEC_VALVE\n\n    :links: REQ_GONE\n    ```\n";
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n").replace("    ", "\t"));
    for text in [clean, &saved] {
        let project = sphinx(text);
        assert_eq!(project.findings(&[]), ["index.md:5:1 myst.options_after_blank_line"]);
        project.run(&["check", "--fix"]);
        let blank_line = if text == clean { "VALVE\n\n" } else { "VALVE\r\n\r\n" };
        assert_eq!(project.read("index.md"), text.replace(blank_line, &blank_line[..blank_line.len() / 2 + 3]));
    }
}

#[test]
fn either_kind_of_comment_suppresses_the_next_block() {
    for comment in ["% creqlint: ignore needs.unknown_id -- it is\n% on its way", "<!-- creqlint: ignore needs -->"] {
        let project = sphinx(&format!("{comment}\n{DEAD_LINK}\n{{need}}`REQ_GONE`\n"));
        let line = comment.lines().count() + 6;
        assert_eq!(project.findings(&[]), [format!("index.md:{line}:8 needs.unknown_id")]);
    }
    assert_eq!(sphinx("% creqlint: ignore myst\n```{req}Stop\n:id: REQ_STOP\n```\n").findings(&[]), NOTHING);
}

#[test]
fn a_baseline_follows_a_need_in_markdown() {
    let project = sphinx(DEAD_LINK);
    project.run(&["check", "--write-baseline", "known.json"]);
    project.write("index.md", format!("{BASE}{DEAD_LINK}"));
    assert_eq!(project.findings(&["--baseline", "known.json"]), NOTHING);
    assert_eq!(project.findings(&[]).len(), 1);
}

#[test]
fn link_writes_in_the_style_of_the_need() {
    for (before, after) in [
        (":::{spec} V\n:id: SPEC_V\n:::", ":::{spec} V\n:id: SPEC_V\n:links: REQ_SAFE\n:::"),
        (
            "> - ```{spec} V\n>   :id: SPEC_V\n>   Text",
            "> - ```{spec} V\n>   :id: SPEC_V\n>   :links: REQ_SAFE\n>   Text",
        ),
        ("```{spec} V\n---\nid: SPEC_V\n---\n```", "```{spec} V\n---\nid: SPEC_V\nlinks: REQ_SAFE\n---\n```"),
        ("```{spec} V\n:id: SPEC_V\n:links:\n```", "```{spec} V\n:id: SPEC_V\n:links: REQ_SAFE\n```"),
        ("```{spec} V\n:links: 'REQ_BASE'\n:id: SPEC_V", "```{spec} V\n:links: 'REQ_BASE, REQ_SAFE'\n:id: SPEC_V"),
        (
            "```{spec} V\n---\nlinks: >\n  REQ_BASE\nid: SPEC_V\n---",
            "```{spec} V\n---\nlinks: >\n  REQ_BASE, REQ_SAFE\nid: SPEC_V\n---",
        ),
        (
            "```{eval-rst}\n.. spec:: V\n   :id: SPEC_V\n```",
            "```{eval-rst}\n.. spec:: V\n   :id: SPEC_V\n   :links: REQ_SAFE\n```",
        ),
    ] {
        let project = sphinx(&format!("{BASE}{before}\n"));
        let run = project.run(&["link", "SPEC_V", "links", "REQ_SAFE"]);
        assert_eq!(project.read("index.md"), format!("{BASE}{after}\n"), "{run:?}");
    }
}

#[test]
fn a_code_span_is_grounded_as_a_literal() {
    let need = "```{req} Stop\n:id: REQ_STOP\n:source_doc: pump.py\n\nIt shall raise `StallError`.\n```\n";
    let project = Project::new(&[("a.md", need), ("pump.py", "def stop():\n    raise DryError()\n")]);
    let record = r#"{"current_version": "", "versions": {"": {"needs": {"REQ_STOP":
        {"doctype": ".md", "source_doc": "pump.py", "content": "It shall raise `StallError`.\n\n```\nx\n```"}}}}}"#;
    project.write("needs.json", record);
    let targets: [&[&str]; 4] = [&["REQ_STOP"], &["a.md"], &["-"], &["REQ_STOP", "--needs-json", "needs.json"]];
    let statuses = || targets.map(|target| project.run_with_input(&[&["ground"], target].concat(), need).status);
    assert_eq!(statuses(), [1; 4]);
    assert!(project.findings(&[]).iter().any(|it| it.starts_with("a.md:5:17 grounding.")));
    project.write("pump.py", "def stop():\n    raise StallError()\n");
    assert_eq!(statuses(), [0; 4]);
}

#[test]
fn a_context_has_the_terms_of_a_markdown_glossary() {
    let project =
        sphinx("```{glossary}\nrotor\n  It turns.\n```\n\n```{req} Stop\n:id: REQ_STOP\n\nThe {term}`rotor`.\n```\n");
    let context = project.run(&["context", "REQ_STOP"]).stdout;
    assert!(context.contains("markdown\nThe {term}`rotor`.") && context.contains("It turns."), "{context}");
}

#[test]
fn the_items_of_list2need_are_markdown() {
    let project = sphinx("```{list2need}\n:types: req\n\n* (REQ_ONE) One. See {need}`REQ_GONE`.\n```\n");
    assert_eq!(project.findings(&[]), ["index.md:4:29 needs.unknown_id"]);
}

#[test]
fn the_names_of_options_keep_their_case() {
    assert_eq!(
        sphinx("```{req} Stop\n:id: REQ_STOP\n:Status: open\n```\n").findings(&[]),
        ["index.md:3:2 needs.unknown_option"]
    );
}

#[test]
fn outside_a_sphinx_project_only_files_with_needs_are_read_and_no_readme_is_reported() {
    let project = Project::new(&[
        ("a.md", "```{req} A\n:id: REQ_A\n:links: REQ_README, REQ_GONE\n```\n"),
        ("lost.md", "```{req}Lost\n:id: REQ_LOST\n```\n"),
        ("notes.md", "```{note}Glued\n```\n\n[gone](gone.md) {need}`REQ_GONE`\n"),
        ("README.md", "```{req} Readme\n:id: REQ_README\n:links: REQ_GONE\n```\n"),
    ]);
    assert_eq!(project.findings(&[]), ["a.md:3:21 needs.unknown_id", "lost.md:1:4 myst.no_space_before_title"]);
}

#[test]
fn in_a_sphinx_project_the_files_are_those_that_sphinx_reads() {
    let project = Project::new(&[("index.rst", ""), ("a.md", BASE), ("b.txt", DEAD_LINK)]);
    let read_with = |conf: &str| {
        project.write("conf.py", conf);
        ids(&project)
    };
    assert_eq!(read_with("extensions = ['sphinx_needs']"), NOTHING);
    assert!(project.run(&["check"]).stdout.contains("does not load myst_parser"));
    assert_eq!(read_with("extensions = ['sphinx_needs', 'house_bundle']"), ["REQ_BASE", "REQ_SAFE"]);
    let suffixes = "source_suffix = {'.rst': 'restructuredtext', '.txt': 'markdown'}\nexclude_patterns = ['a.md']";
    assert_eq!(read_with(&format!("{CONF}{suffixes}")), ["SPEC_VALVE"]);
}

#[test]
fn a_need_from_a_substitution_is_checked_but_never_edited() {
    let conf = "extensions = ['myst_parser', 'sphinx_needs']\nmyst_enable_extensions = ['substitution']\n\
                myst_substitutions = {'a': '```{req} A\\n:id: REQ_A\\n\\n:status: open\\n```\\n```{req}B\\n```'}";
    let project = Project::new(&[("conf.py", conf), ("index.md", "{{ a }}\n")]);
    assert_eq!(project.findings(&[]).len(), 2);
    project.run(&["check", "--fix"]);
    assert_eq!(project.run(&["link", "REQ_A", "links", "REQ_A"]).status, 2);
    assert_eq!(project.read("index.md"), "{{ a }}\n");
}

#[test]
fn a_review_and_the_impact_follow_the_words_of_a_need_in_markdown() {
    let need =
        "> ```{req} Stop\n> :id: REQ_STOP\n> :source_doc: pump.py\n>\n> It shall call `stop()`\n> at once.\n> ```\n";
    let project = Project::new(&[("a.md", need), ("pump.py", "def stop():\n    return 1\n")]);
    project.git(&["init -q"]);
    project.run(&["review", "--all"]);
    project.git(&["add -A", "commit -qm first"]);
    let outdated = || project.findings(&["--select", "review"]);

    let commented = need.replace("once.\n", "once.\n> % A remark.\n> <!-- Another. -->\n");
    project.write("a.md", commented.replace("`\n> at", "` at"));
    assert_eq!(outdated(), NOTHING);

    project.write("a.md", need.replace("at once", "within a second"));
    assert!(matches!(&outdated()[..], [only] if only.starts_with("a.md:") && only.ends_with("review.text_changed")));
    let impact = project.run(&["impact", "HEAD", "--format", "json"]).json();
    assert_eq!(impact["needs"][0]["reasons"][0]["kind"], "text");

    project.write("a.md", need);
    project.write("pump.py", "def stop():\n    return 2\n");
    assert!(matches!(&outdated()[..], [only] if only.ends_with("review.code_changed")));
}
