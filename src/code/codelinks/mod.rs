//! The needs that sphinx-codelinks makes of comments.

mod lines;
mod multiline;
mod oneline;
mod table;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::Value;

use super::{Source, Sources};
use crate::diagnostic::Note;
use crate::text::Place;
use table::{CodelinksProject, CodelinksTable, SourceDiscovery};

/// A need that a comment declares.
#[derive(Debug)]
pub struct CommentNeed {
    /// From the start sequence to the end of the last field.
    pub place: Place,
    /// In the configured order, with defaults filled in.
    pub fields: Vec<CommentField>,
    /// Only a need of several lines has any.
    pub content: Option<String>,
    /// The position of the first scope that holds it.
    pub scope: Option<usize>,
}

#[derive(Debug)]
pub struct CommentField {
    pub name: String,
    /// One, unless it is a list. A default is placed at the whole need.
    pub values: Vec<(String, Place)>,
}

impl CommentNeed {
    /// The value of a field that is no list, such as `id`, `title` or `type`.
    pub fn value(&self, name: &str) -> Option<&(String, Place)> {
        self.fields.iter().find(|field| field.name == name)?.values.first()
    }
}

/// The files that a `src-trace` directive selects.
#[derive(Debug, Default)]
pub struct TraceScope {
    pub project: String,
    pub file: Option<String>,
    pub directory: Option<String>,
}

#[derive(Debug, Default)]
pub struct CommentNeeds {
    /// By scope, then file and position.
    pub all: Vec<CommentNeed>,
    /// The comments that start like a need and are none, each with the cause.
    pub malformed: Vec<(Place, String)>,
    /// The positions of the scopes that name nothing, each with the cause.
    pub empty_scopes: Vec<(usize, String)>,
    /// What precedes the IDs of needs that a comment refers to.
    pub markers: Vec<String>,
    /// On what could not be read.
    pub notes: Vec<Note>,
}

/// A need, or the place of a malformed one with the cause.
type Declaration = Result<CommentNeed, (Place, String)>;

impl Sources {
    /// The needs in the projects of a `[codelinks]` table, whose paths start from `folder`. Runs in parallel.
    /// Unless `is_scoped`, the files outside the scopes are read too.
    pub fn comment_needs(&self, table: &Value, folder: &str, scopes: &[TraceScope], is_scoped: bool) -> CommentNeeds {
        let (mut found, mut seen) = (CommentNeeds::default(), FxHashSet::default());
        let projects = match CodelinksTable::deserialize(table) {
            Ok(table) => table.projects,
            Err(error) => {
                let message = format!("no needs were read from comments: the [codelinks] table is malformed: {error}");
                return CommentNeeds { notes: vec![Note::new(message)], ..found };
            }
        };
        found.markers = projects.values().flat_map(|it| it.analyse.markers()).cloned().collect();
        let whole = projects.iter().filter(|(_, it)| !is_scoped && it.analyse.get_oneline_needs != Some(false));
        let whole: Vec<_> =
            whole.map(|(name, _)| TraceScope { project: name.clone(), ..TraceScope::default() }).collect();
        for (at, scope) in scopes.iter().chain(&whole).enumerate() {
            let Some(project) = projects.get(&scope.project) else {
                found.empty_scopes.push((at, format!("sphinx-codelinks has no project '{}'", scope.project)));
                continue;
            };
            let mut paths = self.discover(&project.source_discover, folder, scope).unwrap_or_else(|cause| {
                match scope.file {
                    Some(_) if self.files.entry(&project.source_discover.root(&self.files, folder)).is_ok() => {
                        found.empty_scopes.push((at, cause));
                    }
                    _ => found.notes.push(Note::new(format!(
                        "no needs were read from the codelinks project {}: {cause}",
                        scope.project
                    ))),
                }
                Vec::new()
            });
            // Scopes and projects can overlap, and a comment is still one need.
            paths.retain(|path| {
                seen.insert((path.clone(), project.analyse.oneline_comment_style.start_sequence.clone()))
            });
            let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
            let (marked, notes) = self.search(&paths, |text| project.may_occur_in(text));
            let declared: Vec<_> = marked.par_iter().flat_map_iter(|source| project.declarations_in(source)).collect();
            for declaration in declared {
                match declaration {
                    Ok(need) => found.all.push(CommentNeed { scope: (at < scopes.len()).then_some(at), ..need }),
                    Err(fault) => found.malformed.push(fault),
                }
            }
            found.notes.extend(notes);
        }
        let mut places = FxHashSet::default();
        found.all.retain(|it| places.insert((it.place.path().to_owned(), it.place.span)));
        found
    }

