//! Which versions of Sphinx-Needs may build a project.

use std::sync::LazyLock;

use regex::Regex;

use super::ConfValues;
use crate::files::{Files, paths};

/// The files that pin a Python package, the most exact first.
const PIN_FILES: [&str; 13] = [
    "uv.lock",
    "poetry.lock",
    "requirements.txt",
    "requirements.in",
    "requirements-docs.txt",
    "requirements_docs.txt",
    "docs-requirements.txt",
    "doc-requirements.txt",
    "requirements-dev.txt",
    "requirements/docs.txt",
    "pyproject.toml",
    "setup.cfg",
    "environment.yml",
];

/// Settings, each with the first major version that has it.
const INTRODUCED: [(&str, u32); 6] = [
    ("needs_schema_definitions", 6),
    ("needs_schema_definitions_from_json", 6),
    ("needs_fields", 7),
    ("needs_links", 7),
    ("needs_variant_data", 8),
    ("needs_variant_data_file", 8),
];

/// The package with its constraints: as pip writes them, as Poetry does, or as an entry of a lock file.
static REQUIREMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?im)^[^#\n]*?(?:^|[\s"'])sphinx[-_]needs(?:\[[^\]\n]*\])?(?:"\s*\nversion = "| *= *(?:\{[^\n]*version *= *)?"| *\(?)([=<>~^!]* *\d[\w.*,<>=~^! ]*)"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// A range of major versions. Sphinx-Needs changes how it reads a project only from one of these to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeedsVersion {
    oldest: u32,
    newest: u32,
}

impl Default for NeedsVersion {
    fn default() -> Self {
        Self { oldest: 4, newest: u32::MAX }
    }
}

impl NeedsVersion {
    /// From creqlint's setting, or else from the nearest file that pins it. The settings in use narrow it further.
    pub(super) fn read(files: &Files, values: &ConfValues, stated: Option<&str>) -> Self {
        let pinned = || values.uses_needs().then(|| pinned_near(files, values.conf_folder())).flatten();
        let version = stated.and_then(Self::parse).or_else(pinned).unwrap_or_default();
        let in_use = INTRODUCED.iter().filter(|(name, _)| values.is_set(name));
        in_use.fold(version, |version, &(_, major)| version.at_least(major))
    }

    /// From constraints such as `5.1`, `==6.3.0` or `>=5,<7`.
    pub fn parse(constraints: &str) -> Option<Self> {
        let mut range = Self::default();
        for constraint in constraints.split(',').map(str::trim).filter(|it| !it.is_empty()) {
            let (operator, number) = constraint.split_at(constraint.find(|it: char| it.is_ascii_digit())?);
            let (major, rest) = number.split_once('.').unwrap_or((number, ""));
            let major: u32 = major.parse().ok()?;
            match operator.trim() {
                "" | "=" | "==" | "===" | "~=" | "~" | "^" => range = Self { oldest: major, newest: major },
                ">" | ">=" => range.oldest = major,
                "<" if rest.trim_matches(['0', '.']).is_empty() => range.newest = major.saturating_sub(1),
                "<" | "<=" => range.newest = major,
                "!=" => {}
                _ => return None,
            }
        }
        (!constraints.trim().is_empty()).then_some(range)
    }

    /// A pin to an older version stands: that version passes over what it does not know.
    pub(super) fn at_least(self, major: u32) -> Self {
        if major > self.newest { self } else { Self { oldest: self.oldest.max(major), ..self } }
    }

    pub fn may_precede(self, major: u32) -> bool {
        self.oldest < major
    }

    pub fn precedes(self, major: u32) -> bool {
        self.newest < major
    }

    /// Whether it may lie on either side of a change that came with this version.
    pub fn straddles(self, major: u32) -> bool {
        self.may_precede(major) && !self.precedes(major)
    }
}

fn pinned_near(files: &Files, folder: &str) -> Option<NeedsVersion> {
    let folders = std::iter::successors(Some(folder), |it| (!it.is_empty()).then(|| paths::parent(it)));
    let mut candidates = folders.flat_map(|folder| PIN_FILES.map(|name| files.join(folder, name)));
    candidates.find_map(|path| pinned_in(&files.read(&path).ok()?.text))
}

fn pinned_in(text: &str) -> Option<NeedsVersion> {
    NeedsVersion::parse(REQUIREMENT.captures(text)?.get(1)?.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pins_are_read_as_each_tool_writes_them() {
        let range = |text| pinned_in(text).map(|it| (it.oldest, it.newest));
        assert_eq!(range("sphinx==8\r\nSphinx_Needs[plotting] == 5.1.0 \\\r\n  --hash=1"), Some((5, 5)));
        assert_eq!(range("docs = [\"sphinx\", \"sphinx-needs>=5,<7\"]"), Some((5, 6)));
        assert_eq!(range("sphinx-needs<6.2  # for now"), Some((4, 6)));
        assert_eq!(range("sphinx-needs = \"^4.2\""), Some((4, 4)));
        assert_eq!(range("sphinx-needs = {version = \"~6.3\", optional = true}"), Some((6, 6)));
        assert_eq!(range("[[package]]\r\nname = \"sphinx-needs\"\r\nversion = \"8.5.0\"\r\n"), Some((8, 8)));
        for text in ["sphinx-needs\n", "# sphinx-needs==4.2", "my-sphinx-needs==1", "sphinx-needs-extra==1"] {
            assert_eq!(range(text), None, "{text}");
        }
    }
}
