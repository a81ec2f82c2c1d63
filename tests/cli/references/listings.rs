//! The parts of a file that `literalinclude` picks.

use super::{NONE, in_index};

const CODE: &str = "# start\nA = 1\n\nif A:\n    @safe\n    def stop():\n        return A\n    # end\n\nB = 2\n";

/// The findings for a listing with these options, the first of which is on line 2.
fn check(code: &str, options: &[&str]) -> Vec<String> {
    in_index("", &format!(".. literalinclude:: pump.py\n   {}\n", options.join("\n   ")), &[("pump.py", code)])
}

#[test]
fn each_option_works_on_what_the_one_before_has_left() {
    for code in [CODE.to_owned(), format!("\u{feff}{}", CODE.replace('\n', "\r\n"))] {
        for options in [
            &[":pyobject: stop", ":start-at: @safe", ":end-before: # end", ":lines: 3"][..],
            &[":start-after: # start", ":end-at: A = 1", ":lines: 1", ":prepend: a", ":emphasize-lines: 2"],
            &[":lines: -2, 4, 9-"],
        ] {
            assert_eq!(check(&code, options), NONE, "{options:?}");
        }
        for options in [
            [":pyobject: stop", ":start-after: A = 1"],
            [":start-at: # start", ":end-before: # start"],
            [":start-after: # end", ":lines: 3"],
            [":lines: 1-2", ":emphasize-lines: 3"],
        ] {
            assert_eq!(check(&code, &options), ["3 error stale_listing"], "{options:?}");
        }
    }
}

#[test]
fn a_list_of_lines_that_is_malformed_or_huge_is_one_finding() {
    for lines in ["3-1", "a", "1,,2", "11-", "1-99999999999999999999"] {
        assert_eq!(check(CODE, &[&format!(":lines: {lines}")]), ["2 error stale_listing"], "{lines}");
    }
}

#[test]
fn an_object_is_not_missed_in_a_file_that_does_not_parse() {
    assert_eq!(check("def start(): ...\n", &[":pyobject: stop"]), ["2 error stale_listing"]);
    assert_eq!(check("def start(:\n", &[":pyobject: stop"]), NONE);
}
