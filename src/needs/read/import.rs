//! Needs from `needs.json` files: imported and external ones.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::document::Directive;
use crate::diagnostic::{Note, Problem, ProblemKind};
use crate::needs::filter::{Datum, Doubt, Filter, FilterNames};
use crate::needs::json::{self, NeedsFile, Record};
use crate::needs::metamodel::{LinkType, option_text};
use crate::needs::{Inputs, Need, NeedOption, Needs, Part, Provenance, id};
use crate::text::{Place, Span};

/// Keys of a record that are not options.
const RECORD_KEYS: [&str; 9] =
    ["id", "type", "title", "content", "description", "docname", "lineno", "file", "parent_need"];

/// Options of `needimport` that it sets on each need.
const OVERRIDES: [&str; 7] = ["hide", "collapse", "layout", "style", "template", "pre_template", "post_template"];

impl Needs {
    /// The needs of other projects, which the configuration names.
    pub(super) fn read_external(&mut self, inputs: &Inputs) -> Vec<Need> {
        let configured = &inputs.sphinx.needs.external_needs;
        if inputs.sphinx.conf_path.is_some() && !configured.is_known() {
            self.unseen.add("", "needs_external_needs, which is computed");
        }
        let mut external = Vec::new();
        let supplied: Vec<String> = inputs.settings.needs.external.iter().map(|it| inputs.files.join("", it)).collect();
        for source in configured
            .value
            .iter()
            .filter(|it| !it.base_url.is_empty() || it.json_path.as_ref().is_none_or(|path| !supplied.contains(path)))
        {
            let Some(path) = &source.json_path else {
                self.unseen.add(&source.id_prefix, source.json_url.as_deref().unwrap_or("needs_external_needs"));
                continue;
            };
            match Self::open(inputs, path, source.version.as_deref()) {
                Ok(file) => external.extend(self.external_needs(&file, &source.id_prefix, true)),
                // A build often makes this file, so that a checkout lacks it.
                Err(cause) => self.unseen.add(&source.id_prefix, &format!("{path} ({cause})")),
            }
        }
        for (written, path) in inputs.settings.needs.external.iter().zip(&supplied) {
            match Self::open(inputs, path, None) {
                Ok(file) => {
                    external.extend(self.external_needs(&file, "", false));
                    self.unseen.is_supplied = true;
                }
                Err(cause) => self.lose(inputs.settings.locate(&["needs", "external", written]), "", path, &cause),
            }
        }
        external
    }

    fn external_needs(&mut self, file: &NeedsFile, prefix: &str, known_types_only: bool) -> Vec<Need> {
        self.adopt_link_types(file);
        let (place, docname) = (Place::new(&file.file, Span::default()), Arc::from(""));
        let records = file.records.iter().filter(|(_, record)| !known_types_only || self.has_type_of(record));
        let blank = || Need::new(Provenance::External, "", place.clone(), &docname);
        records.map(|(id, record)| self.fill(blank(), id, record, file, prefix)).collect()
    }

    /// Carries out a `needimport`.
    pub(super) fn import(&mut self, inputs: &Inputs, directive: &Directive) -> Vec<Need> {
        let keys = &inputs.sphinx.needs.import_keys;
        let written = keys.value.get(&directive.argument).unwrap_or(&directive.argument);
        let prefix = directive.value("id_prefix").unwrap_or_default();
        if written.contains("://") || id::is_computed(written) || !keys.is_known() && !written.contains('.') {
            self.unseen.add(prefix, written);
            return Vec::new();
        }
        let document = inputs.files.join(&inputs.sphinx.source_folder, &directive.docname);
        let path = inputs.sphinx.resolve(inputs.files, &document, written);
        let file = match Self::open(inputs, &path, directive.value("version")) {
            Ok(file) => file,
            Err(cause) => {
                self.lose(directive.argument_place.clone(), prefix, &path, &cause);
                return Vec::new();
            }
        };
        self.adopt_link_types(&file);
        let selected = self.select(&file, directive);
        let import = |(id, record)| {
            let mut need = Need::new(Provenance::Import, "", directive.place.clone(), &directive.docname);
            (need.anchor, need.section) = (directive.argument_place.clone(), directive.section.clone());
            let mut need = self.fill(need, id, record, &file, prefix);
            for option in &directive.options {
                if &*option.name == "tags" {
                    let tags: Vec<&str> = need.value("tags").into_iter().chain([&*option.value]).collect();
                    need.set(NeedOption::implied("tags", tags.join(", "), &option.place));
                } else if OVERRIDES.contains(&&*option.name) {
                    need.set(option.clone());
                }
            }
            need
        };
        selected.into_iter().map(import).collect()
    }

