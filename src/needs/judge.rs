//! The one table that gives every reference its verdict.

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::filter::{Doubt, Filter, Names};
use super::{Flaw, Need, NeedIndex, Needs, Origin, Reference, Verdict, id};

/// The sources of needs that cannot be read.
#[derive(Debug, Default)]
pub struct Elsewhere {
    /// What the IDs start with, and where they come from.
    sources: IndexSet<(String, String)>,
    /// The user has given a `needs.json` in their place.
    pub is_supplied: bool,
    /// The user's own word on whether every need is seen.
    pub is_complete: Option<bool>,
    /// How the IDs of borrowed needs start where they lack the project's shape, which is not asked of them.
    exempt_families: FxHashSet<String>,
}

impl Elsewhere {
    pub fn add(&mut self, prefix: &str, source: &str) {
        self.sources.insert((prefix.to_owned(), source.to_owned()));
    }

    fn may_have(&self, id: &str) -> bool {
        let inferred = || !self.is_supplied && self.sources.iter().any(|(prefix, _)| id.starts_with(prefix));
        self.is_complete.map_or_else(inferred, |is_complete| !is_complete)
    }

    fn exempts(&self, id: &str) -> bool {
        id::family(id).is_some_and(|family| self.exempt_families.contains(family))
    }
}

#[derive(Clone, Copy)]
struct Judgement {
    verdict: Verdict,
    flaw: Option<Flaw>,
    target: Option<NeedIndex>,
}

/// Parsed conditions by their text: a project repeats a few.
type Conditions<'a> = FxHashMap<&'a str, Result<Filter, Doubt>>;

impl Judgement {
    fn write_to(self, reference: &mut Reference) {
        (reference.verdict, reference.flaw, reference.target) = (self.verdict, self.flaw, self.target);
    }
}

impl Needs {
    /// Judges a reference that is not yet in a document.
    pub fn judge(&self, reference: &mut Reference) {
        self.judgement(reference, &mut Conditions::default()).write_to(reference);
    }

    pub(super) fn judge_all(&mut self) {
        let misfits = self.borrowed.iter().filter(|need| self.scheme.complaint(&need.id).is_some());
        self.elsewhere.exempt_families = misfits.filter_map(|need| id::family(&need.id)).map(str::to_owned).collect();
        let references: Vec<&Reference> = self.all().flat_map(|need| &need.links).chain(&self.mentions).collect();
        let judgements: Vec<Judgement> = references
            .into_par_iter()
            .map_init(Conditions::default, |conditions, it| self.judgement(it, conditions))
            .collect();
        let links = self.local.iter_mut().chain(&mut self.borrowed).flat_map(|need| {
            need.links.iter_mut().for_each(|link| link.from = Some(need.index));
            &mut need.links
        });
        for (reference, judgement) in links.chain(&mut self.mentions).zip(judgements) {
            judgement.write_to(reference);
        }
    }

