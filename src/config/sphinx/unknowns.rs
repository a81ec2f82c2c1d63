//! The one note on what the `conf.py` files of a run leave unknown.

use super::{SphinxConfig, needs, sources};
use crate::text::some_of;

const SHOWN: usize = 3;

impl SphinxConfig {
    /// The names of the extensions that we do not know, and words for any other such code.
    pub fn unknown_code(&self) -> Vec<String> {
        self.values.unknown_code()
    }
}

/// Each project comes with whether it has needs, since their settings matter only where there are or may be some.
pub fn note_on_unknowns<'a>(projects: impl IntoIterator<Item = (&'a SphinxConfig, bool)>) -> Option<String> {
    let (mut confs, mut computed, mut code, mut infers) = (Vec::new(), Vec::new(), Vec::new(), false);
    for (sphinx, needs_found) in projects {
        let Some(conf) = &sphinx.conf_path else { continue };
        let has_needs = needs_found || sphinx.values.uses_needs();
        let settings = if has_needs { needs::SETTINGS } else { &[] }.iter().chain(sources::SETTINGS).copied();
        let before = computed.len() + code.len();
        computed.extend(settings.filter(|name| sphinx.sets(name) && !sphinx.raw(name).is_known()));
        if has_needs {
            code.extend(sphinx.unknown_code());
        }
        if computed.len() + code.len() > before {
            confs.push(conf.as_str());
            infers |= has_needs && !(sphinx.needs.types.is_known() && sphinx.needs.links.is_known());
        }
    }
    let ending = if confs.len() == 1 { "s" } else { "" };
    let causes = [
        (!computed.is_empty()).then(|| format!("compute{ending} {}", some_of(computed, SHOWN))),
        (!code.is_empty()).then(|| format!("load{ending} code ({})", some_of(code.iter().map(String::as_str), SHOWN))),
    ];
    let causes = Vec::from_iter(causes.into_iter().flatten()).join(" and ");
    let effect = if infers { "need types and links are inferred" } else { "only what is written out is used" };
    (!confs.is_empty()).then(|| format!("{} {causes}. Python is not run, so {effect}.", some_of(confs, 1)))
}