    fn discover(&self, discovery: &SourceDiscovery, folder: &str, scope: &TraceScope) -> Result<Vec<String>, String> {
        let root = discovery.root(&self.files, folder);
        if let Some(file) = &scope.file {
            let path = self.files.join(&root, file);
            return if self.files.is_file(&path) { Ok(vec![path]) } else { Err(format!("{path} does not exist")) };
        }
        let root = self.files.join(&root, scope.directory.as_deref().unwrap_or_default());
        let prefix = if root.is_empty() { String::new() } else { format!("{root}/") };
        let mut below: Vec<String> = match discovery.gitignore {
            Some(false) => self.files.list_through_links(&root, |path| path.ends_with(".git")).files,
            _ => self.files.all().into_iter().filter(|path| path.starts_with(&prefix)).map(str::to_owned).collect(),
        };
        if below.is_empty() {
            return Err(format!("the project root has no files in {root}"));
        }
        let globs = discovery.globs().map_err(|error| error.to_string())?;
        below.retain(|path| {
            let path = path.strip_prefix(&prefix).unwrap_or(path);
            let mut folders = path.match_indices('/').map(|(at, _)| &path[..at]);
            path.rsplit_once('.').is_some_and(|(_, extension)| discovery.takes(extension))
                && !globs.matched(path, false).is_ignore()
                && !folders.any(|folder| globs.matched(folder, true).is_ignore())
        });
        Ok(below)
    }
}

impl CodelinksProject {
    fn may_occur_in(&self, text: &str) -> bool {
        self.analyse.oneline_comment_style.may_occur_in(text)
            || self.analyse.get_multiline_needs && text.contains(&self.analyse.multiline_needs.start_sequence)
    }

    fn declarations_in(&self, source: &Source) -> Vec<Declaration> {
        let (analysis, Ok(file)) = (&self.analyse, source.file()) else { return Vec::new() };
        let mut lines = lines::of(source, self.source_discover.line_opener());
        let mut declared = Vec::new();
        if analysis.get_multiline_needs {
            declared = analysis.multiline_needs.take_from(&mut lines, file);
        }
        let markers = &analysis.need_id_refs.markers;
        let is_reference = |text: &str| {
            markers.iter().any(|it| text.split_once(it).is_some_and(|it| !it.0.contains(char::is_alphanumeric)))
        };
        let lines = lines.iter().filter(|line| !is_reference(line.text));
        declared.extend(lines.filter_map(|line| analysis.oneline_comment_style.declaration_in(line, file)));
        declared
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::json;

    use super::*;
    use crate::files::Files;

    /// Each need as its fields, with `|` between them, and then the notes.
    fn needs(project: Value, files: &[(&str, &str)]) -> Vec<String> {
        let files = Files::in_memory(files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())));
        let found =
            Sources::new(Arc::new(files)).comment_needs(&json!({"projects": {"p": project}}), "docs", &[], false);
        let field = |field: &CommentField| field.values.iter().map(|it| it.0.as_str()).collect::<Vec<_>>().join("+");
        let need = |need: &CommentNeed| need.fields.iter().map(field).collect::<Vec<_>>().join("|");
        found.all.iter().map(need).chain(found.notes.into_iter().map(|note| note.message)).collect()
    }

    #[test]
    fn the_default_style_has_a_title_and_an_id_and_may_have_a_type_and_links() {
        let text = "# @One, IMPL_1\n# @ Two\\, too , IMPL_2, spec, [A, B]\nx = 1  #@Three,IMPL_3\n\
                    # @param size, bytes\n# @need-ids: A_1, B_2\n# see @Four, IMPL_4\ny = '# @Five, IMPL_5'\n\
                    # @Six, IMPL_6, impl, A\n# @Seven, IMPL_7, impl, [], more\n# @Only a title\n";
        let project = json!({"source_discover": {"src_dir": "../src", "comment_type": "python", "exclude": ["gen"]}});
        assert_eq!(
            needs(project, &[("src/a.py", text), ("src/gen/b.py", text), ("other/c.py", text), ("src/d.rs", text)]),
            ["One|IMPL_1|impl|", "Two, too|IMPL_2|spec|A+B", "Three|IMPL_3|impl|"]
        );
    }

    #[test]
    fn the_table_sets_the_delimiters_the_order_and_the_defaults() {
        let fields = json!([{"name": "id"}, {"name": "links", "type": "list[str]"}, {"name": "title", "default": "T"}]);
        let style =
            json!({"start_sequence": "[[", "end_sequence": "]]", "field_split_char": ";", "needs_fields": fields});
        let project = json!({"source_discover": {"comment_type": "bash"}, "analyse": {"oneline_comment_style": style}});
        let text = "# [[a; [B, C]]] and more\n# [[d; []; Mine]]\n";
        assert_eq!(needs(project, &[("docs/a.sh", text)]), ["a|B+C|T", "d||Mine"]);
    }

    #[test]
    fn a_project_that_cannot_be_read_gives_a_note() {
        let notes = needs(json!({"source_discover": {"src_dir": "gone"}}), &[]);
        assert_eq!(
            notes,
            ["no needs were read from the codelinks project p: the project root has no files in docs/gone"]
        );
        assert!(needs(json!({"analyse": 3}), &[])[0].contains("malformed"));
    }
}
