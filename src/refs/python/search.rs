//! Looks for a Python name in the documents' descriptions and in the code, and for the name that a slip came from.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::built_in;
use super::mentions::{NameContext, is_dotted_name, join};
use crate::code::python::{Absence, Importer, PythonObject};
use crate::refs::names;

/// Where a name is looked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SearchRange {
    /// In the code, as autodoc imports it.
    Import,
    /// In the code and the descriptions, by its full name or in its context.
    Context,
    /// Also in every other module and class.
    Everywhere,
}

pub struct ObjectSearch<'a> {
    pub importer: Importer<'a>,
    /// The full names that the documents describe, by their last part.
    described: FxHashMap<String, Vec<String>>,
    /// Every part of a known name, by its length.
    parts: OnceCell<FxHashMap<usize, Vec<String>>>,
    slips: RefCell<FxHashMap<String, Rc<[String]>>>,
}

impl<'a> ObjectSearch<'a> {
    pub fn new(importer: Importer<'a>, full_names: Vec<String>) -> Self {
        let mut described = FxHashMap::<String, Vec<String>>::default();
        for name in full_names {
            described.entry(last_part(&name).to_owned()).or_default().push(name);
        }
        Self { importer, described, parts: OnceCell::new(), slips: RefCell::default() }
    }

    pub fn find(&self, name: &str, context: &NameContext, range: SearchRange) -> Result<(), Absence> {
        if range != SearchRange::Import && (self.is_described(name, context, range) || built_in::has(name)) {
            return Ok(());
        }
        let Err(as_full_name) = self.importer.resolve(name) else { return Ok(()) };
        let (first, rest) = name.split_once('.').unwrap_or((name, ""));
        let holders = context.prefixes().into_iter().filter_map(|it| self.importer.resolve(&it).ok());
        let nearby = holders.filter_map(|it| self.importer.resolve_in(it, first).ok());
        let is_wide = range == SearchRange::Everywhere && as_full_name == Absence::Foreign;
        let elsewhere = is_wide.then_some(first).into_iter().flat_map(|it| self.importer.named(it));
        let mut absence = None;
        for start in nearby.chain(elsewhere) {
            // A module or a lower-case class may only share its name with a module from elsewhere.
            let is_own = matches!(start, PythonObject::Class(..)) && !first.starts_with(char::is_lowercase);
            match if rest.is_empty() { Ok(start) } else { self.importer.resolve_in(start, rest) } {
                Ok(_) => return Ok(()),
                Err(why) => absence = absence.max(Some(if is_own { why } else { Absence::Foreign })),
            }
        }
        Err(if as_full_name == Absence::Foreign { absence.unwrap_or(as_full_name) } else { as_full_name })
    }

    /// What the module or class around a name says of it. `None` if that is not the repository's own.
    pub fn absence_in(&self, context: &NameContext, name: &str) -> Option<Absence> {
        let holders = context.prefixes().into_iter().filter_map(|it| match self.importer.resolve(&it) {
            Err(Absence::Foreign) => None,
            // One fault in the name of the holder is not repeated at each of its members.
            holder => Some(holder.unwrap_or(PythonObject::Opaque)),
        });
        holders.filter_map(|it| self.importer.resolve_in(it, name).err()).max()
    }

    /// A name that is one slip away, and found. If the name may be right after all, the slip has to be a likely one.
    pub fn correction(&self, name: &str, is_missing: bool, is_found: impl Fn(&str) -> bool) -> Option<String> {
        let parts: Vec<&str> = name.split('.').collect();
        // The parts that lead to something are taken as they are.
        let wrong = (1..parts.len()).rfind(|&count| is_found(&parts[..count].join("."))).unwrap_or(0);
        let with_part_corrected = (wrong..parts.len()).find_map(|at| {
            let known = self.slips_of(parts[at]);
            let close = known.iter().filter(|it| is_missing || is_likely_slip(parts[at], it, at));
            let corrected = close.map(|part| [&parts[..at], &[part.as_str()], &parts[at + 1..]].concat());
            // A class or a second part that is found is enough, as the members of some objects are not known.
            let enough = if parts[at].contains(char::is_uppercase) { at + 1 } else { at + 2 };
            let is_right =
                |it: &Vec<&str>| is_found(&it.join(".")) || it.get(..enough).is_some_and(|it| is_found(&it.join(".")));
            corrected.into_iter().find(is_right).map(|it| it.join("."))
        });
        with_part_corrected.or_else(|| with_a_dot_moved(name).find(|it| is_dotted_name(it) && is_found(it)))
    }

    /// The parts of known names that are one slip from this one.
    fn slips_of(&self, part: &str) -> Rc<[String]> {
        let mut slips = self.slips.borrow_mut();
        let slips = slips.entry(part.to_owned()).or_insert_with(|| {
            let lengths = [part.len(), part.len() + 1, part.len().saturating_sub(1)];
            let known = lengths.into_iter().filter_map(|it| self.parts().get(&it)).flatten();
            known.filter(|it| names::is_slip(part, it)).cloned().collect()
        });
        Rc::clone(slips)
    }

    fn parts(&self) -> &FxHashMap<usize, Vec<String>> {
        self.parts.get_or_init(|| {
            let described = self.described.values().flatten().flat_map(|it| it.split('.'));
            let mut all = Vec::from_iter(
                described.chain(self.importer.index().names()).chain(built_in::names().map(|it| it as &str)),
            );
            all.sort_unstable();
            all.dedup();
            let mut by_length = FxHashMap::<usize, Vec<String>>::default();
            all.into_iter().for_each(|it| by_length.entry(it.len()).or_default().push(it.to_owned()));
            by_length
        })
    }

    fn is_described(&self, name: &str, context: &NameContext, range: SearchRange) -> bool {
        let Some(known) = self.described.get(last_part(name)) else { return false };
        if range == SearchRange::Context {
            return known.iter().any(|it| it == name)
                || context.prefixes().iter().any(|it| known.contains(&join(it, name)));
        }
        // A class may be described under another of its names.
        let in_class = name.rsplit_once('.').and_then(|(outer, member)| {
            let class = last_part(outer);
            let is_class = class.starts_with(char::is_uppercase) && self.importer.resolve(outer).is_ok();
            is_class.then(|| join(class, member))
        });
        let ending = in_class.as_deref().unwrap_or(name);
        known.iter().any(|it| it.strip_suffix(ending).is_some_and(|it| it.is_empty() || it.ends_with('.')))
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// Python gives different things names that differ in letter case or in a leading underscore. Short names are alike by
/// chance, unless they follow a known part and only a letter's place or presence differs.
fn is_likely_slip(written: &str, known: &str, position: usize) -> bool {
    let has_same_letters = || written.len() != known.len() || written.chars().all(|it| known.contains(it));
    !written.trim_matches('_').eq_ignore_ascii_case(known.trim_matches('_'))
        && (names::is_near_miss(written, known) || (position > 0 && known.len() == 3 && has_same_letters()))
}

/// `pum.pstop` and `pumps.top` become `pump.stop`.
fn with_a_dot_moved(name: &str) -> impl Iterator<Item = String> {
    let moves = name.match_indices('.').flat_map(|(at, _)| [(at, at.saturating_sub(1)), (at, at + 1)]);
    moves.filter_map(|(from, to)| {
        let joined = [&name[..from], &name[from + 1..]].concat();
        joined.split_at_checked(to).map(|(start, rest)| format!("{start}.{rest}"))
    })
}
