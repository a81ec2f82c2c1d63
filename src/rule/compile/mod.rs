//! Turns rule files into programs, and finds the mistakes in them on the way.

mod expression;
mod finder;
mod regex;
mod step;
mod test;
mod types;

use std::cell::Cell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::library::{Library, Written};
use super::parameters::Parameters;
use super::pattern::Probe;
use super::program::{Profile, Program, Subjects, SubjectsKey};
use super::selection::suggest_rule;
use super::slots::Slots;
use super::syntax::{self, ON_REQUEST, RuleFile};
use crate::config::tailoring::Tailoring;
use crate::config::yaml::{self, Key};
use crate::corpus::Workspace;
use crate::diagnostic::Note;
use crate::error::{Error, Mistake};
use crate::text::{Place, TextFile};
use crate::vocabulary::claims::{CLAIM, LOSS};
use crate::vocabulary::code::SOURCE;
use crate::vocabulary::needs::NEED;
use crate::vocabulary::problem::PROBLEM;
use crate::vocabulary::reviews::REVIEW_FAULT;
use types::{Names, Type, Uses};

/// Keeps a rule's own recursion within a worker's stack.
const MAX_DEPTH: usize = 100;

type Compiled<T> = Result<T, Mistake>;

/// What is known before any document is read.
pub struct Constants {
    config: Value,
    tailoring: Arc<Tailoring>,
    /// In step with the library's rules.
    params: Vec<Parameters>,
}

impl Constants {
    pub fn new(workspace: &Workspace, params: Vec<Parameters>) -> Self {
        let config = serde_json::to_value(&workspace.settings).unwrap_or_default();
        Self { config, tailoring: Arc::clone(&workspace.tailoring), params }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watching {
    Pattern,
    /// The free part of a path such as `option.status`, which no table can vouch for.
    Key,
    Step,
}

/// A part of a rule that its examples have to reach.
pub struct Watched {
    pub what: Watching,
    /// The rule's own file or, for a pattern, a shared one.
    pub file: Arc<TextFile>,
    pub is_built_in: bool,
    pub path: Vec<Key>,
    /// Tells apart the parts of one value.
    pub number: usize,
    pub probe: Probe,
}

#[derive(Default)]
pub struct Output {
    /// Each with the position of its rule.
    pub programs: Vec<(usize, Program)>,
    /// The rules whose results another reads.
    pub read: Vec<usize>,
    pub watched: Vec<Watched>,
}

enum State {
    Compiling,
    /// With the types of its subjects and its decided items.
    Done(Type, Type),
    Failed(Mistake),
}

/// The definition that is being compiled.
#[derive(Clone)]
struct Cursor {
    file: Arc<TextFile>,
    is_built_in: bool,
    path: Vec<Key>,
    params: Parameters,
    lets: Vec<(String, Type)>,
    /// Regexes are compiled now, to find mistakes. CI does that for the built-in ones.
    eager: bool,
    pass_at: u8,
    /// The shared definitions that led here.
    trail: Vec<String>,
}

pub struct Compiler<'l> {
    library: &'l Library,
    constants: &'l Constants,
    slots: &'l Slots,
    under_test: Option<usize>,
    /// By the position of the rule. One that has not been begun has none.
    states: FxHashMap<usize, State>,
    output: Output,
    /// Those of [`Self::subjects_of`] that are the same for any rule.
    known_subjects: FxHashMap<&'l syntax::Finder, Arc<Subjects>>,
    mistakes: Vec<Mistake>,
    cursor: Cursor,
    depth: usize,
    /// What the part being compiled depends on.
    uses: Uses,
    read_a_parameter: Cell<bool>,
    notes: Vec<Note>,
}

impl<'l> Compiler<'l> {
    pub fn new(library: &'l Library, constants: &'l Constants, slots: &'l Slots, under_test: Option<usize>) -> Self {
        Self {
            library,
            constants,
            slots,
            under_test,
            states: FxHashMap::default(),
            output: Output::default(),
            known_subjects: FxHashMap::default(),
            mistakes: Vec::new(),
            cursor: Cursor::at(&Written { value: (), file: TextFile::new("", ""), built_in: true }, Parameters::new()),
            depth: 0,
            uses: Uses::default(),
            read_a_parameter: Cell::new(false),
            notes: Vec::new(),
        }
    }

