//! Which files are a project's documents, and how they are read.

use super::ConfValues;
use crate::config::globs::SphinxGlobs;
use crate::files::{Encoding, Files, Walked, paths};

/// The settings that decide which documents there are.
pub const SETTINGS: &[&str] = &["source_suffix", "source_encoding", "include_patterns", "exclude_patterns"];

/// Suffixes that mean another markup, when `source_suffix` does not say what they are.
const OTHER_MARKUP: &[&str] = &[".md", ".markdown", ".myst", ".ipynb"];

/// The names under which docutils' own parser is registered.
const RST_PARSERS: &[&str] = &["restructuredtext", "rst", "rest", "restx", "rtxt", "rstx"];

const MYST_EXTENSIONS: &[&str] = &["myst_parser", "myst_nb"];

/// These read Markdown in dialects of their own.
const OTHER_MARKDOWN_EXTENSIONS: &[&str] = &["recommonmark", "m2r2", "sphinx_mdinclude"];

/// The names under which the parsers of MyST are registered.
const MYST_PARSERS: &[&str] = &["markdown", "md", "myst", "myst-nb"];

/// Where documents usually are, when not beside `conf.py`.
const USUAL_FOLDERS: &[&str] = &["source", "src", "docs", "doc"];

#[derive(Debug, Default)]
pub struct SourceConfig {
    /// Each suffix of a document, and whether it means reStructuredText.
    suffixes: Vec<(String, bool)>,
    /// Those of them that mean MyST Markdown.
    myst_suffixes: Vec<String>,
    /// `conf.py` itself names an extension that reads MyST.
    pub loads_myst: bool,
    /// `source_suffix` gives `.rst` to a parser that we do not know. Such parsers extend docutils' own.
    pub has_own_rst_parser: bool,
    pub encoding: Encoding,
    /// The name of the document at the top of the toctrees.
    pub root_doc: String,
    pub prolog: Option<String>,
    pub epilog: Option<String>,
    include: Option<SphinxGlobs>,
    exclude: SphinxGlobs,
}

impl SourceConfig {
    pub(super) fn read(values: &ConfValues) -> Self {
        let text = |name| values.get(name).value.as_str().map(str::to_owned);
        let excluded = ["exclude_patterns", "templates_path", "html_static_path", "html_extra_path"];
        Self {
            suffixes: suffixes(values),
            myst_suffixes: myst_suffixes(values),
            loads_myst: loads_any(values, MYST_EXTENSIONS),
            has_own_rst_parser: values.get("source_suffix").value[".rst"].as_str().is_some_and(|it| !is_rst_parser(it)),
            encoding: text("source_encoding").and_then(|name| Encoding::named(&name)).unwrap_or_default(),
            root_doc: text("root_doc").or_else(|| text("master_doc")).unwrap_or_else(|| "index".to_owned()),
            prolog: text("rst_prolog"),
            epilog: text("rst_epilog"),
            // In doubt a file is read: a need that we miss is worse than one too many.
            include: values.texts("include_patterns").known().filter(|it| !it.is_empty()).map(SphinxGlobs::new),
            exclude: SphinxGlobs::new(excluded.into_iter().flat_map(|name| values.certain_texts(name))),
        }
    }

