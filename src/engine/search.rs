//! Searches in text: `match`, `pattern`, `text` and `word`.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use memchr::memmem;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::frame::Frame;
use super::item::{Flow, GO_ON, Item, Items, Visit};
use crate::diagnostic::{Problem, ProblemKind};
use crate::rule::pattern::{Flavour, GaveUp, Pattern, alternatives};
use crate::rule::program::{Finder, Needle, Template, TemplatePart};
use crate::text::{Memo, Place, Span, is_word_character, words};

/// Up to this many bytes, a scan is cheaper than an index of the words.
const SCAN_LIMIT: usize = 64 * 1024;

/// Bounds the memory of the regexes that are compiled for single items.
const MAX_LATE_PATTERNS: usize = 512;

#[derive(Default)]
pub struct LatePatterns(Mutex<FxHashMap<String, Arc<Pattern>>>);

impl LatePatterns {
    fn get(&self, source: String) -> Arc<Pattern> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MAX_LATE_PATTERNS {
            known.clear();
        }
        let new = |source: &String| Arc::new(Pattern::new(source.clone(), Flavour::Python));
        Arc::clone(known.entry(source).or_insert_with_key(new))
    }
}

#[derive(PartialEq, Eq, Hash)]
pub enum Indexed {
    /// All the containers of one search.
    Slot(usize),
    Object((usize, usize, u32)),
}

pub type WordIndexes = Memo<Indexed, WordIndex>;

/// For each word, by its hash, the containers that have it and its first offset in each. Sorted.
pub struct WordIndex(Vec<(u32, u32, u32)>);

impl WordIndex {
    fn new(containers: &[Item]) -> Self {
        let (mut entries, mut seen) = (Vec::new(), FxHashSet::default());
        for (position, container) in containers.iter().enumerate() {
            seen.clear();
            let text = container.text();
            let hashed = words(&text).map(|(at, word)| (hash(word), position as u32, at as u32));
            entries.extend(hashed.filter(|entry| seen.insert(entry.0)));
        }
        entries.sort_unstable();
        Self(entries)
    }

    fn search<'a>(&self, containers: &[Item<'a>], needle: &str, visit: Visit<'_, 'a>) -> Flow {
        let run_of = |(lead, word)| {
            let hash = hash(word);
            (lead, &self.0[self.0.partition_point(|it| it.0 < hash)..self.0.partition_point(|it| it.0 <= hash)])
        };
        let Some((lead, rarest)) = words(needle).map(run_of).min_by_key(|(_, run)| run.len()) else {
            return containers.iter().try_for_each(|container| whole_words(container, needle, 0, visit));
        };
        rarest.iter().try_for_each(|&(_, position, offset)| {
            whole_words(&containers[position as usize], needle, (offset as usize).saturating_sub(lead), visit)
        })
    }
}

fn hash(word: &str) -> u32 {
    FxBuildHasher.hash_one(word) as u32
}

