//! `list2need`: needs written as the items of a list.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::directive::Directive;
use super::document::DocumentReader;
use crate::diagnostic::Note;
use crate::document::{Document, NodeId, NodeKind, Tree};
use crate::files::ReadError;
use crate::myst::{self, MystSettings};
use crate::needs::body::Body;
use crate::needs::filter::parse_flag;
use crate::needs::{Need, NeedIndex, NeedOption, Provenance, id};
use crate::rst::{self, Dialect};
use crate::text::{Place, Span, TextFile, View};

const INDENT: usize = 2;

static ID: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"\(([^"'=\n]+)\)"#).expect("a valid pattern"));
static OPTIONS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\(\((.*)\)\)").expect("a valid pattern"));
static OPTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"([^=,\s]+)=["']([^"]*)["']"#).expect("a valid pattern"));

/// The body of the directive. Ranges count in its text.
#[derive(Clone, Copy)]
struct List<'a> {
    tree: &'a Tree,
    node: NodeId,
}

struct ListEntry {
    level: usize,
    title: Range<usize>,
    content: Vec<Range<usize>>,
}

impl DocumentReader<'_> {
    pub fn list(&mut self, tree: &Tree, id: NodeId, holder: Option<NeedIndex>) {
        let Some(node) = tree.children(id).find(|&child| tree.node(child).kind == NodeKind::LiteralBlock) else {
            return;
        };
        let (list, directive) = (List { tree, node }, self.deferred(tree, id, holder));
        let names = |option| directive.value(option).unwrap_or_default().split(',').map(str::trim).collect::<Vec<_>>();
        let (types, links_down) = (names("types"), names("links-down"));
        let is_nested = directive.value("presentation") != Some("standalone");
        let mut above: Vec<(usize, NeedIndex)> = Vec::new();
        for item in list.items(directive.value("delimiter").filter(|it| !it.is_empty()).unwrap_or(".")) {
            let Some(type_name) = types.get(item.level).filter(|name| !name.is_empty()) else {
                self.reading.notes.push(Note::at(
                    &list.place(item.title),
                    "this item is no need, since :types: has none for its level",
                ));
                continue;
            };
            let need = self.item(list, &item, type_name, &directive);
            if need.value("delete").and_then(parse_flag) == Some(true) {
                continue;
            }
            while above.pop_if(|(level, _)| *level >= item.level).is_some() {}
            let parent = above.last().map(|&(_, index)| index);
            if let Some((parent, link)) =
                parent.zip(links_down.get(item.level.wrapping_sub(1)).filter(|it| !it.is_empty()))
            {
                self.reading.needs[parent as usize].append(link, &need.id);
            }
            let document = need.body.as_ref().map(|body| Arc::clone(&body.document));
            let index = self.push(need, parent.filter(|_| is_nested).or(holder));
            above.push((item.level, index));
            if let Some(document) = document {
                self.walk(&document, Some(index));
            }
        }
    }

    fn item(&self, list: List, item: &ListEntry, type_name: &str, directive: &Directive) -> Need {
        let text = list.text();
        let end = item.content.last().map_or(item.title.end, |line| line.end);
        let mut need = Need::new(Provenance::ListItem, type_name, list.place(item.title.start..end), &self.docname);
        need.anchor = list.place(item.title.clone());
        let written = &text[item.title.clone()];
        let (title, id) = match ID.captures(written).and_then(|found| found.get(1)) {
            Some(id) => ([&written[..id.start() - 1], &written[id.end() + 1..]].concat(), Some(id)),
            None => (written.to_owned(), None),
        };
        need.title = OPTIONS.replace_all(&title, "").trim().to_owned();
        let mut lines = [&item.title].into_iter().chain(&item.content);
        if let Some(area) = lines.find_map(|line| Some(within(line, OPTIONS.captures(&text[line.clone()])?.get(1)?))) {
            for found in OPTION.captures_iter(&text[area.clone()]) {
                if let Some((name, value)) = found.get(1).zip(found.get(2)) {
                    need.set(list.option(name.as_str(), within(&area, name), within(&area, value)));
                }
            }
        }
        if let Some(id) = id.map(|id| within(&item.title, id)) {
            need.set(list.option("id", id.clone(), id));
        }
        if let Some(tags) = directive.value("tags") {
            need.append("tags", tags);
        }
        let config = &self.inputs.sphinx.needs;
        let prefix = config.types.value.iter().find(|it| it.directive == type_name).map_or("", |it| &it.prefix);
        let generated =
            || prefix.chars().chain(id::digest(written.trim()).chars().take(config.id_length.value)).collect();
        need.id_is_generated = need.option("id").is_none();
        need.id = need.value("id").map_or_else(generated, str::to_owned);
        let content = list.content(&item.content);
        need.given_content = Some(content.text().into());
        let document = Document { docname: self.docname.to_string(), tree: list.parse(&content) };
        need.body = Some(Body::new(&Arc::new(document), Tree::ROOT));
        need
    }
}