    pub fn add(&mut self, rule: usize) {
        let compiled = self.rule(rule);
        self.keep(compiled);
    }

    /// For a rule whose other parts are compiled only if it turns out to have subjects.
    pub fn subjects_of(&mut self, rule: usize) -> Option<Arc<Subjects>> {
        let heading = &self.library.rules[rule].heading;
        if let Some(known) = self.known_subjects.get(&heading.value.subjects) {
            return Some(Arc::clone(known));
        }
        self.cursor = Cursor::at(heading, self.constants.params[rule].clone());
        let compiled = self.at("for", |this| this.subjects(&heading.value.subjects, &heading.value.id));
        let subjects = Arc::new(self.keep(compiled)?.0);
        if subjects.key.owner.is_none() {
            self.known_subjects.insert(&heading.value.subjects, Arc::clone(&subjects));
        }
        Some(subjects)
    }

    pub fn is_on_by_default(&mut self, rule: usize) -> bool {
        let written = &self.library.rules[rule].heading;
        let Some(condition) = &written.value.enabled else { return true };
        self.cursor = Cursor::at(written, self.constants.params[rule].clone());
        let is_on = self.at("enabled", |this| match condition.0.concat().as_str() {
            "true" => Ok(true),
            "false" | ON_REQUEST => Ok(false),
            text => match this.lone_constant(text)? {
                Some(value) => Ok(expression::texts(&value).iter().any(|text| !matches!(text.as_str(), "" | "false"))),
                None => {
                    Err(this
                        .mistake("`enabled` takes true, false, on_request or one setting, as in `${config.sources}`"))
                }
            },
        });
        self.keep(is_on).unwrap_or_default()
    }

    /// The axes are compiled too, unless they `can_wait`.
    pub fn profile(&mut self, can_wait: bool) -> Option<Profile> {
        let written = self.library.profile.as_ref()?;
        self.cursor = Cursor::at(written, Parameters::new());
        let profile = self.at("findings", |this| {
            let (subjects, subject) = this.at("for", |this| this.subjects(&written.value.subjects, "findings"))?;
            let axes = this.each("axes", &written.value.axes, |this, id| match can_wait {
                true => this.rule_named(id),
                false => Ok(this.results_of(id, &subject)?.0),
            })?;
            let checked = written.value.checked.as_ref().unwrap_or(&written.value.subjects);
            let (checked, _) = this.at("checked", |this| this.subjects(checked, "findings"))?;
            Ok(Profile { subjects, checked, axes })
        });
        self.keep(profile)
    }

    pub fn finish(self) -> Result<Output, Error> {
        if self.mistakes.is_empty() { Ok(self.output) } else { Err(Error::Mistakes(self.mistakes)) }
    }

    /// A mistake in a shared definition is met once for each rule that uses it, and reported once.
    fn keep<T>(&mut self, result: Compiled<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(mistake) if self.mistakes.iter().any(|known| known.to_string() == mistake.to_string()) => {}
            Err(mistake) => self.mistakes.push(mistake),
        }
        None
    }

    /// The types of the rule's subjects and decided items.
    fn rule(&mut self, rule: usize) -> Compiled<(Type, Type)> {
        let written = self.library.rules[rule].whole();
        match self.states.get(&rule) {
            Some(State::Done(subject, item)) => return Ok((subject.clone(), item.clone())),
            Some(State::Failed(mistake)) => return Err(mistake.clone()),
            Some(State::Compiling) => {
                let is_open = |(position, _): &(usize, _)| matches!(self.states.get(position), Some(State::Compiling));
                let open = Vec::from_iter(self.library.ids().enumerate().filter(is_open).map(|(_, id)| id));
                return Err(self
                    .mistake(format!("a cycle between rules: `{}` reads its own results", written.value.id))
                    .with_help(format!("Remove a `results` from one of: {}.", open.join(", "))));
            }
            None => self.states.insert(rule, State::Compiling),
        };
        let cursor = Cursor {
            eager: !written.built_in || self.under_test.is_some(),
            pass_at: written.value.pass_at.unwrap_or(1),
            ..Cursor::at(written, self.constants.params[rule].clone())
        };
        let (outer_uses, outer_notes) = (std::mem::take(&mut self.uses), std::mem::take(&mut self.notes));
        let compiled = self.inside(cursor, |this| this.program(&written.value));
        (self.uses, self.notes) = (outer_uses, outer_notes);
        let (program, subject, item) =
            compiled.inspect_err(|mistake| _ = self.states.insert(rule, State::Failed(mistake.clone())))?;
        self.output.programs.push((rule, program));
        self.states.insert(rule, State::Done(subject.clone(), item.clone()));
        Ok((subject, item))
    }

