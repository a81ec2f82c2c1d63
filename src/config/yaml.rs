//! YAML from strangers: bounded in size, with errors that point into the file.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser};
use serde::de::DeserializeOwned;

use crate::error::Mistake;
use crate::text::{Place, Span, TextFile};

const MAX_BYTES: usize = 256 * 1024;
const MAX_ALIASES: usize = 50;
const MAX_EXPANDED_BYTES: usize = 16 * MAX_BYTES;

/// One step on the way from the top of a document to a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Name(String),
    Index(usize),
}

/// Reads a file that people write by hand.
pub fn parse<T: DeserializeOwned>(file: &Arc<TextFile>) -> Result<T, Mistake> {
    if file.text.len() > MAX_BYTES {
        let message = format!("the file is larger than the limit of {} KiB", MAX_BYTES / 1024);
        return Err(Mistake::new(Place::new(file, Span::default()), message));
    }
    parse_any_size(file)
}

/// Reads a file that creqlint wrote, and that grows with the project.
pub fn parse_any_size<T: DeserializeOwned>(file: &Arc<TextFile>) -> Result<T, Mistake> {
    if file.text.contains('&') {
        limit_aliases(file)?;
    }
    serde_yaml::from_str(&file.text).map_err(|error| {
        let at = error.location().map_or(0, |location| location.index());
        let message = error.to_string();
        let message = message.split(" at line ").next().unwrap_or_default();
        // serde points at the map, not at the key.
        let repeated = message.contains("duplicate ").then(|| repeated_key(file)).flatten();
        let mistake = Mistake::from_serde(repeated.unwrap_or_else(|| word_at(file, at)), message);
        match file.text.get(..at).is_some_and(|before| before.ends_with('$')) {
            true => mistake.with_help("Inside `{ }` or `[ ]`, put a text with a placeholder in quotes."),
            false => mistake,
        }
    })
}

fn repeated_key(file: &Arc<TextFile>) -> Option<Place> {
    // For each open map, how many keys and values it has so far, and its keys; `None` for an open list.
    let mut open: Vec<Option<(usize, FxHashSet<String>)>> = Vec::new();
    for (event, span) in Parser::new_from_str(&file.text).map_while(Result::ok) {
        if matches!(event, Event::MappingEnd | Event::SequenceEnd) {
            open.pop();
        } else if let Some(Some((count, keys))) = open.last_mut() {
            let text = if let Event::Scalar(text, ..) = &event { text.to_string() } else { String::new() };
            if *count % 2 == 0 && !keys.insert(text) {
                return Some(place_of(file, span));
            }
            *count += 1;
        }
        match event {
            Event::MappingStart(..) => open.push(Some(Default::default())),
            Event::SequenceStart(..) => open.push(None),
            _ => {}
        }
    }
    None
}

fn word_at(file: &Arc<TextFile>, at: usize) -> Place {
    let rest = file.text.get(at..).unwrap_or_default();
    let length = rest.find(|c: char| c.is_whitespace() || ":,}]".contains(c)).unwrap_or(rest.len());
    let start = file.text.len() - rest.len();
    Place::new(file, Span::new(start, start + length))
}

/// The parser counts characters.
fn place_of(file: &Arc<TextFile>, span: saphyr_parser::Span) -> Place {
    let byte = |characters| file.text.char_indices().nth(characters).map_or(file.text.len(), |(at, _)| at);
    let start = byte(span.start.index());
    let line_end = file.line_span(file.line(start as u32)).end as usize;
    Place::new(file, Span::new(start, byte(span.end.index()).min(line_end).max(start)))
}

fn limit_aliases(file: &Arc<TextFile>) -> Result<(), Mistake> {
    let mut anchored = FxHashMap::default();
    let mut open = Vec::new();
    let (mut aliases, mut size) = (0, 0);
    for (event, span) in Parser::new_from_str(&file.text).map_while(Result::ok) {
        match event {
            Event::Scalar(text, _, anchor, _) => {
                anchored.insert(anchor, text.len() + 1);
                size += text.len() + 1;
            }
            Event::MappingStart(anchor, _) | Event::SequenceStart(anchor, _) => {
                open.push((anchor, size));
                size += 1;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                anchored.extend(open.pop().map(|(anchor, before)| (anchor, size - before)));
            }
            Event::Alias(anchor) => {
                aliases += 1;
                size += anchored.get(&anchor).copied().unwrap_or_default();
                if aliases > MAX_ALIASES || size > file.text.len() + MAX_EXPANDED_BYTES {
                    let message = format!("aliases are limited to {MAX_ALIASES} a file, and to 4 MiB once expanded");
                    return Err(Mistake::new(place_of(file, span), message));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The value at `path`: a scalar itself, otherwise its key. When the path leads nowhere, the last
/// place on the way. A first index into something that is no list is passed over, since one item
/// may stand for a list of one.
pub fn locate(file: &Arc<TextFile>, path: &[Key]) -> Place {
    let mut events = Parser::new_from_str(&file.text)
        .map_while(Result::ok)
        .filter(|(event, _)| !matches!(event, Event::StreamStart | Event::DocumentStart(..)))
        .peekable();
    let mut best = None;
    for key in path {
        let found = match (key, events.peek()) {
            (Key::Name(name), Some((Event::MappingStart(..), _))) => {
                events.next();
                loop {
                    match events.next() {
                        Some((Event::Scalar(text, ..), span)) if text == *name => break Some(span),
                        Some((Event::Scalar(..), _)) => skip_value(&mut events),
                        _ => break None,
                    }
                }
            }
            (Key::Index(index), Some((Event::SequenceStart(..), _))) => {
                events.next();
                (0..*index).for_each(|_| skip_value(&mut events));
                events.peek().map(|(_, span)| *span)
            }
            (Key::Index(0), _) => continue,
            _ => None,
        };
        let Some(span) = found else { break };
        best = Some(match events.peek() {
            Some((Event::Scalar(text, ..), value)) if !text.is_empty() => *value,
            _ => span,
        });
    }
    match best.map(|span| place_of(file, span)) {
        Some(place) if place.span.is_empty() => word_at(file, place.span.start as usize),
        Some(place) => place,
        None => Place::new(file, Span::default()),
    }
}

fn skip_value<'a>(events: &mut impl Iterator<Item = (Event<'a>, saphyr_parser::Span)>) {
    let mut depth = 0;
    for (event, _) in events {
        match event {
            Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_leads_to_its_value() {
        let file = TextFile::new("r.yaml", "é: [1, {b: 2}]\nsteps:\n  - x: 1\n  - if: {has: wanted}\n");
        let name = |name: &str| Key::Name(name.into());
        let path = [name("steps"), Key::Index(1), name("if"), name("has"), Key::Index(0)];
        assert_eq!(locate(&file, &path).text(), "wanted");
        assert_eq!(locate(&file, &[name("steps"), name("nowhere")]).text(), "steps");
    }

    #[test]
    fn aliases_that_multiply_are_refused() {
        let mut text = format!("a0: &a0 [{}]\n", "x,".repeat(1000));
        for level in 1..20 {
            text += &format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
        }
        let mistake = parse::<serde_yaml::Value>(&TextFile::new("bomb.yaml", text)).unwrap_err();
        assert!(mistake.message.contains("aliases are limited"), "{mistake}");
    }
}
