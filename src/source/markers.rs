//! Links from code to needs: markers in comments, and properties of tests.

use std::sync::Arc;

use aho_corasick::AhoCorasick;
use rayon::prelude::*;

use super::comments::{CommentLine, comment_lines, is_decoration, looks_like_id};
use super::{FactKind, Source, Sources};
use crate::text::{Place, Span, vocabulary};

vocabulary! {
    /// What marked code does for a need.
    pub enum Relation {
        Implements = "implements",
        Verifies = "verifies",
    }
}

/// How one relation is written in code.
pub struct MarkerStyle<'a> {
    pub relation: Relation,
    /// What precedes the IDs in a comment.
    pub comments: &'a [String],
    /// The keys of the `property` facts whose values are IDs.
    pub properties: &'a [String],
}

/// One ID that the code refers to.
#[derive(Clone, Debug)]
pub struct Marker {
    pub relation: Relation,
    /// The ID: its text is the reference as written.
    pub place: Place,
    pub source: Arc<Source>,
    /// The qualified name of the function that the marker stands in or above.
    pub function: Option<String>,
}

#[derive(Debug, Default)]
pub struct Markers {
    /// Sorted by file and position.
    pub all: Vec<Marker>,
    /// On the files that could not be searched.
    pub notes: Vec<String>,
}

impl Sources {
    /// Searches the files that `is_searched` accepts, on the first call only. A file is parsed only if its text
    /// holds a marker. This runs in parallel, so it must not be called while a lazy cell is being filled.
    pub fn markers(&self, styles: &[MarkerStyle], is_searched: impl Fn(&str) -> bool) -> &Markers {
        if let Some(markers) = self.markers.get() {
            return markers;
        }
        let words = styles.iter().flat_map(|style| style.comments.iter().chain(style.properties));
        let found = match AhoCorasick::new(words.filter(|word| !word.is_empty())) {
            Ok(words) if words.patterns_len() > 0 => {
                let paths: Vec<_> = self.files.all().into_iter().filter(|path| is_searched(path)).collect();
                let (marked, notes) = self.search(&paths, |text| {
                    words
                        .find_overlapping_iter(text)
                        .any(|hit| may_be_marker(&text[hit.range()], &text[hit.end()..], styles))
                });
                Markers { all: marked.par_iter().flat_map_iter(|source| markers_in(source, styles)).collect(), notes }
            }
            _ => Markers::default(),
        };
        self.markers.get_or_init(|| found)
    }
}

/// A property needs a value after it. A file that only names one, as `conf.py` does, is not worth parsing.
fn may_be_marker(word: &str, after: &str, styles: &[MarkerStyle]) -> bool {
    styles.iter().flat_map(|style| style.comments).any(|comment| comment == word)
        || after.trim_start_matches(['"', '\'']).trim_start().starts_with(['=', ',', '(', '/', '#'])
}

fn markers_in(source: &Arc<Source>, styles: &[MarkerStyle]) -> Vec<Marker> {
    let Ok(file) = source.file() else { return Vec::new() };
    let (lines, mut markers) = (comment_lines(source), Vec::new());
    for style in styles {
        let mut add = |span: Span, function: Option<&str>| {
            let (place, function) = (Place::new(file, span), function.map(str::to_owned));
            markers.push(Marker { relation: style.relation, place, source: Arc::clone(source), function });
        };
        for line in &lines {
            let ids = style.comments.iter().filter(|it| !it.is_empty()).flat_map(|marker| ids_after(marker, line));
            ids.for_each(|id| add(line.span_of(id), line.function));
        }
        for fact in source.facts_of(FactKind::Property) {
            let Some(span) = fact.value().filter(|_| style.properties.iter().any(|key| key == file.slice(fact.name)))
            else {
                continue;
            };
            let function = source.parsed().scope_of(fact);
            let value = CommentLine { text: file.slice(span), start: span.start, function, in_docstring: false };
            value.text.split(is_separator).filter(|id| !id.is_empty()).for_each(|id| add(value.span_of(id), function));
        }
    }
    markers.sort_by_key(|marker| (marker.place.span, marker.relation));
    markers.dedup_by_key(|marker| (marker.place.span, marker.relation));
    markers
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace()
}

/// The IDs that follow `marker`, up to where a remark begins. A sentence that only mentions the marker has none.
fn ids_after<'a>(marker: &str, line: &CommentLine<'a>) -> Vec<&'a str> {
    let Some((before, after)) = line.text.split_once(marker) else { return Vec::new() };
    let is_quoted = before.contains('`') || line.in_docstring && before.contains(|it: char| !" \t\"'".contains(it));
    if is_quoted || before.ends_with(char::is_alphanumeric) {
        return Vec::new();
    }
    let mut is_first_on_line = is_decoration(before);
    let words = after.split(is_separator).map(|word| word.trim_matches(['[', ']', '"', '\'']));
    words
        .map(|word| word.trim_end_matches(['.', ':', ')']))
        .filter(|word| !word.is_empty())
        .take_while(|word| {
            let is_expected = std::mem::take(&mut is_first_on_line) && word.starts_with(char::is_alphanumeric);
            is_expected || looks_like_id(word)
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Files;

    /// Each marker as `relation ID function`.
    fn markers(path: &str, text: &str) -> Vec<String> {
        let sources = Sources::new(Arc::new(Files::in_memory([(path.to_owned(), text.to_owned())])));
        let (comments, properties) = (["req-Id:".to_owned()], ["fully_verifies".to_owned()]);
        let styles = [
            MarkerStyle { relation: Relation::Implements, comments: &comments, properties: &[] },
            MarkerStyle { relation: Relation::Verifies, comments: &[], properties: &properties },
        ];
        let line = |it: &Marker| {
            format!("{} {} {}", it.relation.name(), it.place.text(), it.function.as_deref().unwrap_or("-"))
        };
        sources.markers(&styles, |_| true).all.iter().map(line).collect()
    }

    #[test]
    fn a_marker_gives_its_ids_and_the_function_below_or_around_it() {
        let text = "# req-Id: top\nimport os\n# req-Id: A_1, B_2 C_3 (for now, see D_4)\ndef f():\n    '''req-Id: E_5.'''\n\
                    @mark(fully_verifies=['F_6'])\ndef test(): pass\n";
        let implements = ["top -", "A_1 f", "B_2 f", "C_3 f", "E_5 f"].map(|it| format!("implements {it}"));
        assert_eq!(markers("a.py", text), [&implements[..], &["verifies F_6 test".to_owned()]].concat());
    }

    #[test]
    fn strings_and_mentions_are_no_markers() {
        let text = "'''Write it so:\n\n    # req-Id: A_1\n'''\nx = '# req-Id: B_2'\n# The req-Id: marker.\n\
                    # Use `req-Id: C_3`.\n# req-Id: <ID>\n# fully_verifies=['D_4']\n";
        assert_eq!(markers("a.py", text), [""; 0]);
    }

    #[test]
    fn without_a_grammar_only_whole_comment_lines_count() {
        assert_eq!(markers("a.sh", "echo 'req-Id: A_1'\r\n  # req-Id: B_2\r\n"), ["implements B_2 -"]);
    }
}