    fn program(&mut self, rule: &RuleFile) -> Compiled<(Program, Type, Type)> {
        let (subjects, subject) = self.at("for", |this| this.subjects(&rule.subjects, &rule.id))?;
        let names = Names::of_subject(&subject);
        let mut lets = Vec::new();
        for (name, finder) in &rule.lets.0 {
            let (finder, found) = self.at("let", |this| this.at(name, |this| this.finder(finder, &names)))?;
            self.cursor.lets.push((name.clone(), found));
            lets.push(finder);
        }
        let given = self.at("given", |this| this.steps(&rule.given, &mut names.clone()))?;
        let each = self.optional("each", &rule.each, |this, each| this.finder(each, &names))?;
        let (each, item) = each.unzip();
        let mut item_names = Names { item: item.unwrap_or_else(|| subject.clone()), ..names.clone() };
        let steps = self.at("steps", |this| match this.steps(&rule.steps, &mut item_names)? {
            steps if steps.is_empty() => Err(this.mistake("a rule needs at least one step")),
            steps => Ok(steps),
        })?;
        let if_none = self.optional("if_none", &rule.if_none, |this, step| this.step(step, &mut names.clone()))?;
        let yields_to = self.each("yields_to", &rule.yields_to, |this, id| this.stronger_rule(id, rule))?;
        let notes = std::mem::take(&mut self.notes);
        let is_root_wide = subject.may_be(&SOURCE) && !self.uses.project;
        let judges_claims = item_names.item.may_be(&CLAIM) && subject.may_be(&NEED);
        Ok((
            Program {
                subjects: Arc::new(subjects),
                lets,
                given,
                each,
                steps,
                if_none,
                judges_claims,
                is_root_wide,
                yields_to,
                notes,
            },
            subject,
            item_names.item,
        ))
    }

    fn subjects(&mut self, finder: &syntax::Finder, owner: &str) -> Compiled<(Subjects, Type)> {
        self.read_a_parameter.set(false);
        let (compiled, found) = self.finder(finder, &Names::of_subject(&Type::project()))?;
        let owner = self.read_a_parameter.get().then(|| owner.to_owned());
        let key = SubjectsKey { written: finder.clone(), owner };
        Ok((
            Subjects {
                finder: compiled.uncached(),
                key,
                are_late: [&PROBLEM, &LOSS, &REVIEW_FAULT].into_iter().any(|kind| found.may_be(kind)),
            },
            found,
        ))
    }

    fn rule_named(&self, id: &str) -> Compiled<usize> {
        let unknown = || suggest_rule(self.mistake(format!("unknown rule `{id}`")), id, self.library.ids());
        self.library.position(id).ok_or_else(unknown)
    }

    /// Two rules that yield to each other would both stay silent.
    fn stronger_rule(&self, id: &str, weaker: &RuleFile) -> Compiled<usize> {
        let first = self.rule_named(id)?;
        let mut reached = vec![first];
        let mut next = 0;
        while let Some(&rule) = reached.get(next) {
            let rule = &self.library.rules[rule].whole().value;
            if rule.id == weaker.id {
                return Err(self.mistake(format!("a cycle between rules: `{id}` yields to `{}` in turn", weaker.id)));
            }
            for stronger in rule.yields_to.iter().filter_map(|id| self.library.position(id)) {
                if !reached.contains(&stronger) {
                    reached.push(stronger);
                }
            }
            next += 1;
        }
        Ok(first)
    }

    /// Compiles a rule that is to be applied to another's subjects.
    fn results_of(&mut self, id: &str, subject: &Type) -> Compiled<(usize, Type)> {
        let rule = self.rule_named(id)?;
        let (its_subject, item) = self.rule(rule)?;
        if !its_subject.overlaps(subject) {
            let message = format!("`{id}` is about {}, not {}", its_subject.describe(), subject.describe());
            return Err(self.mistake(message));
        }
        self.output.read.push(rule);
        Ok((rule, item))
    }

