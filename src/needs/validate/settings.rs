//! Settings that Sphinx-Needs ignores, and what we accept only because an older version does.

use serde_json::Value;

use super::breach::{Breach, BreachKind};
use super::{Audit, version_note};
use crate::config::sphinx::{OptionOrigin, SphinxConfig};
use crate::diagnostic::Note;
use crate::needs::metamodel::unfit_default;
use crate::needs::{Inputs, NeedOption, Needs, Provenance};

pub(super) fn check(needs: &Needs, inputs: &Inputs, audit: &mut Audit) {
    audit.breaches.extend(ignored_settings(inputs.sphinx));
    audit.breaches.extend(missing_extension(needs, inputs.sphinx));
    audit.notes.extend(notes_on_old_versions(needs, inputs.sphinx));
}

fn ignored_settings(sphinx: &SphinxConfig) -> Vec<Breach> {
    let (config, mut ignored) = (&sphinx.needs, Vec::new());
    let mut add = |setting: &str, keys: &[&str], cause: String| {
        if sphinx.raw(setting).is_known() {
            ignored.push(Breach::saying(BreachKind::IgnoredSetting, sphinx.locate(setting, keys), cause));
        }
    };
    for name in &config.incomplete_types {
        add("needs_types", &[name], format!("the type {name}, which lacks a title or a prefix"));
    }
    let fields = config.fields.value.iter().filter(|it| it.origin == OptionOrigin::Table);
    let links = config.links.value.iter().filter(|it| it.origin == OptionOrigin::Table);
    let is_link =
        |name: &String| config.links.value.iter().any(|link| link.name == *name && link.origin != OptionOrigin::Types);
    for field in fields.clone().filter(|field| is_link(&field.name)) {
        add("needs_fields", &[&field.name], format!("the field {}, since a link type has that name", field.name));
    }
    let fields = fields.map(|it| ("needs_fields", &it.name, &it.declaration));
    for (setting, name, declaration) in fields.chain(links.map(|it| ("needs_links", &it.name, &it.declaration))) {
        let predicates =
            declaration["predicates"].as_array().into_iter().flatten().map(|pair| ("predicates", &pair[1]));
        for (key, value) in predicates.chain([("default", &declaration["default"])]) {
            if let Some(wanted) = unfit_default(config, name, value) {
                add(setting, &[name, key], format!("the default {value} of {name}, which is not {wanted}"));
            }
        }
    }
    let global_options = sphinx.raw("needs_global_options").value.as_object().into_iter().flatten();
    for (name, _) in global_options.filter(|(_, it)| !Value::is_object(it) && !config.version.may_precede(6)) {
        add(
            "needs_global_options",
            &[name],
            format!("the default of {name}, which is not a table with the key default"),
        );
    }
    ignored
}

/// One breach, at the first need of a project that does not load Sphinx-Needs.
fn missing_extension(needs: &Needs, sphinx: &SphinxConfig) -> Option<Breach> {
    let is_absent = sphinx.conf_path.is_some()
        && sphinx.extensions.is_known()
        && !sphinx.unknown_extensions
        && !sphinx.uses_needs();
    let first = needs.local.iter().find(|need| is_absent && need.provenance == Provenance::Directive)?;
    let breach = Breach::new(BreachKind::RefusedDirective, &first.type_name, first.place.clone(), "");
    let breach = breach.of_value("conf.py does not load Sphinx-Needs", "Add sphinx_needs to its extensions.");
    Some(Breach { is_advice: true, ..breach })
}

fn notes_on_old_versions(needs: &Needs, sphinx: &SphinxConfig) -> Vec<Note> {
    let model = &needs.metamodel;
    let first = |is_wanted: &dyn Fn(&NeedOption) -> bool| {
        needs.local.iter().flat_map(|it| &it.options).find(|it| is_wanted(it))
    };
    let of_services = sphinx.needs.fields.value.iter().filter(|it| it.origin == OptionOrigin::OldService);
    let of_services: Vec<&str> = of_services.filter(|_| model.options_are_known).map(|it| it.name.as_str()).collect();
    let service_field = first(&|option| of_services.contains(&&*option.name))
        .map(|it| version_note(&it.name_place(), &format!("from Sphinx-Needs 9 on, :{}: has to be declared", it.name)));
    let is_free_text = |option: &NeedOption| {
        matches!(&*option.name, "duration" | "completion")
            && model.version.straddles(6)
            && model.fields[&*option.name].read(&option.value).is_err()
    };
    let free_text = first(&is_free_text)
        .map(|it| version_note(&it.place, &format!("from Sphinx-Needs 6 on, :{}: takes a whole number", it.name)));
    let variant = first(&|option| model.has_bare_variant(&option.name, &option.value)).map(|it| {
        Note::at(&it.place, format!("the variants in :{}: are not worked out, so they are not checked", it.name))
    });
    [service_field, free_text, variant].into_iter().flatten().collect()
}
