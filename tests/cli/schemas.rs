//! The JSON Schemas: fresh, closed, and true of real input and output.

use std::collections::BTreeSet;
use std::fs;

use jsonschema::error::ValidationErrorKind;
use serde_json::{Value, json};

use crate::support::{Project, assert_fresh, repository};

const NAMES: [&str; 12] = [
    "baseline", "claims", "config", "findings", "graph", "impact", "matrix", "report", "review", "rule", "shared",
    "wordings",
];

fn file_name(name: &str) -> String {
    format!("{name}.v1.schema.json")
}

fn schema(name: &str) -> Value {
    Project::new(&[]).run(&["schema", name]).json()
}

fn yaml(path: impl AsRef<std::path::Path>) -> Value {
    serde_yaml::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// A real document for each schema, and a nested object in it.
fn samples() -> [(&'static str, Value, &'static str); 12] {
    let project = Project::copy_of("examples/pump");
    project.run(&["check", "--write-baseline", "baseline.json"]);
    project.run(&["review", "CREQ_stop"]);
    let record = fs::read_dir(project.root().join(".creqlint/reviews")).unwrap().next().unwrap().unwrap().path();
    project.git(&["init -q"]);
    let settings = "select = [\"ALL\"]\n[severity]\nrst = \"info\"\n[params.\"prose.prohibited_word\"]\nwords = {req = [\"just\"]}\n\
                    [[per_file_ignores]]\nfiles = [\"old/**\"]\nrules = [\"rst\"]\n";
    [
        ("baseline", yaml(project.root().join("baseline.json")), "/entries/0"),
        ("claims", project.run(&["claims", "--format", "json"]).json(), "/needs/0/claims/0/evidence/0"),
        ("config", toml::from_str(settings).unwrap(), "/per_file_ignores/0"),
        ("findings", project.run(&["ground", "CREQ_stop"]).json(), "/axes"),
        ("graph", project.run(&["graph", "--format", "json"]).json(), "/edges/0"),
        ("impact", project.run(&["impact", "HEAD", "--format", "json"]).json(), "/needs/0/reasons/0"),
        ("matrix", project.run(&["matrix", "--format", "json"]).json(), "/needs/0"),
        ("report", project.run(&["check", "--format", "json"]).json(), "/findings/0/axes/named_symbol_exists"),
        ("review", yaml(record), "/code/ties/0"),
        ("rule", yaml(repository("rules/prose/one_shall.yaml")), "/examples/0"),
        ("shared", yaml(repository("rules/shared/strategies.yaml")), "/steps/prefix_glob_expansion/params/name"),
        ("wordings", yaml(repository("rules/wordings/numbers.yaml")), "/units/0"),
    ]
}

/// The pointers of the object schemas that allow keys that they do not name.
fn open_objects(schema: &Value, pointer: &str) -> Vec<String> {
    let mut open = Vec::new();
    let is_object =
        |kind: &Value| kind == "object" || kind.as_array().is_some_and(|all| all.contains(&json!("object")));
    if is_object(&schema["type"]) && schema["additionalProperties"] != false {
        open.push(pointer.to_owned());
    }
    let children: Vec<(String, &Value)> = match schema {
        Value::Object(entries) => entries.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    open.extend(children.into_iter().flat_map(|(key, child)| open_objects(child, &format!("{pointer}/{key}"))));
    open
}

#[test]
fn the_generated_schemas_are_fresh_and_there_are_no_others() {
    for name in NAMES {
        assert_fresh(&format!("schemas/{}", file_name(name)), &Project::new(&[]).run(&["schema", name]).stdout);
    }
    let files = fs::read_dir(repository("schemas")).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    assert_eq!(files.collect::<BTreeSet<_>>(), NAMES.map(file_name).into());
}

#[test]
fn each_schema_is_valid_closed_and_named_after_its_file() {
    for name in NAMES {
        let schema = schema(name);
        assert!(jsonschema::draft202012::meta::is_valid(&schema), "{name}");
        assert_eq!(schema["$id"], format!("urn:creqlint:schema:{}", file_name(name)));
        assert_eq!(open_objects(&schema, ""), [""; 0], "{name}");
    }
}

#[test]
fn the_walker_catches_an_opened_schema() {
    let mut report = schema("report");
    report["$defs"]["Related"].as_object_mut().unwrap().remove("additionalProperties");
    assert_eq!(open_objects(&report, ""), ["/$defs/Related"]);
}

#[test]
fn the_report_refers_to_the_findings_and_rule_ids_carry_their_pattern() {
    let (report, rule) = (schema("report"), schema("rule"));
    assert_eq!(report["properties"]["findings"]["items"]["$ref"], "#/$defs/Findings");
    assert_eq!(report["$defs"]["Findings"]["properties"], schema("findings")["properties"]);
    assert_eq!(rule["properties"]["id"]["pattern"], r"^[a-z][a-z0-9_]*\.[a-z][a-z0-9_]*$");
    assert_eq!(report["$defs"]["Diagnostic"]["properties"]["rule"]["pattern"], rule["properties"]["id"]["pattern"]);
}

#[test]
fn real_documents_validate_until_a_nested_object_gets_an_extra_key() {
    let samples = samples();
    assert_eq!(samples.each_ref().map(|sample| sample.0), NAMES);
    for (name, mut document, pointer) in samples {
        let validator = jsonschema::validator_for(&schema(name)).unwrap();
        assert_eq!(
            validator.iter_errors(&document).map(|error| error.to_string()).collect::<Vec<_>>(),
            [""; 0],
            "{name}"
        );
        document.pointer_mut(pointer).unwrap_or_else(|| panic!("{name} has no {pointer}"))["surplus"] = json!(1);
        let errors: Vec<_> = validator.iter_errors(&document).collect();
        assert_eq!(errors.len(), 1, "{name}");
        assert_eq!(errors[0].instance_path().as_str(), pointer);
        assert!(
            matches!(errors[0].kind(), ValidationErrorKind::AdditionalProperties { unexpected } if *unexpected == ["surplus"])
        );
    }
}

#[test]
fn every_built_in_rule_file_validates() {
    let [rule, shared, wordings] =
        ["rule", "shared", "wordings"].map(|name| jsonschema::validator_for(&schema(name)).unwrap());
    for family in fs::read_dir(repository("rules")).unwrap().map(|it| it.unwrap().path()) {
        let validator = match family.file_name().unwrap().to_str().unwrap() {
            "shared" => &shared,
            "wordings" => &wordings,
            _ => &rule,
        };
        for path in fs::read_dir(family).unwrap().map(|it| it.unwrap().path()) {
            assert_eq!(validator.validate(&yaml(&path)).map_err(|error| error.to_string()), Ok(()), "{path:?}");
        }
    }
}
