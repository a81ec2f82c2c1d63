//! A need on one line: `// @ Title, ID, type, [links]`.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::lines::TracedLine;
use super::{CommentField, CommentNeed, Declaration};
use crate::code::comments::{is_decoration, looks_like_id};
use crate::text::{Place, TextFile, counted};

#[derive(Deserialize)]
#[serde(default)]
pub struct CommentStyle {
    pub start_sequence: String,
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

impl CommentStyle {
    pub fn may_occur_in(&self, text: &str) -> bool {
        text.contains(&self.start_sequence) && text.lines().any(|line| self.split(line).is_some())
    }

    fn ends_with_its_line(&self) -> bool {
        self.end_sequence.trim().is_empty()
    }

    fn required_fields(&self) -> usize {
        self.needs_fields.iter().filter(|field| field.default.is_none()).count()
    }

    /// What precedes the start sequence, and the fields. One character alone, such as `@`, starts too much else.
    fn split<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (before, rest) = line.split_once(&self.start_sequence)?;
        let fields = if self.ends_with_its_line() { rest } else { rest.rsplit_once(&self.end_sequence)?.0 };
        let is_telling =
            self.start_sequence.len() > 1 || fields.contains(self.field_split_char) || self.required_fields() < 2;
        (is_telling && !fields.trim().is_empty()).then_some((before, fields))
    }

    pub fn declaration_in(&self, line: &TracedLine, file: &Arc<TextFile>) -> Option<Declaration> {
        let (before, text) =
            self.split(line.text).filter(|(before, _)| !self.ends_with_its_line() || is_decoration(before))?;
        let place =
            line.place_of(&line.text[before.len()..before.len() + self.start_sequence.len() + text.len()], file);
        let declared = self.fields(text, line, &place).map(|fields| CommentNeed {
            place: place.clone(),
            fields,
            content: None,
            scope: None,
        });
        // Documentation tags have the same form: `@param size, in bytes`, or `@param size: a, b` in a docstring.
        let is_tag = self.start_sequence == "@" && text.starts_with(char::is_lowercase);
        let is_prose = match declared.as_ref().map(|need| need.value("id")) {
            _ if line.in_docstring && text.split(self.field_split_char).next().is_some_and(|it| it.contains(':')) => {
                true
            }
            Ok(Some((id, _))) => id.contains(char::is_whitespace) || !looks_like_id(id),
            Ok(None) => false,
            Err(_) => !text
                .split(self.field_split_char)
                .skip(1)
                .map(str::trim)
                .any(|it| looks_like_id(it) && !it.contains(' ')),
        };
        let declared = declared.and_then(|need| match need.value("id") {
            Some((id, _)) if id.is_empty() || id.contains(char::is_whitespace) => Err(format!("'{id}' is no ID")),
            _ => Ok(need),
        });
        (!(is_tag && is_prose)).then(|| declared.map_err(|cause| (place, cause)))
    }

    fn fields(&self, text: &str, line: &TracedLine, whole: &Place) -> Result<Vec<CommentField>, String> {
        let written = |part: &str| (unescaped(part.trim()), line.place_of(part.trim(), &whole.file));
        let (mut rest, mut fields) = (Some(text), Vec::new());
        for style in &self.needs_fields {
            let values = match (rest.take(), &style.default) {
                (Some(text), _) if style.type_name.starts_with("list") => {
                    let unbracketed =
                        || format!("its {} have to be in square brackets, and '{}' is not", style.name, text.trim());
                    let (items, after) =
                        split_unescaped(text.trim_start().strip_prefix('[').ok_or_else(unbracketed)?, ']');
                    let (between, after) = split_unescaped(after.ok_or_else(unbracketed)?, self.field_split_char);
                    rest = between.trim().is_empty().then_some(after).ok_or_else(unbracketed)?;
                    items.split(',').filter(|item| !item.trim().is_empty()).map(written).collect()
                }
                (Some(text), _) => {
                    let (value, after) = split_unescaped(text, self.field_split_char);
                    rest = after;
                    vec![written(value)]
                }
                (None, Some(default)) => texts(default).map(|text| (text.to_owned(), whole.clone())).collect(),
                (None, None) => return Err(format!("it has no {}", style.name)),
            };
            fields.push(CommentField { name: style.name.clone(), values });
        }
        rest.map_or(Ok(fields), |_| Err(format!("it has more than {}", counted(self.needs_fields.len(), "field"))))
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
