//! The directives that act on needs, and declare none themselves.

use std::sync::Arc;

use crate::needs::{Breach, BreachKind, NeedIndex, NeedOption};
use crate::text::Place;

/// A directive that is carried out once all documents are read.
pub struct Directive {
    pub name: String,
    /// Where its content is, if it has any.
    pub content: Option<Place>,
    /// The need that it stands in.
    pub holder: Option<NeedIndex>,
    pub argument: String,
    pub argument_place: Place,
    pub options: Vec<NeedOption>,
    pub place: Place,
    pub docname: Arc<str>,
    pub section: Option<Arc<str>>,
    /// How many needs the document has before it.
    pub position: usize,
}

impl Directive {
    pub fn option(&self, name: &str) -> Option<&NeedOption> {
        self.options.iter().find(|option| &*option.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.option(name).map(|option| &*option.value)
    }

    /// Says that Sphinx does not carry it out.
    pub fn refused(&self, cause: String, remedy: &str) -> Breach {
        Breach::new(BreachKind::RefusedDirective, &self.name, self.place.clone(), "").of_value(&cause, remedy)
    }

    /// For a directive that takes no content.
    pub fn misplaced_content(&self) -> Option<Breach> {
        let content = self.content.as_ref()?;
        let remedy = match content.text().starts_with(':') {
            true => "Remove the blank line above the options.",
            false => "Remove the text, or take it out of the directive.",
        };
        let mut breach = self.refused("it takes no content".into(), remedy);
        breach.fault.place = content.clone();
        Some(breach)
    }
}
