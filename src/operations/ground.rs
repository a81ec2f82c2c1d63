//! `ground`: the verdicts on one requirement, wherever it is written.

use std::path::PathBuf;
use std::sync::Arc;

use crate::corpus::{Citation, Corpus, LoadOptions, Workspace};
use crate::diagnostic::Note;
use crate::engine::{self, Grounding};
use crate::error::Error;
use crate::myst;
use crate::needs::json::{NeedsFile, Record, compare};
use crate::needs::{self, Need};
use crate::review::NeedPosition;
use crate::rst;
use crate::rule::{GROUNDING, RuleOptions, RuleSet};
use crate::text::{TextFile, one_line, without_byte_order_mark};

/// The document that stands for a need that is in no file.
const STAND_IN: &str = "<target>.rst";
const MARKDOWN_STAND_IN: &str = "<target>.md";

pub struct GroundRequest {
    pub load: LoadOptions,
    pub target: GroundTarget,
    /// What to check against, in place of the need's own ties.
    pub source_doc: Option<String>,
    pub rule_dirs: Vec<PathBuf>,
}

/// Where the need is.
pub enum GroundTarget {
    Id(String),
    /// The path of a document with one need.
    File(String),
    /// The text of one need, from standard input.
    Directive(String),
    Record {
        id: String,
        needs_json: Arc<TextFile>,
    },
}

pub fn run(request: &GroundRequest) -> Result<(Arc<Corpus>, Grounding), Error> {
    let mut notes = Vec::new();
    let (corpus, position) = match &request.target {
        GroundTarget::Id(id) => by_id(request, id)?,
        GroundTarget::File(path) => {
            let options = LoadOptions { paths: vec![path.into()], force: true, ..request.load.clone() };
            in_file(request, Workspace::open(&options)?, path)?
        }
        GroundTarget::Directive(text) => in_text(request, without_byte_order_mark(text), "standard input")?,
        GroundTarget::Record { id, needs_json } => {
            let file = NeedsFile::parse(needs_json, None)?;
            let unknown = || Error::unknown("need", id, file.records.keys().map(String::as_str));
            let record = file.records.get(id).ok_or_else(unknown)?;
            notes.extend(staleness(&request.load, &file, id)?);
            in_text(request, &directive(id, record), &file.file.path)?
        }
    };
    let select = Some(vec![GROUNDING.to_owned()]);
    let options = RuleOptions { select, dirs: request.rule_dirs.clone(), ..RuleOptions::default() };
    let mut grounding = engine::ground(&corpus, &RuleSet::load(&corpus.workspace, &options)?, &[position]).remove(0);
    grounding.notes.extend(notes);
    Ok((corpus, grounding))
}

fn load(request: &GroundRequest, workspace: Workspace, id: Option<&str>) -> Result<Arc<Corpus>, Error> {
    let citation = request.source_doc.as_deref().map(|source_doc| Citation { id, source_doc });
    Corpus::load_citing(workspace, citation.as_ref())
}

fn needs(corpus: &Corpus) -> impl Iterator<Item = (NeedPosition, &Need)> {
    let projects = corpus.projects.iter().enumerate();
    projects.flat_map(|(project, it)| it.needs.local.iter().enumerate().map(move |(at, need)| ((project, at), need)))
}

fn by_id(request: &GroundRequest, id: &str) -> Result<(Arc<Corpus>, NeedPosition), Error> {
    let corpus = load(request, Workspace::open(&request.load)?, Some(id))?;
    let has_id = |&((project, _), need): &(NeedPosition, &Need)| {
        let scheme = &corpus.projects[project].needs.scheme;
        scheme.canonical(&need.id) == scheme.canonical(id)
    };
    let found: Vec<_> = needs(&corpus).filter(has_id).collect();
    if found.is_empty() {
        return Err(Error::unknown("need", id, needs(&corpus).map(|(_, need)| need.id.as_str())));
    }
    let position = only(found, &format!("the ID {id} belongs to"), "Give the file that holds the one you mean.")?;
    Ok((corpus, position))
}

/// Whatever the project declares, the block's directive is meant as a need.
fn in_text(request: &GroundRequest, text: &str, shown: &str) -> Result<(Arc<Corpus>, NeedPosition), Error> {
    let name = if is_markdown(text) { MARKDOWN_STAND_IN } else { STAND_IN };
    let path = request.load.project_root.clone().unwrap_or_default().join(name);
    let (paths, overlay) = (vec![path.clone()], vec![(path, text.to_owned())]);
    let mut workspace = Workspace::open(&LoadOptions { paths, overlay, force: true, ..request.load.clone() })?;
    workspace.settings.needs.types.extend(declared_type(text, &workspace));
    in_file(request, workspace, shown)
}

