//! `ids`: the declared IDs, the rejected references and the coverage.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::graph::load_corpus;
use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::corpus::{Corpus, Workspace};
use crate::engine::tally::{Tally, tally};
use crate::error::Error;
use crate::needs::{Need, Needs, Origin, Reference, Verdict};
use crate::report::{Look, counted, printable};
use crate::rule::{RuleOptions, RuleSet};

const SCHEMA_VERSION: &str = "1.0";
/// The rules whose passes and failures are the coverage of the code.
const COVERAGE_FAMILY: &str = "trace";

#[derive(clap::Args)]
pub struct Args {
    /// The documents or folder to report on [default: .]
    path: Option<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let corpus = load_corpus(&args.project.into_options(args.path.into_iter().collect()), terminal)?;
    let mut inventory = Inventory::take(corpus);
    inventory.coverage.trace = trace(corpus)?;
    match args.format {
        Format::Human => terminal.write(|out| inventory.write(out, &terminal.stdout_look()))?,
        Format::Json => terminal.json(&inventory)?,
    }
    Ok(Status::Clean)
}

/// `None` until `sources` says what the project's code is.
fn trace(corpus: &Corpus) -> Result<Option<BTreeMap<String, Tally>>, Error> {
    if corpus.workspace.settings.sources.is_empty() {
        return Ok(None);
    }
    let options = RuleOptions { select: Some(vec![COVERAGE_FAMILY.to_owned()]), ..RuleOptions::default() };
    let tallies = tally(corpus, &RuleSet::load(&corpus.workspace, &options)?).into_iter();
    Ok(Some(tallies.filter_map(|it| Some((it.rule.split_once('.')?.1.to_owned(), it))).collect()))
}

#[derive(Default, Serialize)]
struct Inventory<'a> {
    schema_version: &'static str,
    /// By kind.
    parsed_spec_ids: BTreeMap<String, Vec<String>>,
    /// By the need that holds them.
    rejected_requirement_refs: BTreeMap<String, Vec<Rejected<'a>>>,
    /// Those in running text and in code.
    rejected_other_refs: Vec<Rejected<'a>>,
    coverage: Coverage,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Rejected<'a> {
    #[serde(rename = "ref")]
    reference: &'a str,
    reason: &'static str,
    detail: String,
    nearest: Option<&'a str>,
    /// Whether `check` takes it for an error.
    fails: bool,
    file: &'a str,
    line: usize,
    column: usize,
}

#[derive(Default, Serialize)]
struct Coverage {
    needs: usize,
    linked: usize,
    unlinked: Vec<String>,
    /// By the name of a rule.
    trace: Option<BTreeMap<String, Tally>>,
}

impl<'a> Inventory<'a> {
    fn take(corpus: &'a Corpus) -> Self {
        let mut inventory = Self { schema_version: SCHEMA_VERSION, ..Self::default() };
        for project in &corpus.projects {
            inventory.add_ids(&project.needs, &corpus.workspace);
            inventory.add_references(&project.needs, &corpus.workspace);
        }
        // A document under two nested conf.py is in two projects.
        for ids in inventory.parsed_spec_ids.values_mut().chain([&mut inventory.coverage.unlinked]) {
            ids.sort_unstable_by(|one, other| natord::compare(one, other).then_with(|| one.cmp(other)));
            ids.dedup();
        }
        for rejected in inventory.rejected_requirement_refs.values_mut().chain([&mut inventory.rejected_other_refs]) {
            rejected.sort_by_key(|it| (it.file, it.line, it.column));
            rejected.dedup();
        }
        inventory.coverage.needs = inventory.parsed_spec_ids.values().map(Vec::len).sum();
        inventory.coverage.linked = inventory.coverage.needs - inventory.coverage.unlinked.len();
        inventory
    }

