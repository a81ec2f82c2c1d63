//! Which options are links, when the configuration does not say.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::needs::id::{self, Address};
use crate::needs::metamodel::SOURCE_DOC;
use crate::needs::{Need, Needs};

/// This many values of an option settle what it is.
const SAMPLE: usize = 500;

/// The undeclared options whose values are IDs.
pub fn link_options(needs: &Needs) -> Vec<String> {
    let mut samples: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for option in needs.all().flat_map(|need| &need.options) {
        if &*option.name != SOURCE_DOC && !needs.metamodel.declares(&option.name) {
            samples.entry(&option.name).or_default().push(&option.value);
        }
    }
    if samples.is_empty() {
        return Vec::new();
    }
    let known = Known::new(needs);
    let is_link = |values: &[&str]| known.are_ids(values.iter().step_by(values.len().div_ceil(SAMPLE)).copied());
    samples.into_par_iter().filter(|(_, values)| is_link(values)).map(|(name, _)| name.to_owned()).collect()
}

struct Known<'a> {
    needs: &'a Needs,
    ids: FxHashSet<&'a str>,
    families: FxHashSet<&'a str>,
    /// The project writes `type__name`, a shape that plain values do not have.
    has_double_underscores: bool,
}

impl<'a> Known<'a> {
    fn new(needs: &'a Needs) -> Self {
        let ids: FxHashSet<&str> = needs.all().map(|need: &Need| need.id.as_str()).collect();
        let families: FxHashSet<&str> = ids.iter().copied().filter_map(id::family).collect();
        Self { needs, has_double_underscores: families.iter().any(|it| it.ends_with("__")), ids, families }
    }

    /// Half of the items have the shape of the project's IDs, or one is an ID and half have the shape of any.
    fn are_ids<'v>(&self, values: impl Iterator<Item = &'v str>) -> bool {
        let (mut items, mut declared, mut familiar, mut plausible) = (0, 0, 0, 0);
        for item in values.flat_map(id::split).filter(|item| !id::is_computed(item)) {
            items += 1;
            let address = Address::parse(item);
            let (id, family) = (&item[address.id.range()], id::family(&item[address.id.range()]));
            let is_declared = self.ids.contains(id);
            let is_familiar = is_declared
                || self.needs.scheme.preset_kind(id).is_some()
                || family.is_some_and(|it| self.has_double_underscores && it.ends_with("__") || self.is_telling(it));
            declared += usize::from(is_declared);
            familiar += usize::from(is_familiar);
            plausible += usize::from(is_familiar || family.is_some());
        }
        items > 0 && (2 * familiar >= items || declared > 0 && 2 * plausible >= items)
    }

    /// A lower-case start such as `test_` also begins the names in code.
    fn is_telling(&self, family: &str) -> bool {
        self.families.contains(family) && family.starts_with(char::is_uppercase)
    }
}
