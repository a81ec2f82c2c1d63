//! The files whose names a file can use. They are found by their paths, with no build system.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{FactKind, Language, Source, Sources, Symbol};
use crate::files::paths;
use crate::text::{Memo, Span};

/// Bounds the files that one file's names are looked for in.
const MAX_VISIBLE_FILES: usize = 300;

/// Files that stand for their folder, and mostly pass on the names of others.
const INDEX_STEMS: [&str; 5] = ["__init__", "index", "mod", "lib", "main"];
const HEADER_EXTENSIONS: [&str; 7] = ["h", "hpp", "hh", "hxx", "ipp", "inl", "tpp"];

pub(super) fn stem(path: &str) -> &str {
    let name = paths::file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn is_header(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| HEADER_EXTENSIONS.contains(&extension))
}

fn is_c_or_cpp(source: &Source) -> bool {
    source.language().is_some_and(|language| matches!(language.name, "C" | "C++"))
}

/// The parts of the name under which a file is imported: `a/b/__init__.py` is `a`, `b`.
fn module_parts(path: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = paths::parent(path).split('/').filter(|part| !part.is_empty()).collect();
    parts.extend(Some(stem(path)).filter(|stem| !INDEX_STEMS.contains(stem) || path.ends_with(['c', 'h'])));
    parts
}

fn shared_start<'a>(a: impl Iterator<Item = &'a str>, b: impl Iterator<Item = &'a str>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}

/// The project's code files by the last part of their module's name, and by their folder's name.
pub(super) struct Modules<'a> {
    sources: &'a Sources,
    by_name: FxHashMap<&'a str, Vec<&'a str>>,
    by_folder_name: FxHashMap<&'a str, Vec<&'a str>>,
    counterparts: Memo<Symbol, Vec<Arc<Source>>>,
    imports: Memo<Symbol, Vec<Arc<Source>>>,
}

