//! Works out the edit that adds references to a need's link option.

use std::collections::BTreeSet;

use crate::diagnostic::Fix;
use crate::document::{NodeId, NodeKind, Tree};
use crate::error::{Error, did_you_mean};
use crate::needs::metamodel::{PARENT_LINK, SOURCE_DOC};
use crate::needs::{Need, Needs, Provenance, Reference, ReferenceIssue, ReferenceOrigin, ReferenceStatus, id};
use crate::text::Span;

/// How many known IDs a refusal lists.
const LISTED_IDS: usize = 30;

/// What `link` would do.
pub struct Addition {
    /// Judged, and spelt as they will be written.
    pub added: Vec<Reference>,
    /// The references that the option has already.
    pub skipped: Vec<String>,
    /// An insertion into the need's file, unless there is nothing to add.
    pub edit: Option<Fix>,
}

impl Addition {
    /// Refuses all of it if one reference is bad.
    pub fn plan(needs: &Needs, need: &Need, option: &str, wanted: &[String]) -> Result<Self, Error> {
        let (tree, node) = directive(need)?;
        check_option(needs, need, option)?;
        let parse = |text: &str| Reference::new(text, ReferenceOrigin::Link, option, need.anchor.clone());
        let written = tree.option(node, option).map_or("", |it| tree.text(it));
        let mut present: BTreeSet<String> = id::split(written).map(|text| identity(needs, &parse(text))).collect();
        present.extend(need.links_of(option).map(|link| identity(needs, link)));

        let (mut added, mut skipped) = (Vec::new(), Vec::new());
        for text in wanted.iter().flat_map(|list| id::split(list)) {
            let mut reference = parse(text);
            needs.judge(&mut reference);
            check_reference(needs, &reference)?;
            if present.insert(identity(needs, &reference)) {
                let mut respelt = parse(&spelling(needs, &reference));
                needs.judge(&mut respelt);
                added.push(respelt);
            } else {
                skipped.push(text.to_owned());
            }
        }
        if added.is_empty() && skipped.is_empty() {
            return Err(Error::refused("no ID was given", "Name at least one need to link to."));
        }
        let list = added.iter().map(|it| &*it.text).collect::<Vec<_>>().join(", ");
        Ok(Self { edit: (!added.is_empty()).then(|| insertion(tree, node, option, &list)), added, skipped })
    }

    /// Whether the edited need has its old links and the new ones, and is otherwise the same.
    pub fn is_carried_out(&self, before: &Need, after: &Need) -> bool {
        let name = |link: &'_ Reference| (link.option.clone(), link.text.clone());
        let expected: BTreeSet<_> = before.links.iter().chain(&self.added).map(name).collect();
        after.links.iter().map(name).collect::<BTreeSet<_>>() == expected
            && after.is_accepted() == before.is_accepted()
            && (&after.title, after.content()) == (&before.title, before.content())
    }
}

/// The directive that declares the need, if text can be added to it.
fn directive(need: &Need) -> Result<(&Tree, NodeId), Error> {
    let at = need.place.path_and_line();
    let refuse = |why| Error::refused(format!("{} {why}", need.id), format!("Add the link by hand, at {at}."));
    let body = match (need.provenance, &need.body) {
        (Provenance::Directive, Some(body)) => body,
        (Provenance::Import | Provenance::External, _) => {
            return Err(Error::refused(
                format!("{} comes from a needs.json", need.id),
                "Add the link with needextend.",
            ));
        }
        _ => return Err(refuse("is not declared by a directive of its own")),
    };
    let tree = &body.document.tree;
    if tree.is_substituted(body.node) {
        return Err(refuse("comes from a substitution"));
    }
    let mut around = std::iter::successors(Some(body.node), |&it| (it != Tree::ROOT).then(|| tree.node(it).parent));
    match around.any(|it| tree.node(it).kind == NodeKind::Cell) {
        true => Err(refuse("stands in a table, which more text would break")),
        false => Ok((tree, body.node)),
    }
}

fn check_option(needs: &Needs, need: &Need, option: &str) -> Result<(), Error> {
    let model = &needs.metamodel;
    let is_name = !option.is_empty() && option.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
    // Without a configuration, an option becomes a link type by holding IDs.
    let is_free =
        || is_name && !model.declares(option) && option != SOURCE_DOC && need.value(option).is_none_or(str::is_empty);
    if option != PARENT_LINK && (model.is_link(option) || !model.options_are_known && is_free()) {
        return Ok(());
    }
    let mut known: Vec<&str> = model.links.keys().map(String::as_str).filter(|&it| it != PARENT_LINK).collect();
    known.sort_unstable();
    let reason = format!(":{option}: is no link option{}", did_you_mean(crate::text::nearest(option, known.clone())));
    Err(Error::refused(reason, format!("The link options are {}.", known.join(", "))))
}

