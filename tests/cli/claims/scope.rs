//! A claim is judged in its function and what that reaches, in every language.

use super::*;

const CLAIMS: &str = "The stop_pump function shall wait 30 seconds and raise ``Stalled``.";

/// The cited file, in which `stop_pump` calls into the others and its neighbour does not, then those.
const LANGUAGES: [&[(&str, &str)]; 8] = [
    &[
        ("app/pump.py", "from .valve import close as shut\ndef stop_pump(): shut()\ndef idle(): pass\n"),
        ("app/valve.py", "from app import limits\ndef close():\n  wait(limits.DELAY)\n  raise Stalled\n"),
        ("app/limits.py", "DELAY = 30\n"),
    ],
    &[
        ("src/pump.rs", "use crate::valve::close as shut;\nfn stop_pump() -> R { shut() }\nfn idle() {}\n"),
        ("src/valve.rs", "pub fn close() -> R {\n  wait(crate::limits::DELAY);\n\n  Err(Fault::Stalled)\n}\n"),
        ("src/limits.rs", "pub const DELAY: Duration = Duration::from_secs(30);\n"),
    ],
    &[
        ("src/pump.c", "#include \"valve.h\"\nint stop_pump(void) { return shut(); }\nvoid idle(void) {}\n"),
        ("src/valve.c", "#include \"valve.h\"\nint shut(void) {\n  wait(DELAY_MS);\n  return Stalled;\n}\n"),
        ("include/limits.h", "#define DELAY_MS (30 * 1000)\n"),
        ("include/valve.h", "#include \"limits.h\"\nint shut(void);\n"),
    ],
    &[
        ("src/pump.cpp", "#include <hw/valve.h>\nvoid Pump::stop_pump() { valve_.Shut(); }\nvoid idle() {}\n"),
        ("src/hw/valve.cpp", "#include <hw/valve.h>\nvoid Valve::Shut() {\n  wait(kDelay);\n  throw Stalled();\n}\n"),
        ("include/hw/valve.h", "constexpr auto kDelay = 30s;\nclass Valve { public: void Shut(); };\n"),
    ],
    &[
        (
            "pump/pump.go",
            "package pump\nimport \"x.test/m/valve\"\nfunc stop_pump() error { return valve.Shut() }\nfunc idle() {}\n",
        ),
        ("valve/valve.go", "package valve\nfunc Shut() error {\n  wait(delay)\n  return Stalled\n}\n"),
        ("valve/limits.go", "package valve; const delay = 30 * time.Second\n"),
    ],
    &[
        ("app/Pump.java", "import hw.Valve;\nclass Pump { void stop_pump() { valve.shut(); } void idle() {} }\n"),
        (
            "hw/Valve.java",
            "class Valve {\n  void shut() {\n    wait(Limits.DELAY);\n    throw new Stalled();\n  }\n}\n",
        ),
        ("hw/Limits.java", "class Limits { static final long DELAY = TimeUnit.SECONDS.toMillis(30); }\n"),
    ],
    &[
        (
            "lib/pump.js",
            "const valve = require('./valve')\nfunction stop_pump() { valve.shut() }\nfunction idle() {}\n",
        ),
        (
            "lib/valve.js",
            "const { DELAY } = require('./limits')\nfunction shut() {\n  wait(DELAY)\n  throw new Stalled()\n}\n",
        ),
        ("lib/limits.js", "const DELAY = 30_000\n"),
    ],
    &[
        ("src/pump.ts", "import { close as shut } from './hw'\nfunction stop_pump() { shut() }\nfunction idle() {}\n"),
        (
            "src/hw/valve.ts",
            "import { DELAY } from '../limits.js'\nexport function close() {\n  wait(DELAY)\n  throw new Stalled()\n}\n",
        ),
        ("src/limits.ts", "export const DELAY = 30\n"),
        ("src/hw/index.ts", "export * from './valve'\n"),
    ],
];

