//! `link`: adds references to a need's link option.

mod addition;
mod markdown;

use crate::corpus::{Corpus, LoadOptions, Project, Workspace};
use crate::diagnostic::{Fix, Note};
use crate::error::Error;
use crate::needs::Need;
use crate::text::Place;
use addition::Addition;

/// What was done to one option of one need.
pub struct Linked {
    pub need_id: String,
    pub option: String,
    pub place: Place,
    pub added: Vec<String>,
    /// The references that the option had already.
    pub skipped: Vec<String>,
    pub notes: Vec<Note>,
}

pub fn run(options: LoadOptions, need_id: &str, option: &str, ids: &[String]) -> Result<Linked, Error> {
    let workspace = Workspace::open(&options)?;
    let _lock = workspace.files.lock_for_editing();
    let corpus = Corpus::load(workspace)?;
    let (project, need) = corpus.find_need(need_id)?;
    let option = option.trim_matches(':').to_lowercase();
    let addition = Addition::plan(&project.needs, need, &option, ids)?;
    let unverified = addition.added.iter().filter_map(|link| Some((link, project.needs.reason(link)?)));
    let mut notes =
        Vec::from_iter(unverified.map(|(link, reason)| Note::new(format!("{} is not verified: {reason}.", link.text))));
    if let Some(edit) = &addition.edit {
        let cycle = write(options, &corpus, need, &option, &addition, edit)?;
        notes.extend(cycle.map(|path| Note::new(format!("{} lies on a cycle: {path}", need.id))));
    }
    let added = addition.added.iter().map(|link| link.text.to_string()).collect();
    Ok(Linked { need_id: need.id.clone(), option, place: need.place.clone(), added, skipped: addition.skipped, notes })
}

/// Tries the edit in memory first, and writes it only if it does just what was asked. Returns a cycle that it closes.
fn write(
    mut options: LoadOptions,
    corpus: &Corpus,
    need: &Need,
    option: &str,
    addition: &Addition,
    edit: &Fix,
) -> Result<Option<String>, Error> {
    let (file, files) = (&need.place.file, &corpus.workspace.files);
    let text = crate::fix::apply(file, [edit]);
    options.overlay.push((files.absolute(&file.path), text.clone()));
    let edited = Corpus::open(&options)?;
    let Some((project, edited_need)) =
        edited.find_need(&need.id).ok().filter(|(_, after)| addition.is_carried_out(need, after))
    else {
        let at = need.place.path_and_line();
        let reason = format!("adding to :{option}: at {at} would not give {} just these further links", need.id);
        let help = "Nothing was written. A default, a needextend or a fault in the directive is in the way: add the link by hand.";
        return Err(Error::refused(reason, help));
    };
    files.write(file, &text).map_err(|error| Error::io(&file.path, error))?;
    Ok(cycle_through(&edited, project, edited_need, option))
}

fn cycle_through(corpus: &Corpus, project: &Project, need: &Need, option: &str) -> Option<String> {
    let needs = &project.needs;
    let mut cycles = corpus.graph(project).cycles().iter();
    let cycle = cycles.find(|it| it.edges.iter().any(|edge| edge.from == need.index && edge.relation(needs) == option));
    Some(cycle?.path(needs))
}