    fn select<'a>(&mut self, file: &'a NeedsFile, directive: &Directive) -> Vec<(&'a str, &'a Record)> {
        let ids: Option<FxHashSet<&str>> = directive.value("ids").map(|ids| ids.split(',').map(str::trim).collect());
        let filter = directive.value("filter").map(Filter::parse);
        let (mut selected, mut doubt) = (Vec::new(), None);
        for (id, record) in &file.records {
            if !self.has_type_of(record) || ids.as_ref().is_some_and(|ids| !ids.contains(id.as_str())) {
                continue;
            }
            match filter.as_ref().map_or(Ok(true), |filter| filter.as_ref().map_err(Doubt::clone)?.holds(&record)) {
                Ok(true) => selected.push((id.as_str(), record)),
                Ok(false) | Err(Doubt::Raises(_)) => {}
                Err(beyond) => doubt = Some(beyond),
            }
        }
        if let Some(doubt) = doubt {
            self.notes
                .push(Note::at(&directive.place, format!("the filter of needimport is not applied, since {doubt}")));
            self.unseen.add(directive.value("id_prefix").unwrap_or_default(), &file.file.path);
        }
        selected
    }

    fn open(inputs: &Inputs, path: &str, version: Option<&str>) -> Result<NeedsFile, String> {
        let file = inputs.files.read(path).map_err(|error| error.to_string())?;
        NeedsFile::parse(&file, version)
            .map_err(|mistake| format!("line {}: {}", mistake.place.line(), mistake.message))
    }

    fn lose(&mut self, place: Place, prefix: &str, path: &str, cause: &str) {
        self.problems.push(Problem::new(ProblemKind::NeedsFile, place, cause).about(path));
        self.unseen.add(prefix, path);
    }

    fn has_type_of(&self, record: &Record) -> bool {
        !self.metamodel.types_are_known || record.text("type").is_some_and(|it| self.metamodel.types.contains_key(it))
    }

    fn adopt_link_types(&mut self, file: &NeedsFile) {
        for name in file.link_types.iter().filter(|_| !self.metamodel.options_are_known) {
            if !self.metamodel.fields.contains_key(name) {
                self.metamodel.links.entry(name.clone()).or_insert(LinkType::PLAIN);
            }
        }
    }

    fn fill(&self, mut need: Need, id: &str, record: &Record, file: &NeedsFile, prefix: &str) -> Need {
        let text = |key| record.text(key).unwrap_or_default().to_owned();
        (need.id, need.type_name, need.title) = (format!("{prefix}{id}"), text("type"), text("title"));
        need.given_content = record.content().map(Box::from);
        for (name, value) in
            record.0.iter().filter(|(name, value)| !json::is_empty(value) && !RECORD_KEYS.contains(&name.as_str()))
        {
            let is_option =
                self.metamodel.declares(name) || !self.metamodel.options_are_known && file.extra_fields.contains(name);
            let Some(mut text) = option_text(value).filter(|_| is_option) else {
                continue;
            };
            if !prefix.is_empty() && self.metamodel.is_link(name) {
                let is_inside =
                    |link: &str| link.split(['.', '[']).next().is_some_and(|id| file.records.contains_key(id));
                let prefixed =
                    id::split(&text).map(|link| format!("{}{link}", if is_inside(link) { prefix } else { "" }));
                text = prefixed.collect::<Vec<_>>().join(", ");
            }
            need.options.push(NeedOption::implied(name, text, &need.anchor));
        }
        for (id, part) in record.0.get("parts").and_then(|parts| parts.as_object()).into_iter().flatten() {
            need.parts.push(Part { id: id.clone(), content: part["content"].as_str().unwrap_or_default().to_owned() });
        }
        need
    }
}

impl<'a> FilterNames<'a> for &'a Record {
    fn field(&self, name: &str) -> Result<Datum<'a>, Doubt> {
        let value = self.0.get(name).ok_or_else(|| Doubt::Raises(format!("no field is named {name}")))?;
        Datum::from_json(value).ok_or_else(|| Doubt::Beyond(format!("{name} is a table")))
    }
}
