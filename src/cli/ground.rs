//! `ground`: the findings object of one requirement.

use std::path::{Path, PathBuf};

use super::project::ProjectArgs;
use super::{Status, Terminal, input};
use crate::corpus::{Corpus, LoadOptions, Workspace};
use crate::engine;
use crate::error::Error;
use crate::needs::json::{NeedsFile, Record};
use crate::needs::{Need, Tie, TieKind, compare};
use crate::report::findings::{Findings, Overall};
use crate::rule::{GROUNDING, RuleOptions, RuleSet};
use crate::text::{TextFile, one_line, without_byte_order_mark};

/// The document that stands for a need that is in no file.
const STAND_IN: &str = "<target>.rst";

#[derive(clap::Args)]
pub struct Args {
    /// A need's ID, an RST file with one need, or - for a directive on standard input
    target: String,
    /// Check against this source in place of the need's :source_doc:
    #[arg(long, value_name = "PATH")]
    source_doc: Option<String>,
    /// Look the ID up in this needs.json, not in the documents
    #[arg(long, value_name = "FILE")]
    needs_json: Option<PathBuf>,
    /// A folder of your own rules; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
}

/// The project and the position of a need in a corpus.
type Position = (usize, usize);

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let options = args.project.into_options(Vec::new());
    let (target, mut notes) = (args.target.as_str(), Vec::new());
    let (mut corpus, (project, position)) = match &args.needs_json {
        _ if target == "-" => in_text(options, without_byte_order_mark(&input::standard_input()?), "standard input")?,
        _ if is_path(target) => {
            in_file(LoadOptions { paths: vec![target.into()], force: true, ..options }, None, target)?
        }
        Some(path) => {
            let file = NeedsFile::parse(&input::file(path)?, None)?;
            let record = file
                .records
                .get(target)
                .ok_or_else(|| Error::unknown("need", target, file.records.keys().map(String::as_str)))?;
            notes.extend(staleness(&options, &file, target)?);
            in_text(options, &directive(target, record), &file.file.path)?
        }
        None => by_id(&options, target)?,
    };
    if let Some(source_doc) = args.source_doc {
        cite(&mut corpus, (project, position), source_doc);
    }
    let rules = RuleOptions { select: Some(vec![GROUNDING.to_owned()]), dirs: args.rules, ..RuleOptions::default() };
    let rules = RuleSet::load(&corpus.workspace, &rules)?;
    let mut grounding = engine::ground(&corpus, &rules, &[(project, position)]).remove(0);
    grounding.notes.extend(notes);
    let findings = Findings::new(&corpus.projects[project].needs.local[position], &grounding);
    terminal.json(&findings)?;
    Ok(if findings.overall == Overall::Fail { Status::Findings } else { Status::Clean })
}

fn is_path(target: &str) -> bool {
    Path::new(target).is_file() || target.contains(['/', '\\']) || target.ends_with(".rst")
}

fn needs(corpus: &Corpus) -> impl Iterator<Item = (Position, &Need)> {
    let projects = corpus.projects.iter().enumerate();
    projects.flat_map(|(project, it)| it.needs.local.iter().enumerate().map(move |(at, need)| ((project, at), need)))
}

fn by_id(options: &LoadOptions, id: &str) -> Result<(Corpus, Position), Error> {
    let corpus = Corpus::load(Workspace::open(options)?)?;
    let has_id = |&((project, _), need): &(Position, &Need)| {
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
fn in_text(options: LoadOptions, text: &str, shown: &str) -> Result<(Corpus, Position), Error> {
    let path = options.project_root.clone().unwrap_or_default().join(STAND_IN);
    let options =
        LoadOptions { paths: vec![path.clone()], overlay: vec![(path, text.to_owned())], force: true, ..options };
    in_file(options, Some(text), shown)
}

fn in_file(options: LoadOptions, text: Option<&str>, shown: &str) -> Result<(Corpus, Position), Error> {
    let mut workspace = Workspace::open(&options)?;
    workspace.settings.needs.types.extend(text.and_then(|text| declared_type(text, &workspace)));
    let corpus = Corpus::load(workspace)?;
    let found: Vec<_> = needs(&corpus).filter(|(_, need)| corpus.workspace.is_selected(need.place.path())).collect();
    if found.is_empty() {
        let cause = corpus.problems.iter().find(|problem| corpus.workspace.is_selected(problem.place.path()));
        let reason = format!("{shown} holds no need{}", cause.map(|it| format!(": {}", it.detail)).unwrap_or_default());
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
    let dialect = crate::rst::Dialect { infer_needs: true, ..Default::default() };
    let tree = crate::rst::parse(&TextFile::new(STAND_IN, text), &dialect, &|path, _| workspace.files.read(path));
    let first = tree.of_kind(crate::rst::NodeKind::Need).next();
    first.map(|need| tree.name(need).to_owned())
}

fn only(mut found: Vec<(Position, &Need)>, lead: &str, help: &str) -> Result<Position, Error> {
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

/// The path counts from the project root, as in the option, unless only the working directory has it.
fn cite(corpus: &mut Corpus, (project, position): Position, source_doc: String) {
    let files = &corpus.workspace.files;
    let need = &mut corpus.projects[project].needs.local[position];
    let citation = |item: &str| {
        let (path, function) = Tie::split(item);
        let from_here = Path::new(path).canonicalize().ok().map(|path| files.relative(&path));
        let path = Some(files.join("", path))
            .filter(|path| files.is_file(path))
            .or(from_here)
            .unwrap_or_else(|| files.join("", path));
        Tie { kind: TieKind::SourceDoc, source: corpus.sources.get(&path), function, place: need.anchor.clone() }
    };
    let citations = source_doc.split(',').map(str::trim).filter(|item| !item.is_empty()).map(citation).collect();
    (need.citations, need.other_ties, need.source_doc) = (citations, Vec::new(), Some(source_doc));
}

fn directive(id: &str, record: &Record) -> String {
    let source_doc = record.text("source_doc").filter(|path| !path.is_empty());
    let option = source_doc.map(|path| format!(":source_doc: {}\n", one_line(path))).unwrap_or_default();
    let block = format!(":id: {}\n{option}\n{}", one_line(id), record.content().unwrap_or_default());
    format!(".. need:: {}\n{}\n", one_line(id), textwrap::indent(&block, "   "))
}

/// A note if the documents no longer say what the file does. Without documents there is nothing to compare.
fn staleness(options: &LoadOptions, file: &NeedsFile, id: &str) -> Result<Option<String>, Error> {
    let corpus = match Corpus::load(Workspace::open(options)?) {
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
    Ok((!differences.is_empty()).then(note))
}
