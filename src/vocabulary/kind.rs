use super::{Environment, Object, Passage, Value};
use crate::text::Place;

/// A kind of object. Besides its own fields, every object has `text`, `path`, `line` and `column`.
pub struct Kind {
    pub name: &'static str,
    pub doc: &'static str,
    pub fields: &'static [&'static [Field]],
    /// The object's `text`, which is also what `match` searches.
    pub passage: for<'a> fn(Object<'a>) -> Option<Passage<'a>>,
    /// What a diagnostic underlines.
    pub place: fn(Object) -> Option<Place>,
}

impl Kind {
    pub fn all_fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        self.fields.iter().copied().flatten()
    }

    pub fn is(&self, other: &Kind) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What a field holds.
#[derive(Clone, Copy)]
pub enum Shape {
    /// Text, a list of texts, a number or a flag.
    Plain,
    /// One of a closed list of words, so that a misspelt one is caught when the rule is loaded.
    Choice(&'static [&'static str]),
    Objects(&'static Kind),
}

/// `None` is an absent field.
type Get = for<'a> fn(Object<'a>, &Environment<'a>) -> Option<Value<'a>>;
type GetByKey = for<'a> fn(Object<'a>, &Environment<'a>, &str) -> Option<Value<'a>>;

#[derive(Clone, Copy)]
pub enum Getter {
    Direct(Get),
    /// Takes the next part of the path as its key, as in `option.status`.
    Keyed(GetByKey),
}

pub struct Field {
    pub name: &'static str,
    pub doc: &'static str,
    pub shape: Shape,
    pub getter: Getter,
}

impl Field {
    pub const fn plain(name: &'static str, doc: &'static str, get: Get) -> Self {
        Self { name, doc, shape: Shape::Plain, getter: Getter::Direct(get) }
    }

    pub const fn choice(name: &'static str, words: &'static [&'static str], doc: &'static str, get: Get) -> Self {
        Self { name, doc, shape: Shape::Choice(words), getter: Getter::Direct(get) }
    }

    pub const fn objects(name: &'static str, kind: &'static Kind, doc: &'static str, get: Get) -> Self {
        Self { name, doc, shape: Shape::Objects(kind), getter: Getter::Direct(get) }
    }

    pub const fn keyed(name: &'static str, shape: Shape, doc: &'static str, get: GetByKey) -> Self {
        Self { name, doc, shape, getter: Getter::Keyed(get) }
    }
}
