//! `needimport`.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::admit;
use super::directive::Directive;
use super::document;
use super::record::open;
use crate::diagnostic::Note;
use crate::document::Document;
use crate::files::ReadError;
use crate::needs::filter::{Datum, Doubt, Filter, FilterNames};
use crate::needs::json::{NeedsFile, Record};
use crate::needs::metamodel::Metamodel;
use crate::needs::{Breach, BreachKind, Inputs, Need, NeedIndex, NeedOption, Needs, Provenance, Reference, id};
use crate::rst::{self, Dialect};
use crate::text::{TextFile, nearest};

/// Options of `needimport` that it sets on each need.
const OVERRIDES: [&str; 7] = ["hide", "collapse", "layout", "style", "template", "pre_template", "post_template"];
const OWN_OPTIONS: [&str; 7] =
    ["version", "ids", "filter", "id_prefix", "tags", "allow_type_coercion", "parse_by_doctype"];

/// Files by their path and the version asked for. Many directives may each take a few needs from one large file.
pub(super) type ImportedFiles = FxHashMap<(String, Option<String>), Result<NeedsFile, String>>;

impl Needs {
    /// The needs that a directive brings in. They will have the indexes from `first` on.
    pub(super) fn import(
        &mut self,
        inputs: &Inputs,
        directive: &Directive,
        first: NeedIndex,
        files: &mut ImportedFiles,
    ) -> Vec<Need> {
        let prefix = directive.value("id_prefix").unwrap_or_default();
        let Some(file) = self.file_to_import(inputs, directive, files) else {
            self.has_unread_needs = true;
            return Vec::new();
        };
        self.adopt_link_types(file);
        let mut needs = Vec::new();
        for (id, record) in self.select(file, directive) {
            let mut need = Need::new(Provenance::Import, "", directive.place.clone(), &directive.docname);
            (need.anchor, need.section) = (directive.argument_place.clone(), directive.section.clone());
            let mut need = self.fill(need, id, record, file, prefix);
            for option in &directive.options {
                if &*option.name == "tags" {
                    let tags: Vec<&str> = need.value("tags").into_iter().chain([&*option.value]).collect();
                    need.set(NeedOption::implied("tags", tags.join(", "), &option.place));
                } else if OVERRIDES.contains(&&*option.name) {
                    need.set(option.clone());
                }
            }
            let index = first + needs.len() as NeedIndex;
            let mut family = self.with_nested(inputs, need, index);
            family[0].parent = directive.holder;
            needs.append(&mut family);
        }
        needs
    }