fn check_reference(needs: &Needs, reference: &Reference) -> Result<(), Error> {
    let text = &reference.text;
    let cause = needs.reason(reference).unwrap_or_default();
    let reason = match reference.flaw {
        Some(ReferenceIssue::FailedCondition | ReferenceIssue::InvalidCondition) => {
            format!("the condition of {text} does not hold: {cause}")
        }
        _ if reference.is_rejected() => {
            format!(
                "'{text}' is rejected as {}: {cause}{}",
                reference.verdict.name(),
                did_you_mean(needs.nearest(reference))
            )
        }
        _ => return Ok(()),
    };
    Err(Error::refused(reason, format!("Nothing was written. {}", known_ids(needs, reference.id()))))
}

/// The IDs that start as `wrong` does or, if none does, all of them.
fn known_ids(needs: &Needs, wrong: &str) -> String {
    let letters = |id: &str| id.chars().take_while(|it| it.is_alphabetic()).collect::<String>().to_uppercase();
    let all: Vec<&str> = needs.all().filter(|need| need.is_accepted()).map(|need| need.id.as_str()).collect();
    let like = |is_alike: &dyn Fn(&str) -> bool| {
        Some(all.iter().copied().filter(|id| is_alike(id)).collect::<Vec<_>>()).filter(|ids| !ids.is_empty())
    };
    let of_kind = like(&|id| id::family(id).is_some_and(|family| Some(family) == id::family(wrong)))
        .or_else(|| like(&|id| letters(id) == letters(wrong)));
    let (lead, mut ids) = of_kind.map_or(("Known IDs", all.clone()), |ids| ("Known IDs of that kind", ids));
    ids.sort_unstable_by(|one, other| natord::compare(one, other));
    let rest = ids.split_off(ids.len().min(LISTED_IDS)).len();
    let more = if rest == 0 { String::new() } else { format!(", and {rest} more that `creqlint ids` lists") };
    format!("{lead}: {}{more}.", ids.join(", "))
}

/// Equal for two references to the same need or part, whatever their conditions.
fn identity(needs: &Needs, reference: &Reference) -> String {
    with_id(reference, reference.name(), &needs.scheme.canonical(reference.id()))
}

/// Sphinx compares IDs letter by letter, so a link spells one as its need does.
fn spelling(needs: &Needs, reference: &Reference) -> String {
    match reference.target.filter(|_| reference.verdict == ReferenceStatus::Accepted) {
        Some(target) => with_id(reference, &reference.text, &needs.get(target).id),
        None => with_id(reference, &reference.text, &needs.scheme.canonical(reference.id())),
    }
}

fn with_id(reference: &Reference, text: &str, id: &str) -> String {
    let mut text = text.to_owned();
    if reference.address.is_regular() {
        text.replace_range(reference.address.id.range(), id);
    }
    text
}

fn insertion(tree: &Tree, need: NodeId, option: &str, list: &str) -> Fix {
    if tree.is_markdown(need) {
        return super::markdown::insertion(tree, need, option, list);
    }
    let file = tree.file(need);
    let insert = |at: u32, replacement| Fix { span: Span { start: at, end: at }, replacement };
    if let Some(written) = tree.option(need, option) {
        let (span, value) = (tree.node(written).span, tree.text(written).trim());
        let separator = if value.is_empty() || value.ends_with([',', ';', '|']) { " " } else { ", " };
        return insert(span.start + file.slice(span).trim_end().len() as u32, format!("{separator}{list}"));
    }
    let line_at = |offset| file.line_span(file.line(offset));
    let is_head = |&child: &NodeId| matches!(tree.node(child).kind, NodeKind::Argument | NodeKind::Option);
    let whole = tree.node(need).span;
    let head_end = tree.children(need).filter(is_head).last().map_or(whole.start, |last| tree.node(last).span.end);
    // An option counts only at the margin of the block, which its least indented line sets.
    let lines = (file.line(whole.start) + 1..=file.line(whole.end)).map(|line| file.slice(file.line_span(line)));
    let indents =
        lines.filter(|line| !line.trim().is_empty()).map(|line| &line[..line.len() - line.trim_start().len()]);
    let margin = indents.min_by_key(|indent| width(indent)).map(str::to_owned).unwrap_or_else(|| {
        let before_marker = file.slice(Span { start: line_at(whole.start).start, end: whole.start });
        " ".repeat(width(before_marker) + ".. ".len())
    });
    insert(line_at(head_end).end, format!("\n{margin}:{option}: {list}"))
}

fn width(indent: &str) -> usize {
    indent.chars().fold(0, |column, character| if character == '\t' { column / 8 * 8 + 8 } else { column + 1 })
}
