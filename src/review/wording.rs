//! What a need says, whatever its wrapping and its place.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::change::{Change, ChangeKind};
use crate::config::settings::review::ReviewSettings;
use crate::document::{NodeId, NodeKind};
use crate::needs::body::Body;
use crate::needs::metamodel::{DIRECTIVE_OPTIONS, PARENT_LINK, SOURCE_DOC};
use crate::needs::{Need, Needs, id};
use crate::text::{Span, one_line};

/// These say how a need is shown, or are computed from the rest of it.
const WITHOUT_MEANING: [&str; 6] = ["collapse", "hide", "layout", "style", "hash", "fingerprint"];

/// The words of a need, and those of its options that carry meaning.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    #[serde(rename = "type")]
    pub type_name: String,
    pub title: String,
    /// The items of tags and of links are sorted.
    pub options: BTreeMap<String, String>,
    /// Each paragraph of the body on one line, without comments.
    pub text: Vec<String>,
}

impl Wording {
    pub fn of(need: &Need, needs: &Needs, settings: &ReviewSettings) -> Self {
        let mut wording = Self::without_links(need, needs, settings);
        let mut links = BTreeMap::<&str, Vec<&str>>::new();
        for link in need.links.iter().filter(|link| carries_meaning(&link.option, settings)) {
            links.entry(&link.option).or_default().push(&link.text);
        }
        wording.options.extend(links.into_iter().map(|(option, targets)| (option.to_owned(), sorted(targets))));
        wording
    }

    /// What matters to a need that links to this one.
    pub fn without_links(need: &Need, needs: &Needs, settings: &ReviewSettings) -> Self {
        let counts = |name: &str| carries_meaning(name, settings) && !needs.metamodel.links.contains_key(name);
        let options = need.options.iter().filter(|it| counts(&it.name) && !it.value.trim().is_empty()).map(|option| {
            let is_list = &*option.name == "tags";
            let value = if is_list { sorted(id::split(&option.value).collect()) } else { one_line(&option.value) };
            (option.name.to_string(), value)
        });
        Self {
            type_name: need.type_name.clone(),
            title: one_line(&need.title),
            options: options.collect(),
            text: paragraphs(need),
        }
    }

    pub fn has_text_of(&self, other: &Self) -> bool {
        self.title == other.title && (self.text == other.text || self.words().eq(other.words()))
    }

    /// How `now` differs from this.
    pub fn changes(&self, now: &Self, settings: &ReviewSettings) -> Vec<Change> {
        let mut changes = Vec::new();
        if self.title != now.title {
            changes.push(Change::new(ChangeKind::Text, "its title changed").showing(&self.title, &now.title));
        }
        if self.text != now.text && !self.words().eq(now.words()) {
            let change = Change::new(ChangeKind::Text, "its text changed");
            changes.push(change.showing(&self.text.join("\n"), &now.text.join("\n")));
        }
        if self.type_name != now.type_name {
            let message = format!("its type changed from {} to {}", self.type_name, now.type_name);
            changes.push(Change::new(ChangeKind::Option, message));
        }
        let added = now.options.keys().filter(|name| !self.options.contains_key(*name));
        // An option that the settings have come to ignore is still in older records.
        for name in self.options.keys().chain(added).filter(|name| carries_meaning(name, settings)) {
            changes.extend(option_change(name, self.options.get(name), now.options.get(name)));
        }
        changes
    }

    /// The borders of a table follow the widths of its cells.
    fn words(&self) -> impl Iterator<Item = &str> {
        let is_border = |word: &&str| word.len() > 3 && word.chars().all(|it| "+-=|:".contains(it));
        self.text.iter().flat_map(|paragraph| paragraph.split(' ')).filter(move |word| !is_border(word))
    }
}

/// `:source_doc:` is compared as a tie, so that it can follow a file that moved.
pub fn carries_meaning(option: &str, settings: &ReviewSettings) -> bool {
    ![SOURCE_DOC, PARENT_LINK].contains(&option)
        && !DIRECTIVE_OPTIONS.contains(&option)
        && !WITHOUT_MEANING.contains(&option)
        && !settings.ignore_options.iter().any(|ignored| ignored == option)
}