    /// The name of the document at a path from the source folder, and whether it is reStructuredText.
    pub fn docname<'a>(&self, path: &'a str) -> Option<(&'a str, bool)> {
        self.suffixes.iter().find_map(|(suffix, is_rst)| Some((path.strip_suffix(suffix)?, *is_rst)))
    }

    /// Whether a document is MyST Markdown.
    pub fn is_myst(&self, path: &str) -> bool {
        self.myst_suffixes.iter().any(|suffix| path.ends_with(suffix))
    }

    /// For a project that evidently loads myst-parser in a way that we cannot see.
    pub fn add_myst(&mut self) {
        self.suffixes.push((".md".to_owned(), false));
        self.myst_suffixes.push(".md".to_owned());
    }

    pub fn suffixes(&self) -> impl Iterator<Item = &str> {
        self.suffixes.iter().map(|(suffix, _)| suffix.as_str())
    }

    /// The files in a source folder that the patterns let through. The folder appears in the main one at `at`.
    pub fn list(&self, files: &Files, folder: &str, at: &str) -> Walked {
        let start = if at.is_empty() { String::new() } else { format!("{at}/") };
        let (exclude, prefix) = (self.exclude.clone(), start.clone());
        let mut walked = files.list_through_links(folder, move |path| {
            path.ends_with("/_sources")
                || paths::file_name(path).starts_with(".#")
                || exclude.matches(&format!("{prefix}{path}"))
        });
        if let Some(include) = &self.include {
            let is_included = |rest: &str| include.matches(&format!("{start}{rest}"));
            walked.files.retain(|path| files.below(folder, path).is_some_and(|rest| is_included(&rest)));
        }
        walked
    }

    pub(super) fn excludes(&self, path: &str) -> bool {
        let mut path_and_folders = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
        path_and_folders.any(|it| self.exclude.matches(it)) || self.include.as_ref().is_some_and(|it| !it.matches(path))
    }

    /// The folder that has the root document: that of `conf.py`, or one just below that has no `conf.py` of its own.
    pub(super) fn find_folder(&self, files: &Files, conf_folder: &str, listing: &[&str]) -> Option<String> {
        let holds = |folder: &str, name: &str| files.is_file(&files.join(folder, name));
        if self.suffixes().any(|suffix| holds(conf_folder, &format!("{}{suffix}", self.root_doc))) {
            return Some(conf_folder.to_owned());
        }
        let mut folders = Vec::new();
        for rest in listing.iter().filter_map(|path| files.below(conf_folder, path)) {
            match rest.split_once('/') {
                Some((folder, inner)) if self.docname(inner).is_some_and(|(name, _)| name == self.root_doc) => {
                    folders.push(files.join(conf_folder, folder));
                }
                // Documents beside `conf.py` mean that only the root document is missing, or generated.
                None if self.docname(&rest).is_some_and(|(name, is_rst)| is_rst && name != name.to_uppercase()) => {
                    return None;
                }
                _ => {}
            }
        }
        folders.retain(|folder| !holds(folder, "conf.py"));
        let usual = USUAL_FOLDERS.iter().find_map(|name| folders.iter().find(|it| paths::file_name(it) == *name));
        usual.or(folders.first().filter(|_| folders.len() == 1)).cloned()
    }
}

fn is_rst_parser(name: &str) -> bool {
    RST_PARSERS.contains(&name)
}

fn suffixes(values: &ConfValues) -> Vec<(String, bool)> {
    let stated = values.get("source_suffix");
    let is_rst = |suffix: &String| match stated.value[suffix].as_str() {
        Some(parser) => is_rst_parser(parser) || suffix == ".rst",
        None => !OTHER_MARKUP.contains(&suffix.as_str()),
    };
    let mut suffixes: Vec<(String, bool)> =
        values.texts("source_suffix").value.into_iter().map(|it| (it.clone(), is_rst(&it))).collect();
    if suffixes.is_empty() || !stated.is_known() {
        suffixes.push((".rst".to_owned(), true));
    }
    if loads_any(values, MYST_EXTENSIONS) || loads_any(values, OTHER_MARKDOWN_EXTENSIONS) {
        suffixes.push((".md".to_owned(), false));
    }
    suffixes
}

fn myst_suffixes(values: &ConfValues) -> Vec<String> {
    let may_be_loaded = || !values.unknown_code().is_empty() || !values.get("extensions").is_known();
    let is_loaded =
        loads_any(values, MYST_EXTENSIONS) || !loads_any(values, OTHER_MARKDOWN_EXTENSIONS) && may_be_loaded();
    let stated = values.get("source_suffix").value;
    let is_myst =
        |suffix: &String| suffix != ".ipynb" && stated[suffix].as_str().is_none_or(|it| MYST_PARSERS.contains(&it));
    let others = suffixes(values).into_iter().filter(|(_, is_rst)| !is_rst).map(|(suffix, _)| suffix);
    others.filter(|suffix| is_loaded && is_myst(suffix)).collect()
}

fn loads_any(values: &ConfValues, extensions: &[&str]) -> bool {
    values.texts("extensions").value.iter().any(|name| extensions.contains(&name.as_str()))
}