fn within(outer: &Range<usize>, inner: regex::Match) -> Range<usize> {
    outer.start + inner.start()..outer.start + inner.end()
}

impl<'a> List<'a> {
    fn text(self) -> &'a str {
        self.tree.text(self.node)
    }

    fn place(self, range: Range<usize>) -> Place {
        self.tree.locate(self.node, self.tree.node(self.node).text.slice(range.into()))
    }

    fn option(self, name: &str, name_at: Range<usize>, value: Range<usize>) -> NeedOption {
        NeedOption {
            name: name.to_lowercase().into(),
            value: self.text()[value.clone()].into(),
            place: self.place(value),
            name_span: self.place(name_at).span,
        }
    }

    fn items(self, delimiter: &str) -> Vec<ListEntry> {
        let (mut items, mut start): (Vec<ListEntry>, _) = (Vec::new(), 0);
        for line in self.text().split('\n') {
            let end = start + line.len();
            let range_of = |tail: &str| end - tail.trim_start().len()..end;
            match line.trim_start().strip_prefix('*') {
                Some(rest) => {
                    let (title, content) = rest.trim_start().split_once(delimiter).unwrap_or((rest.trim_start(), ""));
                    let title = range_of(rest).start..range_of(rest).start + title.len();
                    let level = (range_of(line).start - start) / INDENT;
                    items.push(ListEntry { level, title, content: vec![range_of(content)] });
                }
                None => items.last_mut().into_iter().for_each(|item| item.content.push(range_of(line))),
            }
            start = end + 1;
        }
        for item in &mut items {
            while item.content.pop_if(|line| Range::is_empty(line)).is_some() {}
            item.content.drain(..item.content.iter().take_while(|line| Range::is_empty(line)).count());
        }
        items
    }

    /// The lines without their inline options, as a view of the file.
    fn content(self, lines: &[Range<usize>]) -> View {
        let (mut view, text) = (View::default(), self.text());
        let has_text = |line: &Range<usize>| !OPTIONS.replace(&text[line.clone()], "").is_empty();
        let length = lines.iter().rposition(has_text).map_or(0, |last| last + 1);
        for (number, line) in lines[..length].iter().enumerate() {
            if number > 0 {
                view.stand_in("\n", self.place(line.start..line.start).span);
            }
            // Sphinx-Needs strips every line, and indents again those that look like a directive's options.
            if text[line.clone()].starts_with(':') && text[..line.start].trim_end_matches(' ').ends_with('\n') {
                view.stand_in("   ", self.place(line.start..line.start).span);
            }
            let options = OPTIONS.find(&text[line.clone()]).map_or(line.end..line.end, |found| within(line, found));
            for piece in [line.start..options.start, options.end..line.end] {
                let at = self.place(piece.clone());
                append(&mut view, &text[piece], &at);
            }
        }
        view
    }

    /// Parses an item's content into a tree whose positions are those of the document's file.
    fn parse(self, content: &View) -> Tree {
        let file = self.tree.file(self.node);
        let alone = TextFile::new(file.path.as_str(), content.text());
        let (dialect, open) = (Dialect::default(), |_: &str, _: Option<&str>| Err(ReadError::NotFound));
        let mut tree = match self.tree.is_markdown(self.node) {
            true => myst::parse(&alone, &dialect, &MystSettings::default(), &open),
            false => rst::parse(&alone, &dialect, &open),
        };
        tree.settle(|_, _| false);
        let mut pool = View::default();
        for (at, character) in tree.pool.char_indices() {
            let span = content.origin(tree.pool.origin(Span::new(at, at + character.len_utf8())));
            append(&mut pool, character.encode_utf8(&mut [0; 4]), &Place::new(file, span));
        }
        tree.nodes.iter_mut().for_each(|node| node.span = content.origin(node.span));
        (tree.pool, tree.files) = (pool, vec![Arc::clone(file)]);
        tree
    }
}

fn append(view: &mut View, text: &str, at: &Place) {
    if at.text() == text { view.copy(text, at.span.start) } else { view.stand_in(text, at.span) }
}

impl Need {
    fn append(&mut self, name: &str, items: &str) {
        match self.options.iter_mut().find(|option| &*option.name == name) {
            Some(option) => option.value = format!("{}, {items}", option.value).into(),
            None => self.options.push(NeedOption::implied(name, items, &self.anchor)),
        }
    }
}
