//! What the code that `conf.py` loads can do to references. An extension in the repository is read to find out.

use super::RefInputs;
use crate::files::{Files, paths};

/// Calls by which an extension can define a target, or resolve a reference that has none.
const HOOKS: &[&str] = &[
    ".connect(",
    "add_crossref_type",
    "add_directive",
    "add_domain",
    "add_env_collector",
    "add_object_type",
    "add_post_transform",
    "add_source_",
    "add_transform",
    "override=True",
    "register_directive",
    "rst_epilog",
    "rst_prolog",
];

/// Ways in which a `setup` hands its work to code that is not read.
const DELEGATIONS: &[&str] = &["setup_extension", "(app)", "(app,"];

/// Parts of the names of common extensions that add no documents.
const WITHOUT_DOCUMENTS: &[&str] = &[
    "IPython",
    "argparse",
    "autodoc_pydantic",
    "bibtex",
    "breathe",
    "click",
    "codeautolink",
    "converter",
    "doctest",
    "hoverxref",
    "httpdomain",
    "issues",
    "lexer",
    "log_cabinet",
    "matplotlib",
    "numpydoc",
    "paramlinks",
    "programoutput",
    "prompt",
    "pygments",
    "redirect",
    "removed_in",
    "sphinxcontrib_trio",
    "theme",
    "towncrier",
    "youtube",
];

#[derive(Default)]
pub struct Extensions {
    /// One of them may define a target or hold a toctree.
    pub may_supply_targets: bool,
    /// One whose code is not in the repository may add documents.
    pub may_add_documents: bool,
}

impl Extensions {
    pub fn read(project: &RefInputs, files: &Files) -> Self {
        let Some(conf) = &project.sphinx.conf_path else {
            return Self { may_supply_targets: true, may_add_documents: true };
        };
        let mut all = Self::default();
        for name in project.sphinx.unknown_code() {
            let is_in_conf = name == "setup()" && project.sources.get(conf).text().contains("def setup(");
            let code = if is_in_conf { vec![conf.as_str()] } else { files_of(&name, files) };
            let uses = |words: &[&str]| {
                let is_use =
                    |line: &str| !line.trim_start().starts_with("def ") && words.iter().any(|it| line.contains(it));
                code.iter().any(|path| project.sources.get(path).text().lines().any(is_use))
            };
            let is_unread = code.is_empty() || uses(DELEGATIONS);
            all.may_supply_targets |= is_unread || uses(HOOKS);
            all.may_add_documents |= uses(&["found_docs", "add_source_"])
                || (is_unread && !WITHOUT_DOCUMENTS.iter().any(|it| name.contains(it)));
        }
        all
    }
}

/// The files of the repository that a module of this name may consist of.
fn files_of<'a>(module: &str, files: &'a Files) -> Vec<&'a str> {
    let (all, ending) = (files.all(), module.replace('.', "/"));
    let is_named = |path: &str| path.strip_suffix(&ending).is_some_and(|it| it.is_empty() || it.ends_with('/'));
    let is_part = |path: &&str| {
        path.strip_suffix(".py").is_some_and(|stem| {
            let folder = paths::parent(stem);
            is_named(stem) || (is_named(folder) && files.is_file(&paths::join(folder, "__init__.py")))
        })
    };
    all.into_iter().filter(is_part).collect()
}
