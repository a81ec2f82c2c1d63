//! Results that were wrong in daily use.

use super::*;

const OPEN: &str = "``Open()`` shall return the error ``kBusy``.";

#[test]
fn a_cited_function_ties_a_need_that_names_nothing() {
    let files = [("a.h", "inline void SetBit(int& v, int p) { v |= 1 << p; }\n")];
    let project =
        project(&["source_doc: a.h::SetBit"], "The library shall provide an API for setting single bits.", &files);
    assert_eq!(rules(&project, &["--select", "ALL", "--ignore", "grounding.nothing_checked,prose,trace"]), NONE);
}

#[test]
fn the_neighbour_of_a_cited_function_keeps_none_of_its_promises() {
    let code = "def set_bit(v, p, mode):\n    return v | 1 << p\n\ndef clear_bit(v, p, mode):\n    \
                if mode == \"strict\" and not in_range(p):\n        raise RangeError(p)\n";
    let body = "The set_bit function calls ``in_range`` and shall raise ``RangeError`` when mode == \"strict\".";
    let expected = ["named_symbol_exists", "exception_raise_sites_exist", "trigger_condition_literal_match"];
    assert_eq!(
        rules(&project(&["source_doc: a.py::set_bit"], body, &[("a.py", code)]), &[]),
        expected.map(|it| format!("grounding.{it}"))
    );
}

#[test]
fn an_error_that_goes_through_a_local_constant_is_returned() {
    let code = "Result<void> Open() {\n  const auto code = ErrorCode::kBusy;\n  return MakeUnexpected(code);\n}\n";
    assert_eq!(claim_of(&citing(OPEN, &[("a.cpp", code)]), "error"), "confirmed a.cpp:2");
}

#[test]
fn the_function_that_wraps_an_error_is_no_error() {
    let code = "Result<void> Open() {\n  return MakeUnexpected(ErrorCode::kBusy);\n}\n";
    let settings = "sources = ['src/']\nignore = ['trace.requirement_verified']\n";
    assert_eq!(rules(&citing(OPEN, &[("src/a.cpp", code), ("creqlint.toml", settings)]), &[]), NONE);
}

#[test]
fn a_guard_on_the_opposite_condition_is_no_inversion() {
    let body = "The pick function shall return 1 when mode == \"fast\".";
    let code = "def pick(mode):\n    if mode != \"fast\":\n        return 0\n    return 1\n";
    assert_eq!(claim_of(&citing(body, &[("a.py", code)]), "trigger"), "confirmed a.py:2");
}

#[test]
fn a_keyword_in_test_data_is_no_marker() {
    let code = "def test_counts():\n    row = Row(id=\"TC_1\", fully_verifies=[\"REQ_404\"])\n";
    assert_eq!(rules(&project(&[], "It stops.", &[("test_report.py", code)]), &[]), NONE);
}

#[test]
fn a_wrong_bound_and_a_wrong_constant_are_errors() {
    let body = "The check_load function shall raise ``Overload`` when load > 100. ``MAX_RETRIES`` shall be 3.";
    let code = "MAX_RETRIES = 30\n\ndef check_load(load):\n    if load < 5:\n        raise Overload\n";
    assert_eq!(rules(&citing(body, &[("a.py", code)]), &[]), ["grounding.bound_matches", "grounding.value_matches"]);
}

#[test]
fn each_function_is_labelled_with_its_own_paths() {
    let code = ["a_on", "b_on", "c_on"].map(|name| format!("def {name}(x):\n    if x:\n        return 1\n")).concat();
    let project = citing("It shall provide ``a_on()``, ``b_on()`` and ``c_on()``.", &[("a.py", &code)]);
    let report = project.run(&["check", "--select", "grounding.branch_count_aligned", "--format", "json"]).json();
    let finding = &report["diagnostics"][0];
    assert_eq!(finding["message"], "a_on and b_on and c_on have 4 paths in all, and the requirement states 1 case");
    assert!(finding["related"].as_array().unwrap().iter().map(|it| &it["message"]).eq([&"2 paths"; 3]), "{finding:#}");
}

#[test]
fn a_marked_need_with_no_claim_is_unchecked_and_its_findings_object_says_so() {
    let files =
        [("a.h", "// req-Id: REQ_ONE\ninline void Unrelated() {}\n"), ("creqlint.toml", "trace.ground_marked = true")];
    let project =
        project(&[], "The library shall provide an API for setting bytes, returning a success status.", &files);
    assert_eq!(need_of(&project)["verdict"], "unchecked");
    assert!(
        project.run(&["ground", "REQ_ONE"]).json()["notes"][0].as_str().unwrap().starts_with("Nothing was checked")
    );
}
