//! Each file in `fixtures/facts/` holds cases of one language: code, then lines `=> kind: fact; fact`.

use std::fmt::Write;
use std::path::Path;

use super::*;

fn source(path: &str, text: &str) -> Arc<Source> {
    Sources::new(Arc::new(Files::in_memory([(path.to_owned(), text.to_owned())]))).get(path)
}

/// A fact in short: `+` if public, `parent.`, the name, the comparison or value, and `in` its scope.
fn describe(source: &Source, fact: &Fact) -> String {
    let file = source.file().unwrap();
    let mut line = String::from(if fact.public { "+" } else { "" });
    match source.parsed().scope_of(fact).filter(|_| fact.kind == FactKind::Function) {
        Some(scope) => return line + scope,
        None if !fact.parent.is_empty() && fact.kind != FactKind::Compare => {
            write!(line, "{}.", file.slice(fact.parent)).unwrap()
        }
        None => {}
    }
    line += file.slice(if fact.name.is_empty() { fact.span } else { fact.name }).trim();
    let operator = if fact.negated { "!=" } else { "==" };
    match fact.operand {
        Operand::Literal(value) => write!(line, " {operator} '{}'", file.slice(value)).unwrap(),
        Operand::Symbol(symbol) => write!(line, " {operator} {}", file.slice(symbol)).unwrap(),
        Operand::Unknown if fact.kind == FactKind::Compare => write!(line, " {operator} ?").unwrap(),
        Operand::Unknown => {}
    }
    let scoped = matches!(fact.kind, FactKind::Branch | FactKind::Comment | FactKind::Property);
    if let Some(scope) = source.parsed().scope_of(fact).filter(|_| scoped) {
        write!(line, " in {scope}").unwrap();
    }
    line
}

fn described(source: &Source, kind: &str) -> Vec<String> {
    let facts = source.facts_of(FactKind::named(kind).unwrap());
    let mut lines: Vec<_> = facts.iter().map(|fact| describe(source, fact)).collect();
    lines.sort();
    lines
}

#[test]
fn each_language_gives_the_facts_in_its_fixture() {
    let mut wrong = Vec::new();
    for language in &language::LANGUAGES {
        let extension = language.extensions[0];
        let path = format!("fixtures/facts/{extension}.txt");
        let cases = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&path)).unwrap();
        for case in cases.split("\n----\n") {
            let (code, expectations) = case.split_once("\n=> ").unwrap();
            for line_end in ["\n", "\r\n", "\r"] {
                let source = source(&format!("a.{extension}"), &format!("{code}\n").replace('\n', line_end));
                for (kind, facts) in expectations.split("\n=> ").map(|line| line.split_once(':').unwrap()) {
                    let mut expected: Vec<_> = facts.split(" ; ").map(str::trim).filter(|it| !it.is_empty()).collect();
                    expected.sort_unstable();
                    let found = described(&source, kind);
                    if found != expected {
                        wrong.push(format!("{path}:\n{code}\n  {kind}: {found:?}\n  wanted: {expected:?}"));
                    }
                }
            }
        }
    }
    wrong.dedup();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn deep_nesting_keeps_the_facts_around_it() {
    let deep = 20_000;
    let nested = format!("{}x{}", "(".repeat(deep), ")".repeat(deep));
    let chained = format!("A{}", ".b()".repeat(deep));
    let text = format!("{nested} == 'a'\nraise {chained}\ndef last(): raise Late\n");
    let source = source("a.py", &text);
    assert_eq!(described(&source, "function"), ["+last"]);
    assert!(described(&source, "raise").contains(&"Late".to_owned()));
}

#[test]
fn a_statement_that_is_too_costly_to_search_counts_as_not_parsed() {
    let text = format!("void f() {{ throw {}B(); }}\nvoid g() {{ throw Late(); }}\n", "a::".repeat(200));
    let source = source("a.cpp", &text);
    assert!(described(&source, "syntax_error")[0].starts_with("throw a::a::"));
    assert!(described(&source, "raise").contains(&"Late".to_owned()));
}

#[test]
fn the_package_is_the_top_most_python_one_or_the_nearest_with_a_manifest() {
    let paths = ["src/app/__init__.py", "src/app/cli/__init__.py", "web/package.json", "Cargo.toml"];
    let sources = Sources::new(Arc::new(Files::in_memory(paths.map(|path| (path.to_owned(), String::new())))));
    assert_eq!(sources.get("src/app/cli/main.py").package(), Some("src/app"));
    assert_eq!(sources.get("web/src/main.ts").package(), Some("web"));
    assert_eq!(sources.get("src/main.rs").package(), Some(""));
    assert_eq!(source("src/main.py", "").package(), None);
}
