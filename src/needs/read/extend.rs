//! `needextend`.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::admit::links_in;
use super::document::Directive;
use crate::diagnostic::Note;
use crate::needs::filter::NeedValues;
use crate::needs::filter::{Doubt, Filter, FilterNames, NeedColumns};
use crate::needs::metamodel::{DIRECTIVE_OPTIONS, FieldType, Metamodel};
use crate::needs::{Need, NeedIndex, NeedOption, Needs, Reference, ReferenceOrigin};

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
            let SelectedNeeds { needs: selected, doubt } = &selections[&question(directive)];
            let changes: Vec<Change> =
                directive.options.iter().filter_map(|it| Change::of(it, &self.metamodel)).collect();
            let unknown: Vec<_> = directive.options.iter().filter_map(|it| self.unknown(changed_by(it)?, it)).collect();
            self.breaches.extend(unknown);
            if let Selector::Id(id) = selector {
                self.mentions.push(Reference::new(
                    id,
                    ReferenceOrigin::Extension,
                    "needextend",
                    directive.argument_place.clone(),
                ));
            }
            match doubt {
                Some(Doubt::Beyond(cause)) => {
                    self.notes.push(Note::at(
                        &directive.place,
                        format!("needextend is not applied to every need, since {cause}"),
                    ));
                    self.metamodel.uncertain.extend(changes.iter().map(|change| change.name.to_owned()));
                }
                Some(Doubt::Raises(cause)) if selected.is_empty() => {
                    self.notes.push(Note::at(
                        &directive.place,
                        format!("needextend selects no need, and its filter fails: {cause}"),
                    ));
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
    ) -> FxHashMap<Question<'a>, SelectedNeeds> {
        let has_filters = selectors.iter().any(|it| it.filter().is_some());
        let everyone: Vec<NeedIndex> =
            self.all().filter(|need| has_filters && !need.is_read_twice()).map(|need| need.index).collect();
        let index = NeedColumns::new(selectors.iter().filter_map(Selector::filter), &everyone, |need, field| {
            self.values(self.get(need)).field(field).ok()
        });
        let select = |docname: &str, selector: &Selector| match selector {
            Selector::Id(id) => {
                SelectedNeeds { needs: Vec::from_iter(self.find(id).map(|need| need.index)), doubt: None }
            }
            Selector::Filter(Err(doubt)) => SelectedNeeds { needs: Vec::new(), doubt: Some(doubt.clone()) },
            Selector::Filter(Ok(filter)) => {
                let mut selection = SelectedNeeds::default();
                for &need in index.candidates(filter, docname).as_ref().unwrap_or(&everyone) {
                    match filter.holds(&NeedValues { docname: Some(docname), variants, ..self.values(self.get(need)) })
                    {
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
struct SelectedNeeds {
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
    action: ChangeMode,
    option: &'a NeedOption,
    links: Vec<Reference>,
}

#[derive(Clone, Copy)]
enum ChangeMode {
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
            (Some('-'), _) => ChangeMode::Clear,
            (Some('+'), Some(FieldType::List)) => ChangeMode::Append(", "),
            (Some('+'), None) if model.is_link(name) => ChangeMode::Append(", "),
            (Some('+'), None | Some(FieldType::Text)) => ChangeMode::Append(" "),
            (Some('+'), _) => return None,
            _ => ChangeMode::Replace,
        };
        Some(Self { name, action, option, links: links_in(option, name, model).collect() })
    }

    fn apply(&self, need: &mut Need) {
        if !matches!(self.action, ChangeMode::Append(_)) {
            need.links.retain(|link| &*link.option != self.name);
        }
        need.links.extend(self.links.iter().cloned());
        let value = match (self.action, need.value(self.name)) {
            (ChangeMode::Clear, _) => return need.options.retain(|option| &*option.name != self.name),
            (ChangeMode::Append(between), Some(old)) if !old.is_empty() => {
                [old, between, &self.option.value].concat().into()
            }
            _ => self.option.value.clone(),
        };
        need.set(NeedOption { name: self.name.into(), value, place: self.option.place.clone(), ..*self.option });
    }
}
