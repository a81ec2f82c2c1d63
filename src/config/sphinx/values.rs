//! The settings of one project by their names in `conf.py`, from whichever file states them.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::extensions::{self, Extension};
use super::{Codelinks, Setting, SettingOrigin, needs, sources};
use crate::code::python_literals::{self, Certainty, Module, PythonVariable};
use crate::diagnostic::{Problem, ProblemKind};
use crate::files::{Files, ReadError, paths};
use crate::text::{Place, Span, TextFile, is_word_character};

const UBPROJECT: &str = "ubproject.toml";

/// How many modules beside `conf.py` are read for the names that it imports.
const MAX_IMPORTS: usize = 32;

/// A syntax tree takes some sixty times the memory of its text.
const LIMIT_MIB: u64 = 1;

/// Calls in `setup(app)` that change nothing about the documents.
const HARMLESS_SETUP: &[&str] = &["add_css_file", "add_js_file", "add_stylesheet", "add_javascript", "add_lexer"];

#[derive(Debug, Default)]
pub struct ConfValues {
    module: Module,
    conf_folder: String,
    conf_file: Option<Arc<TextFile>>,
    /// The TOML file that a setting comes from.
    toml_files: BTreeMap<String, Arc<TextFile>>,
    pub problems: Vec<Problem>,
}

impl ConfValues {
    pub fn of_conf(files: &Files, conf_path: &str) -> Self {
        let mut values = Self { conf_folder: paths::parent(conf_path).to_owned(), ..Self::default() };
        match read_python(files, conf_path) {
            Ok(file) => {
                values.module = read_module(files, &file, &Cell::new(MAX_IMPORTS));
                if let Some(span) = values.module.syntax_error {
                    values.broken(Place::new(&file, span), "this is not valid Python".to_owned());
                }
                values.conf_file = Some(file);
            }
            Err(error) => {
                values.problems.push(Problem::unread(files, conf_path, &error));
                values.module.open = true;
            }
        }
        values
    }

    pub fn without_conf(files: &Files, ubproject: Option<&str>) -> Self {
        let mut values = Self::default();
        if let Some(path) = ubproject {
            values.conf_folder = paths::parent(path).to_owned();
            values.read_needs_table(files, path, Certainty::Written);
            values.add_variant_file(files);
        }
        values
    }

    pub fn get(&self, name: &str) -> Setting<&Value> {
        let unset = if self.module.open { SettingOrigin::Computed } else { SettingOrigin::Default };
        self.module.names.get(name).map_or(Setting { value: &Value::Null, origin: unset }, |it| Setting {
            value: &it.value,
            origin: if it.certainty == Certainty::Written { SettingOrigin::Literal } else { SettingOrigin::Computed },
        })
    }

    /// The strings of a list, or the keys of a table, or a lone string.
    pub fn texts(&self, name: &str) -> Setting<Vec<String>> {
        self.get(name).map(texts)
    }

    /// Those of [`Self::texts`] that are there under every condition.
    pub fn certain_texts(&self, name: &str) -> Vec<String> {
        self.module.names.get(name).map(|it| texts(&it.unconditional)).unwrap_or_default()
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.module.names.contains_key(name)
    }

    /// What a path in a setting is relative to.
    pub fn folder_of(&self, name: &str) -> &str {
        self.toml_files.get(name).map_or(&self.conf_folder, |file| paths::parent(&file.path))
    }

    pub fn conf_folder(&self) -> &str {
        &self.conf_folder
    }

    /// The last that can be found of a setting's name and the keys that follow it. Values keep no positions.
    pub fn locate(&self, name: &str, keys: &[&str]) -> Place {
        let (file, name) = match (self.toml_files.get(name), &self.conf_file) {
            (Some(file), _) => (file, name.trim_start_matches("needs_")),
            (None, Some(file)) => (file, name),
            (None, None) => return Place::unread(&paths::join(&self.conf_folder, UBPROJECT)),
        };
        let find = |after: Span, word: &str| {
            let starts = file.text[after.end as usize..].match_indices(word).map(|(at, _)| after.end as usize + at);
            starts.map(|start| Span::new(start, start + word.len())).find(|&span| is_whole_word_in_code(file, span))
        };
        let words = [name].into_iter().chain(keys.iter().copied()).filter(|word| !word.is_empty());
        Place::new(file, words.fold(Span::default(), |found, word| find(found, word).unwrap_or(found)))
    }

