//! Gathers what the project's files ask of its needs.

use serde_json::Value;

use super::schema::{Limits, ObjectSchema, SchemaReader};
use crate::diagnostic::Note;
use crate::files::paths;
use crate::needs::conventions::{CATALOG_FILE, Conventions};
use crate::needs::metamodel::{declared_on, lineage};
use crate::needs::{Inputs, json};

pub const CONFIGURATION: &str = "the Sphinx-Needs configuration";
const CONSTRAINTS: &str = "needs_constraints";

#[derive(Default)]
pub struct Demand {
    pub for_type: Option<String>,
    /// It applies to the needs that have this shape.
    pub select: ObjectSchema,
    pub shape: ObjectSchema,
    /// A link option, and the types that it may point at, with their heirs.
    pub target_types: Vec<(String, Vec<String>)>,
    /// Who asks.
    pub source: String,
    /// Its author rates a breach below an error.
    pub is_advice: bool,
}

pub fn gather(inputs: &Inputs, conventions: &Conventions, notes: &mut Vec<Note>) -> Vec<Demand> {
    let definitions = definitions(inputs, notes);
    let (config, mut reader) = (&inputs.sphinx.needs, SchemaReader::new(&definitions));
    let types = &config.types.value;
    let mut declare = |for_type: Option<&String>, declarations: Vec<_>| {
        let mut demand = Demand { for_type: for_type.cloned(), source: CONFIGURATION.into(), ..Demand::default() };
        for (name, schema, targets) in declarations {
            demand.shape.properties.push((String::clone(name), reader.limits(schema)));
            if let Some(targets) = Value::as_array(targets) {
                let is_target = |name: &String| targets.iter().any(|target| target == name);
                let heirs = types.iter().filter(|heir| lineage(types, heir).any(|it| is_target(&it.directive)));
                demand.target_types.push((name.clone(), heirs.map(|it| it.directive.clone()).collect()));
            }
        }
        demand.shape.properties.retain(|(_, limits)| !limits.is_empty());
        demand
    };
    let fields = config.fields.value.iter().map(|it| (&it.name, &it.schema, &Value::Null));
    let links =
        config.links.value.iter().map(|it| (&it.name, &it.declaration["schema"], &it.declaration["target_types"]));
    let mut general = declare(None, fields.chain(links).collect());
    if let Some(statuses) = config.statuses.known().filter(|it| !it.is_empty()) {
        general.shape.properties.push(("status".into(), Limits::one_of(statuses.clone())));
    }
    if let Some(tags) = config.tags.known().filter(|it| !it.is_empty()) {
        general.shape.properties.push(("tags".into(), Limits::for_each_item(Limits::one_of(tags.clone()))));
    }
    let mut demands = vec![general];
    for need_type in types {
        let own = declared_on(types, need_type).map(|(name, it)| (name, &it["schema"], &it["target_types"]));
        demands.push(declare(Some(&need_type.directive), own.collect()));
    }
    for definition in definitions["schemas"].as_array().into_iter().flatten() {
        demands.extend(demand_of(definition, &mut reader));
    }
    for (name, artefact) in &conventions.catalog {
        let required = artefact.required_fields.iter().chain(artefact.required_links.iter()).cloned().collect();
        let lifecycle = artefact.lifecycle.iter().next().map(|_| Limits::one_of(artefact.lifecycle.iter().cloned()));
        let shape =
            ObjectSchema { required, properties: lifecycle.map(|it| ("status".into(), it)).into_iter().collect() };
        demands.push(Demand { for_type: Some(name.clone()), shape, source: CATALOG_FILE.into(), ..Demand::default() });
    }
    if inputs.sphinx.sets(CONSTRAINTS) && !inputs.sphinx.raw(CONSTRAINTS).known().is_some_and(|it| json::is_empty(it)) {
        notes.push(Note::new(format!("{CONSTRAINTS} is not read, so its constraints are left to Sphinx to check")));
    }
    if !reader.skipped.is_empty() {
        let keywords = Vec::from_iter(reader.skipped).join(", ");
        notes.push(Note::new(format!("these keywords of the needs' schemas are left to Sphinx to check: {keywords}")));
    }
    demands
        .retain(|it| !(it.shape.required.is_empty() && it.shape.properties.is_empty() && it.target_types.is_empty()));
    demands
}

/// `None` when we cannot tell which needs the definition selects.
fn demand_of<'a>(definition: &'a Value, reader: &mut SchemaReader<'a>) -> Option<Demand> {
    let skipped_before = reader.skip_count;
    let select = reader.shape(&definition["select"]);
    if reader.skip_count > skipped_before {
        return None;
    }
    if !definition["validate"]["network"].is_null() {
        reader.skip("network");
    }
    Some(Demand {
        select,
        shape: reader.shape(&definition["validate"]["local"]),
        source: definition["id"].as_str().map_or("needs_schema_definitions".into(), |id| format!("the schema {id}")),
        is_advice: definition["severity"] == "warning" || definition["severity"] == "info",
        ..Demand::default()
    })
}

fn definitions(inputs: &Inputs, notes: &mut Vec<Note>) -> Value {
    let Some(written) = inputs.sphinx.raw("needs_schema_definitions_from_json").value.as_str() else {
        return inputs.sphinx.raw("needs_schema_definitions").value.clone();
    };
    let path = inputs.files.join(paths::parent(inputs.sphinx.conf_path.as_deref().unwrap_or_default()), written);
    let file = inputs.files.read(&path).map_err(|error| error.to_string());
    let parsed = file.and_then(|file| serde_json::from_str(&file.text).map_err(|error| error.to_string()));
    parsed
        .map_err(|cause| notes.push(Note::new(format!("{path}: {cause}; its schemas are not applied"))))
        .unwrap_or_default()
}
