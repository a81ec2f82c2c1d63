//! A need's fields as Python sees them.

use rustc_hash::FxHashMap;

use super::{Datum, Doubt, FilterNames};
use crate::needs::metamodel::{DIRECTIVE_OPTIONS, Metamodel, PARENT_LINK};
use crate::needs::{Need, NeedIndex, Needs, Provenance, Reference, id};

/// The names that every need has, besides its options, in some version of Sphinx-Needs.
const OWN_NAMES: &str = "arch c constraints_error constraints_passed constraints_results content current_need delete \
    docname doctype external_css external_url full_title has_dead_links has_forbidden_dead_links id id_complete \
    id_parent is_external is_import is_modified is_need is_part lineno lineno_content modifications needs parent_need \
    parts post_content pre_content section_name sections signature title type type_color type_name type_prefix \
    type_style var";

/// The needs that link to each need, by link option, for the filters that run once links are resolved.
pub struct BackLinks<'a> {
    needs: &'a Needs,
    holders: FxHashMap<(NeedIndex, &'a str), Vec<NeedIndex>>,
    /// Link options with a value that Sphinx computes, which may point anywhere.
    computed: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub struct NeedValues<'a> {
    pub need: &'a Need,
    pub metamodel: &'a Metamodel,
    pub parent: Option<&'a Need>,
    /// The document that `c.this_doc()` stands in.
    pub docname: Option<&'a str>,
    pub back_links: Option<&'a BackLinks<'a>>,
}

impl Needs {
    pub(in crate::needs) fn values<'a>(&'a self, need: &'a Need) -> NeedValues<'a> {
        NeedValues { parent: need.parent.map(|parent| self.get(parent)), ..NeedValues::new(need, &self.metamodel) }
    }
}

impl Metamodel {
    /// Every name that a filter can use, but for those of incoming links.
    pub(in crate::needs) fn filter_names(&self) -> impl Iterator<Item = &str> {
        let data = self.filter_data.iter().filter_map(|data| data.as_object()).flat_map(|data| data.keys());
        let options = self.option_names().filter(|name| !DIRECTIVE_OPTIONS.contains(name));
        options.chain(OWN_NAMES.split(' ')).chain(data.map(String::as_str))
    }

    pub(in crate::needs) fn is_own_name(&self, name: &str) -> bool {
        OWN_NAMES.split(' ').any(|it| it == name)
    }

    fn is_copied(&self, link: &Reference) -> bool {
        self.links.get(&*link.option).is_some_and(|it| it.is_copied)
    }

    /// Whether it is certain that a filter fails on this name.
    pub(in crate::needs) fn lacks_name(&self, name: &str) -> bool {
        self.options_are_known
            && self.filter_data.is_some()
            && !name.strip_suffix("_back").is_some_and(|link| self.is_link(link))
            && !self.filter_names().any(|known| known == name)
    }

    pub(in crate::needs) fn filter_datum(&self, name: &str) -> Option<Datum<'_>> {
        Datum::from_json(self.filter_data.as_ref()?.get(name)?)
    }

    /// The links that end up in an option: its own and, for `links`, those that are copied there.
    pub(in crate::needs) fn links_in<'a>(&'a self, need: &'a Need, option: &str) -> Vec<&'a Reference> {
        let is_copied = |link: &Reference| option == "links" && self.is_copied(link);
        let mut links: Vec<&Reference> =
            need.links.iter().filter(|it| &*it.option == option || is_copied(it)).collect();
        links.sort_by(|a, b| natord::compare_ignore_case(a.name(), b.name()).then_with(|| a.name().cmp(b.name())));
        links.dedup_by_key(|link| link.name().to_owned());
        links
    }
}

impl<'a> BackLinks<'a> {
    pub fn new(needs: &'a Needs) -> Self {
        let (mut holders, mut computed) = (FxHashMap::<_, Vec<NeedIndex>>::default(), Vec::new());
        for need in needs.all() {
            let mut add = |target, option| {
                let known = holders.entry((target, option)).or_default();
                if known.last() != Some(&need.index) {
                    known.push(need.index);
                }
            };
            need.parent.into_iter().for_each(|parent| add(parent, PARENT_LINK));
            for link in &need.links {
                let is_copied = needs.metamodel.is_copied(link);
                for option in [&*link.option].into_iter().chain(is_copied.then_some("links")) {
                    link.target.into_iter().for_each(|target| add(target, option));
                    if id::is_computed(&link.text) && !computed.contains(&option) {
                        computed.push(option);
                    }
                }
            }
        }
        Self { needs, holders, computed }
    }

