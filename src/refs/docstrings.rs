//! The targets that autodoc brings in with docstrings. They are found by a search of the modules' lines.

use rustc_hash::FxHashSet;

use super::{TargetKind, names};
use crate::code::Sources;

#[derive(Default)]
pub struct Docstrings {
    targets: FxHashSet<(TargetKind, String)>,
    titles: FxHashSet<String>,
    /// Some of them hold a glossary, include a file or are filled in by code, so there may be more.
    pub is_incomplete: bool,
}

impl Docstrings {
    pub fn read(paths: &[&str], sources: &Sources) -> Self {
        let mut docstrings = Self::default();
        for path in paths {
            let source = sources.get(path);
            docstrings.is_incomplete |= source.file().is_err();
            let mut above = "";
            for line in source.text().lines() {
                let line = line.trim().trim_start_matches("#:").trim_start();
                let line = line.split_once("\"\"\"").filter(|(prefix, _)| prefix.len() <= 1).map_or(line, |it| it.1);
                docstrings.read_line(line, above);
                above = line;
            }
        }
        docstrings
    }

    /// `name` is normalised.
    pub fn defines(&self, kind: TargetKind, name: &str) -> bool {
        let kind = if kind == TargetKind::Equation { TargetKind::Label } else { kind };
        self.targets.contains(&(kind, name.to_owned()))
    }

    pub fn has_title(&self, name: &str) -> bool {
        self.titles.contains(name)
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.targets.iter().filter(|(kind, _)| *kind == TargetKind::Label).map(|(_, name)| name.as_str())
    }

    fn read_line(&mut self, line: &str, above: &str) {
        let between = |start: &str, end: &str| Some(line.strip_prefix(start)?.split_once(end)?.0);
        let target =
            line.strip_prefix(".. _").map(|it| it.split_once(": ").map_or(it.trim_end_matches([':', '"']), |it| it.0));
        let label = target.or_else(|| line.strip_prefix(":name: ")).or_else(|| line.strip_prefix(":label: "));
        let found =
            [(TargetKind::Label, label.map(|it| it.trim_matches('`'))), (TargetKind::Citation, between(".. [", "]"))];
        for (kind, name) in found.into_iter().filter_map(|(kind, name)| Some((kind, name?))) {
            self.is_incomplete |= name.contains(['{', '%']);
            self.targets.insert((kind, names::normalise(name)));
        }
        self.is_incomplete |= line.starts_with(".. glossary::") || line.starts_with(".. include::");
        let is_adornment = |mark: &u8| mark.is_ascii_punctuation() && line.bytes().all(|it| it == *mark);
        if line.len() >= 3 && line.as_bytes().first().is_some_and(is_adornment) && !above.is_empty() {
            self.titles.insert(names::normalise(above));
        }
    }
}