#[test]
fn what_a_function_reaches_through_imports_headers_and_aliases_is_its_evidence() {
    for files in LANGUAGES {
        let project = citing(CLAIMS, files);
        assert_eq!(claim_of(&project, "error"), format!("confirmed {}:4", files[1].0));
        assert_eq!(claim_of(&project, "value"), format!("confirmed {}:1", files[2].0));
    }
}

#[test]
fn a_claim_is_not_confirmed_by_the_neighbour_of_its_function() {
    for files in LANGUAGES {
        let project = citing(&CLAIMS.replace("stop_pump", "idle"), files);
        assert!(claim_of(&project, "error").starts_with("contradicted"), "{}", files[0].0);
        assert!(claim_of(&project, "value").starts_with("unconfirmed"), "{}", files[0].0);
    }
}

#[test]
fn each_sentence_is_judged_in_its_own_actor() {
    let code = "def start():\n    raise Early\ndef stop():\n    raise Late\n";
    let with = |body| rules(&citing(body, &[("a.py", code)]), &[]);
    assert_eq!(with("``start()`` raises Early. ``stop()`` closes the valve. It raises Late."), NONE);
    assert_eq!(
        with("``start()`` raises Late. ``stop()`` waits. It raises Early."),
        ["grounding.exception_raise_sites_exist"; 2]
    );
}

#[test]
fn in_a_whole_file_the_evidence_is_the_line_that_fits_the_words() {
    let code = "def set_rate(rate):\n    if rate < 0: raise ValueError\ndef set_name(name):\n    if not name: raise ValueError\n";
    assert_eq!(
        claim_of(&citing("An empty name shall cause a ValueError.", &[("a.py", code)]), "error"),
        "confirmed a.py:4"
    );
}

#[test]
fn what_cannot_be_followed_leaves_a_claim_unconfirmed_with_the_reason() {
    let two = "class A:\n    def run(self): raise Late\nclass B:\n    def run(self): pass\n";
    let huge = format!("def shut(): raise Late\n{}", "x = 1\n".repeat(750_000));
    let chain: String = (0..400).map(|n| format!("def f{n}(): f{}()\n", n + 1)).collect();
    for (actor, files, reason) in [
        ("run", &[("a.py", two)][..], "a.py:2, which may or may not take part"),
        ("stop", &[("a.py", &format!("{two}def stop(job): job.run()\n"))], "may or may not take part"),
        ("ping", &[("a.py", "def ping(): pong()\ndef pong(): ping()\n")], "it is part of a call cycle"),
        ("stop", &[("a.py", "def stop():\n    x = ) raise Late (\n")], "does not parse at line 2"),
        (
            "stop",
            &[("a.py", "from b import shut\ndef stop(): shut()\n"), ("b.py", &huge)],
            "b.py:1, which may or may not",
        ),
        ("f0", &[("a.py", &format!("{chain}def f400(): raise Late\n"))], "reaches more than 300 definitions"),
    ] {
        let project = citing(&format!("The {actor} function shall raise Late."), files);
        let claim = claim_of(&project, "error");
        assert!(claim.starts_with("unconfirmed") && claim.contains(reason), "{claim}");
        assert_eq!(rules(&project, &[]), NONE, "{reason}");
    }
}

#[test]
fn the_scope_lists_what_is_reached_and_nothing_else() {
    let files = [
        ("a.py", "from b import shut\ndef stop(): shut()\n"),
        ("b.py", "def shut(): pass\ndef other(): pass\n"),
        ("c.py", "def shut("),
    ];
    let need = need_of(&project(&["source_doc: a.py::stop"], "It stops.", &files));
    let scope = serde_json::json!([
        {"file": "a.py", "symbol": "stop", "reached": false},
        {"file": "b.py", "symbol": "shut", "reached": true},
    ]);
    assert_eq!(need["scope"], scope);
}
