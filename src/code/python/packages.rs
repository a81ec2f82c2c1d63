//! Which Python modules are the repository's own, and where they are.

use rustc_hash::FxHashMap;

use crate::files::paths;

/// What these folders hold is not the product, and may well have the name of someone else's package.
const ASIDE: &[&str] = &[
    "_vendor",
    "example",
    "examples",
    "fixtures",
    "stubs",
    "test",
    "testdata",
    "testing",
    "tests",
    "third_party",
    "typings",
    "vendor",
];

const MANIFESTS: [&str; 3] = ["pyproject.toml", "setup.py", "setup.cfg"];

/// Folders beside a manifest that hold its packages.
const SOURCE_FOLDERS: &[&str] = &["src", "lib", "python"];

/// The top-level modules and packages of a repository.
pub struct Packages<'a> {
    /// Every file of the repository, sorted.
    files: Vec<&'a str>,
    /// By name, the path of each without its suffix.
    by_name: FxHashMap<&'a str, &'a str>,
}

impl<'a> Packages<'a> {
    /// What lies where packages usually do is the repository's own, and so is what the documents describe, wherever it
    /// lies. Of two with one name, the nearer to `documents_folder` counts.
    pub fn find(files: Vec<&'a str>, documents_folder: &str, is_described: impl Fn(&str) -> bool) -> Self {
        let has = |folder: &str, name: &str| files.binary_search(&paths::join(folder, name).as_str()).is_ok();
        let is_project = |folder: &str| folder.is_empty() || MANIFESTS.iter().any(|it| has(folder, it));
        let is_usual = |folder: &str| {
            is_project(folder)
                || (SOURCE_FOLDERS.contains(&paths::file_name(folder)) && is_project(paths::parent(folder)))
        };
        let mut found: Vec<&str> = Vec::new();
        for stem in files.iter().filter_map(|path| path.strip_suffix(".py")) {
            let path = stem.strip_suffix("/__init__").unwrap_or(stem);
            let folder = paths::parent(path);
            let is_usual_place = is_usual(folder);
            if (!is_usual_place && has(folder, "__init__.py")) || is_aside(folder, documents_folder) {
                continue;
            }
            if is_usual_place || is_described(paths::file_name(path)) {
                found.push(path);
            }
            // A namespace package has no `__init__.py`.
            if !is_usual_place && is_usual(paths::parent(folder)) && is_described(paths::file_name(folder)) {
                found.push(folder);
            }
        }
        let shared = |path: &str| path.split('/').zip(documents_folder.split('/')).take_while(|(a, b)| a == b).count();
        found.sort_by_cached_key(|path| {
            let is_package = has(path, "__init__.py");
            (is_package && is_usual(paths::parent(path)), shared(path), is_package, std::cmp::Reverse(path.len()))
        });
        let by_name = found.into_iter().map(|path| (paths::file_name(path), path)).collect();
        Self { files, by_name }
    }

    pub fn path(&self, name: &str) -> Option<&'a str> {
        self.by_name.get(name).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.by_name.keys().copied()
    }

    /// The files whose path starts with a text.
    pub fn files_from(&self, start: &str) -> &[&'a str] {
        let rest = &self.files[self.files.partition_point(|it| *it < start)..];
        &rest[..rest.partition_point(|it| it.starts_with(start))]
    }

    /// The files of one top-level module or package that hold Python or Cython, each with its dotted name.
    pub fn modules(&self, name: &str) -> Vec<(&'a str, String)> {
        let Some(path) = self.path(name) else { return Vec::new() };
        let module = |file: &&'a str| {
            let (stem, suffix) = file[path.len()..].rsplit_once('.')?;
            let is_module = matches!(suffix, "py" | "pyi" | "pyx") && (stem.is_empty() || stem.starts_with('/'));
            is_module.then(|| (*file, format!("{name}{}", stem.trim_end_matches("/__init__").replace('/', "."))))
        };
        self.files_from(path).iter().filter_map(module).collect()
    }

    /// The files that say how the repository is built, and so name its compiled modules.
    pub fn build_files(&self) -> impl Iterator<Item = &'a str> {
        let names = MANIFESTS.into_iter().chain(["Cargo.toml", "CMakeLists.txt", "meson.build"]);
        self.files.iter().copied().filter(move |path| names.clone().any(|it| it == paths::file_name(path)))
    }
}

/// A project of documents that itself lies in such a folder has its code there too.
fn is_aside(folder: &str, documents_folder: &str) -> bool {
    let mut shared = documents_folder.split('/');
    folder.split('/').skip_while(|it| shared.next() == Some(it)).any(|it| ASIDE.contains(&it))
}
