//! A PATH spares the engine the other files, and must lose no finding by that.

use super::{FALSE_CLAIM, SOURCE, TRUE_CLAIM};
use crate::support::Project;

/// It is about a document, and reports in the code that the project's needs cite.
const ROAMING_RULE: &str = "\
id: house.roaming
summary: A rule of a project may report anywhere.
for: {from: documents, where: {is: {path: docs/pump.rst}}}
each: {text: ValueError, in: {files: 'src/*.py'}}
steps:
  - fail: found
";

#[test]
fn each_file_alone_gets_the_findings_that_the_whole_run_has_in_it() {
    let pump = format!(
        ".. req:: Stop\n   :id: REQ_STOP\n   :source_doc: src/pump.py\n\n   {FALSE_CLAIM}\n\n\
         .. req:: Included\n   :id: REQ_INCLUDED\n   :source_doc: src/pump.py\n\n   .. include:: claim.inc\n\n\
         .. req:: Extended\n   :id: REQ_EXTENDED\n\n   {TRUE_CLAIM}\n"
    );
    let project = Project::new(&[
        ("docs/pump.rst", &pump),
        ("docs/claim.inc", &format!("{FALSE_CLAIM} \n")),
        ("docs/extend.rst", ".. needextend:: REQ_EXTENDED\n   :source_doc: src/gone.py\n"),
        ("src/pump.py", SOURCE),
        ("src/other.py", "raise ValueError\n"),
        ("rules/roaming.yaml", ROAMING_RULE),
    ]);
    let findings_in = |file: &str, paths: &[&str]| {
        let report = project.run(&[&["check", "--format", "concise", "--rules", "rules"], paths].concat()).stdout;
        Vec::from_iter(report.lines().filter(|line| line.starts_with(file)).map(str::to_owned))
    };
    for file in ["docs/pump.rst", "docs/claim.inc", "docs/extend.rst", "src/other.py"] {
        let in_whole_run = findings_in(file, &[]);
        assert!(!in_whole_run.is_empty(), "{file}");
        assert_eq!(findings_in(file, &[file]), in_whole_run);
    }
}
