//! The directives that a project makes with `add_object_type`.

use std::sync::LazyLock;

use regex::Regex;

use super::{SphinxConfig, extensions};
use crate::files::{Files, paths};

/// The name is the first argument, or the keyword `directivename`.
static CALL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)\.add_object_type\(\s*(?:(?u:[^()])*?\bdirectivename\s*=\s*)?["']([\w.:+-]+)["']"#)
        .expect("the pattern is valid")
});

impl SphinxConfig {
    /// Those of `conf.py`, and of the extensions whose code is in `listing`. Their bodies are reStructuredText.
    pub fn object_types(&self, files: &Files, listing: &[&str]) -> Vec<String> {
        if !self.unknown_extensions {
            return Vec::new();
        }
        let own = self.extensions.value.iter().filter(|name| extensions::known(name).is_none());
        let modules: Vec<String> = own.map(|name| name.replace('.', "/")).collect();
        let is_extension = |path: &&str| {
            let Some(module) = path.strip_suffix("/__init__.py").or_else(|| path.strip_suffix(".py")) else {
                return false;
            };
            modules.iter().filter_map(|it| module.strip_suffix(it)).any(|folder| paths::file_name(folder).is_empty())
        };
        let python = self.conf_path.as_deref().into_iter().chain(listing.iter().copied().filter(is_extension));
        let calling = python.filter_map(|path| files.read(path).ok()).filter(|it| it.text.contains("add_object_type"));
        calling.flat_map(|file| Vec::from_iter(CALL.captures_iter(&file.text).map(|call| call[1].to_owned()))).collect()
    }
}
