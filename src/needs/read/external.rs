//! The needs of other projects, which can only be linked to.

use std::sync::Arc;

use super::record::open_external;
use crate::needs::json::NeedsFile;
use crate::needs::{Inputs, Need, Needs, Provenance};
use crate::text::{Place, Span};

impl Needs {
    /// Those that the Sphinx configuration names, then those that creqlint's settings do.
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
            let prefix = self.spelt_prefix(&source.id_prefix);
            let Some(path) = &source.json_path else {
                self.unseen.add(&prefix, source.json_url.as_deref().unwrap_or("needs_external_needs"));
                continue;
            };
            match open_external(inputs, path, source.version.as_deref()) {
                Ok(file) => external.extend(self.external_needs(&file, &prefix, true)),
                // A build often makes this file, so that a checkout lacks it.
                Err(cause) => self.unseen.add(&prefix, &format!("{path} ({cause})")),
            }
        }
        for (written, path) in inputs.settings.needs.external.iter().zip(&supplied) {
            match open_external(inputs, path, None) {
                Ok(file) => {
                    external.extend(self.external_needs(&file, "", false));
                    self.unseen.is_supplied = true;
                }
                Err(cause) => self.lose(inputs.settings.locate(&["needs", "external", written]), "", path, &cause),
            }
        }
        external
    }

    /// Up to version 8, the prefix is put in upper case. With no pin, the project's own references tell.
    fn spelt_prefix(&self, written: &str) -> String {
        let (upper_case, version) = (written.to_uppercase(), self.metamodel.version);
        let uses = |prefix: &str| {
            let options =
                self.local.iter().flat_map(|need| &need.options).filter(|it| self.metamodel.is_link(&it.name));
            let links = options.flat_map(|option| option.value.split([',', ';', '|'])).map(str::trim);
            links.chain(self.mentions.iter().map(|it| &*it.text)).filter(|it| it.starts_with(prefix)).count()
        };
        let is_upper_case = version.precedes(9) || version.may_precede(9) && uses(&upper_case) > uses(written);
        if is_upper_case { upper_case } else { written.to_owned() }
    }

    fn external_needs(&mut self, file: &NeedsFile, prefix: &str, known_types_only: bool) -> Vec<Need> {
        self.adopt_link_types(file);
        let (place, docname) = (Place::new(&file.file, Span::default()), Arc::from(""));
        let records = file.records.iter().filter(|(_, record)| !known_types_only || self.has_type_of(record));
        let blank = || Need::new(Provenance::External, "", place.clone(), &docname);
        records.map(|(id, record)| self.fill(blank(), id, record, file, prefix)).collect()
    }
}
