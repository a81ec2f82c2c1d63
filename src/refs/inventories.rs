//! The targets of other projects that intersphinx links to. Only an `objects.inv` in the repository can be read.

use std::io::Read;

use flate2::read::ZlibDecoder;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::names;
use crate::config::sphinx::SphinxConfig;
use crate::files::Files;

const HEADER: &[u8] = b"# Sphinx inventory version 2";

/// An inventory that unpacks to this much is taken for one that cannot be read.
const MAX_BYTES: u64 = 64 << 20;

struct SphinxInventory {
    project: String,
    /// By name, the kinds of target, such as `std:label`.
    targets: FxHashMap<String, Vec<String>>,
    /// It was read, and Sphinx reads the same.
    is_complete: bool,
}

pub struct Inventories<'a> {
    sphinx: &'a SphinxConfig,
    all: Vec<SphinxInventory>,
    /// Code may add to the mapping.
    is_open: bool,
}

impl<'a> Inventories<'a> {
    pub fn read(sphinx: &'a SphinxConfig, files: &Files) -> Self {
        let mapping = sphinx.raw("intersphinx_mapping");
        let entries = mapping.value.as_object().into_iter().flatten();
        let all = entries.map(|(project, entry)| SphinxInventory::read(project, entry, sphinx, files)).collect();
        // With the extension and no mapping, one comes from code or from the command line.
        Self { sphinx, all, is_open: !mapping.is_known() || mapping.value.is_null() }
    }

    /// Whether an inventory has a target of a kind, or of any kind that starts with `kind`.
    pub fn has(&self, kind: &str, name: &str) -> bool {
        let is_wanted = |kinds: &Vec<String>| kinds.iter().any(|it| it.starts_with(kind));
        self.searches(kind, name).any(|(inventory, name)| inventory.targets.get(name).is_some_and(is_wanted))
    }

    /// Whether one that we could not read may have it.
    pub fn may_have(&self, kind: &str, name: &str) -> bool {
        let is_asked = !self.is_disabled(kind) || name.contains(':');
        let has_extension =
            self.sphinx.has_extension("sphinx.ext.intersphinx") || self.sphinx.sets("intersphinx_mapping");
        let names_itself = self.sphinx.sets("intersphinx_resolve_self") && name.contains(':');
        (self.is_open && is_asked && has_extension)
            || names_itself
            || self.searches(kind, name).any(|(it, _)| !it.is_complete)
    }

    /// Intersphinx looks for a name in every inventory, and for `project:name` in that project's.
    fn searches<'s>(&'s self, kind: &str, name: &'s str) -> impl Iterator<Item = (&'s SphinxInventory, &'s str)> {
        let everywhere = if self.is_disabled(kind) { &[] } else { self.all.as_slice() };
        let prefixed = name.split_once(':').and_then(|(project, rest)| {
            Some((self.all.iter().find(|it| it.project.eq_ignore_ascii_case(project))?, rest))
        });
        everywhere.iter().map(move |it| (it, name)).chain(prefixed)
    }

    fn is_disabled(&self, kind: &str) -> bool {
        let domain = format!("{}:*", kind.split(':').next().unwrap_or_default());
        match self.sphinx.raw("intersphinx_disabled_reftypes").known().map(|it| it.as_array()) {
            Some(Some(kinds)) => kinds.iter().any(|it| it == kind || *it == domain || it == "*"),
            Some(None) => kind == "std:doc",
            None => false,
        }
    }
}

impl SphinxInventory {
    /// `entry` is an address and then the inventory's place, or a list of places of which the first to answer counts.
    fn read(project: &str, entry: &Value, sphinx: &SphinxConfig, files: &Files) -> Self {
        let beside_pages = entry[0].as_str().map(|address| format!("{address}/objects.inv"));
        let places: Vec<&str> = match &entry[1] {
            Value::Array(places) => places.iter().filter_map(Value::as_str).collect(),
            place => Vec::from_iter(place.as_str().or(beside_pages.as_deref())),
        };
        let mut local = places.into_iter().filter(|it| !names::is_address(it));
        let targets = local.find_map(|it| parse(&files.bytes(&files.join(&sphinx.source_folder, it)).ok()?));
        let is_complete = targets.is_some() && !entry[1].is_array();
        Self { project: project.to_owned(), targets: targets.unwrap_or_default(), is_complete }
    }
}

/// After four lines of header come compressed lines of `name domain:kind priority address title`.
fn parse(bytes: &[u8]) -> Option<FxHashMap<String, Vec<String>>> {
    let packed = bytes.strip_prefix(HEADER)?.splitn(5, |&it| it == b'\n').nth(4)?;
    let mut text = String::new();
    ZlibDecoder::new(packed).take(MAX_BYTES).read_to_string(&mut text).ok().filter(|&it| (it as u64) < MAX_BYTES)?;
    let mut targets = FxHashMap::<String, Vec<String>>::default();
    for line in text.lines() {
        // A name may hold spaces.
        let words: Vec<&str> = line.split(' ').collect();
        let is_kind = |pair: &[&str]| pair[0].contains(':') && pair[1].parse::<i32>().is_ok();
        let Some(at) = words.windows(2).skip(1).position(is_kind) else { continue };
        let (name, kind) = (words[..=at].join(" "), words[at + 1]);
        let name = if matches!(kind, "std:label" | "std:term") { name.to_lowercase() } else { name };
        targets.entry(name).or_default().push(kind.to_owned());
    }
    Some(targets)
}
