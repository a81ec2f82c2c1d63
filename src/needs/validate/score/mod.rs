//! The checks that S-CORE's `metamodel.yaml` describes.

mod graph;
mod types;
mod words;

use rayon::prelude::*;

use super::Audit;
use super::breach::{Breach, BreachKind};
use crate::config::sphinx::ScoreMetamodel;
use crate::config::yaml::{self, Key};
use crate::needs::{Inputs, Need, Needs};

pub(super) fn check(needs: &Needs, inputs: &Inputs, audit: &mut Audit) {
    let metamodel = match &inputs.sphinx.needs.score {
        None => return,
        Some(Ok(metamodel)) => metamodel,
        Some(Err(mistake)) => {
            let breach = Breach::saying(BreachKind::Schema, mistake.place.clone(), &mistake.message);
            return audit.breaches.push(Breach { remark: mistake.help.clone(), ..breach });
        }
    };
    let subjects: Vec<&Need> = needs.accepted().collect();
    let type_checks = types::TypeChecks::read(metamodel, audit);
    audit.breaches.par_extend(subjects.par_iter().flat_map_iter(|&need| {
        let breaches = type_checks.breaches(need, needs).into_iter().chain(words::breaches(need, metamodel));
        breaches.map(move |it| it.of_need(need))
    }));
    graph::check(needs, &subjects, metamodel, audit);
}

/// A mistake in the metamodel, at the value that the keys lead to.
fn mistake(metamodel: &ScoreMetamodel, keys: &[&str], message: String) -> Breach {
    let path: Vec<Key> = keys.iter().map(|&key| Key::Name(key.to_owned())).collect();
    Breach::saying(BreachKind::Schema, yaml::locate(&metamodel.file, &path), message)
}

/// The names in a text such as `feat_req, comp_req`.
fn listed(names: &str) -> impl Iterator<Item = &str> {
    names.split(',').map(str::trim).filter(|name| !name.is_empty())
}
