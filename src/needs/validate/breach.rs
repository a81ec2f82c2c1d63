//! A place where needs, or their settings, depart from what Sphinx-Needs or the project asks of them.

use rustc_hash::FxHashSet;

use crate::diagnostic::Fault;
use crate::needs::metamodel::Metamodel;
use crate::needs::{Need, NeedIndex, NeedOption, Needs, Reference};
use crate::text::{Place, named_enum};

pub(super) const CONFIGURATION: &str = "the Sphinx-Needs configuration";

#[derive(Debug)]
pub struct Breach {
    /// Its detail is the value at fault or, where there is none, the cause.
    pub fault: Fault<BreachKind>,
    /// `None` for a setting, a comment or a directive that is no need.
    pub need: Option<NeedIndex>,
    /// The need at the other end of the link that is at fault.
    pub other: Option<NeedIndex>,
    pub option: String,
    /// The allowed values, the pattern, the bound or the remedy.
    pub expected: String,
    /// How `other` falls short, as a clause.
    pub cause: Option<String>,
    /// The project's own words on its demand.
    pub remark: Option<String>,
    /// The file or setting that makes the demand.
    pub source: String,
    pub is_advice: bool,
    /// The type and subtype under which Sphinx warns of it, for `suppress_warnings`.
    pub warning: Option<(&'static str, &'static str)>,
}

named_enum! {
    pub enum BreachKind {
        UnknownOption = "unknown_option",
        /// Close to a known option, in a project whose options are not all known.
        MisspeltOption = "misspelt_option",
        MissingOption = "missing_option",
        MissingLink = "missing_link",
        NotAllowed = "not_allowed",
        Pattern = "pattern",
        Bound = "bound",
        TargetType = "target_type",
        IdPrefix = "id_prefix",
        /// An option that the project has, but not for this need.
        UnlistedOption = "unlisted_option",
        /// A value for an option that Sphinx derives.
        DerivedOption = "derived_option",
        /// A core field that a schema requires and does not list, so that Sphinx never sees it.
        UnseenField = "unseen_field",
        /// A type that the metamodel lacks.
        UnlistedType = "unlisted_type",
        /// A `needextend`, `needimport` or `src-trace` that Sphinx does not carry out.
        RefusedDirective = "refused_directive",
        /// An option of such a directive that has no effect.
        IgnoredValue = "ignored_value",
        IgnoredSetting = "ignored_setting",
        /// A schema, or a metamodel, that cannot be applied.
        Schema = "schema",
        /// A filter that fails.
        Filter = "filter",
        /// A comment that sphinx-codelinks takes for a need, and cannot read.
        Comment = "comment",
        DuplicatePart = "duplicate_part",
        /// A need at the other end of a link does not meet a demand.
        LinkedNeed = "linked_need",
        /// Too few or too many linked needs meet a demand.
        LinkCount = "link_count",
        /// A need matches an entry of `needs_warnings`.
        Warning = "warning",
        Constraint = "constraint",
        Word = "word",
    }
}

impl Breach {
    pub(in crate::needs) fn new(kind: BreachKind, option: &str, place: Place, source: &str) -> Self {
        let subtype = match kind {
            BreachKind::UnknownOption => Some("directive"),
            BreachKind::DerivedOption => Some("derive_authored"),
            BreachKind::IgnoredSetting => Some("config"),
            BreachKind::Filter => Some("filter"),
            BreachKind::DuplicatePart => Some("duplicate_part_id"),
            BreachKind::Warning => Some("warnings"),
            _ => None,
        };
        let warning = subtype.map(|subtype| ("needs", subtype));
        Self {
            fault: Fault::new(kind, place, ""),
            need: None,
            other: None,
            option: option.to_owned(),
            expected: String::new(),
            cause: None,
            remark: None,
            source: source.to_owned(),
            is_advice: false,
            warning: if kind == BreachKind::Comment { Some(("codelinks", "oneline")) } else { warning },
        }
    }

    /// One that is about no option.
    pub(in crate::needs) fn saying(kind: BreachKind, place: Place, detail: impl AsRef<str>) -> Self {
        Self::new(kind, "", place, CONFIGURATION).of_value(detail.as_ref(), "")
    }

