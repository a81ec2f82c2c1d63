//! Reads the built-in rule files and a project's own.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::pattern::{Flavour, Pattern};
use super::shared::Definitions;
use super::syntax::{FORMAT_VERSION, Finder, Profile, RuleFile, SharedFile, StepList};
use crate::claims::wordings::LazyWordings;
use crate::config::yaml::{self, Key};
use crate::error::{Error, Mistake};
use crate::files::{Files, ReadError, paths};
use crate::text::{Place, TextFile};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

const SHARED_FOLDER: &str = "shared";
const WORDINGS_FOLDER: &str = "wordings";

/// A definition, and the file that it is written in.
pub struct Written<T> {
    pub value: T,
    pub file: Arc<TextFile>,
    pub built_in: bool,
}

impl<T> Written<T> {
    /// Where a top-level key's value stands.
    pub fn place_of(&self, key: &str) -> Place {
        yaml::locate(&self.file, &[Key::Name(key.into())])
    }

    fn beside<U>(&self, value: U) -> Written<U> {
        Written { value, file: Arc::clone(&self.file), built_in: self.built_in }
    }
}

/// Whether to read the examples of built-in rules, which are most of their text and slow a start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Examples {
    Read,
    Omit,
}

/// Every definition by its name. A project's own replaces a built-in one.
#[derive(Default)]
pub struct Library {
    /// Sorted by ID.
    pub rules: Vec<Written<RuleFile>>,
    pub lists: Definitions<Vec<String>>,
    pub finders: Definitions<Finder>,
    pub steps: Definitions<StepList>,
    pub profile: Option<Written<Profile>>,
    pub wordings: LazyWordings,
    /// The files in the project's own folders of rules, with those that were left out as untracked.
    pub own_files: Vec<PathBuf>,
    patterns: Mutex<FxHashMap<(String, Flavour), Arc<Pattern>>>,
}

enum Parsed {
    Rule(Box<RuleFile>),
    Shared(SharedFile),
}

impl Library {
    pub fn read(project: &Files, folders: &[PathBuf], examples: Examples) -> Result<Self, Error> {
        let mut files = built_in_files(examples);
        let own_files = own_paths(project, folders)?;
        for path in own_files.iter().filter(|path| !project.is_untracked(path)) {
            let shown = path.strip_prefix(project.absolute("")).unwrap_or(path).to_string_lossy().replace('\\', "/");
            files.push(Written {
                value: path.parent().is_some_and(|folder| folder.ends_with(SHARED_FOLDER)),
                file: TextFile::read(path, shown).map_err(|error| Error::io(path, error))?,
                built_in: false,
            });
        }
        let (built_in, own): (Vec<_>, Vec<_>) =
            files.extract_if(.., |it| is_wordings(&it.file)).partition(|it| it.built_in);
        let [own, built_in] = [own, built_in].map(|files| files.into_iter().map(|it| it.file).collect());
        let parsed: Vec<_> = files.par_iter().map(parse).collect();
        let mut library = Self { wordings: LazyWordings::new(own, built_in)?, own_files, ..Self::default() };
        let (mut rules, mut mistakes) = (BTreeMap::new(), Vec::new());
        for (file, parsed) in files.iter().zip(parsed) {
            let added = parsed.and_then(|parsed| match parsed {
                Parsed::Rule(rule) => define(&mut rules, rule.id.clone(), file.beside(*rule), &["id"]),
                Parsed::Shared(shared) => library.share(file, shared),
            });
            mistakes.extend(added.err());
        }
        library.rules = rules.into_values().collect();
        if mistakes.is_empty() { Ok(library) } else { Err(Error::Mistakes(mistakes)) }
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.rules.binary_search_by(|rule| rule.value.id.as_str().cmp(id)).ok()
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().map(|rule| rule.value.id.as_str())
    }

    /// One [`Pattern`] for each text, so that none is compiled twice.
    pub fn pattern(&self, source: String, flavour: Flavour) -> Arc<Pattern> {
        let mut patterns = self.patterns.lock().unwrap_or_else(PoisonError::into_inner);
        let new = |(source, _): &(String, _)| Arc::new(Pattern::new(source.clone(), flavour));
        Arc::clone(patterns.entry((source, flavour)).or_insert_with_key(new))
    }

