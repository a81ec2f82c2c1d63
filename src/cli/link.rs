//! `link`: adds references to a need's link option.

use super::project::ProjectArgs;
use super::{Status, Terminal};
use crate::corpus::{Corpus, Project, Workspace};
use crate::error::Error;
use crate::graph::link::Addition;
use crate::needs::Need;
use crate::report::printable;

#[derive(clap::Args)]
pub struct Args {
    /// The ID of the need to change
    need: String,
    /// The link option, such as links or satisfies
    option: String,
    /// The references to add
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Status, Error> {
    let mut options = args.project.into_options(Vec::new());
    let corpus = Corpus::load(Workspace::open(&options)?)?;
    let (project, need) = corpus.find_need(&args.need)?;
    let option = args.option.trim_matches(':').to_lowercase();
    let addition = Addition::plan(&project.needs, need, &option, &args.ids)?;
    let (file, files) = (&need.place.file, &corpus.workspace.files);
    let at = need.place.path_and_line();

    let mut outcome = Vec::new();
    if let Some(edit) = &addition.edit {
        let text = crate::fix::apply(file, [edit]);
        options.overlay.push((files.absolute(&file.path), text.clone()));
        let edited = Corpus::load(Workspace::open(&options)?)?;
        let Some((edited_project, edited_need)) =
            edited.find_need(&need.id).ok().filter(|(_, after)| addition.is_carried_out(need, after))
        else {
            let reason = format!("adding to :{option}: at {at} would not give {} just these further links", need.id);
            let help = "Nothing was written. A default, a needextend or a fault in the directive is in the way: add the link by hand.";
            return Err(Error::refused(reason, help));
        };
        files.write(file, &text).map_err(|error| Error::io(&file.path, error))?;

        for link in &addition.added {
            if let Some(reason) = project.needs.reason(link) {
                terminal.note(&format!("{} is not verified: {reason}.", link.text));
            }
        }
        if let Some(path) = cycle_through(&edited, edited_project, edited_need, &option) {
            terminal.note(&format!("{} lies on a cycle: {path}", need.id));
        }
        let added: Vec<&str> = addition.added.iter().map(|link| &*link.text).collect();
        outcome.push(format!("Added {} to :{option}: of {} at {at}.", added.join(", "), need.id));
    }
    if !addition.skipped.is_empty() {
        outcome.push(format!(":{option}: of {} already has {}.", need.id, addition.skipped.join(", ")));
    }
    terminal.write(|out| outcome.iter().try_for_each(|line| writeln!(out, "{}", printable(line))))?;
    Ok(Status::Clean)
}

fn cycle_through(corpus: &Corpus, project: &Project, need: &Need, option: &str) -> Option<String> {
    let needs = &project.needs;
    let mut cycles = corpus.graph(project).cycles().iter();
    let cycle = cycles.find(|it| it.edges.iter().any(|edge| edge.from == need.index && edge.relation(needs) == option));
    Some(cycle?.path(needs))
}
