//! Leaves out what a project has accepted by `suppress_warnings`.

use crate::config::sphinx::SphinxConfig;
use crate::needs::{Needs, Provenance, Reference, ReferenceIssue, ReferenceOrigin, ReferenceStatus, RejectionCause};

pub(super) fn honour(needs: &mut Needs, sphinx: &SphinxConfig) {
    let reports_dead_links = sphinx.raw("needs_report_dead_links").value != false;
    if !sphinx.sets("suppress_warnings") && reports_dead_links {
        return;
    }
    let is_off = |subtype: &str| {
        sphinx.suppresses(&format!("needs.{subtype}")) || subtype == "link_outgoing" && !reports_dead_links
    };
    needs
        .breaches
        .retain(|it| !it.warning.is_some_and(|(kind, subtype)| sphinx.suppresses(&format!("{kind}.{subtype}"))));
    needs.mentions.iter_mut().for_each(|mention| accept(mention, &is_off));
    for need in needs.local.iter_mut().chain(&mut needs.borrowed) {
        need.links.iter_mut().for_each(|link| accept(link, &is_off));
        let subtype = if need.provenance == Provenance::Import { "import_need" } else { "create_need" };
        let Some(rejection) = &mut need.rejection else { continue };
        // The other causes are errors of docutils, or losses of which Sphinx says nothing.
        let is_warned_of = matches!(
            rejection.fault.kind,
            RejectionCause::MissingId
                | RejectionCause::BadId
                | RejectionCause::DuplicateId
                | RejectionCause::BadValue
                | RejectionCause::MissingValue
        );
        if is_warned_of && is_off(subtype) {
            rejection.fault.kind = RejectionCause::Suppressed;
        }
    }
}

fn accept(reference: &mut Reference, is_off: &impl Fn(&str) -> bool) {
    let of_dead_target = match reference.origin {
        ReferenceOrigin::Link => "link_outgoing",
        ReferenceOrigin::Role => "link_ref",
        ReferenceOrigin::Extension => "needextend",
        ReferenceOrigin::Marker | ReferenceOrigin::Prose => return,
    };
    match reference.flaw {
        Some(ReferenceIssue::FailedCondition) if is_off("link_condition_failed") => reference.flaw = None,
        Some(ReferenceIssue::InvalidCondition) if is_off("link_condition_invalid") => reference.flaw = None,
        Some(ReferenceIssue::BrokenCondition) => {}
        _ if reference.is_rejected() && is_off(of_dead_target) => {
            (reference.verdict, reference.flaw) = (ReferenceStatus::Unknown, Some(ReferenceIssue::AllowedDead));
        }
        _ => {}
    }
}
