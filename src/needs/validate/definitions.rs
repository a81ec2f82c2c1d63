//! The entries of `needs_schema_definitions`, or of its JSON file.

use std::sync::Arc;

use serde_json::Value;

use super::Audit;
use super::breach::{Breach, BreachKind};
use super::demands::{Demand, Sight};
use super::schema::{Read, SchemaMistake, SchemaNode, SchemaReader};
use crate::config::sphinx::SphinxConfig;
use crate::config::yaml::{self, Key};
use crate::diagnostic::Note;
use crate::needs::Inputs;
use crate::needs::metamodel::Metamodel;
use crate::text::{Place, TextFile};

const SETTING: &str = "needs_schema_definitions";
const FILE_SETTING: &str = "needs_schema_definitions_from_json";
const SEVERITIES: [&str; 3] = ["violation", "warning", "info"];

/// A misshapen entry is a breach, and the others still apply.
pub(super) fn read(inputs: &Inputs, model: &Metamodel, audit: &mut Audit) -> Vec<Demand> {
    let sphinx = inputs.sphinx;
    if let Some(setting) = [SETTING, FILE_SETTING].into_iter().find(|it| sphinx.sets(it) && !sphinx.raw(it).is_known())
    {
        let cause = format!("{setting} is computed, so only the schemas that are written out in full are applied");
        audit.notes.push(Note::at(&sphinx.locate(setting, &[]), cause));
    }
    let loaded = load(inputs, audit);
    let root = loaded.as_ref().map_or(sphinx.raw(SETTING).value, |(value, _)| value);
    if root.is_null() {
        return Vec::new();
    }
    let mut reader = SchemaReader::new(&root["$defs"], model);
    let entries = entries(&SchemaNode::root(root));
    let read =
        entries.map_or_else(|it| vec![Err(it)], |all| all.into_iter().map(|it| demand(it, &mut reader)).collect());
    let mut demands = Vec::new();
    for demand in read {
        match (demand, &loaded) {
            (Ok(demand), _) => demands.push(demand),
            (Err(mistake), Some((_, file))) => audit.breaches.push(mistake.at(yaml::locate(file, &mistake.path))),
            (Err(mistake), None) if sphinx.raw(SETTING).is_known() => {
                audit.breaches.push(mistake.in_setting(sphinx, SETTING, &[]));
            }
            (Err(_), None) => {}
        }
    }
    demands
}

fn load(inputs: &Inputs, audit: &mut Audit) -> Option<(Value, Arc<TextFile>)> {
    let (sphinx, files) = (inputs.sphinx, inputs.files);
    let path = sphinx.path_in(files, FILE_SETTING)?;
    let (place, cause) = match files.read(&path) {
        Ok(file) => match serde_json::from_str(&file.text) {
            Ok(value) => return Some((value, file)),
            Err(error) => (Place::new(&file, file.line_span(error.line())), format!("it is no JSON: {error}")),
        },
        Err(_) if !sphinx.raw(FILE_SETTING).is_known() => return None,
        Err(_) if !files.is_file(&path) && files.is_ignored(&path) => {
            audit.notes.push(Note::new(format!("the schemas in {path} are not applied, since a build writes it")));
            return None;
        }
        Err(error) => (sphinx.locate(FILE_SETTING, &[]), format!("{path}: {error}")),
    };
    audit.breaches.push(Breach::saying(BreachKind::Schema, place, cause));
    None
}

fn entries<'a>(root: &SchemaNode<'a>) -> Read<Vec<SchemaNode<'a>>> {
    match root.get("schemas") {
        Some(schemas) => schemas.items(),
        // Sphinx passes over such a file in silence, and then checks nothing.
        None => root.keywords(&["schemas", "$defs"], "the top level").map(|_| Vec::new()),
    }
}

fn demand<'a>(entry: SchemaNode<'a>, reader: &mut SchemaReader<'a>) -> Read<Demand> {
    let position = entry.path.iter().find_map(|key| if let Key::Index(at) = key { Some(at + 1) } else { None });
    let entry = reader.resolve(entry)?;
    entry.keywords(&["id", "severity", "message", "select", "validate"], "an entry of schemas")?;
    let text = |key| entry.get(key).map(|it| it.expect("a text", Value::as_str)).transpose();
    let severity = |node: SchemaNode| {
        node.expect("violation, warning or info", |it| SEVERITIES.iter().position(|name| it == name))
    };
    let severity = entry.get("severity").map(severity).transpose()?.unwrap_or_default();
    let validate = entry.get("validate").ok_or_else(|| entry.mistake("an entry of schemas has to have validate"))?;
    let numbered = || format!("schema {} of {SETTING}", position.unwrap_or_default());
    Ok(Demand {
        select: entry.get("select").map(|it| reader.object(it)).transpose()?.unwrap_or_default(),
        validation: reader.validation(validate, 0)?,
        source: text("id")?.map_or_else(numbered, |id| format!("the schema {id}")),
        remark: text("message")?.map(str::to_owned),
        is_advice: severity > 0,
        warning_type: ["sn_schema_violation", "sn_schema_warning", "sn_schema_info"][severity],
        ..Demand::new(Sight::Reduced, "")
    })
}

impl SchemaMistake {
    fn at(&self, place: Place) -> Breach {
        Breach::saying(BreachKind::Schema, place, &self.message).suggesting(self.nearest.as_deref())
    }

    /// `keys` lead from the setting to the schema.
    pub(super) fn in_setting(&self, sphinx: &SphinxConfig, setting: &str, keys: &[&str]) -> Breach {
        let mut keys = keys.to_vec();
        for (at, key) in self.path.iter().enumerate() {
            match (key, &self.path[..at]) {
                (Key::Name(name), _) => keys.push(name),
                // Each earlier entry has this key once, so as many of them lead past those entries.
                (Key::Index(index), [_]) if setting == SETTING => keys.extend(vec!["validate"; *index]),
                (Key::Index(_), _) => {}
            }
        }
        self.at(sphinx.locate(setting, &keys))
    }
}
