//! The one-line needs of sphinx-codelinks: `// @ Title, ID, type, [links]`.

use std::collections::BTreeMap;

use ignore::overrides::{Override, OverrideBuilder};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::Value;

use super::comments::{CommentLine, comment_lines, is_decoration, looks_like_id};
use super::{Source, Sources};
use crate::diagnostic::Note;
use crate::text::Place;

/// A need that a comment declares.
#[derive(Debug)]
pub struct CommentNeed {
    /// From the start sequence to the end of the last field.
    pub place: Place,
    /// In the configured order, with defaults filled in. There is an `id`.
    pub fields: Vec<CommentField>,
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

#[derive(Debug, Default)]
pub struct CommentNeeds {
    /// By project of the table, then file and position.
    pub all: Vec<CommentNeed>,
    /// On what could not be read.
    pub notes: Vec<Note>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CodelinksTable {
    projects: BTreeMap<String, CodelinksProject>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CodelinksProject {
    source_discover: SourceDiscovery,
    analyse: Analysis,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SourceDiscovery {
    src_dir: String,
    include: Vec<String>,
    exclude: Vec<String>,
    comment_type: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Analysis {
    get_oneline_needs: Option<bool>,
    oneline_comment_style: CommentStyle,
}

#[derive(Deserialize)]
#[serde(default)]
struct CommentStyle {
    start_sequence: String,
    end_sequence: String,
    field_split_char: char,
    needs_fields: Vec<FieldStyle>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FieldStyle {
    name: String,
    #[serde(rename = "type")]
    type_name: String,
    default: Option<Value>,
}

impl Default for CommentStyle {
    fn default() -> Self {
        let field = |name: &str, type_name: &str, default| FieldStyle {
            name: name.to_owned(),
            type_name: type_name.to_owned(),
            default,
        };
        let needs_fields = vec![
            field("title", "str", None),
            field("id", "str", None),
            field("type", "str", Some("impl".into())),
            field("links", "list[str]", Some(Value::Array(Vec::new()))),
        ];
        Self { start_sequence: "@".to_owned(), end_sequence: "\n".to_owned(), field_split_char: ',', needs_fields }
    }
}

impl Sources {
    /// The needs in the projects of a `[codelinks]` table, whose paths start from `folder`. Runs in parallel.
    pub fn comment_needs(&self, table: &Value, folder: &str) -> CommentNeeds {
        let (mut found, mut seen) = (CommentNeeds::default(), FxHashSet::default());
        let projects = CodelinksTable::deserialize(table).map(|table| table.projects).unwrap_or_else(|error| {
            found.notes.push(Note::new(format!(
                "no needs were read from comments: the [codelinks] table is malformed: {error}"
            )));
            BTreeMap::new()
        });
        for (name, project) in projects.iter().filter(|(_, it)| it.analyse.get_oneline_needs != Some(false)) {
            let style = &project.analyse.oneline_comment_style;
            let paths = self.discover(&project.source_discover, folder).unwrap_or_else(|cause| {
                found.notes.push(Note::new(format!("no needs were read from the codelinks project {name}: {cause}")));
                Vec::new()
            });
            let (marked, notes) = self.search(&paths, |text| style.may_occur_in(text));
            let needs: Vec<_> = marked.par_iter().flat_map_iter(|source| style.needs_in(source)).collect();
            // Projects can overlap, and a comment is still one need.
            found.all.extend(needs.into_iter().filter(|it| seen.insert((it.place.path().to_owned(), it.place.span))));
            found.notes.extend(notes);
        }
        found
    }

    fn discover(&self, discovery: &SourceDiscovery, folder: &str) -> Result<Vec<&str>, String> {
        let root = self.files.join(folder, &discovery.src_dir);
        let prefix = if root.is_empty() { String::new() } else { format!("{root}/") };
        let below: Vec<_> = self.files.all().into_iter().filter(|path| path.starts_with(&prefix)).collect();
        if below.is_empty() {
            return Err(format!("the project root has no files in {root}"));
        }
        let globs = discovery.globs().map_err(|error| error.to_string())?;
        let is_taken = |path: &&str| {
            let path = &path[prefix.len()..];
            let mut folders = path.match_indices('/').map(|(at, _)| &path[..at]);
            path.rsplit_once('.').is_some_and(|(_, extension)| discovery.takes(extension))
                && !globs.matched(path, false).is_ignore()
                && !folders.any(|folder| globs.matched(folder, true).is_ignore())
        };
        Ok(below.into_iter().filter(is_taken).collect())
    }
}

impl SourceDiscovery {
    fn globs(&self) -> Result<Override, ignore::Error> {
        let mut globs = OverrideBuilder::new(".");
        for glob in self.include.iter().cloned().chain(self.exclude.iter().map(|glob| format!("!{glob}"))) {
            globs.add(&glob)?;
        }
        globs.build()
    }

    fn takes(&self, extension: &str) -> bool {
        let extensions = match self.comment_type.as_deref().unwrap_or("cpp") {
            "cpp" => "c ci cpp cc cxx h hpp hxx hh ihl",
            "python" => "py",
            "rust" => "rs",
            "ts" => "ts tsx mts cts js jsx mjs cjs",
            "yaml" => "yml yaml",
            "jsonc" => "jsonc json",
            "bash" => "sh bash zsh ksh",
            named_after_its_extension => named_after_its_extension,
        };
        extensions.split(' ').any(|it| it.eq_ignore_ascii_case(extension))
    }
}

impl CommentStyle {
    fn may_occur_in(&self, text: &str) -> bool {
        text.contains(&self.start_sequence) && text.lines().any(|line| self.declaration(line).is_some())
    }

    /// What precedes the start sequence, and the fields, if they are as many as are required.
    fn declaration<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (before, rest) = line.split_once(&self.start_sequence)?;
        let fields = if self.end_sequence.trim().is_empty() { rest } else { rest.rsplit_once(&self.end_sequence)?.0 };
        let required = self.needs_fields.iter().filter(|field| field.default.is_none()).count();
        (fields.matches(self.field_split_char).count() + 1 >= required).then_some((before, fields))
    }

    fn needs_in(&self, source: &Source) -> Vec<CommentNeed> {
        comment_lines(source).iter().filter_map(|line| self.need_in(source, line)).collect()
    }

    fn need_in(&self, source: &Source, line: &CommentLine) -> Option<CommentNeed> {
        let (before, text) = self.declaration(line.text).filter(|(before, _)| is_decoration(before))?;
        let file = source.file().ok()?;
        let written = |part: &str| (unescaped(part.trim()), Place::new(file, line.span_of(part.trim())));
        let whole = &line.text[before.len()..before.len() + self.start_sequence.len() + text.len()];
        let place = Place::new(file, line.span_of(whole));
        let (mut rest, mut fields) = (Some(text), Vec::new());
        for style in &self.needs_fields {
            let is_list = style.type_name.starts_with("list");
            let values = match rest.take() {
                Some(text) if is_list => {
                    let (items, after) = split_unescaped(text.trim_start().strip_prefix('[')?, ']');
                    rest = split_unescaped(after?, self.field_split_char).1;
                    items.split(',').filter(|item| !item.trim().is_empty()).map(written).collect()
                }
                Some(text) => {
                    let (value, after) = split_unescaped(text, self.field_split_char);
                    rest = after;
                    vec![written(value)]
                }
                None => texts(style.default.as_ref()?).map(|text| (text.to_owned(), place.clone())).collect(),
            };
            fields.push(CommentField { name: style.name.clone(), values });
        }
        let need = CommentNeed { place, fields };
        let (id, _) = need.value("id")?;
        // Documentation tags have the same form: `@param size, in bytes`, `@need-ids: A, B`.
        let is_tag = self.start_sequence == "@" && text.starts_with(char::is_lowercase);
        let is_marker = is_tag && text.split_whitespace().next().is_some_and(|word| word.ends_with(':'));
        let is_prose = id.is_empty() || id.contains(char::is_whitespace) || is_tag && !looks_like_id(id);
        (rest.is_none() && !is_marker && !is_prose).then_some(need)
    }
}

fn texts(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str)
}

/// Splits at the first `separator` that no backslash precedes.
fn split_unescaped(text: &str, separator: char) -> (&str, Option<&str>) {
    let is_escaped = |at: usize| text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    match text.match_indices(separator).find(|&(at, _)| !is_escaped(at)) {
        Some((at, found)) => (&text[..at], Some(&text[at + found.len()..])),
        None => (text, None),
    }
}

fn unescaped(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars().peekable());
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && next.is_ascii_punctuation());
        plain.push(escaped.unwrap_or(character));
    }
    plain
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
        let found = Sources::new(Arc::new(files)).comment_needs(&json!({"projects": {"p": project}}), "docs");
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
