//! The languages: each is a grammar crate, a row here and a facts file in `grammar/`.

use std::sync::OnceLock;

use super::table::Table;

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    grammar: fn() -> tree_sitter::Language,
    /// The language's facts file, after that of the language which it extends.
    pub(super) facts: &'static [&'static str],
    table: OnceLock<Table>,
}

macro_rules! language {
    ($name:literal, $grammar:path, [$($facts:literal),+], $extensions:expr) => {
        Language {
            name: $name,
            extensions: &$extensions,
            grammar: || $grammar.into(),
            facts: &[$(include_str!(concat!("../../grammar/", $facts, ".facts"))),+],
            table: OnceLock::new(),
        }
    };
}

pub static LANGUAGES: [Language; 1] =
    [language!("Python", tree_sitter_python::LANGUAGE, ["python"], ["py", "pyi", "pyw"])];

impl Language {
    pub fn of_path(path: &str) -> Option<&'static Self> {
        let (_, extension) = path.rsplit_once('.')?;
        LANGUAGES.iter().find(|language| language.extensions.iter().any(|it| it.eq_ignore_ascii_case(extension)))
    }

    pub(super) fn grammar(&self) -> tree_sitter::Language {
        (self.grammar)()
    }

    /// Compiled on first use, so that a project pays only for its own languages.
    pub(super) fn table(&self) -> &Table {
        self.table.get_or_init(|| {
            Table::compile(&self.grammar(), self.facts).expect("the facts files are embedded, and a test compiles them")
        })
    }
}
