//! What was not checked.

use std::fmt::Display;

use indexmap::IndexMap;

use crate::text::{Place, some_of};

#[derive(Clone, Debug)]
pub struct Note {
    /// Whole in itself: it names the count and the position where they matter.
    pub message: String,
    /// How many things were left unchecked for this one cause.
    pub count: usize,
    /// Where the first of them is. A note on the whole run has no position.
    pub first: Option<Place>,
}

impl Note {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), count: 1, first: None }
    }

    /// A note on one place, which its message starts with.
    pub fn at(place: &Place, cause: impl Display) -> Self {
        Self::new(format!("{}: {cause}", place.path_and_line())).counting(1, place)
    }

    pub fn counting(self, count: usize, first: &Place) -> Self {
        Self { count, first: Some(first.clone()), ..self }
    }

    /// Makes one of the notes that say the same, and adds up their counts if they are about different places.
    pub fn merge(notes: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut merged = IndexMap::<String, Self>::new();
        for note in notes {
            match merged.get_mut(&note.message) {
                Some(earlier) if earlier.position() != note.position() => earlier.count += note.count,
                Some(_) => {}
                None => drop(merged.insert(note.message.clone(), note)),
            }
        }
        merged.into_values().collect()
    }

    /// Makes one of the notes that [`Self::at`] made for one cause, which names the first place and counts the rest.
    pub fn fold(notes: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut by_cause = IndexMap::<String, Vec<Self>>::new();
        for note in Self::merge(notes) {
            by_cause.entry(note.cause().unwrap_or(&note.message).to_owned()).or_default().push(note);
        }
        let fold = |(cause, notes): (String, Vec<Self>)| match &notes[..] {
            [Self { first: Some(first), .. }, _, ..] => {
                let places = Vec::from_iter(notes.iter().filter_map(|it| Some(it.first.as_ref()?.path_and_line())));
                let message = format!("{}: {cause}", some_of(places.iter().map(String::as_str), 1));
                vec![Self::new(message).counting(notes.iter().map(|note| note.count).sum(), first)]
            }
            _ => notes,
        };
        by_cause.into_iter().flat_map(fold).collect()
    }

    /// The message without the place that it starts with.
    fn cause(&self) -> Option<&str> {
        self.message.strip_prefix(&self.first.as_ref()?.path_and_line())?.strip_prefix(": ")
    }

    fn position(&self) -> Option<(&str, u32)> {
        self.first.as_ref().map(|place| (place.path(), place.span.start))
    }
}