fn option_change(name: &str, before: Option<&String>, now: Option<&String>) -> Option<Change> {
    const LONGEST_IN_MESSAGE: usize = 60;
    let change = |message: String| Change { option: Some(name.to_owned()), ..Change::new(ChangeKind::Option, message) };
    Some(match (before, now) {
        _ if before == now => return None,
        _ if before.into_iter().chain(now).any(|value| value.len() > LONGEST_IN_MESSAGE) => {
            change(format!(":{name}: changed")).showing(before.map_or("", |it| it), now.map_or("", |it| it))
        }
        (Some(before), Some(now)) => change(format!(":{name}: changed from {before} to {now}")),
        (Some(before), None) => change(format!(":{name}: {before} was removed")),
        (None, now) => change(format!(":{name}: {} was added", now?)),
    })
}

fn sorted(mut items: Vec<&str>) -> String {
    items.sort_unstable();
    items.dedup();
    one_line(&items.join(", "))
}

/// The lines of a body, with those of comments left blank. In Markdown no blank line has to set a comment apart.
fn without_markdown_comments(body: &Body) -> Vec<&str> {
    let (tree, need) = (&body.document.tree, body.document.tree.node(body.node));
    let inside = (body.node..need.end).filter(|&node| tree.are_of_one_file(node, body.node));
    let mut comments = inside.map(|node| tree.node(node)).filter(|it| it.kind == NodeKind::Comment).peekable();
    let content = tree.text(body.node);
    let shown = |line| {
        let written = tree.locate(body.node, need.text.slice(Span::of_slice(content, line))).span;
        while comments.next_if(|comment| comment.span.end <= written.start).is_some() {}
        if comments.peek().is_some_and(|comment| comment.span.contains(written)) { "" } else { line }
    };
    content.lines().map(str::trim).map(shown).collect()
}

fn paragraphs(need: &Need) -> Vec<String> {
    let content = need.content();
    let lines = match need.body.as_ref().filter(|body| body.is_markdown() && need.given_content.is_none()) {
        Some(body) => without_markdown_comments(body),
        None => Vec::from_iter(content.lines().map(str::trim)),
    };
    let blocks = lines.split(|line| line.is_empty()).filter(|block| !block.is_empty());
    let mut paragraphs = Vec::from_iter(blocks.map(|block| one_line(&block.join(" "))));
    let Some(body) = &need.body else { return paragraphs };
    let tree = &body.document.tree;
    let is_rst_comment = |&node: &NodeId| tree.node(node).kind == NodeKind::Comment && !tree.is_markdown(node);
    for comment in (body.node..tree.node(body.node).end).filter(is_rst_comment) {
        let comment = one_line(tree.place(comment).text());
        if let Some(first) = paragraphs.iter().position(|paragraph| comment.starts_with(paragraph)) {
            let mut rest = comment.as_str();
            let is_part =
                |paragraph: &&String| rest.strip_prefix(*paragraph).map(|it| rest = it.trim_start()).is_some();
            let count = paragraphs[first..].iter().take_while(is_part).count();
            paragraphs.drain(first..first + count);
        }
    }
    paragraphs.extend((body.node..tree.node(body.node).end).filter_map(|node| text_from_elsewhere(body, node)));
    paragraphs
}

/// What an `include` or a substitution brings in is not in the content as written.
fn text_from_elsewhere(body: &Body, node: NodeId) -> Option<String> {
    let tree = &body.document.tree;
    if tree.node(node).kind != NodeKind::SubstitutionReference {
        let starts_other_file = !tree.are_of_one_file(node, tree.node(node).parent);
        let counts = starts_other_file && node != body.node && tree.node(node).kind != NodeKind::Comment;
        return counts.then(|| one_line(tree.place(node).text()));
    }
    // Markdown has the value in the reference or, if it holds directives, below it.
    let leaves = (node + 1..tree.node(node).end).filter(|&it| tree.node(it).end == it + 1);
    let value = Vec::from_iter(leaves.map(|leaf| tree.text(leaf))).join(" ") + tree.target(node);
    let defines_it = |&it: &NodeId| tree.name(it).eq_ignore_ascii_case(tree.name(node));
    let definition = tree.of_kind(NodeKind::SubstitutionDefinition).find(defines_it).filter(|_| value.is_empty());
    Some(one_line(definition.map_or(&value, |it| tree.file(it).slice(tree.node(it).span)))).filter(|it| !it.is_empty())
}
