//! A need's fields as Python sees them.

use super::{Datum, Doubt, FilterNames};
use crate::needs::metamodel::{Metamodel, PARENT_LINK};
use crate::needs::{Need, Needs, Provenance, Reference, id};

/// Fields of Sphinx-Needs that only its build works out.
const BUILT_FIELDS: [&str; 18] = [
    "arch",
    "c",
    "constraints_error",
    "constraints_passed",
    "constraints_results",
    "current_need",
    "doctype",
    "external_css",
    "external_url",
    "has_dead_links",
    "has_forbidden_dead_links",
    "is_modified",
    "modifications",
    "needs",
    "parts",
    "sections",
    "signature",
    "type_prefix",
];

#[derive(Clone, Copy)]
pub struct NeedValues<'a> {
    pub need: &'a Need,
    pub metamodel: &'a Metamodel,
    pub parent: Option<&'a Need>,
    /// The document that `c.this_doc()` stands in.
    pub docname: Option<&'a str>,
    pub variants: &'a serde_json::Value,
}

impl Needs {
    pub(in crate::needs) fn values<'a>(&'a self, need: &'a Need) -> NeedValues<'a> {
        NeedValues { parent: need.parent.map(|parent| self.get(parent)), ..NeedValues::new(need, &self.metamodel) }
    }
}

impl<'a> NeedValues<'a> {
    pub fn new(need: &'a Need, metamodel: &'a Metamodel) -> Self {
        Self { need, metamodel, parent: None, docname: None, variants: &serde_json::Value::Null }
    }

    fn option(&self, name: &str) -> Result<Datum<'a>, Doubt> {
        let (model, written) = (self.metamodel, self.need.value(name));
        if written.is_some_and(id::is_computed) || model.is_uncertain(name) {
            return Err(Doubt::Beyond(format!("{name} is computed")));
        }
        if model.is_link(name) {
            return Ok(Datum::List(self.need.links_of(name).map(Reference::name).map(Datum::text).collect()));
        }
        match (model.fields.get(name), written) {
            (Some(field), Some(text)) => {
                field.read(text).map_err(|wanted| Doubt::Beyond(format!("{name} is not {wanted}")))
            }
            (Some(field), None) => Ok(field.unset()),
            (None, _) if BUILT_FIELDS.contains(&name) || name.ends_with("_back") || name.starts_with("type_") => {
                Err(Doubt::Beyond(format!("only a build knows {name}")))
            }
            (None, _) if model.options_are_known => Err(Doubt::Raises(format!("no field is named {name}"))),
            (None, Some(text)) => Ok(Datum::Untyped(text)),
            (None, None) => Err(Doubt::Beyond(format!("the default of {name} is not known"))),
        }
    }
}

impl<'a> FilterNames<'a> for NeedValues<'a> {
    fn field(&self, name: &str) -> Result<Datum<'a>, Doubt> {
        let need = self.need;
        let optional = |text: Option<&'a str>| text.map_or(Datum::None, Datum::text);
        Ok(match name {
            "id" | "id_complete" | "id_parent" => Datum::text(&need.id),
            "type" => Datum::text(&need.type_name),
            "type_name" if self.metamodel.types.contains_key(&need.type_name) => {
                Datum::text(&self.metamodel.types[&need.type_name].title)
            }
            "title" => Datum::text(&need.title),
            "content" => Datum::Text(need.content()),
            "docname" => optional((!need.is_external()).then_some(&*need.docname)),
            "lineno" if need.is_external() => Datum::None,
            "lineno" => Datum::Integer(need.place.line() as i64),
            "section_name" => optional(need.section.as_deref()),
            "parent_need" => optional(self.parent.map(|parent| parent.id.as_str())),
            PARENT_LINK if self.parent.is_some() => Datum::List(vec![self.field("parent_need")?]),
            "is_external" => Datum::Bool(need.is_external()),
            "is_import" => Datum::Bool(need.provenance == Provenance::Import),
            "is_need" | "is_part" => Datum::Bool(name == "is_need"),
            _ => self.option(name)?,
        })
    }

    fn this_doc(&self) -> Result<bool, Doubt> {
        let docname = self.docname.ok_or_else(|| Doubt::Raises("c.this_doc() cannot be used here".into()))?;
        Ok(*self.need.docname == *docname)
    }

    fn variants(&self) -> &'a serde_json::Value {
        self.variants
    }
}
