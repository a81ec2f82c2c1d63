//! Roles and autodoc directives that name Python objects.

use super::{NONE, in_index};

const CORE: &str = r#"
import queue
from .base import Machine

class Pump(Machine):
    """A pump.

    Attributes:
        serial: Set by the factory.
    """
    def __init__(self):
        self.speed = 0
    def stop(self): ...
    class Seal:
        size: int

class Buffer(queue.Queue):
    def drain(self): ...

def prime(): ...
"#;

const PACKAGE: [(&str, &str); 6] = [
    ("src/pump/__init__.py", "from ._core import Pump as Pump, Buffer, prime as fill\nfrom .units import *\n"),
    ("src/pump/_core.py", CORE),
    ("src/pump/base.py", "class Machine:\n    def start(self): ...\n"),
    (
        "src/pump/units.py",
        "BAR = 1\ndef __getattr__(name):\n    if name == 'PSI':\n        return 2\n    raise AttributeError\n",
    ),
    ("src/pump/lazy.py", "def load(): ...\ndef __getattr__(name):\n    return TABLE[name]\n"),
    ("tests/json/__init__.py", ""),
];

/// The names among these that are reported, each in a role on a line of its own.
fn reported<'a>(before: &str, names: &[&'a str]) -> Vec<&'a str> {
    let roles = String::from_iter(names.iter().map(|name| format!(":py:func:`{name}`\n")));
    let found = in_index("", &format!("{before}\n\n{roles}"), &PACKAGE);
    let first_line = before.split('\n').count() + 2;
    found.iter().map(|it| names[it.split(' ').next().unwrap().parse::<usize>().unwrap() - first_line]).collect()
}

#[test]
fn a_name_is_followed_through_re_exports_and_base_classes() {
    let there = [
        "pump.Pump.start",
        "~pump.Pump.speed",
        "pump.Pump.serial",
        "pump.Pump.Seal.size",
        "pump.fill()",
        "pump.BAR",
        "pump.units.PSI",
        "pump._core.prime",
        ".Pump.stop",
    ];
    assert_eq!(reported("", &there), NONE);
    let gone = ["pump.prime", "pump.Pump.halt", "pump.units.ATM", "pump.valves.Valve", ".Pump.Seal.width", "pmup.fill"];
    assert_eq!(reported("", &gone), gone);
}

#[test]
fn what_may_come_from_elsewhere_is_reported_only_as_a_near_miss() {
    let unknown = ["json.loads", "pump.Buffer.put", "pump.lazy.anything", "pump.BAR.real", "pump.Pump.__repr__", "len"];
    assert_eq!(reported("", &unknown), NONE);
    let slips = ["pump.Buffer.drian", "pump.lazy.laod", "ValueEror", "Machnie.start", "pump.unit.sBAR"];
    assert_eq!(reported("", &slips), slips);
}

#[test]
fn a_short_name_is_sought_in_the_module_and_class_around_it() {
    let names = ["fill", "Pump.start", "stop", "halt", "Pump.halt", "queue.Empty"];
    assert_eq!(reported(".. currentmodule:: pump", &names), ["halt", "Pump.halt"]);
    assert_eq!(reported(".. default-domain:: c", &names), ["Pump.halt"]);
}

#[test]
fn the_documents_can_define_what_the_code_does_not() {
    let described = ".. module:: pump\n\n.. class:: Pump\n\n   .. method:: halt(now)\n               pause()";
    assert_eq!(reported(described, &["pump.Pump.halt", "Pump.pause", "pump.Pump.rest"]), ["pump.Pump.rest"]);
}

#[test]
fn only_a_nitpicky_project_gets_an_error_and_a_change_log_may_name_what_is_gone() {
    let index = ":func:`pump.gone`\n\n.. versionchanged:: 2.0\n   :func:`pump.old` is gone.\n";
    assert_eq!(in_index("", index, &PACKAGE), ["1 warning unknown_python_object"]);
    assert_eq!(
        in_index("nitpicky = True", index, &PACKAGE),
        ["1 error unknown_python_object", "4 error unknown_python_object"]
    );
}

#[test]
fn autodoc_imports_only_from_the_code() {
    let index = ".. automodule:: pump.valves\n.. currentmodule:: pump\n.. function:: halt()\n.. autofunction:: halt\n\
                 .. autoclass:: Pump\n\n   .. automethod:: start\n   .. automethod:: rest\n\n\
                 .. autosummary::\n\n   ~pump.Pump.stop\n   prime\n   pump.drain\n   json.loads\n";
    let lines = Vec::from_iter(
        in_index("", index, &PACKAGE).into_iter().map(|it| it.replace(" error unknown_autodoc_target", "")),
    );
    assert_eq!(lines, ["1", "4", "8", "14"]);
}

#[test]
fn a_module_that_the_build_makes_is_not_missing() {
    let check = |more| in_index("", ".. automodule:: pump._fast\n", &[("pump/__init__.py", ""), more]);
    assert_eq!(check(("setup.py", "")), ["1 error unknown_autodoc_target"]);
    assert_eq!(check(("setup.py", "Extension('pump._fast', ['a.c'])")), NONE);
    assert_eq!(check(("pump/_fast.pyx", "")), NONE);
}

#[test]
fn a_package_may_hand_its_names_to_a_lazy_importer() {
    let code = [("pump/__init__.py", "old = lazily(__name__, by_module={'pump.core': ['Pump']})\n")];
    assert_eq!(in_index("", ".. autoclass:: pump.Pump\n.. autoclass:: pump.Valve\n", &code), NONE);
}

#[test]
fn circles_of_imports_and_bases_end() {
    let files = [
        ("pump/__init__.py", "from .a import *\n"),
        ("pump/a.py", "from . import *\nfrom .b import stop\nclass A(B): ...\nclass B(A): ...\nC = C\n"),
        ("pump/b.py", "from .a import stop\n"),
    ];
    let found = in_index("", ":func:`pump.stop`\n:meth:`pump.A.run`\n:data:`pump.C`\n", &files);
    assert_eq!(found, ["1 warning unknown_python_object", "2 warning unknown_python_object"]);
}
