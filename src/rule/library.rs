//! Reads the built-in rule files and a project's own.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::entry::RuleEntry;
use super::pattern::{Flavour, Pattern};
use super::shared::Definitions;
use super::syntax::{FORMAT_VERSION, Finder, Profile, RuleFile, SharedFile, StepList};
use crate::claims::wordings::LazyWordings;
use crate::config::embedded::{EMBEDDED, Embedded, Examples};
use crate::config::yaml::{self, Key};
use crate::error::{Error, Mistake};
use crate::files::{Files, ReadError, paths};
use crate::text::{Place, TextFile};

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

    pub(super) fn beside<U>(&self, value: U) -> Written<U> {
        Written { value, file: Arc::clone(&self.file), built_in: self.built_in }
    }
}

/// Every definition by its name. A project's own replaces a built-in one.
#[derive(Default)]
pub struct Library {
    /// Sorted by ID.
    pub rules: Vec<RuleEntry>,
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
    Rule(Box<RuleEntry>),
    Shared(Box<Written<SharedFile>>),
}

impl Library {
    pub fn read(project: &Files, folders: &[PathBuf], examples: Examples) -> Result<Self, Error> {
        let own_files = own_paths(project, folders)?;
        let mut own = Vec::new();
        for path in own_files.iter().filter(|path| !project.is_untracked(path)) {
            let shown = path.strip_prefix(project.absolute("")).unwrap_or(path).to_string_lossy().replace('\\', "/");
            let is_shared = path.parent().is_some_and(|folder| folder.ends_with(SHARED_FOLDER));
            own.push((TextFile::read(path, shown).map_err(|error| Error::io(path, error))?, is_shared));
        }
        let own_wordings = own.extract_if(.., |(file, _)| is_wordings(file)).map(|(file, _)| file).collect();
        let (wordings, built_in): (Vec<_>, Vec<_>) = EMBEDDED.iter().partition(|it| lies_in(it.path, WORDINGS_FOLDER));
        let wordings = LazyWordings::new(own_wordings, wordings, examples)?;
        let mut all = Vec::from_iter(built_in.into_iter().map(|embedded| read_built_in(embedded, examples)));
        all.par_extend(own.par_iter().map(|(file, is_shared)| read_own(file, *is_shared)));
        let mut library = Self { wordings, own_files, ..Self::default() };
        let (mut rules, mut mistakes) = (BTreeMap::new(), Vec::new());
        for parsed in all {
            let added = parsed.and_then(|parsed| match parsed {
                Parsed::Rule(rule) => define(
                    &mut rules,
                    rule.id().to_owned(),
                    Written { file: Arc::clone(&rule.heading.file), built_in: rule.is_built_in(), value: rule },
                    &["id"],
                ),
                Parsed::Shared(shared) => library.share(*shared),
            });
            mistakes.extend(added.err());
        }
        library.rules = rules.into_values().map(|rule| *rule.value).collect();
        if mistakes.is_empty() { Ok(library) } else { Err(Error::Mistakes(mistakes)) }
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.rules.binary_search_by(|rule| rule.id().cmp(id)).ok()
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().map(RuleEntry::id)
    }

    /// Whether the project has shared definitions, which may replace those that built-in rules use.
    pub fn has_own_definitions(&self) -> bool {
        self.lists.has_own() || self.finders.has_own() || self.steps.has_own()
    }

    /// One [`Pattern`] for each text, so that none is compiled twice.
    pub fn pattern(&self, source: String, flavour: Flavour) -> Arc<Pattern> {
        let mut patterns = self.patterns.lock().unwrap_or_else(PoisonError::into_inner);
        let new = |(source, _): &(String, _)| Arc::new(Pattern::new(source.clone(), flavour));
        Arc::clone(patterns.entry((source, flavour)).or_insert_with_key(new))
    }

    fn share(&mut self, written: Written<SharedFile>) -> Result<(), Mistake> {
        let (file, shared) = (written.beside(()), written.value);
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
    lies_in(&file.path, WORDINGS_FOLDER) && !file.text.lines().any(|line| line.starts_with("id:"))
}

fn lies_in(path: &str, folder_name: &str) -> bool {
    paths::file_name(paths::parent(path)) == folder_name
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

fn read_built_in(embedded: &'static Embedded, examples: Examples) -> Result<Parsed, Mistake> {
    let file = || Written { value: (), file: embedded.file(examples), built_in: true };
    if lies_in(embedded.path, SHARED_FOLDER) {
        return Ok(Parsed::Shared(Box::new(file().beside(embedded.read()))));
    }
    Ok(Parsed::Rule(Box::new(match examples {
        Examples::Omit => RuleEntry::of_embedded(embedded),
        Examples::Read => {
            let file = file();
            RuleEntry::of_whole(file.beside(yaml::parse(&file.file)?))
        }
    })))
}

fn read_own(file: &Arc<TextFile>, is_shared: bool) -> Result<Parsed, Mistake> {
    let file = Written { value: (), file: Arc::clone(file), built_in: false };
    let check_version = |version| match version {
        None | Some(FORMAT_VERSION) => Ok(()),
        Some(_) => Err(Mistake::new(file.place_of("version"), "unknown version of the rule format")
            .with_help(format!("This creqlint reads version {FORMAT_VERSION}."))),
    };
    if is_shared {
        let shared: SharedFile = yaml::parse(&file.file)?;
        check_version(shared.version)?;
        return Ok(Parsed::Shared(Box::new(file.beside(shared))));
    }
    let rule: RuleFile = yaml::parse(&file.file)?;
    check_version(rule.version)?;
    if !is_rule_id(&rule.id) {
        return Err(Mistake::new(file.place_of("id"), format!("`{}` is not a well-formed rule ID", rule.id))
            .with_help("Write family.name in lower-case letters, digits and underscores, as in house.has_rationale."));
    }
    Ok(Parsed::Rule(Box::new(RuleEntry::of_whole(file.beside(rule)))))
}

fn is_rule_id(id: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
    };
    id.split_once('.').is_some_and(|(family, name)| is_name(family) && is_name(name))
}