impl<'a> Modules<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let (by_name, by_folder_name, counterparts, imports) = Default::default();
        let mut modules = Self { sources, by_name, by_folder_name, counterparts, imports };
        for path in sources.files.all().into_iter().filter(|path| Language::of_path(path).is_some()) {
            modules.by_name.entry(module_parts(path).pop().unwrap_or_default()).or_default().push(path);
            modules.by_folder_name.entry(paths::file_name(paths::parent(path))).or_default().push(path);
        }
        modules
    }

    /// The header of a C or C++ file, or the implementation of a header: beside it, or in a parallel tree.
    pub fn counterparts(&self, source: &Arc<Source>) -> Vec<Arc<Source>> {
        if !is_c_or_cpp(source) {
            return Vec::new();
        }
        let others = || self.named(source, source.stem()).filter(|other| is_header(other) != is_header(&source.path));
        let likeness = |other: &str| {
            let (own, other) = (source.folder(), paths::parent(other));
            (
                own == other,
                shared_start(own.rsplit('/'), other.rsplit('/')),
                shared_start(own.split('/'), other.split('/')),
            )
        };
        self.counterparts.get(Symbol::file(source), || self.best(others(), likeness))
    }

    /// The nearest first. Headers and index files pass on what they import.
    pub fn visible_from(&self, source: &Arc<Source>) -> Vec<Arc<Source>> {
        let mut files = IndexSet::<_, FxBuildHasher>::from_iter([Symbol::file(source)]);
        files.extend(self.counterparts(source).iter().map(Symbol::file));
        files.extend(self.package_of(source).map(|path| Symbol::file(&self.sources.get(path))));
        let mut next = 0;
        while let Some(file) = files.get_index(next).filter(|_| files.len() < MAX_VISIBLE_FILES).cloned() {
            if next == 0 || is_header(&file.source.path) || INDEX_STEMS[..4].contains(&file.source.stem()) {
                for imported in self.imports_of(&file) {
                    files.insert(Symbol::file(&imported));
                    files.extend(self.counterparts(&imported).iter().map(Symbol::file));
                }
            }
            next += 1;
        }
        files.into_iter().skip(1).take(MAX_VISIBLE_FILES).map(|file| file.source).collect()
    }

    /// Of `starts` and all that they include, the paths of the files whose code may come to use one in `paths`. Only C
    /// and C++ show their imports without being parsed, so any file of another language may.
    pub fn leading_to(&self, starts: Vec<Symbol>, paths: &FxHashSet<String>) -> FxHashSet<String> {
        let mut users = IndexMap::<_, Vec<Symbol>, FxBuildHasher>::from_iter(starts.into_iter().map(|it| (it, vec![])));
        let (mut next, mut waiting) = (0, Vec::new());
        while let Some(file) = users.get_index(next).map(|(file, _)| file.clone()) {
            if paths.contains(&file.source.path) || !is_c_or_cpp(&file.source) {
                waiting.push(file);
            } else {
                for used in self.imports_of(&file).iter().chain(&self.counterparts(&file.source)) {
                    users.entry(Symbol::file(used)).or_default().push(file.clone());
                }
            }
            next += 1;
        }
        let mut leading = FxHashSet::default();
        while let Some(file) = waiting.pop() {
            waiting.append(&mut users[&file]);
            leading.insert(file.source.path.clone());
        }
        leading
    }

    /// The module that a qualifier such as the `codec` of `codec::decode` may name, even without an import.
    pub fn qualified_by(&self, source: &Source, qualifier: &str) -> Vec<Arc<Source>> {
        self.nearest(source, self.named(source, qualifier))
    }

    /// In Go and Java the files of a folder share their names.
    fn package_of<'s>(&'s self, source: &'s Source) -> impl Iterator<Item = &'a str> + 's {
        let is_package = source.language().is_some_and(|language| matches!(language.name, "Go" | "Java"));
        let files = is_package.then(|| self.in_folder_named(source, paths::file_name(source.folder())));
        files.into_iter().flatten().filter(move |path| paths::parent(path) == source.folder())
    }

    fn imports_of(&self, file: &Symbol) -> Vec<Arc<Source>> {
        self.imports.get(file.clone(), || self.imported_by(&file.source))
    }

    fn imported_by(&self, source: &Source) -> Vec<Arc<Source>> {
        let Some(language) = source.language() else { return Vec::new() };
        if is_c_or_cpp(source) {
            return source.includes().iter().flat_map(|&path| self.included(source, source.slice(path))).collect();
        }
        let imports = source.facts_of(FactKind::Import).iter();
        let imports = imports.map(|import| (source.slice(import.parent), source.slice(import.name)));
        imports.flat_map(|(module, name)| self.module(source, language, module, name)).collect()
    }

    fn included(&self, source: &Source, written: &str) -> Vec<Arc<Source>> {
        let fits = |path: &&str| {
            path.strip_suffix(written).is_some_and(|above| above.is_empty() || above.ends_with('/'))
                || *path == paths::join(source.folder(), written)
        };
        self.nearest(source, self.named(source, stem(written)).filter(fits))
    }

    fn module(&self, source: &Source, language: &Language, module: &str, name: &str) -> Vec<Arc<Source>> {
        let from_folder = match language.name {
            "Go" => return self.folder(source, &Vec::from_iter(module.split('/'))),
            "Java" if name == "*" => return self.folder(source, &Vec::from_iter(module.split('.'))),
            "Python" if module.starts_with('.') => {
                let rest = module.trim_start_matches('.');
                Some("../".repeat(module.len() - rest.len() - 1) + &rest.replace('.', "/"))
            }
            "Rust" if module.starts_with("super") => {
                let up = usize::from(INDEX_STEMS.contains(&source.stem())) + module.matches("super").count() - 1;
                Some("../".repeat(up) + &module.replace("super", ".").replace("::", "/"))
            }
            // TypeScript imports `./a.js` for the file `a.ts`.
            _ if module.starts_with('.') => Some(module.trim_end_matches(".js").trim_end_matches(".ts").to_owned()),
            _ => None,
        };
        let path = from_folder.map_or(module.replace(['.', ':'], "/"), |path| paths::join(source.folder(), &path));
        let is_root = |part: &&str| matches!(*part, "" | "@" | "~" | "crate" | "self");
        let mut parts: Vec<&str> = path.split('/').filter(|part| !is_root(part)).collect();
        // The name can be a module itself, and the end of the module's path can be a type.
        let mut found = self.ending_in(source, &[&parts[..], &[name]].concat());
        if parts.last().is_some_and(|last| last.starts_with(char::is_uppercase)) && language.name == "Rust" {
            parts.pop();
        }
        found.extend(self.ending_in(source, &parts));
        if module.starts_with("crate") && parts.is_empty() {
            found.extend(self.nearest(source, self.named(source, "src")));
        }
        found
    }

    fn ending_in(&self, source: &Source, parts: &[&str]) -> Vec<Arc<Source>> {
        let named = self.named(source, parts.last().copied().unwrap_or_default());
        self.nearest(source, named.filter(|path| module_parts(path).ends_with(parts)))
    }

    /// The files of the folder whose path ends most like `parts`.
    fn folder(&self, source: &Source, parts: &[&str]) -> Vec<Arc<Source>> {
        let files = self.in_folder_named(source, parts.last().copied().unwrap_or_default());
        // A single word, such as `errors`, is a package of the standard library.
        let files = files.filter(|_| parts.len() > 1);
        self.best(files, |path| shared_start(paths::parent(path).rsplit('/'), parts.iter().rev().copied()))
    }

    fn named<'s>(&'s self, source: &'s Source, name: &str) -> impl Iterator<Item = &'a str> + use<'a, 's> {
        usable_from(source, self.by_name.get(name))
    }

    fn in_folder_named<'s>(&'s self, source: &'s Source, name: &str) -> impl Iterator<Item = &'a str> + use<'a, 's> {
        usable_from(source, self.by_folder_name.get(name)).filter(|path| !path.ends_with("_test.go"))
    }

    fn nearest(&self, source: &Source, paths: impl Iterator<Item = &'a str>) -> Vec<Arc<Source>> {
        self.best(paths, |path| shared_start(source.path.split('/'), path.split('/')))
    }

    fn best<K: Ord>(&self, paths: impl Iterator<Item = &'a str>, rank: impl Fn(&str) -> K) -> Vec<Arc<Source>> {
        let mut paths = Vec::from_iter(paths);
        if paths.len() > 1 {
            let top = paths.iter().map(|path| rank(path)).max();
            paths.retain(|path| Some(rank(path)) == top);
        }
        paths.into_iter().map(|path| self.sources.get(path)).collect()
    }
}

impl Source {
    /// The paths after `#include`. They are read from the text, so that a header is parsed only once one of its names
    /// is needed.
    fn includes(&self) -> &[Span] {
        let text = self.text();
        let path_after = |hash: usize| {
            let before = text[..hash].trim_end_matches(|it: char| it.is_whitespace() && !matches!(it, '\n' | '\r'));
            let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
            let line = starts_line.then(|| text[hash + 1..].split(['\n', '\r']).next())??;
            Some(Span::of_slice(text, line.trim_start().strip_prefix("include")?.split(['"', '<', '>']).nth(1)?))
        };
        let find = || memchr::memchr_iter(b'#', text.as_bytes()).filter_map(path_after).collect();
        self.content().map_or(&[], |content| content.includes.get_or_init(find))
    }
}

fn usable_from<'a, 's>(
    source: &'s Source,
    paths: Option<&'s Vec<&'a str>>,
) -> impl Iterator<Item = &'a str> + use<'a, 's> {
    let language = source.language();
    let mixes =
        move |path: &str| language.zip(Language::of_path(path)).is_some_and(|(own, other)| own.mixes_with(other));
    paths.into_iter().flatten().copied().filter(move |path| *path != source.path && mixes(path))
}
