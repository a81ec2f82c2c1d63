//! Whether something could really write a file that is not there.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;

use super::{Page, RefInputs};
use crate::code::Source;
use crate::files::{Entry, Files, paths};
use crate::text::is_word_character;

/// Folders that hold what a build makes.
const OUTPUT_FOLDERS: &[&str] = &["_build", "build", "generated", "_generated", "_autosummary", "autoapi"];

/// Folders that sphinx-apidoc is commonly told to fill.
const API_FOLDERS: &[&str] = &["api", "_api", "apidoc", "_apidoc", "apidocs", "modules", "source"];

/// How the names of files end that say how to build.
const RECIPES: &[&str] =
    &["Makefile", "justfile", "BUILD", "CMakeLists.txt", ".bazel", ".build", ".cmake", ".ini", ".sh", ".yaml", ".yml"];

/// Signs that Python code writes files.
const WRITING: &[&str] =
    &[".write(", "write_text", "write_bytes", "writelines", "file=", "shutil", "subprocess", "os.system", "symlink"];

/// Signs that code makes up the names of the documents that it writes.
const COMPUTED_NAMES: &[&str] = &["}.rst", "%s.rst", "\".rst\"", "'.rst'", "}.md", "copytree", "apidoc", "autogen"];

pub struct Generators<'a> {
    project: &'a RefInputs<'a>,
    files: &'a Files,
    /// An extension that we cannot read may add documents.
    has_unread_code: bool,
    /// Where autosummary writes.
    pub stub_folders: Vec<String>,
    gitignores: RefCell<FxHashMap<String, Option<Gitignore>>>,
    /// The scripts and recipes that write files. They are read when a file is first missed.
    writers: OnceCell<Vec<Arc<Source>>>,
}

impl<'a> Generators<'a> {
    pub fn new(project: &'a RefInputs<'a>, pages: &[Page], files: &'a Files, has_unread_code: bool) -> Self {
        let mut stub_folders = Vec::new();
        for page in pages {
            let options = page.directives("autosummary").filter_map(|it| page.tree.option(it, "toctree"));
            stub_folders.extend(options.map(|it| project.sphinx.resolve(files, page.path(), page.tree.text(it))));
        }
        stub_folders.dedup();
        Self { project, files, has_unread_code, stub_folders, gitignores: RefCell::default(), writers: OnceCell::new() }
    }

    /// For a document or an included file.
    pub fn may_write_text(&self, path: &str) -> bool {
        self.is_stub(path)
            || self.is_git_ignored(path)
            || ((self.has_unread_code || self.project.sphinx.may_write_files()) && !self.has_folder_for(path))
            || self.is_in_absent(OUTPUT_FOLDERS, path)
            || self.is_api_page(path)
            || self.writers().iter().any(|writer| self.writes(writer, path))
    }

    /// For an image or a listing. Code is apt to write those into a folder of its own.
    pub fn may_write_file(&self, path: &str) -> bool {
        let has_code = self.project.sphinx.unknown_extensions || self.project.sphinx.may_write_files();
        (has_code && !self.has_folder_for(path)) || self.is_in_absent(OUTPUT_FOLDERS, path) || self.is_git_ignored(path)
    }

    pub fn is_stub(&self, path: &str) -> bool {
        self.stub_folders.iter().any(|folder| paths::parent(path) == folder)
    }

    /// sphinx-apidoc writes `modules` and a page for each module, and is often run by hand.
    fn is_api_page(&self, path: &str) -> bool {
        let has_autodoc =
            self.project.sphinx.extensions.value.iter().any(|it| it.contains("autodoc") || it.contains("apidoc"));
        let first = paths::file_name(path).split('.').next().unwrap_or_default();
        let is_package = || {
            let ending = format!("{first}/__init__.py");
            let packages = self.files.all().into_iter().filter_map(|it| it.strip_suffix(&ending));
            let mut above = packages.filter(|it| it.is_empty() || it.ends_with('/'));
            above.any(|folder| !self.files.is_file(&format!("{folder}__init__.py")))
        };
        has_autodoc && (first == "modules" || self.is_in_absent(API_FOLDERS, path) || is_package())
    }