    pub fn looks_like_sphinx(&self) -> bool {
        let is_sphinx = |name: &String| {
            ["project", "extensions"].iter().chain(sources::SETTINGS).any(|it| it == name)
                || ["html_", "needs_", "rst_", "source_", "master_doc", "root_doc"]
                    .iter()
                    .any(|it| name.starts_with(it))
        };
        self.module.open || self.module.names.is_empty() || self.module.names.keys().any(is_sphinx)
    }

    pub fn has_effects(&self) -> bool {
        self.module.has_effects
    }

    pub fn uses_needs(&self) -> bool {
        self.extensions().any(|it| it.loads_needs) || needs::SETTINGS.iter().any(|name| self.is_set(name))
    }

    pub fn extensions(&self) -> impl Iterator<Item = &'static Extension> {
        self.texts("extensions").value.into_iter().filter_map(|name| extensions::known(&name))
    }

    /// What Sphinx would run that we cannot see into, in words for a note.
    pub fn unknown_code(&self) -> Vec<String> {
        let mut unknown = self.texts("extensions").value;
        unknown.retain(|name| extensions::known(name).is_none());
        let is_partial = |name| self.module.names.get(name).is_some_and(|it| it.certainty == Certainty::Partial);
        let has_effect = |used: &String| !HARMLESS_SETUP.contains(&used.as_str());
        if self.module.open {
            unknown.push("import * or exec".to_owned());
        } else if is_partial("extensions") {
            unknown.push("computed extensions".to_owned());
        }
        let is_imported = self.is_set("setup") && !self.get("setup").is_known();
        if is_imported || (self.is_set("setup") && self.module.parameter_uses.iter().any(has_effect)) {
            unknown.push("setup()".to_owned());
        }
        unknown
    }

    /// Applies the file that `needs_from_toml` names. Where code may be naming it, a `ubproject.toml` is a hint.
    pub fn add_needs_table(&mut self, files: &Files, unknown_extensions: bool) {
        let named = self.get("needs_from_toml");
        let beside = files.join(&self.conf_folder, UBPROJECT);
        if let Some(path) = named.known().and_then(|it| it.as_str()) {
            self.read_needs_table(files, &files.join(&self.conf_folder, path), Certainty::Written);
        } else if !named.is_known() || (unknown_extensions && !self.is_set("needs_types")) {
            let is_computed = !named.is_known();
            let guess = named.value.as_str().map(|path| files.join(&self.conf_folder, path));
            if let Some(path) = guess.into_iter().chain([beside]).find(|path| files.is_file(path)) {
                self.read_needs_table(files, &path, Certainty::Partial);
            }
            if is_computed && self.is_set("needs_from_toml") {
                self.doubt_needs();
            }
        }
        self.add_variant_file(files);
    }

    /// Puts the data of `needs_variant_data_file` beneath that of `needs_variant_data`.
    fn add_variant_file(&mut self, files: &Files) {
        const SETTING: &str = "needs_variant_data_file";
        let Some(written) = self.get(SETTING).known().and_then(|it| it.as_str()) else { return };
        // A build may write the file. Without it, each condition on its data gets a note.
        let Ok(file) = files.read(&files.join(self.folder_of(SETTING), written)) else { return };
        match serde_json::from_str(&file.text) {
            Ok(data) => fill_in(&mut self.module.names.entry("needs_variant_data".into()).or_default().value, data),
            Err(error) => self.broken(Place::new(&file, file.line_span(error.line())), error.to_string()),
        }
    }

    pub fn codelinks(&mut self, files: &Files) -> Option<Codelinks> {
        let named = self.get("src_trace_config_from_toml").value.as_str().unwrap_or(UBPROJECT);
        let path = files.join(&self.conf_folder, named);
        let from_file = files.read(&path).ok().filter(|file| file.text.contains("codelinks"));
        match from_file.and_then(|file| self.parse_toml(&file)?.as_object_mut()?.remove("codelinks")) {
            Some(table) => Some(Codelinks { table, folder: paths::parent(&path).to_owned() }),
            None => self.module.names.get("src_trace_projects").map(|projects| Codelinks {
                table: serde_json::json!({"projects": projects.value}),
                folder: self.conf_folder.clone(),
            }),
        }
    }

    fn read_needs_table(&mut self, files: &Files, path: &str, certainty: Certainty) {
        let document = match files.read(path) {
            Ok(file) => self.parse_toml(&file).zip(Some(file)),
            Err(error) => {
                self.problems.push(Problem::unread(files, path, &error));
                None
            }
        };
        let Some((document, file)) = document else { return self.doubt_needs() };
        let parents = self.texts("needs_from_toml_table").value;
        let table = parents.iter().fold(&document, |table, key| &table[key]);
        let entries = |(name, prefix): (&str, &'static str)| {
            table[name].as_object().into_iter().flatten().map(move |(key, value)| (format!("{prefix}{key}"), value))
        };
        for (name, value) in [("needs", "needs_"), ("variants", "needs_variant_")].into_iter().flat_map(entries) {
            if certainty == Certainty::Written || !self.is_set(&name) {
                self.toml_files.insert(name.clone(), Arc::clone(&file));
                self.module
                    .names
                    .insert(name, PythonVariable { value: value.clone(), unconditional: Value::Null, certainty });
            }
        }
    }

    /// A file that we could not read may set anything.
    fn doubt_needs(&mut self) {
        for name in needs::SETTINGS {
            self.module.names.entry((*name).to_owned()).or_default().certainty = Certainty::Partial;
        }
    }

    fn parse_toml(&mut self, file: &Arc<TextFile>) -> Option<Value> {
        let error = match toml::from_str(&file.text) {
            Ok(document) => return Some(document),
            Err::<_, toml::de::Error>(error) => error,
        };
        if !self.problems.iter().any(|it| it.place.path() == file.path) {
            self.broken(Place::new(file, error.span().unwrap_or_default().into()), error.message().to_owned());
        }
        None
    }

    fn broken(&mut self, place: Place, detail: String) {
        self.problems.push(Problem::new(ProblemKind::Configuration, place, detail));
    }
}

