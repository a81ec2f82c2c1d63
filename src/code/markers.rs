//! Links from code to needs: markers in comments, and properties of tests.

use std::sync::Arc;

use aho_corasick::{AhoCorasick, Input, MatchKind};
use memchr::memmem;
use rayon::prelude::*;

use super::comments::{CommentLine, comment_lines, is_decoration, looks_like_id};
use super::testing::MarkerPosition;
use super::{FactKind, Source, Sources};
use crate::diagnostic::Note;
use crate::text::{Place, is_word_character, named_enum};

named_enum! {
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

/// How to find the project's IDs where no marker announces them.
#[derive(Clone, Copy)]
pub struct BareIds<'a> {
    /// What the IDs start with. A file is looked at only where it has one of these.
    pub prefixes: &'a [&'a str],
    /// Prose without a digit, `_` or `-` is passed over, so a word of ASCII letters alone may be no ID.
    pub is_id: &'a (dyn Fn(&str) -> bool + Sync),
}

/// How sure it is that a marker refers to one of the project's needs. The surest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkerForm {
    /// After a word that means nothing else, such as `req-Id:`, or in a property.
    Explicit,
    /// After a documentation tag, such as `@implements`, which other tools use for other things.
    Tag,
    /// An ID on its own in a comment.
    Bare,
}

/// One ID that the code refers to.
#[derive(Clone, Debug)]
pub struct Marker {
    pub relation: Relation,
    pub form: MarkerForm,
    /// The ID: its text is the reference as written.
    pub place: Place,
    pub source: Arc<Source>,
    /// The qualified name of the function that the marker stands in or above.
    pub function: Option<String>,
    /// It says that the test verifies only a part of the need.
    pub is_partial: bool,
}

/// Whether a property, a tag or a link option says "partially", as `PartiallyVerifies` does.
pub fn is_partial_key(key: &str) -> bool {
    key.to_ascii_lowercase().contains("partial")
}

#[derive(Debug, Default)]
pub struct Markers {
    /// Sorted by file and position.
    pub all: Vec<Marker>,
    /// On the files that could not be searched.
    pub notes: Vec<Note>,
}

impl Sources {
    /// Searches the files that `is_searched` accepts. A file is parsed only if its text holds a marker or an ID.
    /// This runs in parallel, so it must not be called while a lazy cell is being filled.
    pub fn markers(&self, styles: &[MarkerStyle], bare_ids: BareIds, is_searched: impl Fn(&str) -> bool) -> Markers {
        let keys = styles.iter().flat_map(|style| style.comments.iter().chain(style.properties));
        let keys = Vec::from_iter(keys.map(String::as_str).filter(|key| !key.is_empty()));
        // Only a search for the leftmost match skips through a text many bytes at a time.
        let words =
            AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(keys.iter().chain(bare_ids.prefixes));
        let Ok(words) = words else { return Markers::default() };
        let starts_marker = |before: &str, rest: &str| {
            let starts_id =
                || !before.ends_with(is_word_character) && id_candidates(rest).next().is_some_and(bare_ids.is_id);
            keys.iter().any(|key| rest.strip_prefix(key).is_some_and(|after| may_be_marker(key, after, styles)))
                || starts_id()
        };
        let paths: Vec<_> = self.files.all().into_iter().filter(|path| is_searched(path)).collect();
        let (marked, notes) = self.search(&paths, |text| {
            let next_from = |from: usize| words.find(Input::new(text).range(from..)).map(|hit| hit.start());
            let mut starts = std::iter::successors(next_from(0), |start| next_from(start + 1));
            starts.any(|start| starts_marker(&text[..start], &text[start..]))
        });
        Markers { all: marked.par_iter().flat_map_iter(|source| markers_in(source, styles, bare_ids)).collect(), notes }
    }
}

/// A property needs a value after it. A file that only names one, as `conf.py` does, is not worth parsing.
fn may_be_marker(word: &str, after: &str, styles: &[MarkerStyle]) -> bool {
    styles.iter().flat_map(|style| style.comments).any(|comment| comment == word)
        || after.trim_start_matches(['"', '\'']).trim_start().starts_with(['=', ',', '(', '/', '#'])
}

