//! How our needs differ from those in a `needs.json`, and the differences that a project accepts.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::{NeedsFile, Record};
use crate::config::yaml::{self, Key};
use crate::error::Mistake;
use crate::needs::filter::FilterNames;
use crate::needs::metamodel::{PARENT_LINK, option_text};
use crate::needs::{Need, Needs, Provenance, id, json};
use crate::text::{Place, TextFile, one_line};

const ACCEPTED_VERSION: u32 = 1;

/// Values longer than this are shown from where they part.
const MAX_SHOWN_CHARACTERS: usize = 60;

#[derive(Debug)]
pub struct Difference {
    pub id: String,
    /// Where our need is declared.
    pub place: Option<Place>,
    pub what: DifferenceKind,
}

#[derive(Debug)]
pub enum DifferenceKind {
    OnlyInDocuments,
    OnlyInFile,
    Value { field: String, ours: Value, theirs: Value },
}

impl Difference {
    pub fn field(&self) -> Option<&str> {
        match &self.what {
            DifferenceKind::Value { field, .. } => Some(field),
            DifferenceKind::OnlyInDocuments | DifferenceKind::OnlyInFile => None,
        }
    }
}

/// The needs of the file that none of the projects has.
pub fn only_in_file(projects: &[&Needs], file: &NeedsFile) -> impl Iterator<Item = Difference> {
    let is_ours =
        |id: &str| projects.iter().filter_map(|it| it.find(id)).any(|it| it.is_accepted() && !it.is_external());
    let theirs =
        file.records.iter().filter(move |(id, it)| it.0.get("is_external") != Some(&true.into()) && !is_ours(id));
    theirs.map(|(id, _)| Difference { id: id.clone(), place: None, what: DifferenceKind::OnlyInFile })
}

/// How one need differs from its record. What only a build can compute is not compared.
pub fn differences(needs: &Needs, need: &Need, file: &NeedsFile) -> Vec<Difference> {
    let difference = |what| Difference { id: need.id.clone(), place: Some(need.anchor.clone()), what };
    let Some(record) = file.records.get(&need.id) else {
        return vec![difference(DifferenceKind::OnlyInDocuments)];
    };
    let mut ours: IndexMap<&str, Value> = IndexMap::new();
    for key in ["type", "title", "content", "docname", "lineno"] {
        let is_comparable = value_in(record, key).is_some() && is_recorded_as_written(need, key, file);
        ours.extend(needs.values(need).field(key).ok().filter(|_| is_comparable).map(|it| (key, it.to_json())));
    }
    let is_option = |name: &&str| !matches!(*name, "type" | "title" | "content" | "docname" | "lineno" | "id" | "file");
    ours.extend(needs.option_values(need).filter(|(name, _)| is_option(name)));
    let declared = file.link_types.iter().chain(&file.extra_fields).chain(needs.metamodel.fields.keys());
    for name in declared.map(String::as_str).filter(is_option).filter(|name| need.option(name).is_none()) {
        ours.entry(name).or_insert(Value::Null);
    }
    if need.option("hide").is_some() {
        // Sphinx takes whichever need comes before a hidden one for its parent.
        ours.shift_remove(PARENT_LINK);
    }
    let differing =
        ours.into_iter().filter(|(name, _)| !needs.metamodel.is_uncertain(name)).filter_map(|(name, ours)| {
            let theirs = value_in(record, name).unwrap_or(&Value::Null);
            // In Markdown, Sphinx keeps the tabs and the white space at the ends of lines.
            let has_same_words = name == "content"
                && need.body.as_ref().is_some_and(|body| body.is_markdown())
                && ours.as_str().map(one_line) == theirs.as_str().map(one_line);
            (!has_same_words && !is_same(name, &ours, theirs)).then(|| DifferenceKind::Value {
                field: name.to_owned(),
                ours,
                theirs: theirs.clone(),
            })
        });
    differing.map(difference).collect()
}

fn value_in<'a>(record: &'a Record, key: &str) -> Option<&'a Value> {
    record.0.get(key).or_else(|| record.0.get("description").filter(|_| key == "content"))
}

/// False where Sphinx is known to record something other than what is written.
fn is_recorded_as_written(need: &Need, key: &str, file: &NeedsFile) -> bool {
    let is_plain_directive = || {
        need.body.as_ref().is_some_and(|body| {
            let tree = &body.document.tree;
            let mut ancestors = std::iter::successors(Some(body.node), |&id| (id > 0).then(|| tree.node(id).parent));
            // myst-parser counts a line too many for a colon fence at the start of another.
            let is_colon_fence =
                |id| id != body.node && tree.is_markdown(id) && tree.place(id).text().starts_with(":::");
            !tree.is_substituted(body.node)
                && !ancestors.any(|id| matches!(tree.name(id), "include" | "csv-table") || is_colon_fence(id))
        })
    };
    match key {
        _ if file.is_from_creqlint => true,
        "lineno" => is_plain_directive(),
        "docname" => need.provenance != Provenance::Comment,
        "content" => need.option("template").is_none() && need.option("jinja_content").is_none(),
        _ => true,
    }
}

