//! The rules about markup, on whole projects.

use crate::support::Project;

const NEED: &str = ".. req:: Pump\n   :id: REQ_PUMP\n\n";

/// One mistake each, and the one rule that reports it.
const MISTAKES: &[(&str, &str)] = &[
    ("Call :func`stop` or :func:`start`.", "role_missing_colon"),
    ("Call func:`stop` or :func:`start`.", "role_missing_colon"),
    ("Call :func:`stop or :func:`start`.", "role_missing_backtick"),
    ("Call :func:`stop or ``start``.", "role_missing_backtick"),
    ("Call :func:stop` or :func:`start`.", "role_missing_backtick"),
    ("Call :func:stop or :func:`start`.", "role_without_backticks"),
    ("Call :func:``stop`` or :func:`start`.", "role_double_backticks"),
    ("Call :func:``stop` or :func:`start`.", "role_extra_backtick"),
    ("Call `:func:`stop` or :func:`start`.", "role_extra_backtick"),
    ("Call the:func:`stop` function.", "missing_space_before_role"),
    ("Call the`stop` function.", "missing_space_before_backtick"),
    ("Two :class:`Pump`s run.", "missing_space_after_role"),
    ("Two ``Pump``s and one ``Hose``.", "glued_literal"),
    ("Use ``on` or ``off``.", "unbalanced_literal"),
    ("Use ``on or off.", "unbalanced_literal"),
    ("See it <https://example.org>`_.", "hyperlink_missing_backtick"),
    ("See `it<https://example.org>`_.", "hyperlink_missing_space"),
    ("See `it <https://example.org>`.", "hyperlink_missing_underscore"),
    ("It takes *args.", "unclosed_markup"),
    (".. note: Mind the gap.", "directive_missing_colons"),
    ("... note:: Mind the gap.", "directive_marker"),
    (".. ntoe:: Mind the gap.", "misspelt_directive"),
];

fn markup_findings(text: &str) -> Vec<String> {
    Project::new(&[("index.rst", text)]).findings(&["--select", "rst"])
}

#[test]
fn one_mistake_gives_one_finding_wherever_it_stands() {
    let border = format!("+{}+", "-".repeat(52));
    let places: [&dyn Fn(&str) -> String; 5] = [
        &|line| format!("{line}\n"),
        &|line| format!("{NEED}   {line}\n"),
        &|line| format!("{border}\n| {line:50} |\n{border}\n"),
        &|line| format!(".. list-table::\n\n   * - {line}\n"),
        &|line| format!(".. csv-table::\n\n   \"{line}\"\n"),
    ];
    for place in places {
        let text = MISTAKES.iter().map(|(line, _)| place(line)).collect::<Vec<_>>().join("\n");
        let rules: Vec<_> =
            markup_findings(&text).iter().map(|it| it.split_once("rst.").unwrap().1.to_owned()).collect();
        assert_eq!(rules, MISTAKES.iter().map(|(_, rule)| *rule).collect::<Vec<_>>(), "{text}");
    }
}

#[test]
fn text_that_is_not_markup_has_no_mistakes() {
    let lines: String = MISTAKES.iter().map(|(line, _)| format!("\n   {line}\n")).collect();
    for opening in ["::", ".. code-block:: rst", ".. A comment.", ".. some-diagram::"] {
        assert_eq!(markup_findings(&format!("{opening}\n{lines}")), [""; 0], "{opening}");
    }
}

#[test]
fn an_included_file_is_reported_once_at_its_own_lines() {
    let including = "Title\n=====\n\n.. include:: part.inc\n";
    let project = Project::new(&[("a.rst", including), ("b.rst", including), ("part.inc", "Stop. \n\nUse *this.\n")]);
    assert_eq!(
        project.findings(&["--select", "rst"]),
        ["part.inc:1:6 rst.trailing_whitespace", "part.inc:3:5 rst.unclosed_markup"]
    );
}

#[test]
fn a_windows_checkout_is_a_fault_only_on_request() {
    let project = Project::new(&[("index.rst", "\u{feff}Title\r\n=====\r\n\r\nA `pump`.\r\n")]);
    assert_eq!(project.findings(&[]), [""; 0]);
    assert_eq!(
        project.findings(&["--select", "rst.carriage_return,rst.default_role"]),
        ["index.rst:1:6 rst.carriage_return", "index.rst:4:3 rst.default_role"]
    );
}

#[test]
fn fixes_mend_only_what_is_certain() {
    let project =
        Project::new(&[("index.rst", "The pump\r\n=====\r\n\r\nTwo ``Pump``s call :func`stop()`. \r\n\r\n*Open")]);
    project.run(&["check", "--fix"]);
    assert_eq!(
        project.read("index.rst"),
        "The pump\r\n========\r\n\r\nTwo ``Pump``\\ s call :func:`stop`.\r\n\r\n*Open\r\n"
    );
    assert_eq!(project.findings(&[]), ["index.rst:6:1 rst.unclosed_markup"]);
}

#[test]
fn a_fix_never_moves_the_border_of_a_table() {
    let table = "+----------------+\n| :func:`stop()` |\n+----------------+\n";
    let project = Project::new(&[("index.rst", table)]);
    project.run(&["check", "--fix"]);
    assert_eq!(project.read("index.rst"), table);
    assert_eq!(project.findings(&[]), ["index.rst:2:14 rst.unnecessary_parentheses"]);
}

#[test]
fn colons_in_a_literal_and_options_in_a_code_block_are_clean() {
    let code = ".. code-block:: rst\n   :caption: Template\n   :emphasize-lines: 2\n\n   \
                .. req:: Sample\n      :id: REQ_SAMPLE\n      :links: REQ_NOWHERE\n";
    let project = Project::new(&[("a.rst", "Set ``mode :eco:`` and then ``rate``.\n"), ("b.rst", code)]);
    let report = project.run(&["check", "--format", "json"]).json();
    assert_eq!(report["diagnostics"], serde_json::json!([]));
    assert_eq!(report["summary"]["needs"], 0);
}

#[test]
fn a_long_line_in_a_need_is_reported_when_the_rule_is_on() {
    let line =
        "The pump shall stop when the float switch opens and shall stay stopped until an operator resets the panel.";
    let project = Project::new(&[("index.rst", &format!("Case\n====\n\n{NEED}   {line}\n"))]);
    assert_eq!(project.findings(&[]), [""; 0]);
    assert_eq!(project.findings(&["--select", "rst.line_too_long"]), ["index.rst:7:1 rst.line_too_long"]);
}

#[test]
fn a_need_under_only_exists_and_its_body_is_linted() {
    let text = ".. only:: marine\n\n   .. req:: Bilge\n      :id: REQ_BILGE\n\n      It shall *stop.\n\nSee :need:`REQ_BILGE`.\n";
    let report = Project::new(&[("index.rst", text)]).run(&["check", "--format", "json"]).json();
    let [finding] = report["diagnostics"].as_array().unwrap().as_slice() else { panic!("{report}") };
    assert_eq!((&finding["rule"], &finding["need_id"]), (&"rst.unclosed_markup".into(), &"REQ_BILGE".into()));
}
