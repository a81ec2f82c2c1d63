//! What finders find, and how a field of it is read.

use std::borrow::Cow;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use crate::code::Source;
use crate::rule::program::{Access, Common};
use crate::text::{Place, Span, sentence};
use crate::vocabulary::claims::SYMBOL;
use crate::vocabulary::code::SOURCE;
use crate::vocabulary::{Environment, Getter, Mapping, Object, Passage, Value};

pub type Flow = ControlFlow<()>;
pub const GO_ON: Flow = ControlFlow::Continue(());
pub const STOP: Flow = ControlFlow::Break(());

/// Receives items one at a time, so that a search can stop at the first.
pub type Visit<'v, 'a> = &'v mut dyn FnMut(Item<'a>) -> Flow;

#[derive(Clone)]
pub struct Item<'a> {
    pub base: Base<'a>,
    /// The fields that the rule added, the latest first.
    bindings: Option<Arc<Capture<'a>>>,
}

#[derive(Clone)]
pub enum Base<'a> {
    Object(Object<'a>),
    /// A part of a object's text.
    Match(Object<'a>, Span),
    Text(Cow<'a, str>),
    Number(i64),
    Flag(bool),
}

struct Capture<'a> {
    name: &'a str,
    values: Items<'a>,
    earlier: Option<Arc<Capture<'a>>>,
}

/// A list of items that allocates nothing for one.
#[derive(Clone, Default)]
pub enum Items<'a> {
    #[default]
    None,
    One(Item<'a>),
    Many(Vec<Item<'a>>),
}

impl<'a> Items<'a> {
    pub fn gather(find: impl FnOnce(Visit<'_, 'a>) -> Flow) -> Self {
        let mut items = Self::None;
        let _ = find(&mut |item| {
            match &mut items {
                Self::None => items = Self::One(item),
                Self::One(first) => items = Self::Many(vec![first.clone(), item]),
                Self::Many(all) => all.push(item),
            }
            GO_ON
        });
        items
    }

    pub fn visit(&self, visit: Visit<'_, 'a>) -> Flow {
        self.iter().cloned().try_for_each(visit)
    }
}

impl<'a> std::ops::Deref for Items<'a> {
    type Target = [Item<'a>];

    fn deref(&self) -> &[Item<'a>] {
        match self {
            Self::None => &[],
            Self::One(item) => std::slice::from_ref(item),
            Self::Many(items) => items,
        }
    }
}

pub fn first<'a>(find: impl FnOnce(Visit<'_, 'a>) -> Flow) -> Option<Item<'a>> {
    let mut first = None;
    let _ = find(&mut |item| {
        first = Some(item);
        STOP
    });
    first
}

impl<'a> From<Base<'a>> for Item<'a> {
    fn from(base: Base<'a>) -> Self {
        Self { base, bindings: None }
    }
}

impl<'a> From<Object<'a>> for Item<'a> {
    fn from(object: Object<'a>) -> Self {
        Base::Object(object).into()
    }
}

impl<'a> Item<'a> {
    pub fn of_text(text: impl Into<Cow<'a, str>>) -> Self {
        Base::Text(text.into()).into()
    }

    pub fn of_number(number: usize) -> Self {
        Base::Number(number as i64).into()
    }

    pub fn bind(&mut self, name: &'a str, values: Items<'a>) {
        self.bindings = Some(Arc::new(Capture { name, values, earlier: self.bindings.take() }));
    }

    fn binding(&self, name: &str) -> Option<&Items<'a>> {
        let mut all = std::iter::successors(self.bindings.as_deref(), |binding| binding.earlier.as_deref());
        all.find(|binding| binding.name == name).map(|binding| &binding.values)
    }

    pub fn object(&self) -> Option<Object<'a>> {
        match self.base {
            Base::Object(object) => Some(object),
            _ => None,
        }
    }

    /// Whether the two are the same piece of the corpus. Plain values never are.
    pub fn is(&self, other: &Item) -> bool {
        self.object().zip(other.object()).is_some_and(|(own, other)| own.identity() == other.identity())
    }

    pub fn text(&self) -> Cow<'a, str> {
        match &self.base {
            Base::Object(object) => passage(*object).text.into(),
            Base::Match(object, span) => passage(*object).text[span.range()].into(),
            Base::Text(text) => text.clone(),
            Base::Number(number) => number.to_string().into(),
            Base::Flag(flag) => if *flag { "true" } else { "false" }.into(),
        }
    }

    pub fn is_truthy(&self) -> bool {
        match &self.base {
            Base::Text(text) => !text.is_empty(),
            Base::Flag(flag) => *flag,
            _ => true,
        }
    }

    /// A part of the item's text, which keeps its place where the item has one.
    pub fn part(&self, range: Range<usize>) -> Item<'a> {
        match &self.base {
            Base::Object(object) => Base::Match(*object, range.into()).into(),
            Base::Match(object, span) => Base::Match(*object, span.slice(range.into())).into(),
            Base::Text(Cow::Borrowed(text)) => Item::of_text(&text[range]),
            _ => Item::of_text(self.text()[range].to_owned()),
        }
    }

    /// What to underline: for a match with a group `name`, that group.
    pub fn place(&self) -> Option<Place> {
        match &self.base {
            Base::Object(object) => (object.kind.place)(*object),
            Base::Match(object, whole) => {
                let span = match self.binding("name").and_then(|name| name.first()).map(|name| &name.base) {
                    Some(Base::Match(of, group)) if of.identity() == object.identity() => group,
                    _ => whole,
                };
                passage(*object).locate(*span).or_else(|| (object.kind.place)(*object))
            }
            _ => None,
        }
    }

    pub fn read(&self, access: &'a Access, scope: &Environment<'a>, visit: Visit<'_, 'a>) -> Flow {
        if access.bound
            && let Some(values) = self.binding(&access.name)
        {
            return values.visit(visit);
        }
        if let Base::Object(object) = self.base
            && let Some((_, field)) = access.fields.iter().find(|(kind, _)| kind.is(object.kind))
        {
            let value = match field.getter {
                Getter::Direct(get) => get(object, scope),
                Getter::Keyed(get) => get(object, scope, &access.key).filter(|_| access.probe.record(true)),
            };
            return value.map_or(GO_ON, |value| visit_value(value, visit));
        }
        access.common.and_then(|common| self.common(common)).map_or(GO_ON, visit)
    }

    fn common(&self, field: Common) -> Option<Item<'a>> {
        Some(match field {
            Common::Text | Common::Name => match self.base {
                Base::Object(object) => self.part(0..passage(object).text.len()),
                _ => self.base.clone().into(),
            },
            Common::Length => Item::of_number(self.text().chars().count()),
            Common::Path => Item::of_text(self.place()?.path().to_owned()),
            Common::Line => Item::of_number(self.place()?.line()),
            Common::Column => Item::of_number(self.place()?.start().column),
            _ => return self.surroundings(field),
        })
    }

    fn surroundings(&self, field: Common) -> Option<Item<'a>> {
        let Base::Match(object, span) = self.base else { return None };
        let Passage { text, mapping } = passage(object);
        let Range { start, end } = span.range();
        // A node's text is one paragraph, however it is wrapped.
        let by_line = !matches!(mapping, Mapping::Pool(..));
        // Punctuation inside a literal ends no sentence.
        let prose = if let Mapping::Body(body) = mapping { body.prose() } else { text };
        let range = match (field, mapping) {
            (Common::Before, _) if by_line => {
                memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..start]).map_or(0, |at| at + 1)..start
            }
            (Common::After, _) if by_line => {
                end..memchr::memchr2(b'\n', b'\r', &text.as_bytes()[end..]).map_or(text.len(), |at| end + at)
            }
            (Common::Before, _) => 0..start,
            (Common::After, _) => end..text.len(),
            (Common::Sentence, _) => sentence(prose, start, by_line),
            (Common::NextSentence, _) => {
                let own_end = sentence(prose, start, by_line).end;
                Some(sentence(prose, own_end, by_line)).filter(|next| next.start >= own_end)?
            }
            (Common::NextBlock, Mapping::Body(body)) => return body.block_after(span.start).map(Item::of_text),
            (Common::Role, Mapping::File(..)) if object.kind.is(&SOURCE) || object.kind.is(&SYMBOL) => {
                let word = passage(object).locate(span)?.span;
                return Some(Item::of_text(object.data::<Source>()?.role_of(word).name()));
            }
            (Common::Within, _) => return Some(object.into()),
            _ => return None,
        };
        Some(Base::Match(object, range.into()).into())
    }
}

pub fn passage(object: Object<'_>) -> Passage<'_> {
    (object.kind.passage)(object).unwrap_or(Passage::unmapped(""))
}

fn visit_value<'a>(value: Value<'a>, visit: Visit<'_, 'a>) -> Flow {
    match value {
        Value::Text(text) => visit(Item::of_text(text)),
        Value::Texts(texts) => texts.into_iter().map(Item::of_text).try_for_each(visit),
        Value::Number(number) => visit(Base::Number(number).into()),
        Value::Flag(flag) => visit(Base::Flag(flag).into()),
        Value::One(object) => visit(object.into()),
        Value::Many(objects) => objects.into_iter().map(Item::from).try_for_each(visit),
    }
}