    fn add_ids(&mut self, needs: &Needs, workspace: &Workspace) {
        let is_parsed =
            |need: &&Need| workspace.selects_need(need) && needs.scheme.preset_complaint(&need.id).is_none();
        for need in needs.accepted().filter(is_parsed) {
            let id = needs.scheme.canonical(&need.id);
            let kind = needs.scheme.preset_kind(&id).unwrap_or(&need.type_name);
            self.parsed_spec_ids.entry(kind.to_owned()).or_default().push(id.to_string());
            if needs.incoming(need).all(|link| link.from == Some(need.index)) {
                self.coverage.unlinked.push(id.into_owned());
            }
        }
    }

    fn add_references(&mut self, needs: &'a Needs, workspace: &Workspace) {
        let is_listed = |it: &&Reference| {
            !matches!(it.verdict, Verdict::Accepted | Verdict::Unverified) && it.origin != Origin::Prose
        };
        for reference in needs.references().filter(is_listed) {
            let list = match reference.from.map(|holder| needs.get(holder)) {
                Some(holder) if workspace.selects_need(holder) => {
                    self.rejected_requirement_refs.entry(needs.scheme.canonical(&holder.id).into()).or_default()
                }
                None if workspace.is_selected(reference.place.path()) => &mut self.rejected_other_refs,
                _ => continue,
            };
            let start = reference.place.start();
            list.push(Rejected {
                reference: &reference.text,
                reason: reference.verdict.name(),
                detail: needs.reason(reference).unwrap_or_default(),
                nearest: needs.nearest(reference),
                fails: reference.is_rejected(),
                file: reference.place.path(),
                line: start.line,
                column: start.column,
            });
        }
    }

    fn write(&self, out: &mut dyn Write, look: &Look) -> io::Result<()> {
        for (kind, ids) in &self.parsed_spec_ids {
            write_list(out, kind, ids, look)?;
        }
        let held = self.rejected_requirement_refs.iter().flat_map(|(id, all)| all.iter().map(move |it| (Some(id), it)));
        let rejected: Vec<_> = held.chain(self.rejected_other_refs.iter().map(|it| (None, it))).collect();
        if !rejected.is_empty() {
            writeln!(out, "Rejected references ({})", rejected.len())?;
            for &(holder, it) in &rejected {
                let holder = holder.map(|id| format!(" in {id}")).unwrap_or_default();
                let nearest = it.nearest.map(|id| format!("; did you mean {id}?")).unwrap_or_default();
                let harmless = if it.fails { "" } else { ", which is no error" };
                let Rejected { file, line, column, reference, reason, detail, .. } = it;
                let entry =
                    format!("{file}:{line}:{column}: {reference}{holder} is {reason}{harmless}: {detail}{nearest}");
                writeln!(out, "  {}", printable(&entry))?;
            }
            writeln!(out)?;
        }
        let Coverage { needs, linked, unlinked, trace } = &self.coverage;
        write_list(out, "Needs that nothing links to", unlinked, look)?;
        match trace {
            Some(tallies) => write_tallies(out, tallies, look)?,
            None => writeln!(out, "Set `sources` in creqlint.toml to see how much of the code is covered.")?,
        }
        let (ids, rejected) = (counted(*needs, "ID"), counted(rejected.len(), "rejected reference"));
        writeln!(out, "{ids}, {linked} of them linked to. {rejected}.")
    }
}

fn write_list(out: &mut dyn Write, heading: &str, items: &[String], look: &Look) -> io::Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(out, "{} ({})\n{}\n", printable(heading), items.len(), look.wrap("  ", &printable(&items.join(", "))))
}

fn write_tallies(out: &mut dyn Write, tallies: &BTreeMap<String, Tally>, look: &Look) -> io::Result<()> {
    for Tally { summary, covered, total, uncovered, .. } in tallies.values().filter(|tally| tally.total > 0) {
        writeln!(out, "{}", look.wrap(&format!("{covered} of {total}: "), &printable(summary)))?;
        for item in uncovered {
            let name = item.name.as_ref().map(|name| format!(":{}: {name}", item.line)).unwrap_or_default();
            writeln!(out, "  uncovered: {}{}", printable(&item.file), printable(&name))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