    fn judgement<'a>(&self, reference: &'a Reference, conditions: &mut Conditions<'a>) -> Judgement {
        let (address, name) = (reference.address, reference.name());
        let without_target = |verdict, flaw| Judgement { verdict, flaw, target: None };
        // Whatever its shape, an ID that a need has can be linked to; only a dot stands in the way.
        let has_parts = matches!(reference.origin, Origin::Link | Origin::Role);
        let whole = self.find(name).filter(|_| !(has_parts && name.contains('.')));
        let by_id = || self.find(reference.id()).filter(|_| !address.is_qualified() && address.is_regular());
        match whole.or_else(by_id) {
            _ if id::is_computed(&reference.text) => without_target(Verdict::Unverified, Some(Flaw::Computed)),
            _ if address.broken_condition => without_target(Verdict::Malformed, Some(Flaw::BrokenCondition)),
            Some(target) if whole.is_some() || target.has_part(reference.part()) => {
                let flaw = reference.condition().and_then(|it| self.test(it, target, conditions));
                Judgement { verdict: Verdict::Accepted, flaw, target: Some(target.index) }
            }
            _ if self.find(name).is_some() => without_target(Verdict::Unknown, Some(Flaw::DottedId)),
            Some(_) if self.allows_dead(reference) => without_target(Verdict::Unknown, Some(Flaw::AllowedDead)),
            Some(target) => {
                Judgement { verdict: Verdict::Unknown, flaw: Some(Flaw::UnknownPart), target: Some(target.index) }
            }
            None if !address.is_regular() => {
                without_target(Verdict::Malformed, self.lacks_separator(reference).then_some(Flaw::MissingSeparator))
            }
            None if address.is_qualified() && self.scheme.preset_complaint(reference.id()).is_none() => {
                without_target(Verdict::Foreign, None)
            }
            None if self.elsewhere.may_have(name) => without_target(Verdict::Unverified, None),
            None if self.allows_dead(reference) => without_target(Verdict::Unknown, Some(Flaw::AllowedDead)),
            None if self.elsewhere.exempts(reference.id()) => without_target(Verdict::Unknown, None),
            None if self.scheme.complaint(reference.id()).is_some() => without_target(Verdict::Malformed, None),
            None => without_target(Verdict::Unknown, None),
        }
    }

    fn allows_dead(&self, reference: &Reference) -> bool {
        reference.origin == Origin::Link
            && self.metamodel.links.get(&*reference.option).is_some_and(|it| it.allows_dead_links)
    }

    fn lacks_separator(&self, reference: &Reference) -> bool {
        let is_id = |word: &str| {
            let id = &word[id::Address::parse(word).id.range()];
            self.find(id).is_some() || id::family(id).is_some() && self.scheme.complaint(id).is_none()
        };
        reference.origin != Origin::Role
            && reference.name().split_whitespace().nth(1).is_some()
            && reference.name().split_whitespace().all(is_id)
    }

    fn test<'a>(&self, condition: &'a str, target: &Need, conditions: &mut Conditions<'a>) -> Option<Flaw> {
        let filter = conditions.entry(condition).or_insert_with(|| Filter::parse(condition));
        match filter.as_ref().map_err(Doubt::clone).and_then(|filter| filter.holds(&self.values(target))) {
            Ok(true) => None,
            Ok(false) => Some(Flaw::FailedCondition),
            Err(Doubt::Raises(_)) => Some(Flaw::InvalidCondition),
            Err(Doubt::Beyond(_)) => Some(Flaw::UnverifiedCondition),
        }
    }

    /// Why a reference has its verdict, as a clause.
    pub fn reason(&self, reference: &Reference) -> Option<String> {
        let target = reference.target.map(|target| self.get(target));
        Some(match (reference.flaw, reference.verdict) {
            (Some(Flaw::MissingSeparator), _) => "a comma is missing between the IDs".into(),
            (Some(Flaw::DottedId), _) => "a dot starts a part name".into(),
            (Some(Flaw::UnknownPart), _) => format!("{} has no part '{}'", target?.id, reference.part()?),
            (Some(Flaw::Computed), _) => "it is computed".into(),
            (Some(Flaw::FailedCondition | Flaw::InvalidCondition | Flaw::UnverifiedCondition), _) => {
                self.explain(reference.condition()?, target?).unwrap_or_else(|doubt| doubt.to_string())
            }
            (None, Verdict::Malformed) if reference.name().contains('[') => {
                format!(":{}: takes no conditions", reference.option)
            }
            (_, Verdict::Malformed) if !reference.address.is_regular() => id::irregularity(&reference.text).into(),
            (_, Verdict::Malformed) => self.scheme.complaint(reference.id())?,
            (_, Verdict::Unknown) => "no need has this ID".into(),
            (_, Verdict::Foreign) => format!("it belongs to {}", reference.qualifier()?),
            (_, Verdict::Unverified) => "its target may be among needs that cannot be read".into(),
            (_, Verdict::Accepted) => return None,
        })
    }

    /// The values that a condition reads.
    fn explain(&self, condition: &str, target: &Need) -> Result<String, Doubt> {
        let (filter, values) = (Filter::parse(condition)?, self.values(target));
        let describe = |field| Some(format!("{field} is {}", values.field(field).ok()?.describe()));
        let seen: Vec<String> = filter.fields().into_iter().filter_map(describe).collect();
        filter.holds(&values)?;
        Ok(if seen.is_empty() { "it is never true".into() } else { format!("its {}", seen.join(" and its ")) })
    }

    /// The ID or the part that a rejected reference probably means. For an unverified one, only a near miss.
    pub fn nearest(&self, reference: &Reference) -> Option<&str> {
        match (reference.verdict, reference.flaw) {
            (_, Some(Flaw::UnknownPart)) => {
                crate::text::nearest(reference.part()?, self.get(reference.target?).parts.iter().map(|part| &*part.id))
            }
            (Verdict::Malformed | Verdict::Unknown, None) => self.nearest_id(reference.id()),
            (Verdict::Unverified, None) => self.nearest_id(reference.id()).filter(|near| {
                let slips = strsim::osa_distance(&near.to_lowercase(), &reference.id().to_lowercase());
                slips <= 1 && !self.get(self.by_id[*near]).is_external()
            }),
            _ => None,
        }
    }

    /// What could not be verified, in at most three notes.
    pub(super) fn note_unverified(&mut self) {
        let tally = |is_counted: &dyn Fn(&Reference) -> bool| {
            let mut counted = self.references().filter(|it| is_counted(it));
            let first = counted.next()?;
            let count = match counted.count() {
                0 => "1 reference".to_owned(),
                more => format!("{} references", more + 1),
            };
            Some((count, format!("{} at {}", first.text, first.place.path_and_line()), first))
        };
        let unseen = tally(&|it| it.verdict == Verdict::Unverified && it.flaw.is_none()).map(|(count, first, _)| {
            let sources: IndexSet<&str> = self.elsewhere.sources.iter().map(|(_, source)| source.as_str()).collect();
            let sources =
                if sources.is_empty() { "other projects".to_owned() } else { Vec::from_iter(sources).join("; ") };
            format!(
                "{count} left unverified, such as {first}: needs may also come from {sources}. To verify them, list a \
                 needs.json with those needs in creqlint.toml, as `external = [\"path/needs.json\"]` under [needs]; \
                 if there are none, set `complete = true` under [ids]"
            )
        });
        let computed = tally(&|it| it.flaw == Some(Flaw::Computed))
            .map(|(count, first, _)| format!("{count} left unverified, such as {first}: Sphinx computes the target"));
        let conditions = tally(&|it| it.flaw == Some(Flaw::UnverifiedCondition)).map(|(count, first, it)| {
            format!("the condition of {count} is unverified, such as {first}: {}", self.reason(it).unwrap_or_default())
        });
        self.notes.extend([unseen, computed, conditions].into_iter().flatten());
    }
}

impl Need {
    fn has_part(&self, part: Option<&str>) -> bool {
        // A template may add parts that we do not see.
        part.is_none_or(|part| self.parts.iter().any(|it| it.id == part) || self.option("template").is_some())
    }
}