fn in_file(request: &GroundRequest, workspace: Workspace, shown: &str) -> Result<(Arc<Corpus>, NeedPosition), Error> {
    let corpus = load(request, workspace, None)?;
    let found: Vec<_> = needs(&corpus).filter(|(_, need)| corpus.workspace.is_selected(need.place.path())).collect();
    if found.is_empty() {
        let cause = corpus.problems.iter().find(|problem| corpus.workspace.is_selected(problem.place.path()));
        let reason =
            format!("{shown} holds no need{}", cause.map(|it| format!(": {}", it.message())).unwrap_or_default());
        return Err(Error::refused(
            reason,
            "A need is a directive of a declared type or, without conf.py, one with :id: or :source_doc:.",
        ));
    }
    let position =
        only(found, &format!("{shown} holds"), "Give the ID of the one to ground, or run `creqlint check`.")?;
    Ok((corpus, position))
}

/// The directive of the first need in `text`, read as if no project declared any type.
fn declared_type(text: &str, workspace: &Workspace) -> Option<String> {
    let dialect = rst::Dialect { custom_options: &needs::IDENTIFYING_OPTIONS, ..Default::default() };
    let (file, open) = (TextFile::new(STAND_IN, text), |path: &str, _: Option<&str>| workspace.files.read(path));
    let tree = match is_markdown(text) {
        true => myst::parse(&file, &dialect, &myst::MystSettings::default().in_doubt(), &open),
        false => rst::parse(&file, &dialect, &open),
    };
    let first = tree.custom_directives().next();
    first.map(|need| tree.name(need).to_owned())
}

/// Whether the first directive in a text is one of MyST.
fn is_markdown(text: &str) -> bool {
    text.lines().take_while(|line| !line.trim_start().starts_with(".. ")).any(myst::may_hold_directives)
}

fn only(mut found: Vec<(NeedPosition, &Need)>, lead: &str, help: &str) -> Result<NeedPosition, Error> {
    const LISTED: usize = 5;
    // Nested projects read the same file.
    found.sort_by_key(|(_, need)| (need.place.path(), need.place.span));
    found.dedup_by_key(|(_, need)| (need.place.path().to_owned(), need.place.span));
    if let [(position, _)] = found[..] {
        return Ok(position);
    }
    let listed = found.iter().take(LISTED).map(|(_, need)| format!("{} ({})", need.id, need.place.path_and_line()));
    let listed: Vec<_> = listed.chain((found.len() > LISTED).then(|| "…".to_owned())).collect();
    Err(Error::refused(format!("{lead} several needs ({}): {}", found.len(), listed.join(", ")), help))
}

fn directive(id: &str, record: &Record) -> String {
    let source_doc = record.text("source_doc").filter(|path| !path.is_empty());
    let option = source_doc.map(|path| format!(":source_doc: {}\n", one_line(path))).unwrap_or_default();
    let block = format!(":id: {}\n{option}\n{}", one_line(id), record.content().unwrap_or_default());
    if record.text("doctype") == Some(".md") {
        // No line of the content can close a fence that is longer than all its tildes together.
        let fence = "~".repeat(block.matches('~').count() + 3);
        return format!("{fence}{{need}} {}\n{block}\n{fence}\n", one_line(id));
    }
    format!(".. need:: {}\n{}\n", one_line(id), textwrap::indent(&block, "   "))
}

/// A note if the documents no longer say what the file does. Without documents there is nothing to compare.
fn staleness(options: &LoadOptions, file: &NeedsFile, id: &str) -> Result<Option<Note>, Error> {
    let corpus = match Corpus::open(options) {
        Err(Error::NoDocuments(_)) => return Ok(None),
        loaded => loaded?,
    };
    let found = corpus.projects.iter().find_map(|project| Some((&project.needs, project.needs.find(id)?)));
    let differences = match found {
        Some((needs, need)) => compare::differences(needs, need, file).iter().map(ToString::to_string).collect(),
        None if needs(&corpus).next().is_none() => Vec::new(),
        None => vec![format!("{id} is in no document")],
    };
    let note =
        || format!("{} is stale against the documents: {}. Build it again.", file.file.path, differences.join("; "));
    Ok((!differences.is_empty()).then(note).map(Note::new))
}
