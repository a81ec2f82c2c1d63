//! `schema`: the JSON Schemas of what we read and write, generated from the Rust types.

use std::path::Path;

use clap::ValueEnum;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

use super::{Status, Terminal};
use crate::check::baseline::Baseline;
use crate::claims::wordings::file::WordingsFile;
use crate::config::settings::Settings;
use crate::error::Error;
use crate::graph::saved::SavedGraph;
use crate::report::claims::ClaimsReport;
use crate::report::findings::Findings;
use crate::report::json::Report;
use crate::rule::syntax::{RuleFile, SharedFile};
use crate::rule::{Examples, Library};

#[derive(clap::Args)]
pub struct Args {
    name: Name,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// The output of `check --format json`
    Report,
    /// The output of `ground`, and the files of `--findings-dir`
    Findings,
    /// The output of `claims --format json`
    Claims,
    /// A rule file
    Rule,
    /// A file in the `shared` folder of rules
    Shared,
    /// A file in the `wordings` folder of rules
    Wordings,
    /// creqlint.toml, or the `tool.creqlint` table of pyproject.toml
    Config,
    /// The output of `graph`, as YAML or JSON
    Graph,
    /// The file of `--write-baseline`
    Baseline,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let (input, output) = (SchemaSettings::draft2020_12, || SchemaSettings::draft2020_12().for_serialize());
    let mut schema = match args.name {
        Name::Report => generate::<Report>(output()),
        Name::Findings => generate::<Findings>(output()),
        Name::Claims => generate::<ClaimsReport>(output()),
        Name::Wordings => generate::<WordingsFile>(input()),
        Name::Rule => generate::<RuleFile>(input()),
        Name::Shared => generate::<SharedFile>(input()),
        Name::Config => generate::<Settings>(input()),
        Name::Graph => generate::<SavedGraph>(input()),
        Name::Baseline => generate::<Baseline>(input()),
    };
    for pointer in ["/properties/axes", "/$defs/Findings/properties/axes"] {
        if let Some(axes) = schema.pointer_mut(pointer).and_then(Value::as_object_mut) {
            name_axes(axes)?;
        }
    }
    let name = args.name.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
    schema.insert("$id".to_owned(), format!("urn:creqlint:schema:{name}.v1.schema.json").into());
    terminal.json(&schema)?;
    Ok(Status::Clean)
}

fn generate<T: JsonSchema>(settings: SchemaSettings) -> Schema {
    settings.with_transform(RecursiveTransform(close_map)).into_generator().into_root_schema_for::<T>()
}

/// A map's keys become a pattern, so that every object has `additionalProperties: false`.
fn close_map(schema: &mut Schema) {
    if let Some(values) = schema.get("additionalProperties").filter(|values| values.is_object()).cloned() {
        let keys =
            schema.get("propertyNames").and_then(|names| names["pattern"].as_str()).unwrap_or(r"^[\s\S]+$").to_owned();
        schema.remove("propertyNames");
        schema.insert("patternProperties".to_owned(), json!({keys: values}));
        schema.insert("additionalProperties".to_owned(), false.into());
    }
}

/// The Rust type knows no axis, so their names come from the rules.
fn name_axes(axes: &mut Map<String, Value>) -> Result<(), Error> {
    let library = Library::read(Path::new(""), &[], Examples::Omit)?;
    let ids = library.profile.iter().flat_map(|profile| &profile.value.axes);
    let names: Vec<&str> = ids.filter_map(|id| Some(id.split_once('.')?.1)).collect();
    let axis = axes.shift_remove("patternProperties").and_then(|it| it.as_object()?.values().next().cloned());
    let properties = names.iter().map(|&name| (name.to_owned(), axis.clone().unwrap_or_default()));
    axes.insert("properties".to_owned(), Value::Object(properties.collect()));
    axes.insert("required".to_owned(), names.into());
    Ok(())
}
