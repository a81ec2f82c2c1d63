//! What is known about items before a rule runs, so that an unknown field is a mistake at load.

use crate::code::Role;
use crate::rule::program::{Access, Common};
use crate::vocabulary::{Kind, PROJECT, Shape};

/// What the items of a finder may be. With nothing set, they are plain values.
#[derive(Clone, Default)]
pub struct Type {
    pub kinds: Vec<&'static Kind>,
    /// For matches, the kinds that were searched.
    pub matched_in: Option<Vec<&'static Kind>>,
    /// Fields that the rule added.
    pub bindings: Vec<(String, Type)>,
    /// The only texts that the items can have.
    pub choices: Option<Vec<&'static str>>,
}

impl Type {
    pub fn of(kind: &'static Kind) -> Self {
        Self { kinds: vec![kind], ..Self::default() }
    }

    pub fn project() -> Self {
        Self::of(&PROJECT)
    }

    pub fn choice(words: &[&'static str]) -> Self {
        Self { choices: Some(words.to_vec()), ..Self::default() }
    }

    /// Matches inside items of this type.
    pub fn matched(&self) -> Self {
        let searched = self.kinds.iter().chain(self.matched_in.iter().flatten());
        Self { matched_in: Some(searched.copied().collect()), ..Self::default() }
    }

    pub fn may_be(&self, kind: &Kind) -> bool {
        self.kinds.iter().any(|own| own.is(kind))
    }

    pub fn overlaps(&self, other: &Type) -> bool {
        self.kinds.iter().any(|kind| other.may_be(kind))
    }

    pub fn describe(&self) -> String {
        let mut names: Vec<_> = self.kinds.iter().map(|kind| kind.name).collect();
        names.extend(self.matched_in.as_ref().map(|_| "match"));
        format!("a {}", if names.is_empty() { "plain value".to_owned() } else { names.join(" or ") })
    }

    pub fn binding(&self, name: &str) -> Option<&Type> {
        self.bindings.iter().find(|(own, _)| own == name).map(|(_, bound)| bound)
    }

    pub fn bind(&mut self, name: &str, bound: Type) {
        self.bindings.retain(|(own, _)| own != name);
        self.bindings.push((name.to_owned(), bound));
    }

    pub fn union(types: impl IntoIterator<Item = Type>) -> Type {
        types.into_iter().reduce(Type::or).unwrap_or_default()
    }

    fn or(mut self, other: Type) -> Type {
        for kind in other.kinds {
            if !self.may_be(kind) {
                self.kinds.push(kind);
            }
        }
        if let Some(searched) = other.matched_in {
            self.matched_in.get_or_insert_default().extend(searched);
        }
        for (name, bound) in other.bindings {
            let bound = Type::union(self.binding(&name).cloned().into_iter().chain([bound]));
            self.bind(&name, bound);
        }
        self.choices = self.choices.zip(other.choices).map(|(own, others)| [own, others].concat());
        self
    }

    /// How to read the field `name`, and the type of what it holds.
    pub fn access(&self, name: &str) -> Option<(Access, Type)> {
        let fields: Vec<_> = (self.kinds.iter())
            .filter_map(|&kind| Some((kind, kind.all_fields().find(|field| field.name == name)?)))
            .collect();
        let common = Common::named(name).filter(|common| self.matched_in.is_some() || !common.is_of_matches());
        let mut types: Vec<Type> = self.binding(name).cloned().into_iter().collect();
        types.extend(fields.iter().map(|(_, field)| match field.shape {
            Shape::Plain => Type::default(),
            Shape::Choice(words) => Type::choice(words),
            Shape::Objects(kind) => Type::of(kind),
        }));
        types.extend(common.map(|common| match common {
            Common::Within => Type { kinds: self.matched_in.clone().unwrap_or_default(), ..Type::default() },
            Common::Role => Type::choice(Role::NAMES),
            Common::Before | Common::After | Common::Sentence | Common::NextSentence => self.matched(),
            _ => Type::default(),
        }));
        let access = Access {
            name: name.into(),
            bound: self.binding(name).is_some(),
            fields,
            key: "".into(),
            probe: Default::default(),
            common,
        };
        (!types.is_empty()).then(|| (access, Type::union(types)))
    }

    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        let common = Common::ALL.iter().filter(|common| self.matched_in.is_some() || !common.is_of_matches());
        (self.bindings.iter().map(|(name, _)| name.as_str()))
            .chain(self.kinds.iter().flat_map(|kind| kind.all_fields()).map(|field| field.name))
            .chain(common.map(|common| common.name()))
    }
}

/// The types of the items that can be named at one place in a rule.
#[derive(Clone)]
pub struct Names {
    pub item: Type,
    pub subject: Type,
    pub outer: Option<Type>,
    pub found: Option<Type>,
}

impl Names {
    pub fn of_subject(subject: &Type) -> Self {
        Self { item: subject.clone(), subject: subject.clone(), outer: None, found: None }
    }

    /// Inside a finder's modifier, where each candidate in turn is the item.
    pub fn of_candidate(&self, candidate: &Type) -> Self {
        Self { item: candidate.clone(), outer: Some(self.item.clone()), ..self.clone() }
    }
}

/// What the value of a finder depends on. One that depends on nothing is evaluated once a project.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Uses {
    pub item: bool,
    pub outer: bool,
    /// The subject, a `let` or `found`.
    pub context: bool,
    /// What differs from one project of a root to the next.
    pub project: bool,
}

impl Uses {
    pub fn and(self, other: Uses) -> Uses {
        Uses {
            item: self.item || other.item,
            outer: self.outer || other.outer,
            context: self.context || other.context,
            project: self.project || other.project,
        }
    }

    /// Seen from outside a modifier: its candidates are its own, and its outer item is our item.
    pub fn outside(self) -> Uses {
        Uses { item: self.outer, outer: false, ..self }
    }

    pub fn is_nothing(self) -> bool {
        !self.item && self.is_item_at_most()
    }

    pub fn is_item_at_most(self) -> bool {
        !self.outer && !self.context
    }
}
