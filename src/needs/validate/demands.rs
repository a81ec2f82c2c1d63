//! Gathers what the project's files ask of its needs.

use serde_json::Value;

use super::breach::CONFIGURATION;
use super::limits::Limits;
use super::schema::{NeedSchema, ObjectSchema, SchemaNode, SchemaReader};
use super::{Audit, definitions};
use crate::config::sphinx::{OptionOrigin, SphinxConfig};
use crate::needs::conventions::{CATALOG_FILE, Conventions};
use crate::needs::metamodel::{Metamodel, declared_on, lineage};
use crate::needs::{Inputs, Needs};

pub struct Demand {
    pub for_type: Option<String>,
    /// It applies to the needs that have this shape.
    pub select: ObjectSchema,
    pub validation: NeedSchema,
    pub sight: Sight,
    /// A link option, and the types that it may point at, with their heirs.
    pub target_types: Vec<(String, Vec<String>)>,
    /// Who asks.
    pub source: String,
    /// Its author's words on it.
    pub remark: Option<String>,
    /// Its author rates a breach below an error.
    pub is_advice: bool,
    /// The type under which Sphinx warns of a breach.
    pub warning_type: &'static str,
}

/// Which of a need's fields a schema gets to see. None sees one that is null.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    /// `select` sees the options, empty lists too, and a few core fields.
    Selecting,
    /// The schema in a declaration sees empty lists too.
    Declared,
    /// `validate` sees what differs from the default.
    Reduced,
    /// The catalogue sees only what is not empty.
    Filled,
}

impl Demand {
    pub fn new(sight: Sight, source: &str) -> Self {
        Self {
            for_type: None,
            select: ObjectSchema::default(),
            validation: NeedSchema::default(),
            sight,
            target_types: Vec::new(),
            source: source.to_owned(),
            remark: None,
            is_advice: false,
            warning_type: "sn_schema_violation",
        }
    }

    fn is_empty(&self) -> bool {
        let NeedSchema { local, network, .. } = &self.validation;
        local.required.is_empty()
            && local.properties.is_empty()
            && local.closed_to.is_empty()
            && network.is_empty()
            && self.target_types.is_empty()
    }
}

pub(super) fn gather(needs: &Needs, inputs: &Inputs, conventions: &Conventions, audit: &mut Audit) -> Vec<Demand> {
    let mut demands = of_declarations(inputs.sphinx, &needs.metamodel, audit);
    demands.extend(definitions::read(inputs, &needs.metamodel, audit));
    if inputs.sphinx.raw("needs_schema_validation_enabled").value == false {
        demands.iter_mut().for_each(|demand| demand.validation = NeedSchema::default());
    }
    for (name, artefact) in &conventions.catalog {
        let mut demand = Demand { for_type: Some(name.clone()), ..Demand::new(Sight::Filled, CATALOG_FILE) };
        let shape = &mut demand.validation.local;
        shape.required.extend(artefact.required_fields.iter().chain(artefact.required_links.iter()).cloned());
        let lifecycle = artefact.lifecycle.iter().next().map(|_| Limits::one_of(artefact.lifecycle.iter().cloned()));
        shape.properties.extend(lifecycle.map(|it| ("status".into(), it)));
        demands.push(demand);
    }
    demands.retain(|it| !it.is_empty());
    demands
}

/// One demand for all needs, then one for each type.
fn of_declarations(sphinx: &SphinxConfig, model: &Metamodel, audit: &mut Audit) -> Vec<Demand> {
    let (config, types) = (&sphinx.needs, &sphinx.needs.types.value);
    let mut declare = |demand: &mut Demand, setting: &str, name: &String, declaration: &Value| {
        let schema = declaration.get("schema").filter(|it| !it.is_null()).map(SchemaNode::root);
        match schema.map(|it| SchemaReader::new(&Value::Null, model).limits_of(name, it)) {
            Some(Ok(limits)) if !limits.is_empty() => demand.validation.local.properties.push((name.clone(), limits)),
            Some(Err(mistake)) if sphinx.raw(setting).is_known() => {
                audit.breaches.push(mistake.in_setting(sphinx, setting, &[name]));
            }
            _ => {}
        }
        if let Some(targets) = declaration["target_types"].as_array() {
            let is_target = |name: &String| targets.iter().any(|target| target == name);
            let heirs = types.iter().filter(|heir| lineage(types, heir).any(|it| is_target(&it.directive)));
            demand.target_types.push((name.clone(), heirs.map(|it| it.directive.clone()).collect()));
        }
    };
    let mut general = Demand::new(Sight::Declared, CONFIGURATION);
    let setting = |origin, new, old| match origin {
        OptionOrigin::Table => Some(new),
        OptionOrigin::List => Some(old),
        _ => None,
    };
    let fields = config.fields.value.iter().filter(|it| !model.is_link(&it.name));
    let fields =
        fields.map(|it| (setting(it.origin, "needs_fields", "needs_extra_options"), &it.name, &it.declaration));
    let links = config
        .links
        .value
        .iter()
        .map(|it| (setting(it.origin, "needs_links", "needs_extra_links"), &it.name, &it.declaration));
    for (setting, name, declaration) in fields.chain(links) {
        setting.into_iter().for_each(|setting| declare(&mut general, setting, name, declaration));
    }
    let properties = &mut general.validation.local.properties;
    if let Some(statuses) = config.statuses.known().filter(|it| !it.is_empty()) {
        properties.push(("status".into(), Limits::one_of(statuses.clone())));
    }
    if let Some(tags) = config.tags.known().filter(|it| !it.is_empty()) {
        properties.push(("tags".into(), Limits::for_each_item(Limits::one_of(tags.clone()))));
    }
    let mut demands = vec![general];
    for need_type in types {
        let for_type = Some(need_type.directive.clone());
        let mut demand = Demand { for_type, ..Demand::new(Sight::Declared, CONFIGURATION) };
        declared_on(types, need_type).for_each(|(name, it)| declare(&mut demand, "needs_types", name, it));
        demands.push(demand);
    }
    demands
}
