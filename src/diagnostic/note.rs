//! What was not checked.

use std::fmt::Display;

use indexmap::IndexMap;

use crate::text::Place;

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

    fn position(&self) -> Option<(&str, u32)> {
        self.first.as_ref().map(|place| (place.path(), place.span.start))
    }
}