fn is_whole_word_in_code(file: &TextFile, span: Span) -> bool {
    let (before, after) = (&file.text[..span.start as usize], &file.text[span.end as usize..]);
    let is_comment = file.slice(file.line_span(file.line(span.start))).trim_start().starts_with('#');
    !before.ends_with(is_word_character) && !after.starts_with(is_word_character) && !is_comment
}

/// Adds what `stated` lacks, at every depth.
fn fill_in(stated: &mut Value, beneath: Value) {
    match (stated, beneath) {
        (Value::Object(stated), Value::Object(beneath)) => {
            beneath.into_iter().for_each(|(key, value)| fill_in(stated.entry(key).or_insert(Value::Null), value));
        }
        (unset @ Value::Null, beneath) => *unset = beneath,
        _ => {}
    }
}

fn read_python(files: &Files, path: &str) -> Result<Arc<TextFile>, ReadError> {
    let file = files.read(path)?;
    if file.text.len() as u64 > LIMIT_MIB << 20 { Err(ReadError::TooLarge { limit_mib: LIMIT_MIB }) } else { Ok(file) }
}

fn read_module(files: &Files, file: &TextFile, imports_left: &Cell<usize>) -> Module {
    python_literals::read(&file.text, &|name| {
        let path = files.join(paths::parent(&file.path), &format!("./{}.py", name.replace('.', "/")));
        let other = read_python(files, &path).ok()?;
        imports_left.set(imports_left.get().checked_sub(1)?);
        Some(read_module(files, &other, imports_left))
    })
}

fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().filter_map(Value::as_str).map(str::to_owned).collect(),
        Value::Object(entries) => entries.keys().cloned().collect(),
        _ => value.as_str().map(str::to_owned).into_iter().collect(),
    }
}