fn is_same(name: &str, ours: &Value, theirs: &Value) -> bool {
    let is_unset = |value: &Value| json::is_empty(value) || *value == false;
    if ours == theirs || is_unset(ours) && is_unset(theirs) {
        return true;
    }
    let (our_text, their_text) = (option_text(ours).unwrap_or_default(), option_text(theirs).unwrap_or_default());
    if ours.is_array() || theirs.is_array() {
        let [ours, theirs] =
            [&our_text, &their_text].map(|text| id::split(text).collect::<std::collections::BTreeSet<_>>());
        let has_computed = ours.iter().any(|item| id::is_computed(item));
        return ours == theirs
            || has_computed && ours.iter().all(|item| id::is_computed(item) || theirs.contains(item));
    }
    // Without a configuration we do not know an option's type.
    let typed = crate::needs::filter::Datum::from_json(theirs).filter(|_| !theirs.is_string());
    our_text == their_text
        || name != "content" && id::is_computed(&our_text)
        || typed.is_some_and(|theirs| crate::needs::filter::Datum::Untyped(&our_text).equals(&theirs))
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let id = self.id.escape_debug();
        match &self.what {
            DifferenceKind::OnlyInDocuments => write!(formatter, "{id} is only in the documents"),
            DifferenceKind::OnlyInFile => write!(formatter, "{id} is only in the file"),
            DifferenceKind::Value { field, ours, theirs } => {
                let (ours, theirs) = (ours.to_string(), theirs.to_string());
                let shared = ours.chars().zip(theirs.chars()).take_while(|(ours, theirs)| ours == theirs).count();
                let [ours, theirs] = [ours, theirs].map(|text| excerpt(&text, shared));
                write!(formatter, "{id}: {} is {ours} in the documents, but {theirs} in the file", field.escape_debug())
            }
        }
    }
}

fn excerpt(text: &str, around: usize) -> String {
    let length = text.chars().count();
    let start = if length > MAX_SHOWN_CHARACTERS { around.saturating_sub(MAX_SHOWN_CHARACTERS / 3) } else { 0 };
    let shown: String = text.chars().skip(start).take(MAX_SHOWN_CHARACTERS).collect();
    let mark = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{shown}{}", mark(start > 0), mark(start + MAX_SHOWN_CHARACTERS < length))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AcceptedFile {
    version: u32,
    accepted: Vec<AcceptedDifference>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AcceptedDifference {
    id: Option<String>,
    field: Option<String>,
    reason: String,
}

/// Removes the differences that `file` accepts, and returns its entries that accept none.
pub fn accept(differences: &mut Vec<Difference>, file: &Arc<TextFile>) -> Result<Vec<Mistake>, Mistake> {
    let AcceptedFile { version, accepted } = yaml::parse_any_size(file)?;
    if version != ACCEPTED_VERSION {
        let place = yaml::locate(file, &[Key::Name("version".into())]);
        return Err(Mistake::new(
            place,
            format!("version {version} is not known; this creqlint reads version {ACCEPTED_VERSION}"),
        ));
    }
    let at_entry =
        |at, message| Mistake::new(yaml::locate(file, &[Key::Name("accepted".into()), Key::Index(at)]), message);
    let mut is_used = IndexMap::new();
    for (at, entry) in accepted.iter().enumerate() {
        if entry.reason.trim().is_empty() || entry.id.is_none() && entry.field.is_none() {
            return Err(at_entry(at, "an entry needs a `reason`, and an `id`, a `field` or both"));
        }
        is_used.insert((entry.id.clone(), entry.field.clone()), (at, false));
    }
    differences.retain(|difference| {
        let (id, field) = (Some(difference.id.clone()), difference.field().map(str::to_owned));
        let keys = [(id.clone(), field.clone()), (id, None), (None, field)];
        keys.iter().filter(|key| is_used.get_mut(*key).map(|(_, is_used)| *is_used = true).is_some()).count() == 0
    });
    let unused = is_used.into_values().filter(|(_, is_used)| !is_used);
    Ok(unused.map(|(at, _)| at_entry(at, "this accepted difference no longer applies; remove it")).collect())
}