    /// `option` sets the option `name` on a need of a type, where Sphinx-Needs may not take it.
    pub(in crate::needs) fn of_ignored_option(
        name: &str,
        option: &NeedOption,
        type_name: &str,
        model: &Metamodel,
    ) -> Option<Self> {
        let new = |kind| Self::new(kind, name, option.name_place(), CONFIGURATION);
        match model.restricted.get(name).filter(|types| !types.iter().any(|it| it == type_name)) {
            Some(types) => Some(
                new(BreachKind::UnlistedOption).of_value(type_name, types.join(", ")).warned_as("undeclared_for_type"),
            ),
            None => model.derived.contains_key(name).then(|| new(BreachKind::DerivedOption)),
        }
    }

    pub(in crate::needs) fn of_value(mut self, value: &str, expected: impl Into<String>) -> Self {
        (self.fault.detail, self.expected) = (value.to_owned(), expected.into());
        self
    }

    pub(in crate::needs) fn warned_as(self, subtype: &'static str) -> Self {
        Self { warning: Some(("needs", subtype)), ..self }
    }

    pub(super) fn of_need(self, need: &Need) -> Self {
        Self { need: Some(need.index), ..self }
    }

    pub(super) fn suggesting(mut self, nearest: Option<&str>) -> Self {
        self.fault.suggestion = nearest.map(str::to_owned);
        self
    }

    /// What is wrong with the need, to follow its ID.
    pub(super) fn clause(&self) -> String {
        let Self { option, expected, fault: Fault { detail, .. }, .. } = self;
        match self.fault.kind {
            BreachKind::MissingOption | BreachKind::MissingLink => format!("has no :{option}:"),
            BreachKind::NotAllowed => format!("has the {option} '{detail}', not {}", expected.replace(", ", " or ")),
            BreachKind::Pattern => format!("has the {option} '{detail}', which does not match {expected}"),
            BreachKind::UnlistedOption => format!("has :{option}:, which is not allowed"),
            BreachKind::LinkCount => format!("has {detail}, not {expected}"),
            BreachKind::LinkedNeed => {
                format!("is linked with {detail}, which {}", self.cause.as_deref().unwrap_or_default())
            }
            _ => format!("must have {expected} in :{option}:"),
        }
    }
}

/// Where to show a fault in a link of a need: at the link if the need's own directive holds it.
pub(super) fn place_of_link(need: &Need, link: &Reference) -> Place {
    let is_inside = link.place.path() == need.place.path() && need.place.span.contains(link.place.span);
    if is_inside { link.place.clone() } else { need.anchor.clone() }
}

/// Two sources can ask the same, one `needextend` can set a value on many needs, and a misspelt option is also missing.
pub(super) fn remove_repeats(needs: &mut Needs) {
    let mut breaches = std::mem::take(&mut needs.breaches);
    let is_misspelt = |it: &&Breach| matches!(it.fault.kind, BreachKind::UnknownOption | BreachKind::UnlistedOption);
    let meant: FxHashSet<_> =
        breaches.iter().filter(is_misspelt).map(|it| (it.need, it.fault.suggestion.clone())).collect();
    // Where one source advises what another requires, the requirement stays.
    breaches.sort_by_key(|it| it.is_advice);
    let mut seen = FxHashSet::default();
    breaches.retain(|it| {
        let (place, kind) = (&it.fault.place, it.fault.kind);
        let is_missing = matches!(kind, BreachKind::MissingOption | BreachKind::MissingLink);
        // Imported needs all stand at their directive.
        let imported = it.need.filter(|&need| needs.get(need).is_borrowed());
        let asker = matches!(
            kind,
            BreachKind::LinkCount | BreachKind::LinkedNeed | BreachKind::Warning | BreachKind::Constraint
        );
        let what = (kind, it.option.clone(), it.fault.detail.clone(), asker.then(|| it.source.clone()));
        !(is_missing && meant.contains(&(it.need, Some(it.option.clone()))))
            && seen.insert((place.path().to_owned(), place.span, imported, what))
    });
    needs.breaches = breaches;
}
