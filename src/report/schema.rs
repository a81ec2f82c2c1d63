//! The JSON Schemas of what we read and write, generated from the Rust types.

use clap::ValueEnum;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

use crate::claims::wordings::file::WordingsFile;
use crate::config::settings::Settings;
use crate::error::Error;
use crate::graph::saved::SavedGraph;
use crate::operations::check::baseline::Baseline;
use crate::report::claims::ClaimsReport;
use crate::report::findings::Findings;
use crate::report::impact::ImpactReport;
use crate::report::json::Report;
use crate::report::matrix::MatrixReport;
use crate::review::ReviewRecord;
use crate::rule::syntax::{RuleFile, SharedFile};
use crate::rule::{Examples, Library};

#[derive(Clone, Copy, ValueEnum)]
pub enum SchemaName {
    /// The output of `check --format json`
    Report,
    /// The output of `ground`, and the files of `--findings-dir`
    Findings,
    /// The output of `claims --format json`
    Claims,
    /// The output of `impact --format json`
    Impact,
    /// A record under `.creqlint/reviews`
    Review,
    /// The output of `matrix --format json`
    Matrix,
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

pub fn of(name: SchemaName) -> Result<Schema, Error> {
    let (input, output) = (SchemaSettings::draft2020_12, || SchemaSettings::draft2020_12().for_serialize());
    let mut schema = match name {
        SchemaName::Report => generate::<Report>(output()),
        SchemaName::Findings => generate::<Findings>(output()),
        SchemaName::Claims => generate::<ClaimsReport>(output()),
        SchemaName::Impact => generate::<ImpactReport>(output()),
        SchemaName::Review => generate::<ReviewRecord>(input()),
        SchemaName::Matrix => generate::<MatrixReport>(output()),
        SchemaName::Wordings => generate::<WordingsFile>(input()),
        SchemaName::Rule => generate::<RuleFile>(input()),
        SchemaName::Shared => generate::<SharedFile>(input()),
        SchemaName::Config => generate::<Settings>(input()),
        SchemaName::Graph => generate::<SavedGraph>(input()),
        SchemaName::Baseline => generate::<Baseline>(input()),
    };
    for pointer in ["/properties/axes", "/$defs/Findings/properties/axes"] {
        if let Some(axes) = schema.pointer_mut(pointer).and_then(Value::as_object_mut) {
            name_axes(axes)?;
        }
    }
    let name = name.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
    schema.insert("$id".to_owned(), format!("urn:creqlint:schema:{name}.v1.schema.json").into());
    Ok(schema)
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
    let library = Library::read(&Default::default(), &[], Examples::Omit)?;
    let ids = library.profile.iter().flat_map(|profile| &profile.value.axes);
    let names: Vec<&str> = ids.filter_map(|id| Some(id.split_once('.')?.1)).collect();
    let axis = axes.shift_remove("patternProperties").and_then(|it| it.as_object()?.values().next().cloned());
    let properties = names.iter().map(|&name| (name.to_owned(), axis.clone().unwrap_or_default()));
    axes.insert("properties".to_owned(), Value::Object(properties.collect()));
    axes.insert("required".to_owned(), names.into());
    Ok(())
}
