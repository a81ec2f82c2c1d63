//! The fields and link types of a project, in their old and new spellings.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{ConfValues, NeedType, Setting, SettingOrigin, declarations};

/// Keys of a type's declaration that bind only the needs of that type.
const PER_TYPE: [&str; 6] = ["default", "predicates", "nullable", "target_types", "derive", "schema"];

#[derive(Clone, Debug, Default)]
pub struct LinkConfig {
    pub name: String,
    pub allow_dead_links: bool,
    /// The declaration as written, for `default`, `copy`, `target_types`, `parse_conditions` and the like.
    pub declaration: Value,
    pub origin: OptionOrigin,
}

#[derive(Clone, Debug, Default)]
pub struct FieldConfig {
    pub name: String,
    /// A JSON Schema, or null.
    pub schema: Value,
    /// The declaration as written, for `default`, `nullable`, `parse_variants` and the like.
    pub declaration: Value,
    pub origin: OptionOrigin,
}

/// What declares a field or a link type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OptionOrigin {
    /// `needs_fields` or `needs_links`.
    Table,
    /// `needs_extra_options` or `needs_extra_links`.
    List,
    /// Only some entries of `needs_types`, whose needs alone may set it.
    Types,
    /// Sphinx-Needs itself, an extension or creqlint's settings.
    #[default]
    Added,
    /// A service that only the versions up to 8 always have.
    OldService,
}

pub(super) struct OptionReader<'a> {
    pub values: &'a ConfValues,
    pub types: &'a [NeedType],
    pub floor: SettingOrigin,
}

/// A name with its declaration and origin.
pub(super) type DeclaredOption = (String, Value, OptionOrigin);

pub(super) fn added(name: &str) -> DeclaredOption {
    (name.to_owned(), Value::Null, OptionOrigin::Added)
}

impl OptionReader<'_> {
    /// The new spelling, the old one, `more`, then what only types declare. The first of a name counts.
    fn combine(&self, [kind, old, old_key]: [&str; 3], more: Vec<DeclaredOption>) -> Setting<Vec<DeclaredOption>> {
        let (new, old) = (self.values.get(&format!("needs_{kind}")), self.values.get(old));
        let from = |origin| move |(name, it): (&str, &Value)| (name.to_owned(), it.clone(), origin);
        let stated = declarations(new.value, "name").map(from(OptionOrigin::Table));
        let stated = stated.chain(declarations(old.value, old_key).map(from(OptionOrigin::List)));
        let on_types = self.types.iter().flat_map(|it| declarations(&it.declaration[kind], "name"));
        let on_types = on_types.map(|(name, it)| (name.to_owned(), shared_part(it), OptionOrigin::Types));
        let mut all = IndexMap::<String, DeclaredOption>::new();
        for option in stated.chain(more).chain(on_types) {
            let first = all.entry(option.0.clone()).or_insert_with(|| option.clone());
            // Of the types that declare a field, any one may say what its values are.
            if first.2 == OptionOrigin::Types && first.1["schema"]["type"].is_null() {
                *first = option;
            }
        }
        let origin = new.origin.max(old.origin).max(self.floor);
        // Types that are computed may declare more.
        let origin = if self.values.get("needs_types").is_known() { origin } else { SettingOrigin::Computed };
        Setting { value: all.into_values().collect(), origin }
    }

    pub fn links(&self, more: Vec<DeclaredOption>) -> Setting<Vec<LinkConfig>> {
        let link = |(name, declaration, origin): DeclaredOption| LinkConfig {
            name,
            allow_dead_links: declaration["allow_dead_links"] == true,
            declaration,
            origin,
        };
        self.combine(["links", "needs_extra_links", "option"], more).map(|it| it.into_iter().map(link).collect())
    }

    pub fn fields(&self, more: Vec<DeclaredOption>) -> Setting<Vec<FieldConfig>> {
        let field = |(name, declaration, origin): DeclaredOption| FieldConfig {
            name,
            schema: declaration["schema"].clone(),
            declaration,
            origin,
        };
        self.combine(["fields", "needs_extra_options", "name"], more).map(|it| it.into_iter().map(field).collect())
    }
}

/// What a declaration on one type says about the option on all types.
fn shared_part(declaration: &Value) -> Value {
    let mut shared = declaration.as_object().cloned().unwrap_or_default();
    shared.retain(|key, _| !PER_TYPE.contains(&key.as_str()));
    let schema = &declaration["schema"];
    match (&schema["type"], &schema["items"]["type"]) {
        (Value::Null, _) => None,
        (kind, Value::Null) => shared.insert("schema".into(), json!({"type": kind})),
        (kind, items) => shared.insert("schema".into(), json!({"type": kind, "items": {"type": items}})),
    };
    shared.into()
}
