//! `context`: what someone who works on a need has to read.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::graph::load_corpus;
use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::error::Error;
use crate::graph::context::{Context, Member, own_content};
use crate::graph::saved::need_urn;
use crate::needs::{Needs, Verdict};
use crate::report::{counted, printable};
use crate::text::one_line;

const SCHEMA_VERSION: &str = "1.0";

#[derive(clap::Args)]
pub struct Args {
    /// The need's ID
    id: String,
    /// How many links away to follow the link types that are not acyclic [default: graph.context_depth, or 1]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The form of the context
    #[arg(long, default_value = "markdown")]
    format: Format,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "md")]
    Markdown,
    Json,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let corpus = load_corpus(&args.project.into_options(Vec::new()), terminal)?;
    let (project, need) = corpus.find_need(&args.id)?;
    if !need.is_accepted() {
        terminal.note(&format!("Sphinx drops {}; `creqlint check` says why.", need.id));
    }
    let graph = corpus.graph(project);
    let depth = args.depth.unwrap_or(graph.settings.context_depth);
    let reading = Reading::new(&graph.context(need, depth), &project.needs, depth);
    match args.format {
        Format::Markdown => terminal.write(|out| reading.write_markdown(out))?,
        Format::Json => terminal.json(&reading)?,
    }
    Ok(Status::Clean)
}

#[derive(Serialize)]
struct Reading<'a> {
    schema_version: &'static str,
    id: &'a str,
    depth: u32,
    size: Size,
    needs: Vec<NeedEntry<'a>>,
    terms: Vec<TermEntry<'a>>,
    files: Vec<FileEntry<'a>>,
    unresolved: Vec<LinkEntry<'a>>,
}

#[derive(Clone, Copy, Serialize)]
struct Size {
    needs: usize,
    terms: usize,
    files: usize,
    /// In the needs and the terms.
    words: usize,
    /// In the cited files.
    lines: usize,
    /// In all of it.
    characters: usize,
}

#[derive(Serialize)]
struct NeedEntry<'a> {
    id: &'a str,
    urn: String,
    #[serde(rename = "type")]
    need_type: &'a str,
    title: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    distance: u32,
    via: Option<Via<'a>>,
    options: indexmap::IndexMap<&'a str, &'a str>,
    content: Cow<'a, str>,
}

#[derive(Serialize)]
struct Via<'a> {
    id: &'a str,
    relation: &'a str,
}

#[derive(Serialize)]
struct TermEntry<'a> {
    term: &'a str,
    definition: &'a str,
    file: &'a str,
    line: usize,
}

#[derive(Serialize)]
struct FileEntry<'a> {
    path: &'a str,
    lines: Option<usize>,
    problem: Option<String>,
}

#[derive(Serialize)]
struct LinkEntry<'a> {
    id: &'a str,
    relation: &'a str,
    #[serde(rename = "ref")]
    reference: &'a str,
    reason: &'static str,
}

impl<'a> Reading<'a> {
    fn new(context: &Context<'a>, needs: &'a Needs, depth: u32) -> Self {
        let terms = context.terms().into_iter().map(|term| TermEntry {
            term: &term.name,
            definition: &term.definition,
            file: term.place.path(),
            line: term.place.line(),
        });
        let files = context.files().into_iter().map(|source| FileEntry {
            path: &source.path,
            lines: source.file().ok().map(|file| file.text.lines().count()),
            problem: source.file().err().map(ToString::to_string),
        });
        let unresolved = context.members.iter().flat_map(|member| {
            let need = member.need;
            need.links.iter().filter(|link| link.verdict != Verdict::Accepted).map(|link| LinkEntry {
                id: &need.id,
                relation: &link.option,
                reference: &link.text,
                reason: link.verdict.name(),
            })
        });
        Self {
            schema_version: SCHEMA_VERSION,
            id: &context.members[0].need.id,
            depth,
            size: Size {
                needs: context.members.len(),
                terms: terms.len(),
                files: files.len(),
                words: context.words(),
                lines: context.lines(),
                characters: context.characters(),
            },
            needs: context.members.iter().map(|member| NeedEntry::new(member, needs)).collect(),
            terms: terms.collect(),
            files: files.collect(),
            unresolved: unresolved.collect(),
        }
    }

    fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let size = self.size;
        writeln!(out, "# Context of {}\n", inline(self.id))?;
        writeln!(
            out,
            "Size: {} and {} ({}), {} ({}); {} in all.",
            counted(size.needs, "need"),
            counted(size.terms, "glossary term"),
            counted(size.words, "word"),
            counted(size.files, "cited file"),
            counted(size.lines, "line"),
            counted(size.characters, "character"),
        )?;
        section(out, "Needs", &self.needs, NeedEntry::write_markdown)?;
        section(out, "Glossary", &self.terms, |term, out| {
            writeln!(out, "\n### {}\n\nDefined at {}:{}.", inline(term.term), inline(term.file), term.line)?;
            block(out, term.definition)
        })?;
        section(out, "Cited files\n", &self.files, |file, out| {
            let about = file.lines.map(|lines| counted(lines, "line")).or(file.problem.clone()).unwrap_or_default();
            writeln!(out, "- {} ({})", inline(file.path), inline(&about))
        })?;
        section(out, "Links that could not be followed\n", &self.unresolved, |link, out| {
            writeln!(
                out,
                "- {} {} {} ({})",
                inline(link.id),
                inline(link.relation),
                inline(link.reference),
                link.reason
            )
        })
    }
}

impl<'a> NeedEntry<'a> {
    fn new(&Member { need, distance, via }: &Member<'a>, needs: &'a Needs) -> Self {
        let place = (!need.is_external()).then_some(&need.place);
        Self {
            id: &need.id,
            urn: need_urn(&need.type_name, &need.id),
            need_type: &need.type_name,
            title: &need.title,
            file: place.map(|place| place.path()),
            line: place.map(|place| place.line()),
            distance,
            via: via.map(|edge| Via { id: &needs.get(edge.from).id, relation: edge.relation(needs) }),
            options: need.options.iter().map(|it| (&*it.name, &*it.value)).filter(|&(name, _)| name != "id").collect(),
            content: own_content(need),
        }
    }

    fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let title = if self.title.is_empty() { String::new() } else { format!(": {}", inline(self.title)) };
        let place = self.file.zip(self.line).map(|(file, line)| format!("at {}:{line}", inline(file)));
        let via = self.via.as_ref().map(|via| format!(", through {} of {}", inline(via.relation), inline(via.id)));
        writeln!(out, "\n### {}{title}\n", inline(self.id))?;
        let place = place.as_deref().unwrap_or("of another project");
        writeln!(out, "The {} {place}{}.", inline(self.need_type), via.unwrap_or_default())?;
        let options = self.options.iter().map(|(name, value)| format!(":{name}: {}\n", value.replace('\n', " ")));
        block(out, format!("{}\n{}", options.collect::<String>(), self.content).trim())
    }
}

fn section<T>(
    out: &mut dyn Write,
    heading: &str,
    entries: &[T],
    write: impl Fn(&T, &mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if !entries.is_empty() {
        writeln!(out, "\n## {heading}")?;
    }
    entries.iter().try_for_each(|entry| write(entry, out))
}

/// Users' text within a line of Markdown.
fn inline(text: &str) -> String {
    let (mut escaped, mut in_word) = (String::new(), false);
    for character in one_line(&printable(text)).chars() {
        // Inside a word, an underscore opens no emphasis and a hyphen starts no list.
        in_word = character.is_alphanumeric() || in_word && "_-".contains(character);
        if !in_word && "\\`*_[]<>&#|~$+-".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Users' reStructuredText, in a fence that nothing in it can close.
fn block(out: &mut dyn Write, rst: &str) -> io::Result<()> {
    if rst.is_empty() {
        return Ok(());
    }
    let longest_run = rst.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run.max(2) + 1);
    writeln!(out, "\n{fence}rst")?;
    rst.lines().try_for_each(|line| writeln!(out, "{}", printable(line.trim_end())))?;
    writeln!(out, "{fence}")
}