    fn inside<T>(&mut self, cursor: Cursor, compile: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<T> {
        let outer = std::mem::replace(&mut self.cursor, cursor);
        let compiled = compile(self);
        self.cursor = outer;
        compiled
    }

    /// Compiles a shared definition for the place that uses it.
    fn shared<D, T>(
        &mut self,
        written: &Written<D>,
        path: [&str; 2],
        params: Parameters,
        compile: impl FnOnce(&mut Self) -> Compiled<T>,
    ) -> Compiled<T> {
        let mut trail = self.cursor.trail.clone();
        if trail.contains(&path.join(".")) {
            return Err(self.mistake(format!("a cycle: `{}` uses itself", path[1])));
        }
        trail.push(path.join("."));
        let cursor = Cursor {
            path: path.map(|name| Key::Name(name.into())).into(),
            eager: self.cursor.eager || !written.built_in,
            pass_at: self.cursor.pass_at,
            trail,
            ..Cursor::at(written, params)
        };
        self.inside(cursor, compile)
    }

    fn descend<T>(&mut self, key: Key, compile: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<T> {
        if self.depth > MAX_DEPTH {
            return Err(self.mistake(format!("definitions are nested more than {MAX_DEPTH} deep")));
        }
        self.cursor.path.push(key);
        self.depth += 1;
        let compiled = compile(self);
        self.depth -= 1;
        self.cursor.path.pop();
        compiled
    }

    fn at<T>(&mut self, key: &str, compile: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<T> {
        self.descend(Key::Name(key.into()), compile)
    }

    fn optional<S, T>(
        &mut self,
        key: &str,
        written: &Option<S>,
        compile: impl FnOnce(&mut Self, &S) -> Compiled<T>,
    ) -> Compiled<Option<T>> {
        written.as_ref().map(|written| self.at(key, |this| compile(this, written))).transpose()
    }

    fn items<S, T>(&mut self, list: &[S], mut compile: impl FnMut(&mut Self, &S) -> Compiled<T>) -> Compiled<Vec<T>> {
        list.iter()
            .enumerate()
            .map(|(index, item)| self.descend(Key::Index(index), |this| compile(this, item)))
            .collect()
    }

    fn each<S, T>(
        &mut self,
        key: &str,
        list: &[S],
        compile: impl FnMut(&mut Self, &S) -> Compiled<T>,
    ) -> Compiled<Vec<T>> {
        if list.is_empty() { Ok(Vec::new()) } else { self.at(key, |this| this.items(list, compile)) }
    }

    fn place(&self) -> Place {
        yaml::locate(&self.cursor.file, &self.cursor.path)
    }

    fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake::new(self.place(), message)
    }

    /// A mistake about one name, underlined where it stands in the current value.
    fn unknown<'n>(&self, what: &str, name: &str, valid: impl IntoIterator<Item = &'n str>) -> Mistake {
        let mut place = self.place();
        if let Some(at) = place.text().find(name) {
            place.span = place.span.slice((at..at + name.len()).into());
        }
        Mistake::new(place, format!("unknown {what} `{name}`")).suggesting(name, valid)
    }

    /// A rule's examples have to reach all of its own file. A shared pattern has to be reached by those of some rule.
    fn probe(&mut self, what: Watching) -> Probe {
        let Some(tested) = self.under_test else { return Probe::default() };
        let Cursor { file, path, trail, .. } = &self.cursor;
        let is_shared_pattern = what == Watching::Pattern && !trail.is_empty();
        if !is_shared_pattern && !Arc::ptr_eq(&self.library.rules[tested].heading.file, file) {
            return Probe::default();
        }
        let probe = Probe::armed();
        // A shared definition is compiled anew for each use, so its uses are not told apart.
        let same_place = self.output.watched.iter().filter(|it| !is_shared_pattern && it.path == *path);
        let number = same_place.count();
        self.output.watched.push(Watched {
            what,
            file: Arc::clone(file),
            is_built_in: self.cursor.is_built_in,
            path: path.clone(),
            number,
            probe: probe.clone(),
        });
        probe
    }
}

impl Cursor {
    fn at<T>(written: &Written<T>, params: Parameters) -> Self {
        let (path, lets, trail) = Default::default();
        Self {
            file: Arc::clone(&written.file),
            is_built_in: written.built_in,
            path,
            params,
            lets,
            eager: false,
            pass_at: 1,
            trail,
        }
    }
}
