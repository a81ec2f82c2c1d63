//! `needextend`.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::admit::links_in;
use super::filter::{Doubt, Filter, Index, Names};
use super::metamodel::{DIRECTIVE_OPTIONS, FieldType, Metamodel};
use super::read::Directive;
use super::values::Values;
use super::{Need, NeedIndex, NeedOption, Needs, Origin, Reference};

const DEFAULT_PRIORITY: i64 = 500;

/// Options that steer the directive.
const OWN_OPTIONS: [&str; 2] = ["strict", "extend_priority"];

enum Selector<'a> {
    Id(&'a str),
    Filter(Result<Filter, Doubt>),
}

impl<'a> Selector<'a> {
    fn of(argument: &'a str) -> Self {
        let between = |open, close| argument.strip_prefix(open)?.strip_suffix(close);
        match (between('<', '>'), between('"', '"')) {
            (Some(id), _) => Self::Id(id),
            (_, Some(filter)) => Self::Filter(Filter::parse(filter)),
            _ if argument.contains(char::is_whitespace) => Self::Filter(Filter::parse(argument)),
            _ => Self::Id(argument),
        }
    }

    fn filter(&self) -> Option<&Filter> {
        match self {
            Self::Filter(filter) => filter.as_ref().ok(),
            Self::Id(_) => None,
        }
    }
}

impl Needs {
    /// Every filter sees the needs as they are before any change.
    pub(super) fn extend(&mut self, mut directives: Vec<Directive>, variants: &serde_json::Value) {
        directives
            .sort_by_key(|it| it.value("extend_priority").and_then(|it| it.parse().ok()).unwrap_or(DEFAULT_PRIORITY));
        let selectors: Vec<Selector> = directives.iter().map(|it| Selector::of(&it.argument)).collect();
        let selections = self.select_all(&directives, &selectors, variants);
        for (directive, selector) in directives.iter().zip(&selectors) {
            let Selection { needs: selected, doubt } = &selections[&question(directive)];
            let changes: Vec<Change> =
                directive.options.iter().filter_map(|it| Change::of(it, &self.metamodel)).collect();
            let unknown: Vec<_> = directive.options.iter().filter_map(|it| self.unknown(changed_by(it)?, it)).collect();
            self.breaches.extend(unknown);
            if let Selector::Id(id) = selector {
                self.mentions.push(Reference::new(
                    id,
                    Origin::Extension,
                    "needextend",
                    directive.argument_place.clone(),
                ));
            }
            let at = || directive.place.path_and_line();
            match doubt {
                Some(Doubt::Beyond(cause)) => {
                    self.notes.push(format!("{}: needextend is not applied to every need, since {cause}", at()));
                    self.metamodel.uncertain.extend(changes.iter().map(|change| change.name.to_owned()));
                }
                Some(Doubt::Raises(cause)) if selected.is_empty() => {
                    self.notes.push(format!("{}: needextend selects no need, and its filter fails: {cause}", at()));
                }
                _ => {}
            }
            for &index in selected {
                changes.iter().for_each(|change| change.apply(self.get_mut(index)));
            }
        }
        self.metamodel.uncertain.sort_unstable();
        self.metamodel.uncertain.dedup();
    }

    fn select_all<'a>(
        &self,
        directives: &'a [Directive],
        selectors: &[Selector],
        variants: &serde_json::Value,
    ) -> FxHashMap<Question<'a>, Selection> {
        let has_filters = selectors.iter().any(|it| it.filter().is_some());
        let everyone: Vec<NeedIndex> =
            self.all().filter(|need| has_filters && !need.is_read_twice()).map(|need| need.index).collect();
        let index = Index::new(selectors.iter().filter_map(Selector::filter), &everyone, |need, field| {
            self.values(self.get(need)).field(field).ok()
        });
        let select = |docname: &str, selector: &Selector| match selector {
            Selector::Id(id) => Selection { needs: Vec::from_iter(self.find(id).map(|need| need.index)), doubt: None },
            Selector::Filter(Err(doubt)) => Selection { needs: Vec::new(), doubt: Some(doubt.clone()) },
            Selector::Filter(Ok(filter)) => {
                let mut selection = Selection::default();
                for &need in index.candidates(filter, docname).as_ref().unwrap_or(&everyone) {
                    match filter.holds(&Values { docname: Some(docname), variants, ..self.values(self.get(need)) }) {
                        Ok(holds) => selection.needs.extend(holds.then_some(need)),
                        Err(Doubt::Raises(_)) if selection.doubt.is_some() => {}
                        Err(doubt) => selection.doubt = Some(doubt),
                    }
                }
                selection
            }
        };
        let distinct: FxHashMap<Question, &Selector> = directives.iter().map(question).zip(selectors).collect();
        distinct.into_par_iter().map(|(question, selector)| (question, select(question.1, selector))).collect()
    }
}

#[derive(Default)]
struct Selection {
    needs: Vec<NeedIndex>,
    doubt: Option<Doubt>,
}

/// A directive's argument, and its document if that matters. Equal questions are answered once.
type Question<'a> = (&'a str, &'a str);

fn question(directive: &Directive) -> Question<'_> {
    (&directive.argument, if directive.argument.contains("this_doc") { &directive.docname } else { "" })
}

/// The option of a need that an option of the directive changes.
fn changed_by(option: &NeedOption) -> Option<&str> {
    Some(option.name.strip_prefix(['+', '-']).unwrap_or(&option.name)).filter(|name| !OWN_OPTIONS.contains(name))
}

struct Change<'a> {
    name: &'a str,
    action: Action,
    option: &'a NeedOption,
    links: Vec<Reference>,
}

#[derive(Clone, Copy)]
enum Action {
    Replace,
    /// With this between the old value and the new.
    Append(&'static str),
    Clear,
}

impl<'a> Change<'a> {
    /// `None` for an option that Sphinx-Needs passes over.
    fn of(option: &'a NeedOption, model: &Metamodel) -> Option<Self> {
        let name = changed_by(option)?;
        if DIRECTIVE_OPTIONS.contains(&name) || model.options_are_known && !model.declares(name) {
            return None;
        }
        let action = match (option.name.chars().next(), model.fields.get(name).map(|field| field.kind)) {
            (Some('-'), _) => Action::Clear,
            (Some('+'), Some(FieldType::List)) => Action::Append(", "),
            (Some('+'), None) if model.is_link(name) => Action::Append(", "),
            (Some('+'), None | Some(FieldType::Text)) => Action::Append(" "),
            (Some('+'), _) => return None,
            _ => Action::Replace,
        };
        Some(Self { name, action, option, links: links_in(option, name, model).collect() })
    }

    fn apply(&self, need: &mut Need) {
        if !matches!(self.action, Action::Append(_)) {
            need.links.retain(|link| &*link.option != self.name);
        }
        need.links.extend(self.links.iter().cloned());
        let value = match (self.action, need.value(self.name)) {
            (Action::Clear, _) => return need.options.retain(|option| &*option.name != self.name),
            (Action::Append(between), Some(old)) if !old.is_empty() => {
                [old, between, &self.option.value].concat().into()
            }
            _ => self.option.value.clone(),
        };
        need.set(NeedOption { name: self.name.into(), value, place: self.option.place.clone(), ..*self.option });
    }
}
