//! What the metamodel asks of each type: its options, its links and its ID.

use rustc_hash::FxHashMap;

use super::{listed, mistake};
use crate::config::sphinx::{ScoreMetamodel, ScoreType};
use crate::files::paths;
use crate::needs::id::{self, IdPattern};
use crate::needs::metamodel::{DIRECTIVE_OPTIONS, FieldType, PARENT_LINK};
use crate::needs::validate::Audit;
use crate::needs::validate::breach::{Breach, BreachKind};
use crate::needs::{Need, Needs, Reference};
use crate::text::{Place, nearest};

const DEFAULT_PARTS: usize = 3;
const ANY_TYPE: &str = "ANY";

pub struct TypeChecks<'a> {
    metamodel: &'a ScoreMetamodel,
    /// By their text. One that is malformed is absent, and is not applied.
    patterns: FxHashMap<String, IdPattern>,
    source: &'a str,
}

fn id_pattern(name: &str, declared: &ScoreType) -> String {
    declared.mandatory_options.get("id").cloned().unwrap_or_else(|| format!("^{}[0-9a-z_]+$", declared.prefix(name)))
}

impl<'a> TypeChecks<'a> {
    pub(in crate::needs::validate) fn read(metamodel: &'a ScoreMetamodel, audit: &mut Audit) -> Self {
        let (sections, source) = (&metamodel.content, paths::file_name(&metamodel.file.path));
        let mut patterns = FxHashMap::default();
        let mut compile = |pattern: &str, keys: &[&str], audit: &mut Audit| {
            if !patterns.contains_key(pattern) {
                match IdPattern::new(pattern, source) {
                    Ok(compiled) => drop(patterns.insert(pattern.to_owned(), compiled)),
                    Err(error) => {
                        audit.breaches.push(mistake(metamodel, keys, format!("the pattern is malformed: {error}")))
                    }
                }
            }
        };
        let named = sections.needs_types.iter().map(|(name, it)| (vec!["needs_types", name], it));
        for (keys, declared) in named.chain([(vec!["needs_types_base_options"], &sections.needs_types_base_options)]) {
            let at = |list, name| [keys.as_slice(), &[list, name]].concat();
            if let [_, name] = keys.as_slice() {
                compile(&id_pattern(name, declared), &at("mandatory_options", "id"), audit);
            }
            for (list, options) in
                [("mandatory_options", &declared.mandatory_options), ("optional_options", &declared.optional_options)]
            {
                options.iter().for_each(|(name, pattern)| compile(pattern, &at(list, name), audit));
            }
            for (list, links) in
                [("mandatory_links", &declared.mandatory_links), ("optional_links", &declared.optional_links)]
            {
                for (name, target) in links.iter().flat_map(|(name, it)| listed(it).map(move |target| (name, target))) {
                    if target.starts_with('^') {
                        compile(target, &at(list, name), audit);
                    } else if target != ANY_TYPE && !sections.needs_types.contains_key(target) {
                        let near = nearest(target, sections.needs_types.keys().map(String::as_str));
                        audit
                            .breaches
                            .push(mistake(metamodel, &at(list, name), format!("{target} is no type")).suggesting(near));
                    }
                }
            }
        }
        Self { metamodel, patterns, source }
    }

    pub fn breaches(&self, need: &Need, needs: &Needs) -> Vec<Breach> {
        let sections = &self.metamodel.content;
        let Some(declared) = sections.needs_types.get(&need.type_name) else {
            let near = nearest(&need.type_name, sections.needs_types.keys().map(String::as_str));
            return vec![
                self.breach(BreachKind::UnlistedType, "", &need.anchor).of_value(&need.type_name, "").suggesting(near),
            ];
        };
        let (base, mut breaches) = (&sections.needs_types_base_options, Vec::from_iter(self.wrong_id(need, declared)));
        let inherited = base.options().filter(|(name, _)| !declared.options().any(|(own, _)| own == *name));
        for (name, pattern) in declared.options().chain(inherited).filter(|(name, _)| *name != "id") {
            let is_mandatory =
                declared.mandatory_options.contains_key(name) || base.mandatory_options.contains_key(name);
            let values = values_of(need, name, needs);
            if values.is_empty() && is_mandatory && !needs.metamodel.is_uncertain(name) {
                breaches.push(self.breach(BreachKind::MissingOption, name, &need.anchor));
            }
            for (value, place) in
                values.iter().filter(|(value, _)| !id::is_computed(value) && !self.fits(pattern, value))
            {
                breaches.push(self.breach(BreachKind::Pattern, name, place).of_value(value, pattern));
            }
        }
        for (name, targets) in declared.links() {
            let is_mandatory = declared.mandatory_links.contains_key(name) && !needs.metamodel.is_uncertain(name);
            if is_mandatory && need.links_of(name).next().is_none() {
                breaches.push(self.breach(BreachKind::MissingLink, name, &need.anchor));
            }
            breaches.extend(need.links_of(name).filter_map(|link| self.wrong_target(link, targets, needs)));
        }
        breaches.extend(self.unlisted_options(need, declared, needs));
        breaches
    }