    fn share(&mut self, file: &Written<bool>, shared: SharedFile) -> Result<(), Mistake> {
        for (name, list) in shared.lists.0 {
            self.lists.add("lists", &name, file.beside(list), shared.preview)?;
        }
        for (name, finder) in shared.finders.0 {
            self.finders.add("finders", &name, file.beside(finder), shared.preview)?;
        }
        for (name, steps) in shared.steps.0 {
            self.steps.add("steps", &name, file.beside(steps), shared.preview)?;
        }
        if let Some(profile) = shared.findings {
            if !file.built_in {
                return Err(Mistake::new(file.place_of("findings"), "the axes of a findings object are fixed")
                    .with_help(
                        "To change an axis, replace its rule; to change its subjects, the finder `grounded_needs`.",
                    ));
            }
            self.profile = Some(file.beside(profile));
        }
        Ok(())
    }
}

/// A folder of that name could hold rules before it had this meaning, and still can.
fn is_wordings(file: &TextFile) -> bool {
    paths::file_name(paths::parent(&file.path)) == WORDINGS_FOLDER
        && !file.text.lines().any(|line| line.starts_with("id:"))
}

pub(super) fn define<T>(
    known: &mut BTreeMap<String, Written<T>>,
    name: String,
    new: Written<T>,
    keys: &[&str],
) -> Result<(), Mistake> {
    if let Some(first) = known.get(&name).filter(|first| first.built_in == new.built_in) {
        let path: Vec<_> = keys.iter().map(|&key| Key::Name(key.into())).collect();
        return Err(Mistake::new(yaml::locate(&new.file, &path), format!("duplicate definition of `{name}`"))
            .with_help(format!("It is already defined in {}. Rename one of them.", first.file.path)));
    }
    known.insert(name, new);
    Ok(())
}

/// The value says whether the file is a shared one.
fn built_in_files(examples: Examples) -> Vec<Written<bool>> {
    let files = BUILT_IN.dirs().flat_map(|family| family.files().map(move |file| (family, file)));
    files
        .filter_map(|(family, file)| {
            let text = file.contents_utf8()?;
            let end = text.find("\nexamples:").filter(|_| examples == Examples::Omit).map_or(text.len(), |at| at + 1);
            let path = format!("rules/{}", file.path().to_str()?.replace('\\', "/"));
            let shared = family.path().ends_with(SHARED_FOLDER);
            Some(Written { value: shared, file: TextFile::new(path, &text[..end]), built_in: true })
        })
        .collect()
}

/// Each file once, even if its folder is named twice.
fn own_paths(project: &Files, folders: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for folder in folders {
        let absolute = folder.canonicalize().map_err(|_| Error::PathNotFound(folder.clone()))?;
        let before = paths.len();
        for entry in ignore::WalkBuilder::new(&absolute).standard_filters(false).build() {
            let path = entry.map_err(|error| Error::io(folder, std::io::Error::other(error)))?.into_path();
            if path.is_file()
                && path
                    .extension()
                    .is_some_and(|suffix| ["yaml", "yml"].iter().any(|it| suffix.eq_ignore_ascii_case(it)))
            {
                // A mistake in a rule file shows its lines, so a link must not bring in just any file.
                let real = paths::resolve(&path);
                if !real.starts_with(&absolute)
                    && project.entry(&project.relative(&real)) == Err(ReadError::OutsideRoot)
                {
                    return Err(Error::io(project.relative(&path), std::io::Error::other(ReadError::OutsideRoot)));
                }
                paths.push(path);
            }
        }
        if paths.len() == before {
            let reason = format!("no rule file found in {}", folder.display());
            return Err(Error::refused(reason, "The names of rule files end in .yaml or .yml."));
        }
    }
    paths.sort();
    paths.dedup();
    Ok(paths)
}

fn parse(file: &Written<bool>) -> Result<Parsed, Mistake> {
    fn read<T: DeserializeOwned>(file: &Written<bool>) -> Result<T, Mistake> {
        if file.built_in { yaml::parse_trusted(&file.file) } else { yaml::parse(&file.file) }
    }

    let (version, parsed) = match file.value {
        true => read(file).map(|shared: SharedFile| (shared.version, Parsed::Shared(shared)))?,
        false => read(file).map(|rule: RuleFile| (rule.version, Parsed::Rule(Box::new(rule))))?,
    };
    if version.is_some_and(|version| version != FORMAT_VERSION) {
        return Err(Mistake::new(file.place_of("version"), "unknown version of the rule format")
            .with_help(format!("This creqlint reads version {FORMAT_VERSION}.")));
    }
    match &parsed {
        Parsed::Rule(rule) if !is_rule_id(&rule.id) => {
            Err(Mistake::new(file.place_of("id"), format!("`{}` is not a well-formed rule ID", rule.id)).with_help(
                "Write family.name in lower-case letters, digits and underscores, as in house.has_rationale.",
            ))
        }
        _ => Ok(parsed),
    }
}

fn is_rule_id(id: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
    };
    id.split_once('.').is_some_and(|(family, name)| is_name(family) && is_name(name))
}