    /// Whether a script names the file, or names its folder and makes up the rest.
    fn writes(&self, writer: &Source, path: &str) -> bool {
        let (sphinx, text, folder) = (self.project.sphinx, writer.text(), paths::parent(path));
        let (file_name, conf) = (paths::file_name(path), sphinx.conf_path.as_deref().unwrap_or_default());
        let is_of_documents = paths::below(paths::parent(conf), &writer.path).is_some();
        let computes_names = || COMPUTED_NAMES.iter().any(|it| text.contains(it));
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        // A converter may be given only the source of the page.
        has_path_part(text, file_name)
            || (is_of_documents && stem != "index" && has_path_part(text, stem))
            || match folder == sphinx.source_folder {
                true => is_of_documents && computes_names(),
                false => {
                    has_path_part(text, paths::file_name(folder)) && (!self.has_folder_for(path) || computes_names())
                }
            }
    }

    fn writers(&self) -> &[Arc<Source>] {
        self.writers.get_or_init(|| {
            let sphinx = self.project.sphinx;
            let conf_has_effects = self.has_unread_code || sphinx.may_write_files() || sphinx.sets("apidoc_modules");
            let is_writer = |source: &&Arc<Source>| match source.path.ends_with(".py") {
                _ if conf_has_effects && Some(&source.path) == sphinx.conf_path.as_ref() => true,
                true => !source.is_test() && WRITING.iter().any(|it| source.text().contains(it)),
                false => RECIPES.iter().any(|it| source.path.ends_with(it)),
            };
            self.project.sources.all().iter().filter(is_writer).cloned().collect()
        })
    }

    fn has_folder_for(&self, path: &str) -> bool {
        self.files.entry(paths::parent(path)) == Ok(Entry::Folder)
    }

    fn is_in_absent(&self, folders: &[&str], path: &str) -> bool {
        let inner = paths::below(&self.project.sphinx.source_folder, path).unwrap_or(path);
        paths::parent(inner).split('/').any(|it| folders.contains(&it)) && !self.has_folder_for(path)
    }

    /// A file that git would ignore is made by something, not written by someone.
    fn is_git_ignored(&self, path: &str) -> bool {
        let mut gitignores = self.gitignores.borrow_mut();
        std::iter::once(0).chain(path.match_indices('/').map(|(at, _)| at + 1)).any(|start| {
            let (folder, rest) = path.split_at(start);
            let patterns = gitignores.entry(folder.to_owned()).or_insert_with(|| gitignore(self.files, folder));
            let rest = rest.trim_start_matches('/');
            patterns.as_ref().is_some_and(|it| it.matched_path_or_any_parents(rest, false).is_ignore())
        })
    }
}

/// Whether a name stands in a text as a path or a part of one, and not as a word of prose or code.
fn has_path_part(text: &str, name: &str) -> bool {
    let continues = |it: char| is_word_character(it) || it == '-';
    let mut places = text.match_indices(name).map(|(at, _)| (&text[..at], &text[at + name.len()..]));
    !name.is_empty()
        && places.any(|(before, after)| {
            let is_marked = name.contains('.') || before.ends_with(['/', '"', '\'']) || after.starts_with('/');
            is_marked && !before.ends_with(continues) && !after.starts_with(continues)
        })
}

fn gitignore(files: &Files, folder: &str) -> Option<Gitignore> {
    let mut builder = GitignoreBuilder::new(".");
    for line in files.read(&paths::join(folder, ".gitignore")).ok()?.text.lines() {
        // Git, too, passes over a pattern that it cannot read.
        let _ = builder.add_line(None, line);
    }
    builder.build().ok()
}
