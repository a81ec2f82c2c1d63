//! What a link between two needs says about tests and code.

use crate::config::settings::trace::TraceSettings;
use crate::needs::{Need, Needs, Provenance, Reference, ReferenceOrigin};

/// The part that the need at the far end of a link plays for the one at the near end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkRole {
    Test,
    Implementation,
    /// The near need is derived from it, or tests or implements it.
    Parent,
    Other,
}

/// The far end of a link.
pub struct LinkEnd<'a> {
    pub role: LinkRole,
    pub link: &'a Reference,
    /// `None` if the link's target is not among the needs that were read.
    pub need: Option<&'a Need>,
}

impl Needs {
    /// The links from a need, and then those to it.
    pub fn link_ends<'a>(&'a self, need: &'a Need, settings: &'a TraceSettings) -> impl Iterator<Item = LinkEnd<'a>> {
        let outgoing = need.links.iter().map(|link| (link, link.target, true));
        let incoming = self.incoming(need).filter(|link| link.origin == ReferenceOrigin::Link);
        outgoing.chain(incoming.map(|link| (link, link.from, false))).map(move |(link, index, is_outgoing)| {
            let other = index.map(|index| self.get(index));
            let role = match role(need, other, &link.option, is_outgoing, settings) {
                // A dead link is a gap in the trace: it may show a missing parent, but is no test and no code.
                LinkRole::Test | LinkRole::Implementation if link.is_rejected() => LinkRole::Other,
                role => role,
            };
            LinkEnd { role, link, need: other }
        })
    }
}

fn role(near: &Need, far: Option<&Need>, option: &str, is_outgoing: bool, settings: &TraceSettings) -> LinkRole {
    // `verifies` points at the requirement, and `verified_by` away from it.
    let far_acts = is_outgoing == option.ends_with("_by");
    let is_test = |need: &Need| settings.is_test_type(&need.type_name);
    let is_code =
        |need: &Need| need.provenance == Provenance::Comment || matches!(&*need.type_name, "impl" | "implementation");
    // Some projects write `:tests: TC_1` in a requirement.
    let names_unseen_test = far.is_none() && option == "tests";
    if !is_test(near) && (far.is_some_and(is_test) || far_acts && settings.is_test_link(option) || names_unseen_test) {
        LinkRole::Test
    } else if !is_code(near) && (far.is_some_and(is_code) || far_acts && option.starts_with("implement")) {
        LinkRole::Implementation
    } else if is_outgoing && !far_acts {
        LinkRole::Parent
    } else {
        LinkRole::Other
    }
}
