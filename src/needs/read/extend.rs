//! `needextend`.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::admit::links_in;
use super::directive::Directive;
use super::views::WrittenFilter;
use crate::diagnostic::Note;
use crate::needs::filter::NeedValues;
use crate::needs::filter::{Doubt, Filter, FilterNames, NeedColumns};
use crate::needs::metamodel::{DIRECTIVE_OPTIONS, FieldType, Metamodel};
use crate::needs::{Breach, BreachKind, Need, NeedIndex, NeedOption, Needs, Reference, ReferenceOrigin};

const DEFAULT_PRIORITY: i64 = 500;

/// Options that steer the directive.
const OWN_OPTIONS: [&str; 2] = ["strict", "extend_priority"];

enum Selector<'a> {
    Id(&'a str),
    Filter(Result<Filter, Doubt>),
}

impl<'a> Selector<'a> {
    fn of(argument: &'a str, model: &Metamodel) -> Self {
        let between = |open, close| argument.strip_prefix(open)?.strip_suffix(close);
        match (between('<', '>'), between('"', '"')) {
            (Some(id), _) => Self::Id(id),
            (_, Some(filter)) => Self::Filter(Filter::parse(filter)),
            _ if argument.contains(char::is_whitespace) => Self::Filter(Filter::parse(argument)),
            _ if model.version.may_precede(5) && is_one_word_filter(argument) => Self::Filter(Filter::parse(argument)),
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

/// Version 4 takes any argument that is no ID as a filter. Later ones ask for a space or for quotes.
fn is_one_word_filter(argument: &str) -> bool {
    !argument.contains(char::is_whitespace)
        && !argument.starts_with(['<', '"'])
        && argument.contains(['=', '<', '>', '('])
}

/// Finds the needs that filters select.
struct NeedSearch {
    everyone: Vec<NeedIndex>,
    columns: NeedColumns,
}

impl Needs {
    /// Returns the filters, for their names to be checked.
    pub(super) fn extend(&mut self, mut directives: Vec<Directive>) -> Vec<WrittenFilter> {
        directives.retain(|it| it.misplaced_content().map(|breach| self.breaches.push(breach)).is_none());
        directives
            .sort_by_key(|it| it.value("extend_priority").and_then(|it| it.parse().ok()).unwrap_or(DEFAULT_PRIORITY));
        let selectors: Vec<Selector> =
            directives.par_iter().map(|it| Selector::of(&it.argument, &self.metamodel)).collect();
        // Up to version 8, a filter sees what earlier directives changed. Since then, it sees the needs as written.
        let options = directives.iter().flat_map(|it| &it.options).filter(|_| self.metamodel.version.precedes(9));
        let changing: FxHashSet<&str> = options.filter_map(changed_by).collect();
        let sees_changes =
            |it: &Selector| it.filter().is_some_and(|it| it.fields().iter().any(|name| changing.contains(name)));
        let search = self.search(&selectors, &changing);
        let settled = directives.iter().map(question).zip(&selectors).filter(|(_, it)| !sees_changes(it));
        let settled: FxHashMap<Question, &Selector> = settled.collect();
        let settled: FxHashMap<Question, SelectedNeeds> =
            settled.into_par_iter().map(|(question, it)| (question, self.selected(it, question.1, &search))).collect();
        let mut filters = Vec::new();
        for (directive, selector) in directives.iter().zip(&selectors) {
            match settled.get(&question(directive)) {
                Some(selected) => self.carry_out(directive, selected),
                None => self.carry_out(directive, &self.selected(selector, &directive.docname, &search)),
            }
            let place = directive.argument_place.clone();
            if let Selector::Id(id) = selector {
                self.mentions.push(Reference::new(id, ReferenceOrigin::Extension, "needextend", place));
                continue;
            }
            if is_one_word_filter(&directive.argument) && self.metamodel.version.straddles(5) {
                self.note_version(&place, "a filter with no space or quotes works only in Sphinx-Needs 4");
            }
            let unquoted = directive.argument.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
            filters.push(WrittenFilter { text: unquoted.unwrap_or(&directive.argument).to_owned(), place });
        }
        self.metamodel.uncertain.sort_unstable();
        self.metamodel.uncertain.dedup();
        filters
    }

    fn carry_out(&mut self, directive: &Directive, selected: &SelectedNeeds) {
        let mut changes = Vec::new();
        for (name, option) in directive.options.iter().filter_map(|it| Some((changed_by(it)?, it))) {
            match self.unknown(name, option).or_else(|| self.unusable_change(name, option)) {
                Some(breach) => self.breaches.push(breach.warned_as("needextend")),
                None => changes.extend(OptionChange::of(option, &self.metamodel)),
            }
        }
        if !self.metamodel.version.precedes(6) {
            changes.reverse();
            self.breaches.extend(undone_change(&changes).filter(|_| !self.metamodel.version.may_precede(6)));
        }
        match &selected.doubt {
            Some(Doubt::Beyond(cause)) => {
                let message = format!("needextend is not applied to every need, since {cause}");
                self.notes.push(Note::at(&directive.place, message));
                self.metamodel.uncertain.extend(changes.iter().map(|change| change.name.to_owned()));
            }
            Some(Doubt::Raises(cause)) if selected.needs.is_empty() => {
                let message = format!("needextend selects no need, and its filter fails: {cause}");
                self.notes.push(Note::at(&directive.place, message));
            }
            _ => {}
        }
        for change in &changes {
            let mut refusal = None;
            for &index in &selected.needs {
                match Breach::of_ignored_option(change.name, change.option, &self.get(index).type_name, &self.metamodel)
                {
                    Some(breach) => refusal = refusal.or(Some(breach.warned_as("needextend"))),
                    None => change.apply(self.get_mut(index)),
                }
            }
            self.breaches.extend(refusal);
        }
    }

    /// A value that the field cannot take, which Sphinx-Needs passes over.
    fn unusable_change(&self, name: &str, option: &NeedOption) -> Option<Breach> {
        let field = self.metamodel.fields.get(name).filter(|_| !option.name.starts_with('-'))?;
        let cause = match field.read(&option.value) {
            _ if option.name.starts_with('+') && !matches!(field.kind, FieldType::Text | FieldType::List) => {
                format!("nothing can be appended to :{name}:")
            }
            Err(wanted) if !self.metamodel.is_computed(name, &option.value) => {
                format!(":{name}: takes {wanted}, not '{}'", option.value)
            }
            _ => return None,
        };
        Some(Breach::saying(BreachKind::IgnoredValue, option.place.clone(), cause))
    }

    /// The `changing` fields are not indexed, since their values would go stale.
    fn search(&self, selectors: &[Selector], changing: &FxHashSet<&str>) -> NeedSearch {
        let has_filters = selectors.iter().any(|it| it.filter().is_some());
        let everyone: Vec<NeedIndex> =
            self.all().filter(|need| has_filters && !need.is_read_twice()).map(|need| need.index).collect();
        let columns = NeedColumns::new(selectors.iter().filter_map(Selector::filter), &everyone, |need, field| {
            self.values(self.get(need)).field(field).ok().filter(|_| !changing.contains(field))
        });
        NeedSearch { everyone, columns }
    }

    fn selected(&self, selector: &Selector, docname: &str, search: &NeedSearch) -> SelectedNeeds {
        let mut selection = SelectedNeeds::default();
        match selector {
            Selector::Id(id) => selection.needs.extend(self.find(id).map(|need| need.index)),
            Selector::Filter(Err(doubt)) => selection.doubt = Some(doubt.clone()),
            Selector::Filter(Ok(filter)) => {
                for &need in search.columns.candidates(filter, docname).as_ref().unwrap_or(&search.everyone) {
                    match filter.holds(&NeedValues { docname: Some(docname), ..self.values(self.get(need)) }) {
                        Ok(holds) => selection.needs.extend(holds.then_some(need)),
                        Err(Doubt::Raises(_)) if selection.doubt.is_some() => {}
                        Err(doubt) => selection.doubt = Some(doubt),
                    }
                }
            }
        }
        selection
    }
}

/// An addition that is lost, since from version 6 on the options of a directive are applied from last to first.
fn undone_change(changes: &[OptionChange]) -> Option<Breach> {
    let is_addition = |change: &OptionChange| matches!(change.action, ChangeMode::Append(_));
    let undone = changes.iter().enumerate().find_map(|(at, change)| {
        let undoing = changes[at..].iter().find(|it| it.name == change.name && !is_addition(it))?;
        is_addition(change).then_some((change.option, undoing.option))
    });
    let (addition, undoing) = undone?;
    let cause = format!("options apply from last to first, so :{}: undoes :{}:", undoing.name, addition.name);
    Some(Breach::saying(BreachKind::IgnoredValue, addition.name_place(), cause).warned_as("needextend"))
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

struct OptionChange<'a> {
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

impl<'a> OptionChange<'a> {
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
