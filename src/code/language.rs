//! The languages: each is a grammar crate, a row here and a facts file in `grammar/`.

use std::sync::OnceLock;

use super::table::Table;

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Whether a file can use the names of its package or its headers without importing each of them.
    pub shares_names: bool,
    grammar: fn() -> tree_sitter::Language,
    /// The language's facts file, after that of the language which it extends.
    pub(super) facts: &'static [&'static str],
    table: OnceLock<Table>,
}

macro_rules! language {
    ($name:literal, $grammar:path, [$($facts:literal),+], $extensions:expr, shares_names: $shares_names:literal) => {
        Language {
            name: $name,
            extensions: &$extensions,
            shares_names: $shares_names,
            grammar: || $grammar.into(),
            facts: &[$(include_str!(concat!("../../grammar/", $facts, ".facts"))),+],
            table: OnceLock::new(),
        }
    };
}

pub static LANGUAGES: [Language; 9] = [
    language!("Python", tree_sitter_python::LANGUAGE, ["python"], ["py", "pyi", "pyw"], shares_names: false),
    language!("Rust", tree_sitter_rust::LANGUAGE, ["rust"], ["rs"], shares_names: false),
    language!("C", tree_sitter_c::LANGUAGE, ["c"], ["c"], shares_names: true),
    // A `.h` file can be either, and the C++ grammar reads nearly all of C.
    language!(
        "C++",
        tree_sitter_cpp::LANGUAGE,
        ["c", "cpp"],
        ["cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "ipp", "inl", "tpp"], shares_names: true
    ),
    language!("Go", tree_sitter_go::LANGUAGE, ["go"], ["go"], shares_names: true),
    language!("Java", tree_sitter_java::LANGUAGE, ["java"], ["java"], shares_names: true),
    language!("JavaScript", tree_sitter_javascript::LANGUAGE, ["javascript"], ["js", "jsx", "mjs", "cjs"], shares_names: false),
    language!(
        "TypeScript",
        tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        ["javascript", "typescript"],
        ["ts", "mts", "cts"], shares_names: false
    ),
    language!("TypeScript", tree_sitter_typescript::LANGUAGE_TSX, ["javascript", "typescript"], ["tsx"], shares_names: false),
];

impl std::fmt::Debug for Language {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Language {
    pub fn of_path(path: &str) -> Option<&'static Self> {
        let (_, extension) = path.rsplit_once('.')?;
        LANGUAGES.iter().find(|language| language.extensions.iter().any(|it| it.eq_ignore_ascii_case(extension)))
    }

    /// Whether code in the two can call each other, as C and C++ can.
    pub(super) fn mixes_with(&self, other: &Self) -> bool {
        self.facts[0] == other.facts[0]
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
