//! Templates, which Sphinx-Needs renders with Jinja and we only look into.

use rustc_hash::FxHashMap;

use crate::files::ReadError;
use crate::needs::{Inputs, Needs, RejectionCause, id};

const TEMPLATE_OPTIONS: [&str; 3] = ["template", "pre_template", "post_template"];

impl Needs {
    /// Drops the needs whose template is missing, and allows for the needs that a template may declare.
    pub(super) fn open_templates(&mut self, inputs: &Inputs) {
        let (sphinx, setting) = (inputs.sphinx, inputs.sphinx.raw("needs_template_folder"));
        if sphinx.conf_path.is_none() {
            return;
        }
        let folder = inputs.files.join(&sphinx.source_folder, setting.value.as_str().unwrap_or("needs_templates"));
        let is_certain = setting.is_known() && !sphinx.unknown_extensions && !sphinx.may_write_files();
        let mut templates = FxHashMap::default();
        for need in self.local.iter_mut().chain(&mut self.borrowed).filter(|need| !need.is_external()) {
            let options = TEMPLATE_OPTIONS.iter().filter_map(|name| need.option(name));
            let named = options.filter(|it| !it.value.is_empty() && !id::is_computed(&it.value));
            for option in named.cloned().collect::<Vec<_>>() {
                let path = inputs.files.join(&folder, &format!("{}.need", option.value));
                match templates.entry(path.clone()).or_insert_with(|| inputs.files.read(&path)) {
                    Ok(file) => {
                        for prefix in declared_prefixes(&file.text, &need.id) {
                            self.unseen.add(&prefix, &format!("the template {path}"));
                            self.has_unread_needs = true;
                        }
                    }
                    Err(ReadError::NotFound) if is_certain => {
                        need.reject(
                            RejectionCause::BadValue,
                            option.place,
                            format!("its template {path} does not exist"),
                        );
                    }
                    Err(_) => {}
                }
            }
        }
    }
}

/// How the IDs start that a template declares for the need `own_id`.
fn declared_prefixes(template: &str, own_id: &str) -> Vec<String> {
    let written = template.lines().filter_map(|line| line.trim().strip_prefix(":id:"));
    let rendered = written.map(|text| text.replace(' ', "").replace("{{id}}", own_id));
    rendered.map(|id| id.split('{').next().unwrap_or_default().to_owned()).collect()
}
