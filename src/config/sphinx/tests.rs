use super::*;

fn config(all: &[(&str, &str)]) -> Option<SphinxConfig> {
    let files = Files::in_memory(all.iter().map(|(path, text)| (path.to_string(), text.to_string())));
    SphinxConfig::read(&files, all[0].0, &Settings::default(), &files.all())
}

fn conf(text: &str) -> SphinxConfig {
    config(&[("conf.py", text)]).unwrap()
}

fn types(config: &SphinxConfig) -> Vec<&str> {
    config.needs.types.value.iter().map(|it| it.directive.as_str()).collect()
}

#[test]
fn defaults_are_known_and_need_no_note() {
    let config = conf("extensions = ['sphinx_needs', 'sphinx.ext.todo']\ndef setup(app):\n    app.add_css_file('a')");
    assert_eq!(types(&config), ["req", "spec", "impl", "test", "need"]);
    assert_eq!(config.needs.id_regex.known().unwrap(), "^[A-Z0-9_]{5,}");
    assert_eq!(note_on_unknowns([(&config, true)]), None);
}

#[test]
fn old_and_new_spellings_combine_and_the_toml_file_wins() {
    let python = "needs_from_toml = 'meta/p.toml'\nneeds_from_toml_table = ['tool']\nneeds_id_length = 9\n\
                  needs_extra_options = ['a', {'name': 'b'}]\nneeds_extra_links = [{'option': 'old'}]";
    let toml = "[tool.needs]\nid_length = 7\nexternal_needs = [{json_path = 'n.json'}]\n\
                [tool.needs.types.story]\ntitle = 'Story'\nprefix = 'US_'\nfields.c = {}\n[tool.needs.links.new]\nallow_dead_links = true\n\
                [tool.variants.data]\ncpu = 'arm'";
    let config = config(&[("docs/conf.py", python), ("docs/meta/p.toml", toml)]).unwrap();
    let needs = &config.needs;
    assert_eq!((types(&config), needs.id_length.value), (vec!["story"], 7));
    assert_eq!(config.raw("needs_variant_data").value["cpu"], "arm");
    let links: Vec<_> = needs.links.value.iter().map(|it| (it.name.as_str(), it.allow_dead_links)).collect();
    assert_eq!(links, [("new", true), ("old", false), ("links", false), ("parent_needs", false)]);
    assert_eq!(needs.fields.known().unwrap().iter().map(|it| &it.name).collect::<Vec<_>>(), ["a", "b", "c"]);
    assert_eq!(needs.external_needs.value[0].json_path.as_deref(), Some("docs/meta/n.json"));
}

#[test]
fn a_ubproject_file_counts_only_if_it_is_or_may_be_named() {
    let with = |python| config(&[("conf.py", python), ("ubproject.toml", "[[needs.types]]\ndirective = 'story'")]);
    assert!(!types(&with("extensions = ['sphinx_needs']").unwrap()).contains(&"story"));
    let hinted = with("extensions = ['company_bundle']").unwrap();
    assert_eq!((types(&hinted), hinted.needs.types.origin), (vec!["story"], SettingOrigin::Computed));
}

#[test]
fn all_that_is_unknown_goes_into_one_note() {
    let config = conf("extensions = ['sphinx_needs', 'mine']\nneeds_types = load()\nexclude_patterns = f()");
    assert!(!config.needs.types.is_known() && !config.needs.id_regex.is_known());
    let note = note_on_unknowns([(&config, true)]).unwrap();
    assert!(note.contains("computes needs_types, exclude_patterns") && note.contains("(mine)"), "{note}");
    assert_eq!(note_on_unknowns([(&config, false)]), Some(note));
    assert_eq!(note_on_unknowns([(&conf("extensions = ['mine']"), false)]), None);
}

#[test]
fn a_broken_file_is_a_problem_and_its_settings_are_unknown() {
    let config = config(&[("conf.py", "needs_from_toml = 'u.toml'"), ("u.toml", "[needs]\ntypes = [")]).unwrap();
    assert_eq!(
        config.problems.iter().map(|it| (it.place.path(), it.place.line())).collect::<Vec<_>>(),
        [("u.toml", 2)]
    );
    assert!(!config.needs.types.is_known());
}

#[test]
fn a_huge_conf_is_not_parsed() {
    let config = conf(&"x = 1\n".repeat(200_000));
    assert_eq!((config.problems[0].kind.name(), config.needs.types.origin), ("limit", SettingOrigin::Computed));
}

#[test]
fn modules_that_import_each_other_end() {
    let config = config(&[("conf.py", "from a import *"), ("a.py", "from conf import *\nneeds_types = ['story']")]);
    assert_eq!(types(&config.unwrap()), ["story"]);
}

#[test]
fn the_source_folder_is_where_the_root_document_is() {
    let folder = |others: &[&str]| {
        let all: Vec<_> = ["d/conf.py"].iter().chain(others).map(|path| (*path, "")).collect();
        config(&all).unwrap().source_folder
    };
    assert_eq!(folder(&["d/index.rst", "d/source/index.rst"]), "d");
    assert_eq!(folder(&["d/README.rst", "d/api/index.rst", "d/source/index.rst"]), "d/source");
    assert_eq!(folder(&["d/contents.rst", "d/api/index.rst"]), "d");
    assert_eq!(folder(&["d/other/conf.py", "d/other/index.rst"]), "d");
}

#[test]
fn the_settings_module_of_an_application_is_no_sphinx_project() {
    assert!(config(&[("conf.py", "DEBUG = True"), ("README.rst", "")]).is_none());
}