impl<'a> Frame<'_, 'a> {
    pub fn search(self, containers: &'a Finder, needle: &'a Needle, visit: Visit<'_, 'a>) -> Flow {
        match needle {
            Needle::Regex(pattern) => {
                self.find(containers, &mut |it| self.matches(&it, pattern, &pattern.groups, visit))
            }
            Needle::Pattern(templates, groups) => templates.iter().try_for_each(|template| {
                let pattern = self.run().patterns.get(self.late_regex(template));
                self.find(containers, &mut |container| self.matches(&container, &pattern, groups, visit))
            }),
            Needle::Text(templates) => self.each_needle(templates, &mut |needle| {
                self.find(containers, &mut |container| {
                    let text = container.text();
                    memmem::find_iter(text.as_bytes(), needle)
                        .try_for_each(|at| visit(container.part(at..at + needle.len())))
                })
            }),
            Needle::Word(templates, slot) => self.each_needle(templates, &mut |needle| match (slot, containers) {
                (Some(slot), Finder::Cached(cache, inner)) => {
                    let all = self.run().cached[*cache].get_or_init(|| Items::gather(|visit| self.find(inner, visit)));
                    self.indexed_words(Indexed::Slot(*slot), all, needle, visit)
                }
                _ => self.find(containers, &mut |container| match container.object() {
                    Some(object) if container.text().len() > SCAN_LIMIT => {
                        self.indexed_words(Indexed::Object(object.identity()), &[container], needle, visit)
                    }
                    _ => whole_words(&container, needle, 0, visit),
                }),
            }),
        }
    }

    pub fn is_match(self, pattern: &Pattern, item: &Item<'a>) -> bool {
        pattern.is_match(&item.text()).inspect_err(|GaveUp| self.give_up(pattern, item)).unwrap_or(false)
    }

    fn matches(self, container: &Item<'a>, pattern: &Pattern, groups: &'a [Box<str>], visit: Visit<'_, 'a>) -> Flow {
        let flow = pattern.each_match(&container.text(), &mut |whole, range_of| {
            let mut item = container.part(whole);
            for name in groups {
                if let Some(range) = range_of(name) {
                    item.bind(name, Items::One(container.part(range)));
                }
            }
            visit(item)
        });
        flow.inspect_err(|GaveUp| self.give_up(pattern, container)).unwrap_or(GO_ON)
    }

    /// The search goes on as if nothing matched, so the run must say that this is not known.
    fn give_up(self, pattern: &Pattern, searched: &Item<'a>) {
        let place = searched.place().or_else(|| self.subject.item.place()).unwrap_or_else(|| Place::unread("."));
        let line_end = place.file.line_span(place.line()).end.max(place.span.start);
        let place = Place { span: Span { end: place.span.end.min(line_end), ..place.span }, ..place };
        let cause = format!("the regex {} backtracks too much on this text, and gave up", pattern.source());
        let mut limits = self.run().limits.lock().unwrap_or_else(PoisonError::into_inner);
        limits.push(Problem::new(ProblemKind::RegexGaveUp, place, cause));
    }

    fn each_needle(self, templates: &'a [Template], search: &mut dyn FnMut(&str) -> Flow) -> Flow {
        self.values(templates, &mut |needle| {
            Some(needle.text()).filter(|it| !it.is_empty()).map_or(GO_ON, |it| search(&it))
        })
    }

    fn indexed_words(self, key: Indexed, containers: &[Item<'a>], needle: &str, visit: Visit<'_, 'a>) -> Flow {
        self.run().words.cell(key).get_or_init(|| WordIndex::new(containers)).search(containers, needle, visit)
    }

    /// Such patterns are written as for a line-by-line search, so `^` and `$` see every line.
    fn late_regex(self, template: &'a Template) -> String {
        let parts = template.0.iter().map(|part| match part {
            TemplatePart::Text(text) => text.clone(),
            TemplatePart::Placeholder(expression) => {
                let values = Items::gather(|visit| self.read(expression, visit));
                alternatives(values.iter().map(|value| value.text().into_owned()).collect(), expression.is_regex())
            }
        });
        std::iter::once("(?m)".to_owned()).chain(parts).collect()
    }
}

fn whole_words<'a>(container: &Item<'a>, needle: &str, from: usize, visit: Visit<'_, 'a>) -> Flow {
    let text = container.text();
    let is_whole = |range: &std::ops::Range<usize>| {
        let joins_left = needle.starts_with(is_word_character) && text[..range.start].ends_with(is_word_character);
        let joins_right = needle.ends_with(is_word_character) && text[range.end..].starts_with(is_word_character);
        !joins_left && !joins_right
    };
    let ranges = memmem::find_iter(&text.as_bytes()[from..], needle).map(|at| from + at..from + at + needle.len());
    ranges.filter(is_whole).try_for_each(|range| visit(container.part(range)))
}