    fn file_to_import<'a>(
        &mut self,
        inputs: &Inputs,
        directive: &Directive,
        files: &'a mut ImportedFiles,
    ) -> Option<&'a NeedsFile> {
        let keys = &inputs.sphinx.needs.import_keys;
        let written = keys.value.get(&directive.argument).unwrap_or(&directive.argument);
        let prefix = directive.value("id_prefix").unwrap_or_default();
        let refusal = directive.misplaced_content().or_else(|| unknown_option(directive));
        let is_elsewhere =
            written.contains("://") || id::is_computed(written) || !keys.is_known() && !written.contains('.');
        if refusal.is_some() || is_elsewhere {
            self.breaches.extend(refusal);
            self.unseen.add(prefix, written);
            return None;
        }
        let document = inputs.files.join(&inputs.sphinx.source_folder, &directive.docname);
        let (path, version) = (inputs.sphinx.resolve(inputs.files, &document, written), directive.value("version"));
        match files.entry((path.clone(), version.map(str::to_owned))).or_insert_with(|| open(inputs, &path, version)) {
            Ok(file) => return Some(file),
            Err(_) if !inputs.files.is_file(&path) && inputs.files.is_ignored(&path) => {
                self.unseen.add(prefix, &format!("{path}, which a build writes"));
            }
            Err(cause) => self.lose(directive.argument_place.clone(), prefix, &path, cause),
        }
        None
    }

    fn select<'a>(&mut self, file: &'a NeedsFile, directive: &Directive) -> Vec<(&'a String, &'a Record)> {
        let mut selected: Vec<_> = match directive.option("ids") {
            None => file.records.iter().collect(),
            Some(option) => {
                let ids: IndexSet<&str> = option.value.split(',').map(str::trim).filter(|it| !it.is_empty()).collect();
                let absent = option.locate(ids.iter().copied()).filter(|(id, _)| !file.records.contains_key(*id));
                self.breaches.extend(absent.map(|(id, place)| {
                    let cause = format!("{} has no need with the ID {id}", file.file.path);
                    Breach::saying(BreachKind::IgnoredValue, place, cause).warned_as("needimport")
                }));
                ids.iter().filter_map(|id| file.records.get_key_value(*id)).collect()
            }
        };
        let Some(option) = directive.option("filter") else { return selected };
        let (filter, mut raised, mut beyond) = (Filter::parse(&option.value), None, None);
        selected.retain(|(_, record)| {
            let names = RecordValues { record, file, metamodel: &self.metamodel };
            filter.as_ref().map_err(Doubt::clone).and_then(|filter| filter.holds(&names)).unwrap_or_else(|doubt| {
                let slot = if matches!(doubt, Doubt::Raises(_)) { &mut raised } else { &mut beyond };
                *slot = Some(doubt);
                false
            })
        });
        if let Some(doubt) = &raised {
            let breach = Breach::saying(BreachKind::Filter, option.place.clone(), doubt.to_string());
            self.breaches.push(breach.warned_as("needimport"));
        }
        if let Some(doubt) = &beyond {
            self.notes
                .push(Note::at(&directive.place, format!("the filter of needimport is not applied, since {doubt}")));
            self.unseen.add(directive.value("id_prefix").unwrap_or_default(), &file.file.path);
            self.has_unread_needs = true;
        }
        selected
    }

    /// An imported need, then those in its content, which Sphinx parses. All of them stand at the directive.
    fn with_nested(&mut self, inputs: &Inputs, need: Need, index: NeedIndex) -> Vec<Need> {
        let has_markup = |content: &&str| [".. ", ":np:", ":need"].iter().any(|sign| content.contains(sign));
        let Some(content) = need.given_content.as_deref().filter(has_markup) else { return vec![need] };
        let dialect =
            Dialect { custom_directives: self.metamodel.types.keys().cloned().collect(), ..Dialect::default() };
        let mut tree =
            rst::parse(&TextFile::new(need.place.path(), content), &dialect, &|_, _| Err(ReadError::NotFound));
        tree.settle(|tree, directive| tree.node(directive).is_custom);
        let content = Arc::new(Document { docname: need.docname.to_string(), tree });
        let (place, anchor) = (need.place.clone(), need.anchor.clone());
        let mut reading = document::read_content(need, &content, inputs);
        for nested in &mut reading.needs[1..] {
            admit::identify(nested, &inputs.sphinx.needs, &self.metamodel, &self.scheme);
            nested.given_content = Some(nested.content().into());
            nested.options.iter_mut().for_each(|it| *it = NeedOption::implied(&it.name, it.value.clone(), &anchor));
            nested.rejection.iter_mut().for_each(|it| it.fault.place = anchor.clone());
            (nested.provenance, nested.body, nested.parent) =
                (Provenance::Import, None, nested.parent.map(|it| index + it));
            (nested.place, nested.anchor) = (place.clone(), anchor.clone());
        }
        let placed = |it: Reference| Reference { from: it.from.map(|from| index + from), place: anchor.clone(), ..it };
        self.mentions.extend(reading.mentions.into_iter().map(placed));
        reading.needs
    }
}

fn unknown_option(directive: &Directive) -> Option<Breach> {
    let known = || OWN_OPTIONS.into_iter().chain(OVERRIDES);
    let option = directive.options.iter().find(|option| !known().any(|name| *name == *option.name))?;
    let remedy = match nearest(&option.name, known()).or_else(|| known().find(|name| name.ends_with(&*option.name))) {
        Some(name) => format!("Did you mean :{name}:?"),
        None => "Remove the option.".to_owned(),
    };
    let mut breach = directive.refused(format!("it has no option :{}:", option.name), &remedy);
    breach.fault.place = option.name_place();
    Some(breach)
}

/// What the filter of a `needimport` sees: the record as its file has it, whatever the project declares.
struct RecordValues<'a> {
    record: &'a Record,
    file: &'a NeedsFile,
    metamodel: &'a Metamodel,
}

impl<'a> FilterNames<'a> for RecordValues<'a> {
    fn field(&self, name: &str) -> Result<Datum<'a>, Doubt> {
        if let Some(datum) = self.metamodel.filter_datum(name) {
            return Ok(datum);
        }
        let content = || self.record.0.get("description").or(self.record.0.get("content"));
        let value = if matches!(name, "content" | "description") { content() } else { self.record.0.get(name) };
        match value.or_else(|| self.file.removed_defaults.get(name)) {
            Some(value) => Datum::from_json(value).ok_or_else(|| Doubt::Beyond(format!("{name} is a table"))),
            None if self.metamodel.filter_data.is_none() => Err(Doubt::Beyond(format!("{name} is not known"))),
            None => Err(Doubt::Raises(format!("no field is named {name}"))),
        }
    }

    fn variants(&self) -> &'a serde_json::Value {
        &self.metamodel.variant_data
    }
}