    fn breach(&self, kind: BreachKind, option: &str, place: &Place) -> Breach {
        Breach::new(kind, option, place.clone(), self.source)
    }

    fn fits(&self, pattern: &str, value: &str) -> bool {
        self.patterns.get(pattern).is_none_or(|pattern| pattern.complaint(value).is_none())
    }

    fn wrong_id(&self, need: &Need, declared: &ScoreType) -> Option<Breach> {
        let (pattern, parts) = (id_pattern(&need.type_name, declared), declared.parts.unwrap_or(DEFAULT_PARTS));
        let breach = |kind, expected| Some(self.breach(kind, "id", &need.anchor).of_value(&need.id, expected));
        match need.id.split("__").count() {
            _ if !self.fits(&pattern, &need.id) => breach(BreachKind::Pattern, pattern),
            count if count != parts => breach(BreachKind::Bound, format!("{parts} parts between __, not {count}")),
            _ => None,
        }
    }

    /// The target's ID tells its type, so that the need itself may be in another repository.
    fn wrong_target(&self, link: &Reference, targets: &str, needs: &Needs) -> Option<Breach> {
        let types = &self.metamodel.content.needs_types;
        let is_of = |name: &str| match types.get(name) {
            Some(declared) => self.fits(&id_pattern(name, declared), link.id()),
            None => self.fits(name, link.id()),
        };
        // A target whose own ID is wrong is reported for that, and a dead link as dead.
        let target = link.target.map(|it| needs.get(it));
        let is_right = |name: &str| is_of(name) || target.is_some_and(|it| it.type_name == name && !it.is_external());
        if id::is_computed(&link.text) || link.is_rejected() || listed(targets).any(is_right) {
            return None;
        }
        let named =
            target.map(|it| it.type_name.as_str()).or_else(|| types.keys().map(String::as_str).find(|it| is_of(it)));
        Some(match named.filter(|name| !listed(targets).any(|it| it == *name)) {
            Some(name) => self.breach(BreachKind::TargetType, &link.option, &link.place).of_value(name, targets),
            None => {
                let pattern = |name: &str| types.get(name).map_or(name.to_owned(), |it| id_pattern(name, it));
                let patterns: Vec<String> = listed(targets).map(pattern).collect();
                self.breach(BreachKind::Pattern, &link.option, &link.place).of_value(link.id(), patterns.join(" or "))
            }
        })
    }

    fn unlisted_options(&self, need: &Need, declared: &ScoreType, needs: &Needs) -> Vec<Breach> {
        let (model, sections) = (&needs.metamodel, &self.metamodel.content);
        let listed = || declared.options().chain(declared.links()).chain(sections.needs_types_base_options.options());
        let is_free = |name: &str| {
            let is_core = model.fields.contains_key(name) && !model.is_extra_field(name);
            // An option that nothing declares is reported as unknown.
            is_core
                || DIRECTIVE_OPTIONS.contains(&name)
                || name == PARENT_LINK
                || model.options_are_known && !model.declares(name)
        };
        let options = need.options.iter().filter(|it| it.is_written() && !it.value.is_empty() && !is_free(&it.name));
        let unlisted = options.filter(|option| !listed().any(|(name, _)| **name == *option.name));
        let breach = |option: &crate::needs::NeedOption| {
            let has_it = |it: &ScoreType| it.options().chain(it.links()).any(|(name, _)| **name == *option.name);
            let others: Vec<&str> =
                sections.needs_types.iter().filter(|(_, it)| has_it(it)).map(|(name, _)| &**name).collect();
            let names = listed().map(|(name, _)| name.as_str()).chain(["status", "tags"]);
            let near = nearest(&option.name, names).filter(|_| others.is_empty());
            let breach = self.breach(BreachKind::UnlistedOption, &option.name, &option.name_place());
            breach.of_value(&need.type_name, others.join(", ")).suggesting(near)
        };
        unlisted.map(breach).collect()
    }
}

/// The values that a pattern is tried on. An empty one, or a version of 0, counts as missing.
fn values_of(need: &Need, name: &str, needs: &Needs) -> Vec<(String, Place)> {
    let is_list = needs.metamodel.fields.get(name).is_some_and(|field| field.kind == FieldType::List);
    let mut values = match (name, need.option(name)) {
        ("title", _) => vec![(need.title.clone(), need.anchor.clone())],
        ("content", _) => vec![(need.content().into_owned(), need.anchor.clone())],
        (_, Some(option)) if is_list => option.items().map(|(item, place)| (item.to_owned(), place)).collect(),
        (_, option) => Vec::from_iter(option.map(|it| (it.value.to_string(), it.place.clone()))),
    };
    values.retain(|(value, _)| !(value.is_empty() || name == "version" && value == "0"));
    values
}
