//! What `context` prints, as JSON or Markdown.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::counted;
use super::markdown::{block, inline, section};
use crate::graph::context::{Context, Member, own_content};
use crate::graph::saved::need_urn;
use crate::needs::{Needs, ReferenceStatus};

const SCHEMA_VERSION: &str = "1.0";

#[derive(Serialize)]
pub struct ContextReport<'a> {
    schema_version: &'static str,
    id: &'a str,
    depth: u32,
    size: ContextSize,
    needs: Vec<NeedEntry<'a>>,
    terms: Vec<TermEntry<'a>>,
    files: Vec<FileEntry<'a>>,
    unresolved: Vec<LinkEntry<'a>>,
}

#[derive(Clone, Copy, Serialize)]
struct ContextSize {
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
    #[serde(skip)]
    is_markdown: bool,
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

impl<'a> ContextReport<'a> {
    pub fn new(context: &Context<'a>, needs: &'a Needs, depth: u32) -> Self {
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
            need.links.iter().filter(|link| link.verdict != ReferenceStatus::Accepted).map(|link| LinkEntry {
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
            size: ContextSize {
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

    pub fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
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
            block(out, if term.file.ends_with(".md") { "markdown" } else { "rst" }, term.definition)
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
            is_markdown: need.body.as_ref().is_some_and(|body| body.is_markdown()),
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
        block(
            out,
            if self.is_markdown { "markdown" } else { "rst" },
            format!("{}\n{}", options.collect::<String>(), self.content).trim(),
        )
    }
}
