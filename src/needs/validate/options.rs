//! The names of a need's options, and the prefix of its ID.

use rayon::prelude::*;

use super::Audit;
use super::breach::{Breach, BreachKind, CONFIGURATION};
use crate::config::sphinx::SphinxConfig;
use crate::needs::conventions::{CATALOG_FILE, Conventions, ID_FILE};
use crate::needs::metamodel::SOURCE_DOC;
use crate::needs::read::link_options;
use crate::needs::{Need, NeedOption, Needs};
use crate::text::nearest;

/// With no configuration to go by, only a slip in one of these is told from a custom option.
const GUARDED_OPTIONS: [&str; 2] = [SOURCE_DOC, "status"];

pub(super) fn check(needs: &Needs, conventions: &Conventions, audit: &mut Audit) {
    audit.breaches.par_extend(needs.local.par_iter().flat_map_iter(|need| {
        let options = need.options.iter().filter(|option| option.is_written());
        let unknown = options.filter_map(|it| needs.unknown_in(need, it, conventions));
        unknown.chain(wrong_prefix(need, conventions).filter(|_| need.is_accepted())).map(|it| it.of_need(need))
    }));
}

/// Gives each unknown option the setting to declare it in. That is the same wherever the option is used.
pub(super) fn name_remedies(needs: &mut Needs, sphinx: &SphinxConfig) {
    let is_undeclared = |it: &Breach| it.fault.kind == BreachKind::UnknownOption && it.source == CONFIGURATION;
    if !needs.breaches.iter().any(is_undeclared) {
        return;
    }
    let links = link_options(needs);
    let setting = |new, old| {
        let uses_old = sphinx.needs.version.precedes(7) || sphinx.sets(old) && !sphinx.sets(new);
        if uses_old { old } else { new }
    };
    let (for_fields, for_links) =
        (setting("needs_fields", "needs_extra_options"), setting("needs_links", "needs_extra_links"));
    for breach in needs.breaches.iter_mut().filter(|it| is_undeclared(it)) {
        breach.expected = if links.contains(&breach.option) { for_links } else { for_fields }.to_owned();
    }
}

impl Needs {
    /// An option that the configuration, being fully known, does not have.
    pub(in crate::needs) fn unknown(&self, name: &str, option: &NeedOption) -> Option<Breach> {
        (self.metamodel.options_are_known && !self.metamodel.declares(name)).then(|| {
            let near = nearest(name, self.metamodel.option_names().chain([SOURCE_DOC]));
            Breach::new(BreachKind::UnknownOption, name, option.name_place(), CONFIGURATION).suggesting(near)
        })
    }

    fn unknown_in(&self, need: &Need, option: &NeedOption, conventions: &Conventions) -> Option<Breach> {
        let (name, model) = (&*option.name, &self.metamodel);
        if model.options_are_known {
            return self.unknown(name, option);
        }
        if name == SOURCE_DOC || model.declares(name) && !model.links.get(name).is_some_and(|it| it.is_inferred) {
            return None;
        }
        let breach = |kind, near| Breach::new(kind, name, option.name_place(), CATALOG_FILE).suggesting(near);
        let artefact = conventions.catalog.get(&need.type_name);
        if artefact.is_some_and(|it| it.names().any(|listed| listed == name)) {
            return None;
        }
        let near = nearest(name, artefact.into_iter().flat_map(|it| it.names()).chain(GUARDED_OPTIONS));
        match artefact {
            Some(artefact) if artefact.lists_all_options() => Some(breach(BreachKind::UnknownOption, near)),
            _ => near
                .filter(|near| strsim::osa_distance(name, near) == 1 && need.option(near).is_none())
                .map(|near| breach(BreachKind::MisspeltOption, Some(near))),
        }
    }
}

fn wrong_prefix(need: &Need, conventions: &Conventions) -> Option<Breach> {
    let prefix =
        conventions.prefixes.get(&need.type_name).filter(|it| !need.id_is_generated && !need.id.starts_with(*it))?;
    let breach = Breach::new(BreachKind::IdPrefix, "id", need.anchor.clone(), ID_FILE);
    Some(breach.of_value(&need.id, prefix))
}
