//! Finders, and where their results can be cached or indexed.

use std::sync::Arc;

use super::regex::match_type;
use super::types::{Names, Type, Uses};
use super::{Compiled, Compiler, Watching};
use crate::code::FactKind;
use crate::document::NodeKind;
use crate::rule::pattern::Probe;
use crate::rule::program::{Binding, Finder, Needle, Root, Selection};
use crate::rule::shorthand::{Map, Shorthand, Texts};
use crate::rule::sieve::Sieve;
use crate::rule::syntax::{self, RuleSetting, Search};
use crate::vocabulary::claims::SYMBOL;
use crate::vocabulary::code::{FACT, SOURCE};
use crate::vocabulary::markup::{DOCUMENT, NODE};
use crate::vocabulary::needs::NEED;
use crate::vocabulary::{Kind, PROJECT};

const SOURCES: &str = "from, match, pattern, text, word, nodes, facts, files, values, results or first_of";

/// A finder under construction.
struct Stage {
    finder: Finder,
    found: Type,
    uses: Uses,
    /// It is a [`Finder::In`] whose inner finder depends on the container alone.
    per_container: bool,
}

impl Compiler<'_> {
    pub(super) fn finder(&mut self, written: &syntax::Finder, names: &Names) -> Compiled<(Finder, Type)> {
        let stage = self.stage(|this| match &written.0 {
            Shorthand::Scalar(path) => this.read(path, names),
            Shorthand::List(finders) => this.several(finders, names, Finder::Union),
            Shorthand::Map(search) => this.search(search, names),
        })?;
        Ok(self.finished(stage))
    }

    /// Compiles `set`, and adds its fields to the item's type.
    pub(super) fn bindings(&mut self, written: &Map<RuleSetting>, names: &mut Names) -> Compiled<Vec<Binding>> {
        let mut bindings = Vec::new();
        for (name, setting) in &written.0 {
            let values =
                |this: &mut Self, texts| this.templates(texts, names).map(|(all, found)| (Finder::Values(all), found));
            let (finder, found) = self.at("set", |this| {
                this.at(name, |this| match &setting.0 {
                    Shorthand::Scalar(text) => values(this, std::slice::from_ref(text)),
                    Shorthand::List(texts) => values(this, texts),
                    Shorthand::Map(search) => this.search(search, names),
                })
            })?;
            names.item.bind(name, found);
            bindings.push((name.as_str().into(), finder));
        }
        Ok(bindings)
    }

    /// Runs `compile` and tells what the result depends on, without passing that on.
    fn tracked<T>(&mut self, compile: impl FnOnce(&mut Self) -> Compiled<T>) -> Compiled<(T, Uses)> {
        let outer = std::mem::take(&mut self.uses);
        let compiled = compile(self);
        let uses = std::mem::replace(&mut self.uses, outer);
        Ok((compiled?, uses))
    }

    fn stage(&mut self, compile: impl FnOnce(&mut Self) -> Compiled<(Finder, Type)>) -> Compiled<Stage> {
        let ((finder, found), uses) = self.tracked(compile)?;
        Ok(Stage { finder, found, uses, per_container: false })
    }

    fn finished(&mut self, stage: Stage) -> (Finder, Type) {
        self.uses = self.uses.and(stage.uses);
        (self.cached(stage.finder, stage.uses), stage.found)
    }

    /// A slot for what depends on `uses`.
    fn slot_for(&mut self, uses: Uses) -> usize {
        self.slots.add(!uses.project)
    }

    fn cached(&mut self, finder: Finder, uses: Uses) -> Finder {
        if uses.is_nothing() { Finder::Cached(self.slot_for(uses), Box::new(finder.uncached())) } else { finder }
    }

    fn read(&mut self, path: &str, names: &Names) -> Compiled<(Finder, Type)> {
        let (expression, found) = self.expression(path, names)?;
        Ok(match expression.root {
            Root::Shared(finder) if expression.path.is_empty() && expression.transforms.is_empty() => (*finder, found),
            _ => (Finder::Read(expression), found),
        })
    }

    fn several(
        &mut self,
        written: &[syntax::Finder],
        names: &Names,
        combine: fn(Vec<Finder>) -> Finder,
    ) -> Compiled<(Finder, Type)> {
        let (finders, types): (Vec<_>, Vec<_>) =
            self.items(written, |this, finder| this.finder(finder, names))?.into_iter().unzip();
        Ok((combine(finders), Type::union(types)))
    }

    fn search(&mut self, search: &Search, names: &Names) -> Compiled<(Finder, Type)> {
        let mut stage = self.source(search, names)?;
        for (key, fields, near) in [("with", &search.with, false), ("near", &search.near, true)] {
            if !fields.0.is_empty() {
                stage = self.at(key, |this| this.select(stage, fields, near, names))?;
            }
        }
        let mut inside = names.of_candidate(&stage.found);
        if let Some(test) = &search.test {
            let (test, uses) = self.tracked(|this| this.at("where", |this| this.test(test, &mut inside.clone())))?;
            match Sieve::of_test(&test) {
                // The tests in between have to show what an example reaches.
                Some(sieve) if self.under_test.is_some() => sieve.put_before(&mut stage.finder),
                Some(sieve) => sieve.put_before_tests(&mut stage.finder),
                None => {}
            }
            stage = self.wrap(stage, uses.outside(), |inner| Finder::Where(inner, Box::new(test)));
        }
        if !search.set.0.is_empty() {
            let (bindings, uses) = self.tracked(|this| this.bindings(&search.set, &mut inside))?;
            stage =
                Stage { found: inside.item, ..self.wrap(stage, uses.outside(), |inner| Finder::Set(inner, bindings)) };
        }
        if search.limit.is_some() {
            let (limit, uses) = self.tracked(|this| this.message("limit", &search.limit, names))?;
            stage = self.wrap(stage, uses, |inner| Finder::Limit(inner, limit));
        }
        Ok(self.finished(stage))
    }

    /// Adds a modifier that depends on `more`. What it wraps is cached if the whole cannot be.
    fn wrap(&mut self, stage: Stage, more: Uses, modifier: impl FnOnce(Box<Finder>) -> Finder) -> Stage {
        let uses = stage.uses.and(more);
        let inner = if uses.is_nothing() { stage.finder.uncached() } else { self.cached(stage.finder, stage.uses) };
        Stage { finder: modifier(Box::new(inner)), found: stage.found, uses, per_container: false }
    }

    fn select(&mut self, stage: Stage, fields: &Map<Texts>, near: bool, names: &Names) -> Compiled<Stage> {
        if near && fields.0.len() > 1 {
            return Err(self.mistake("`near` takes one field"));
        }
        let inside = names.of_candidate(&stage.found);
        let (mut keys, mut uses, mut can_index) = (Vec::new(), stage.uses, true);
        for (field, values) in &fields.0 {
            let (field_of_candidate, of_field) =
                self.tracked(|this| this.at(field, |this| this.expression(field, &inside)))?;
            let (key, of_values) =
                self.tracked(|this| this.at(field, |this| this.equality(field_of_candidate, values, names)))?;
            can_index &= of_field.is_item_at_most();
            uses = uses.and(of_field.outside()).and(of_values);
            keys.push(key);
        }
        let (containers, candidates) = match stage.finder {
            finder if !can_index || uses.is_nothing() => (None, finder),
            finder if stage.uses.is_nothing() => (Some(Finder::Read(Root::Project.into())), finder.uncached()),
            Finder::In(containers, each) if stage.per_container => (Some(*containers), *each),
            finder => (None, finder),
        };
        let selection = Selection { candidates, containers, keys, near, slot: self.slots.add(false) };
        Ok(Stage { finder: Finder::Select(Box::new(selection)), found: stage.found, uses, per_container: false })
    }

    fn source(&mut self, search: &Search, names: &Names) -> Compiled<Stage> {
        let lists = [
            &search.pattern,
            &search.text,
            &search.word,
            &search.nodes,
            &search.facts,
            &search.files,
            &search.values,
            &search.results,
        ];
        let others = [search.from.is_some(), search.regex.is_some(), search.first_of.is_some()];
        if lists.iter().map(|list| list.is_some()).chain(others).filter(|&given| given).count() != 1 {
            return Err(self.mistake(format!("a finder takes exactly one of {SOURCES}")));
        }
        if let Some(kinds) = &search.nodes {
            let kinds = self
                .kinds("nodes", "kind of node", kinds, NodeKind::NAMES)?
                .into_iter()
                .map(|kind| NodeKind::ALL[kind]);
            let default = if names.subject.may_be(&PROJECT) { "project.documents" } else { "subject" };
            let containers = self.containers(search, default, &[&DOCUMENT, &NEED, &NODE], names)?;
            return self.each_in(containers, |_| Ok((Finder::Nodes(kinds.collect(), None), Type::of(&NODE))));
        }
        if let Some(kinds) = &search.facts {
            let kinds = self.kinds("facts", "fact", kinds, FactKind::NAMES)?.into_iter().map(|kind| kind as u8);
            // A project's rule may be older than ties, so it looks only in what is cited unless it says otherwise.
            let of_need = if self.cursor.is_built_in { "subject.tied_sources" } else { "subject.sources" };
            let default = if names.subject.may_be(&NEED) { of_need } else { "subject" };
            let containers = self.containers(search, default, &[&SOURCE, &SYMBOL], names)?;
            return self.each_in(containers, |_| Ok((Finder::Facts(kinds.collect()), Type::of(&FACT))));
        }
        if search.regex.is_some() || search.pattern.is_some() || search.text.is_some() || search.word.is_some() {
            return self.stage(|this| this.text_search(search, names));
        }
        if search.within.is_none() {
            return self.stage(|this| this.direct(search, names));
        }
        let containers = self.containers(search, "subject", &[], names)?;
        let inside = names.of_candidate(&containers.found);
        self.each_in(containers, |this| this.direct(search, &inside))
    }

    /// The sources that do not look inside a container.
    fn direct(&mut self, search: &Search, names: &Names) -> Compiled<(Finder, Type)> {
        match search {
            Search { from: Some(finder), .. } => self.at("from", |this| this.finder(finder, names)),
            Search { first_of: Some(finders), .. } => {
                self.at("first_of", |this| this.several(finders, names, Finder::FirstOf))
            }
            Search { files: Some(globs), .. } => self.at("files", |this| this.files(globs, names)),
            Search { results: Some(ids), .. } => {
                (self.uses.context, self.uses.project) = (true, true);
                let read = self.each("results", &ids.0, |this, id| this.results_of(id, &names.subject))?;
                let (rules, types): (Vec<_>, Vec<_>) = read.into_iter().unzip();
                let mut found = Type::union(types);
                found.bind("outcome", Type::choice(&["pass", "fail", "skip"]));
                Ok((Finder::Results(rules), found))
            }
            Search { values, .. } => {
                let texts = values.as_ref().map_or(&[][..], |values| &values.0);
                let (templates, found) = self.at("values", |this| this.templates(texts, names))?;
                Ok((Finder::Values(templates), found))
            }
        }
    }

    fn files(&mut self, written: &Texts, names: &Names) -> Compiled<(Finder, Type)> {
        let mut globs = globset::GlobSetBuilder::new();
        let bad = |this: &Self, error: globset::Error| this.mistake(format!("bad glob: {}", error.kind()));
        self.items(&written.0, |this, text| {
            let texts =
                this.lone_constant(text)?.map_or_else(|| vec![text.clone()], |all| super::expression::texts(&all));
            for text in texts {
                globs.add(
                    globset::GlobBuilder::new(&text)
                        .literal_separator(true)
                        .build()
                        .map_err(|error| bad(this, error))?,
                );
            }
            Ok(())
        })?;
        let (files, found) = self.read("project.files", names)?;
        let globs = globs.build().map_err(|error| bad(self, error))?;
        Ok((Finder::Glob(Box::new(files), globs, self.probe(Watching::Pattern)), found))
    }

    fn text_search(&mut self, search: &Search, names: &Names) -> Compiled<(Finder, Type)> {
        let default = if names.subject.may_be(&NEED) { "subject.body" } else { "subject" };
        let containers = self.containers(search, default, &[], names)?;
        let all_at_once = containers.uses.is_nothing().then(|| self.slot_for(containers.uses));
        let (mut containers, searched) = self.finished(containers);
        let literal = |this: &mut Self, texts: &Texts| {
            let is_fixed = texts.0.iter().all(|text| !text.contains("${"));
            Ok((
                this.templates(&texts.0, names)?.0,
                if is_fixed { this.probe(Watching::Pattern) } else { Probe::default() },
            ))
        };
        let (needle, groups, probe) = if let Some(regex) = &search.regex {
            let (pattern, probe) =
                self.at("match", |this| Ok((this.regex(regex, names)?, this.probe(Watching::Pattern))))?;
            let groups = pattern.groups.clone();
            Sieve::TextMatches(Arc::clone(&pattern)).put_before(&mut containers);
            (Needle::Regex(pattern), groups, probe)
        } else if let Some(texts) = &search.pattern {
            let ((templates, groups), probe) =
                self.at("pattern", |this| Ok((this.late_regexes(&texts.0, names)?, this.probe(Watching::Pattern))))?;
            (Needle::Pattern(templates, groups.clone()), groups, probe)
        } else if let Some((templates, probe)) = self.optional("word", &search.word, literal)? {
            (Needle::Word(templates, all_at_once), Vec::new(), probe)
        } else {
            let (templates, probe) = self.optional("text", &search.text, literal)?.unwrap_or_default();
            (Needle::Text(templates), Vec::new(), probe)
        };
        Ok((Finder::Search { containers: Box::new(containers), needle, probe }, match_type(&searched, &groups)))
    }

    /// The finder of `in`, which has to give one of `kinds` unless that is empty.
    fn containers(&mut self, search: &Search, default: &str, kinds: &[&Kind], names: &Names) -> Compiled<Stage> {
        let stage = self.stage(|this| match &search.within {
            Some(within) => this.at("in", |this| this.finder(within, names)),
            None => this.read(default, names),
        })?;
        if kinds.is_empty() || kinds.iter().any(|kind| stage.found.may_be(kind)) {
            return Ok(stage);
        }
        let wanted: Vec<_> = kinds.iter().map(|kind| kind.name).collect();
        let message = format!("this finder looks in a {}, not in {}", wanted.join(" or "), stage.found.describe());
        Err(self.mistake(message).with_help("Say where to look with `in`."))
    }

    fn each_in(
        &mut self,
        containers: Stage,
        each: impl FnOnce(&mut Self) -> Compiled<(Finder, Type)>,
    ) -> Compiled<Stage> {
        let ((each, found), uses) = self.tracked(each)?;
        let stage = self.wrap(containers, uses.outside(), |containers| Finder::In(containers, Box::new(each)));
        Ok(Stage { found, per_container: uses.is_item_at_most(), ..stage })
    }

    /// The positions of the written names among the known ones.
    fn kinds(&mut self, key: &str, what: &str, written: &Texts, known: &[&str]) -> Compiled<Vec<usize>> {
        self.each(key, &written.0, |this, name| {
            known.iter().position(|kind| kind == name).ok_or_else(|| this.unknown(what, name, known.iter().copied()))
        })
    }
}
