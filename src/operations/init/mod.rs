//! `creqlint init`: a first configuration, from what the project holds.

mod layout;
mod trial;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Value, context};
use rayon::prelude::*;

use crate::code::{FactKind, Source, Sources};
use crate::config::settings::Settings;
use crate::config::tailoring::FILTERS_FILE;
use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::error::Error;
use crate::files::Files;
use crate::text::words;
use trial::Choice;

const CONFIGURATION: &str = include_str!("../../../templates/creqlint.toml.j2");
const FILTERS: &str = include_str!("../../../templates/code-grounding-filters.yaml.j2");

/// The settings that the template proposes, in the order in which they are tried.
const PROPOSALS: [&str; 4] = ["exclude", "folders", "prefixes", SOURCES];
const SOURCES: &str = "sources";

/// The libraries that derive a flag's name from an identifier, by a word of their module's name.
const CLI_FRAMEWORKS: [&str; 9] =
    ["argparse", "click", "typer", "clap", "structopt", "cobra", "picocli", "commander", "yargs"];
/// Top-level folders that hold other people's code.
const FOREIGN_FOLDERS: [&str; 5] = ["vendor", "third_party", "thirdparty", "external", "node_modules"];
/// Top-level folders whose code is not the product.
const SIDE_FOLDERS: [&str; 10] =
    ["test", "tests", "doc", "docs", "example", "examples", "benches", "scripts", "tools", "build"];
/// Files at the top that build or configure the product.
const SIDE_FILES: [&str; 5] = ["conf.py", "setup.py", "noxfile.py", "conftest.py", "build.rs"];

/// A file that a project starts with. One that exists is kept as it is.
pub struct StarterFile {
    pub path: String,
    pub is_new: bool,
}

pub fn run(options: &LoadOptions) -> Result<Vec<StarterFile>, Error> {
    let workspace = Workspace::open(options)?;
    let sources = Sources::new(Arc::clone(&workspace.files));
    let all = workspace.settings.code_files(&sources);
    let own: Vec<&Source> = all.iter().map(AsRef::as_ref).filter(|source| is_product(source)).collect();
    let corpus = match Corpus::load(workspace.clone()) {
        Err(Error::NoDocuments(_)) => None,
        loaded => Some(loaded?),
    };
    let survey = context! {
        needs => survey_needs(corpus.as_deref()),
        code => survey_code(all, &own),
        folders => corpus.as_deref().map(layout::source_folders),
        prefixes => corpus.as_deref().map(layout::external_prefixes),
    };
    drop(corpus);
    let filters = (!own.is_empty()).then(|| workspace.files.join(&workspace.tailoring_folder, FILTERS_FILE));
    let mut done = Vec::new();
    match &workspace.settings.file {
        Some(existing) => done.push(StarterFile { path: existing.path.clone(), is_new: false }),
        None => done.push(create(
            &workspace.files,
            Settings::FILE_NAMES[0],
            &configuration(options, &workspace.root, &survey),
        )?),
    }
    if let Some(path) = filters {
        done.push(create(&workspace.files, &path, &render(FILTERS, &survey))?);
    }
    Ok(done)
}

fn create(files: &Files, path: &str, text: &str) -> Result<StarterFile, Error> {
    let is_new = files.create(path, text).map_err(|error| Error::io(path, error))?;
    Ok(StarterFile { path: path.to_owned(), is_new })
}

/// The text of `creqlint.toml`, with those proposals in force that add nothing to a first run.
fn configuration(options: &LoadOptions, root: &Path, survey: &Value) -> String {
    let text = |choice: &Choice| {
        let on = Value::from_iter(choice.on.iter().copied());
        render(
            CONFIGURATION,
            &context! { on, held_back => Value::from_pairs(choice.held_back.clone()), ..survey.clone() },
        )
    };
    let unchanged = text(&Choice::default());
    let mut proposals = PROPOSALS.to_vec();
    proposals.retain(|&it| text(&Choice { on: [it].into(), ..Choice::default() }) != unchanged);
    let files = |choice: &Choice| vec![(root.join(Settings::FILE_NAMES[0]), text(choice))];
    text(&trial::choose(options, &proposals, SOURCES, files))
}

/// What the configuration's template says about the needs.
fn survey_needs(corpus: Option<&Corpus>) -> Value {
    let needs = || corpus.iter().flat_map(|corpus| &corpus.projects).flat_map(|project| &project.needs.local);
    let types: BTreeSet<_> = needs().map(|need| need.type_name.clone()).collect();
    let traced = needs().filter(|need| need.is_tied() || !need.markers.is_empty());
    context! {
        traced_types => toml_list(traced.map(|need| need.type_name.clone())),
        types => Value::from_iter(types),
    }
}

/// What the templates say about the code, which is `own` without tests, tools and other people's.
fn survey_code(all: &[Arc<Source>], own: &[&Source]) -> Value {
    let languages: BTreeSet<_> = own.iter().filter_map(|source| Some(source.language()?.name)).collect();
    let frameworks: BTreeSet<_> = own.par_iter().flat_map_iter(|source| cli_frameworks(source)).collect();
    let foreign = all.iter().filter_map(|source| top_folder(source)).filter(|it| FOREIGN_FOLDERS.contains(it));
    let glob = |source: &&Source| match top_folder(source) {
        Some(folder) => format!("/{}/", globset::escape(folder)),
        None => format!("/*.{}", source.path.rsplit('.').next().unwrap_or_default()),
    };
    context! {
        languages => Value::from_iter(languages),
        frameworks => Value::from_iter(frameworks),
        sources => toml_list(own.iter().map(glob)),
        exclude => toml_list(foreign.map(|folder| format!("/{folder}/"))),
        has_config_folder => own.iter().any(|source| source.folder().split('/').any(|part| part == "config")),
    }
}

fn render(template: &str, survey: &Value) -> String {
    let mut environment = minijinja::Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build();
    let rendered = syntax.and_then(|syntax| {
        environment.set_syntax(syntax);
        environment.render_str(template, survey.clone())
    });
    rendered.expect("the templates are embedded, and tests render them")
}

fn top_folder(source: &Source) -> Option<&str> {
    source.path.split_once('/').map(|(folder, _)| folder)
}

fn is_product(source: &Source) -> bool {
    let is_aside = |folder| SIDE_FOLDERS.contains(&folder) || FOREIGN_FOLDERS.contains(&folder);
    !source.path.starts_with('.')
        && !SIDE_FILES.contains(&source.file_name())
        && !top_folder(source).is_some_and(is_aside)
}

/// The frameworks that a file imports. It is parsed only if it mentions one.
fn cli_frameworks(source: &Source) -> impl Iterator<Item = &'static str> {
    CLI_FRAMEWORKS.into_iter().filter(|framework| {
        source.file().ok().filter(|file| file.text.contains(framework)).is_some_and(|file| {
            let mut modules = source.facts_of(FactKind::Import).iter().flat_map(|fact| words(file.slice(fact.parent)));
            modules.any(|(_, word)| word == *framework)
        })
    })
}

/// Sorted and without repeats. No item gives an empty text.
fn toml_list(items: impl IntoIterator<Item = String>) -> String {
    let items = Vec::from_iter(BTreeSet::from_iter(items));
    if items.is_empty() { String::new() } else { toml::Value::from(items).to_string() }
}