fn markers_in(source: &Arc<Source>, styles: &[MarkerStyle], bare_ids: BareIds) -> Vec<Marker> {
    let Ok(file) = source.file() else { return Vec::new() };
    let (lines, mut markers) = (comment_lines(source), Vec::new());
    let comments = String::from_iter(lines.iter().map(|line| line.text));
    let inline_tests = source.inline_tests();
    let mut add = |relation, form, key: &str, line: &CommentLine, id: &str| {
        let (place, function) = (Place::new(file, line.span_of(id)), line.function.map(str::to_owned));
        let position = (!inline_tests.is_empty()).then(|| MarkerPosition::new(source, place.span.start));
        let is_on_test = position.is_some_and(|it| inline_tests.iter().any(|test| it.is_in_or_above(test.extent)));
        // A test implements nothing, whatever word it uses.
        let relation = if source.is_test() || is_on_test { Relation::Verifies } else { relation };
        let is_partial = is_partial_key(key);
        markers.push(Marker { relation, form, place, source: Arc::clone(source), function, is_partial });
    };
    for style in styles {
        for marker in style.comments.iter().filter(|it| !it.is_empty()) {
            let form = if is_tag(marker) { MarkerForm::Tag } else { MarkerForm::Explicit };
            // A tag can start with a backslash too.
            let finder = memmem::Finder::new(if is_tag(marker) { &marker[1..] } else { marker });
            let occurs_in = |text: &str| finder.find(text.as_bytes()).is_some();
            if !occurs_in(&comments) {
                continue;
            }
            for line in lines.iter().filter(|line| occurs_in(line.text)) {
                let ids = ids_after(marker, line, bare_ids);
                ids.into_iter().for_each(|id| add(style.relation, form, marker, line, id));
            }
        }
        for fact in source.facts_of(FactKind::Property) {
            let Some(span) = fact.value().filter(|_| style.properties.iter().any(|key| key == file.slice(fact.name)))
            else {
                continue;
            };
            let function = source.parsed().scope_of(fact);
            let value = CommentLine { text: file.slice(span), start: span.start, function, in_docstring: false };
            let ids = value.text.split(is_separator).filter(|id| !id.is_empty());
            ids.for_each(|id| add(style.relation, MarkerForm::Explicit, file.slice(fact.name), &value, id));
        }
    }
    // A bare ID has more than letters. An `:id:` in a docstring declares a need, and refers to none.
    let is_plain_prose = |text: &str| text.bytes().all(|it| !matches!(it, b'0'..=b'9' | b'_' | b'-' | 0x80..));
    for line in lines.iter().filter(|line| !is_plain_prose(line.text) && !line.text.trim_start().starts_with(":id:")) {
        let ids = id_candidates(line.text).filter(|word| (bare_ids.is_id)(word));
        ids.for_each(|id| add(Relation::Implements, MarkerForm::Bare, "", line, id));
    }
    markers.sort_by_key(|marker| (marker.place.span.start, marker.form, marker.relation));
    markers.dedup_by(|next, kept| {
        next.place.span.start == kept.place.span.start
            && (next.relation == kept.relation || next.form == MarkerForm::Bare)
    });
    markers
}

fn is_tag(marker: &str) -> bool {
    marker.starts_with('@') && marker.ends_with(char::is_alphabetic)
}

/// The words that may be IDs. A pattern such as `REQ_*` is none.
fn id_candidates(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|it: char| !is_word_character(it) && it != '-');
    words.map(|word| word.trim_matches('-')).filter(|word| word.ends_with(char::is_alphanumeric))
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace()
}

/// The IDs that follow `marker`, up to where a remark begins. A sentence that only mentions the marker has none.
fn ids_after<'a>(marker: &str, line: &CommentLine<'a>, bare_ids: BareIds) -> Vec<&'a str> {
    // Doxygen takes a backslash in place of the `@` of a tag.
    let as_command = || line.text.split_once(&marker.replacen('@', "\\", 1)).filter(|_| is_tag(marker));
    let Some((before, after)) = line.text.split_once(marker).or_else(as_command) else { return Vec::new() };
    let is_quoted = before.contains('`') || line.in_docstring && before.contains(|it: char| !" \t\"'".contains(it));
    if is_quoted || before.ends_with(char::is_alphanumeric) || is_tag(marker) && after.starts_with(is_word_character) {
        return Vec::new();
    }
    let mut is_first_on_line = is_decoration(before) && !is_tag(marker);
    let words = after.split(is_separator).map(|word| word.trim_matches(['[', ']', '(', '"', '\'']));
    words
        .map(|word| word.trim_end_matches(['.', ':', ')']))
        .filter(|word| !word.is_empty())
        .take_while(|word| {
            let is_expected = std::mem::take(&mut is_first_on_line) && word.starts_with(char::is_alphanumeric);
            is_expected || looks_like_id(word) || (bare_ids.is_id)(word)
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Files;

    /// Each marker as `relation ID function`.
    fn markers(path: &str, text: &str) -> Vec<String> {
        let sources = Sources::new(Arc::new(Files::in_memory([(path.to_owned(), text.to_owned())])));
        let (comments, properties) = (["req-Id:".to_owned(), "@implements".to_owned()], ["fully_verifies".to_owned()]);
        let styles = [
            MarkerStyle { relation: Relation::Implements, comments: &comments, properties: &[] },
            MarkerStyle { relation: Relation::Verifies, comments: &[], properties: &properties },
        ];
        let line = |it: &Marker| {
            format!("{} {} {}", it.relation.name(), it.place.text(), it.function.as_deref().unwrap_or("-"))
        };
        let bare_ids = BareIds { prefixes: &["REQ_"], is_id: &|word| word.starts_with("REQ_") };
        sources.markers(&styles, bare_ids, |_| true).all.iter().map(line).collect()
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
    fn a_tag_takes_only_what_looks_like_an_id_and_a_bare_id_needs_no_marker() {
        let text = "/** @implements {Pump} */\nclass A {}\n/** \\implements A_1, REQ_2 */\nfunction f() {}\n\
                    function g() {} // See REQ_3-, but not REQ_* or XREQ_4.\nconst REQ_5 = 1\n";
        assert_eq!(markers("a.js", text), ["implements A_1 f", "implements REQ_2 f", "implements REQ_3 g"]);
        assert_eq!(markers("a.test.js", "// REQ_1\nfunction f() {}"), ["verifies REQ_1 f"]);
    }

    #[test]
    fn without_a_grammar_only_whole_comment_lines_count() {
        assert_eq!(markers("a.sh", "echo 'req-Id: A_1'\r\n  # req-Id: B_2\r\n"), ["implements B_2 -"]);
    }
}
