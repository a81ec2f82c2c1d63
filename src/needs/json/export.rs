//! Needs in the layout of Sphinx-Needs' `needs.json`.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use crate::needs::filter::{Datum, FilterNames};
use crate::needs::metamodel::{DIRECTIVE_OPTIONS, FieldType, PARENT_LINK};
use crate::needs::{Need, Needs, Provenance, Reference};

/// Options that change only how a need is shown, and that Sphinx-Needs does not write.
const UNWRITTEN: [&str; 2] = ["hide", "collapse"];

/// Serialises one record at a time.
pub struct Export<'a> {
    pub project: &'a str,
    pub version: &'a str,
    /// With distinct IDs.
    pub needs: Vec<(&'a Needs, &'a Need)>,
}

impl Needs {
    /// A need as `needs.json` has it. The key `file` is ours, and hides an option of that name.
    pub fn record(&self, need: &Need) -> Map<String, Value> {
        let values = self.values(need);
        let core = ["id", "type", "type_name", "title", "content", "docname", "lineno", "section_name", "parent_need"];
        let mut record: Map<String, Value> = Map::new();
        record.extend(core.iter().filter_map(|&key| Some((key.to_owned(), values.field(key).ok()?.to_json()))));
        record.insert("file".into(), need.place.path().into());
        if need.provenance == Provenance::Import {
            record.insert("is_import".into(), true.into());
        }
        for (name, value) in self.option_values(need) {
            record.entry(name).or_insert(value);
        }
        if !need.parts.is_empty() {
            let parts = need.parts.iter().map(|it| (it.id.clone(), json!({"id": it.id, "content": it.content})));
            record.insert("parts".into(), Value::Object(parts.collect()));
        }
        record
    }

    /// Status, tags, each option that is set, and every link type.
    pub(super) fn option_values<'a>(&'a self, need: &'a Need) -> impl Iterator<Item = (&'a str, Value)> {
        let model = &self.metamodel;
        let unset = ["status", "tags"].into_iter().filter(|name| need.option(name).is_none());
        let set = need.options.iter().map(|option| &*option.name).filter(|name| {
            let is_field = model.fields.contains_key(*name) || !model.options_are_known && !model.is_link(name);
            is_field && !DIRECTIVE_OPTIONS.contains(name) && !UNWRITTEN.contains(name)
        });
        let fields = unset.chain(set).map(|name| (name, self.field_value(need, name).to_json()));
        fields.chain(model.links.keys().map(|name| (name.as_str(), self.link_texts(need, name).into())))
    }

    fn field_value<'a>(&self, need: &'a Need, name: &str) -> Datum<'a> {
        match (self.metamodel.fields.get(name), need.value(name)) {
            (Some(field), Some(text)) => field.read(text).unwrap_or(Datum::text(text)),
            (Some(field), None) => field.unset(),
            (None, text) => text.map_or(Datum::None, Datum::text),
        }
    }

    /// Without repeats, in natural order.
    fn link_texts<'a>(&'a self, need: &'a Need, option: &'a str) -> Vec<&'a str> {
        if let Some(parent) = need.parent.filter(|_| option == PARENT_LINK) {
            return vec![&self.get(parent).id];
        }
        let is_copied = |link: &Reference| option == "links" && self.metamodel.links[&*link.option].is_copied;
        let mut links: Vec<&Reference> =
            need.links.iter().filter(|it| &*it.option == option || is_copied(it)).collect();
        links.sort_by(|a, b| {
            let by = |key: fn(&Reference) -> &str| natord::compare_ignore_case(key(a), key(b));
            by(Reference::id).then_with(|| by(Reference::name)).then_with(|| a.text.cmp(&b.text))
        });
        let mut texts: Vec<&str> = links.into_iter().map(|it| it.text.strip_suffix("[]").unwrap_or(&it.text)).collect();
        texts.dedup();
        texts
    }
}

impl Export<'_> {
    /// Which keys are links and which are fields, for whoever reads the file without its configuration.
    fn schema(&self) -> Value {
        let mut properties = Map::new();
        for projects in self.needs.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
            let model = &projects[0].0.metamodel;
            for name in model.links.keys() {
                properties.insert(name.clone(), json!({"field_type": "links", "type": "array", "default": []}));
            }
            for name in projects.iter().flat_map(|(_, need)| &need.options).map(|option| &*option.name) {
                let is_extra = !model.declares(name) && !model.options_are_known || model.is_extra_field(name);
                if is_extra && name != "file" && !properties.contains_key(name) {
                    let kind = model.fields.get(name).map_or(FieldType::Text, |field| field.kind);
                    properties.insert(name.into(), json!({"field_type": "extra", "type": [kind.name(), "null"]}));
                }
            }
        }
        json!({"type": "object", "properties": properties})
    }
}

impl Serialize for Export<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct ExportedVersion<'a> {
            creator: Value,
            needs_amount: usize,
            needs: Records<'a>,
            needs_schema: Value,
        }
        let version = ExportedVersion {
            creator: json!({"program": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION")}),
            needs_amount: self.needs.len(),
            needs: Records(&self.needs),
            needs_schema: self.schema(),
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("current_version", self.version)?;
        map.serialize_entry("project", self.project)?;
        map.serialize_entry("versions", &std::collections::BTreeMap::from([(self.version, version)]))?;
        map.end()
    }
}

struct Records<'a>(&'a [(&'a Needs, &'a Need)]);

impl Serialize for Records<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(needs, need)| (&need.id, needs.record(need))))
    }
}
