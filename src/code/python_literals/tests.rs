use serde_json::json;

use super::Certainty::{Assembled, Partial, Written};
use super::*;

fn module(text: &str) -> Module {
    read(text, &|name| (name == "shared").then(|| module("x = ['shared']")))
}

#[track_caller]
fn assert_x(text: &str, value: Value, certainty: Certainty) {
    let x = module(text).names.remove("x").unwrap();
    assert_eq!((x.value, x.certainty), (value, certainty), "{text}");
}

#[test]
fn literals_are_written() {
    assert_x("x = y = ('a', # note\n -1, 1_000, True)", json!(["a", -1, 1000, true]), Written);
    assert_x("x: dict = {'a': None, **dict(b=[])}", json!({"a": null, "b": []}), Written);
    assert_x(r#"x = '\d\t\xe9\101' r"\n" '''q'''"#, json!("\\d\téA\\nq"), Written);
    assert_x("x = '''a\\\r\nb\r\n'''", json!("ab\n"), Written);
    assert_x("a = 1 # one\rx = a\r", json!(1), Written);
    assert_x("n = 3\nx = f'a{{{n},}}'", json!("a{3,}"), Written);
    assert_x("a = ['a']\nx = a + [*a, 'b']", json!(["a", "a", "b"]), Written);
    assert_x("x = f()\nx = 1\ndef g():\n    x = 2", json!(1), Written);
}

#[test]
fn changes_with_known_parts_are_assembled() {
    assert_x("x = []\nx.append('a')\nx += ['b']\nx.extend(('c',))", json!(["a", "b", "c"]), Assembled);
    assert_x("x = {}\nx['a'] = 1\nx.update(b=2)", json!({"a": 1, "b": 2}), Assembled);
    assert_x("if a:\n    x = ['a']\nelse:\n    x = ['b']", json!(["a", "b"]), Assembled);
    assert_x("from shared import *\nx += ['own']", json!(["shared", "own"]), Assembled);
    let text = "x = ['a']\ntry:\n    x.append('b')\nexcept E:\n    pass\nx.append('c')";
    assert_eq!(module(text).names["x"].unconditional, json!(["a", "c"]));
}

#[test]
fn what_is_unknown_makes_a_value_partial() {
    assert_x("x = ['a', f()] + g()", json!(["a"]), Partial);
    assert_x("x = [t for t in y]", json!(null), Partial);
    assert_x("x = []\nfor t in y:\n    x.append({'k': t})", json!([{"k": null}]), Partial);
    assert_x("x = 'a'\nif y:\n    x = 'b'", json!("a"), Partial);
    assert_x("from elsewhere import y as x", json!(null), Partial);
    for change in ["x.remove('a')", "fill(x)", "del x[0]", "from y import *", "exec(y)", "globals().update(y)"] {
        assert_x(&format!("x = ['a']\n{change}"), json!(["a"]), Partial);
    }
}

#[test]
fn a_syntax_error_is_placed_and_leaves_nothing_certain() {
    let broken = module("x = 1\ny = (((\n");
    assert!(broken.syntax_error.unwrap().start >= 6);
    assert!(broken.open);
}

#[test]
fn doubling_and_deep_values_end() {
    assert_eq!(module(&format!("x = ['a']\n{}", "x = x + x\n".repeat(200))).names["x"].certainty, Partial);
    assert_eq!(module(&format!("x = 1\n{}", "x = [x]\n".repeat(5000))).names["x"].certainty, Partial);
    assert_eq!(module(&format!("x = {}{}", "[".repeat(5000), "]".repeat(5000))).names["x"].certainty, Partial);
}
