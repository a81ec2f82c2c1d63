//! The options that Sphinx-Needs derives from others.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Deserialize;
use serde_json::Value;

use super::declared_on;
use crate::config::sphinx::NeedsConfig;

#[derive(Debug, Default)]
pub struct Derivation {
    general: Option<Recipe>,
    by_type: FxHashMap<String, Recipe>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Recipe {
    /// A digest of the listed fields.
    Hash { fields: Vec<String> },
    /// A digest of all that the author wrote.
    Fingerprint {
        #[serde(default)]
        exclude: Vec<String>,
    },
    /// One that we do not work out.
    #[serde(other)]
    Other,
}

impl Derivation {
    pub fn recipe_for(&self, type_name: &str) -> Option<&Recipe> {
        self.by_type.get(type_name).or(self.general.as_ref())
    }

    /// Whether it is a hash or a fingerprint on every type that has it.
    pub fn is_digest(&self) -> bool {
        !self.general.iter().chain(self.by_type.values()).any(|recipe| matches!(recipe, Recipe::Other))
    }
}

pub(super) fn read(config: &NeedsConfig) -> IndexMap<String, Derivation, FxBuildHasher> {
    let recipe = |rule: &Value| (!rule.is_null()).then(|| Recipe::deserialize(rule).unwrap_or(Recipe::Other));
    let mut derived = IndexMap::<String, Derivation, FxBuildHasher>::default();
    let mut add = |option: &String, type_name: Option<&String>, rule: &Value| {
        let Some(recipe) = recipe(rule) else { return };
        let derivation = derived.entry(option.clone()).or_default();
        match type_name {
            Some(name) => drop(derivation.by_type.entry(name.clone()).or_insert(recipe)),
            None => derivation.general = Some(recipe),
        }
    };
    for need_type in &config.types.value {
        for (name, declaration) in declared_on(&config.types.value, need_type) {
            add(name, Some(&need_type.directive), &declaration["derive"]);
        }
    }
    let fields = config.fields.value.iter().map(|it| (&it.name, &it.declaration));
    for (name, declaration) in fields.chain(config.links.value.iter().map(|it| (&it.name, &it.declaration))) {
        add(name, None, &declaration["derive"]);
        for (type_name, rule) in declaration["derive_by_type"].as_object().into_iter().flatten() {
            add(name, Some(type_name), rule);
        }
    }
    derived
}
