//! What ties a need to code: its `:source_doc:`, a path in its text or options, or a comment in the code.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::code::{Language, Source};
use crate::files::{Entry, paths};
use crate::needs::metamodel::SOURCE_DOC;
use crate::needs::{Inputs, Need, NeedOption, Needs, id};
use crate::text::{Place, named_enum};

/// Code that we have no grammar for, but can still search as text.
const OTHER_CODE_EXTENSIONS: [&str; 12] =
    ["adb", "ads", "cs", "cu", "dart", "kt", "lua", "php", "rb", "scala", "swift", "zig"];

#[derive(Debug)]
pub struct Tie {
    pub kind: TieKind,
    pub source: Arc<Source>,
    /// The `name` of `path::name`, or the function of a marker.
    pub function: Option<String>,
    /// The path in the document, or the ID in the code.
    pub place: Place,
}

named_enum! {
    pub enum TieKind {
        SourceDoc = "source_doc",
        /// A path in the body or in another option.
        Path = "path",
        /// The need's ID in a comment or a property of the code.
        Marker = "marker",
        /// A need that a comment declares, and that links to this one.
        CommentNeed = "comment_need",
    }
}

impl Tie {
    /// The path and the function of `path` or `path::name`.
    pub fn split(written: &str) -> (&str, Option<String>) {
        let (path, name) = written.split_once("::").unwrap_or((written, ""));
        (path.trim(), Some(name.trim()).filter(|name| !name.is_empty()).map(str::to_owned))
    }

    /// Whether the code points at the need, and not the need at the code.
    pub fn is_in_code(&self) -> bool {
        matches!(self.kind, TieKind::Marker | TieKind::CommentNeed)
    }
}

impl Need {
    pub fn ties(&self) -> impl Iterator<Item = &Tie> + Clone {
        self.citations.iter().chain(&self.other_ties)
    }

    pub fn is_tied(&self) -> bool {
        self.ties().next().is_some()
    }
}

impl Needs {
    pub(super) fn tie_by_paths(&mut self, inputs: &Inputs) {
        let finder = PathFinder { inputs, by_file_name: OnceLock::new() };
        let links = &self.metamodel.links;
        self.local.par_iter_mut().for_each(|need| {
            cite(need, inputs);
            let options = need.options.iter().filter(|it| &*it.name != SOURCE_DOC && !links.contains_key(&*it.name));
            let in_body = need.body.iter().flat_map(|body| body.literals());
            let written = options.flat_map(paths_in).chain(in_body);
            let mut ties: Vec<Tie> = written.filter_map(|(text, place)| finder.tie(text, place)).collect();
            let mut seen = Vec::from_iter(need.citations.iter().map(identity));
            ties.retain(|tie| {
                !seen.contains(&identity(tie)) && {
                    seen.push(identity(tie));
                    true
                }
            });
            need.other_ties = ties;
        });
    }
}

fn identity(tie: &Tie) -> (String, Option<String>) {
    (tie.source.path.clone(), tie.function.clone())
}

fn cite(need: &mut Need, inputs: &Inputs) {
    let is_citation = |option: &&NeedOption| !option.value.trim().is_empty() && !id::is_computed(&option.value);
    let Some(option) = need.option(SOURCE_DOC).filter(is_citation) else { return };
    let items = option.value.split(',').map(str::trim).filter(|item| !item.is_empty());
    let citation = |(item, place): (&str, _)| {
        let (path, function) = Tie::split(item);
        Tie { kind: TieKind::SourceDoc, source: inputs.sources.get(&inputs.files.join("", path)), function, place }
    };
    let mut citations: Vec<Tie> = option.locate(items).map(citation).collect();
    citations.shrink_to_fit();
    (need.source_doc, need.citations) = (Some(option.value.to_string()), citations);
}

/// The words of an option that may be paths.
fn paths_in(option: &NeedOption) -> impl Iterator<Item = (&str, Place)> {
    let words = option.value.split(|it: char| it.is_whitespace() || ",;`\"'".contains(it));
    option.locate(
        words.map(|word| word.trim_start_matches('(').trim_end_matches(['.', ')', '('])).filter(|it| it.contains('.')),
    )
}

struct PathFinder<'a> {
    inputs: &'a Inputs<'a>,
    by_file_name: OnceLock<FxHashMap<&'a str, Vec<&'a str>>>,
}

impl PathFinder<'_> {
    /// Takes `path`, `path::name`, `path:name`, `path:12` and `path#L12`. A test verifies a need, and so ties nothing.
    fn tie(&self, written: &str, place: Place) -> Option<Tie> {
        let (path, rest) = written.split_at(written.find([':', '#']).unwrap_or(written.len()));
        let is_code = |(_, extension)| OTHER_CODE_EXTENSIONS.contains(&extension) || Language::of_path(path).is_some();
        let is_plain = path.chars().all(|it| it.is_alphanumeric() || "/\\._-+@".contains(it));
        if !is_plain || !path.rsplit_once('.').is_some_and(is_code) || paths::file_name(path) == "conf.py" {
            return None;
        }
        let source = self.inputs.sources.get(&self.find(&path.replace('\\', "/"), place.path())?);
        let name = rest.strip_prefix(':').map(|name| name.trim_start_matches(':').trim_end_matches("()"));
        let function = name.filter(|it| it.starts_with(|c: char| c.is_alphabetic() || c == '_') && !it.contains(' '));
        (!source.is_test()).then(|| Tie { kind: TieKind::Path, source, function: function.map(str::to_owned), place })
    }

    /// The file that is meant, or where it is missing from. Any other path may lie in another repository.
    fn find(&self, path: &str, document: &str) -> Option<String> {
        let files = self.inputs.files;
        let folders = document.rmatch_indices('/').map(|(end, _)| &document[..end]);
        let candidates = Vec::from_iter([""].into_iter().chain(folders).map(|folder| files.join(folder, path)));
        let by_its_end = || {
            let (named, suffix) = (self.files_named(paths::file_name(path)), format!("/{path}"));
            match Vec::from_iter(named.iter().filter(|it| it.ends_with(&suffix)))[..] {
                [only] => Some(Some((*only).to_owned())),
                [] => None,
                _ => Some(None),
            }
        };
        let is_in_a_folder = |it: &&String| path.contains('/') && files.entry(paths::parent(it)) == Ok(Entry::Folder);
        match candidates.iter().find(|candidate| files.is_file(candidate)) {
            Some(found) => Some(found.clone()),
            None if path.starts_with('/') => None,
            None => by_its_end().unwrap_or_else(|| candidates.iter().find(is_in_a_folder).cloned()),
        }
    }

    fn files_named(&self, name: &str) -> &[&str] {
        let by_file_name = self.by_file_name.get_or_init(|| {
            let mut by_file_name = FxHashMap::<_, Vec<_>>::default();
            for path in self.inputs.files.all() {
                by_file_name.entry(paths::file_name(path)).or_default().push(path);
            }
            by_file_name
        });
        by_file_name.get(name).map_or(&[], Vec::as_slice)
    }
}
