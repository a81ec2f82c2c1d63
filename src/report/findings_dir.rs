//! The folder of `--findings-dir`: one findings object for each grounded requirement.

use std::path::Path;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::findings::{self, Findings};
use super::write_json;
use crate::error::Error;
use crate::operations::check::Checked;

pub fn write(folder: &Path, checked: &Checked) -> Result<(), Error> {
    checked.corpus.workspace.files.make_folder(folder).map_err(|error| Error::io(folder, error))?;
    // Needs that share an ID share a file, and a pass must not hide a failure there.
    let mut by_id = IndexMap::new();
    for grounding in checked.with_findings() {
        let kept = by_id.entry(&checked.need(grounding).id).or_insert(grounding);
        if findings::blockers(grounding).next().is_some() {
            *kept = grounding;
        }
    }
    let written = Vec::from_iter(by_id).into_par_iter().map(|(id, grounding)| {
        let findings = Findings::new(checked.need(grounding), grounding);
        checked
            .corpus
            .workspace
            .files
            .write_report(&folder.join(findings::file_name(id)), |out| write_json(out, &findings))
    });
    written.collect::<Vec<_>>().into_iter().collect()
}