    /// Those that we see.
    pub fn holders<'b>(&'b self, need: &Need, option: &'b str) -> &'b [NeedIndex] {
        let holders: &FxHashMap<(NeedIndex, &'b str), _> = &self.holders;
        holders.get(&(need.index, option)).map_or(&[], Vec::as_slice)
    }

    /// Why there may be more of them.
    pub fn doubt(&self, option: &str) -> Option<Doubt> {
        let model = &self.needs.metamodel;
        if self.computed.contains(&option)
            || model.is_uncertain(option)
            || model.bare_variants.iter().any(|it| it == option)
        {
            return Some(Doubt::Beyond(format!("some :{option}: links are computed")));
        }
        self.needs.has_unread_needs.then(|| Doubt::Beyond("links may also come from needs that were not read".into()))
    }
}

impl<'a> NeedValues<'a> {
    pub fn new(need: &'a Need, metamodel: &'a Metamodel) -> Self {
        Self { need, metamodel, parent: None, docname: None, back_links: None }
    }

    fn option(&self, name: &str) -> Result<Datum<'a>, Doubt> {
        let (model, need, written) = (self.metamodel, self.need, self.need.value(name));
        let is_derived = || model.derived.get(name).is_some_and(|it| it.recipe_for(&need.type_name).is_some());
        let is_unsettled =
            written.map_or_else(|| !need.is_borrowed() && is_derived(), |it| model.is_computed(name, it));
        if is_unsettled || model.is_uncertain(name) {
            return Err(Doubt::Beyond(format!("{name} is computed")));
        }
        if model.is_link(name) {
            let links = model.links_in(need, name);
            return Ok(Datum::List(links.into_iter().map(Reference::name).map(Datum::text).collect()));
        }
        match (model.fields.get(name), written) {
            (Some(field), Some(text)) => {
                field.read(text).map_err(|wanted| Doubt::Beyond(format!("{name} is not {wanted}")))
            }
            (Some(field), None) => Ok(field.unset()),
            (None, Some(text)) if !model.options_are_known => Ok(Datum::Untyped(text)),
            (None, _) => self.other_name(name),
        }
    }

    fn other_name(&self, name: &str) -> Result<Datum<'a>, Doubt> {
        let model = self.metamodel;
        let link = name.strip_suffix("_back").and_then(|link| model.links.get_key_value(link));
        if let Some(((link, _), back_links)) = link.zip(self.back_links) {
            let holders = back_links.holders(self.need, link);
            let ids = holders.iter().map(|&holder| Datum::text(&back_links.needs.get(holder).id));
            // Nearly every filter asks only whether there is any, which one that we see settles.
            return back_links.doubt(link).filter(|_| holders.is_empty()).map_or(Ok(Datum::List(ids.collect())), Err);
        }
        model.filter_datum(name).ok_or_else(|| match name {
            _ if model.lacks_name(name) => Doubt::Raises(format!("no field is named {name}")),
            _ if link.is_some() || model.filter_names().any(|it| it == name) => {
                Doubt::Beyond(format!("only a build knows {name}"))
            }
            _ => Doubt::Beyond(format!("the default of {name} is not known")),
        })
    }
}

impl<'a> FilterNames<'a> for NeedValues<'a> {
    fn field(&self, name: &str) -> Result<Datum<'a>, Doubt> {
        let need = self.need;
        let optional = |text: Option<&'a str>| text.map_or(Datum::None, Datum::text);
        let declared_type = || self.metamodel.types.get(&need.type_name);
        Ok(match name {
            "id" | "id_complete" | "id_parent" => Datum::text(&need.id),
            "type" => Datum::text(&need.type_name),
            "type_name" if declared_type().is_some() => optional(declared_type().map(|it| &*it.title)),
            "type_prefix" if declared_type().is_some() => optional(declared_type().map(|it| &*it.prefix)),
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
        &self.metamodel.variant_data
    }
}
