//! References into Python code: the roles of the Python domain, and the targets of autodoc.

mod built_in;
mod mentions;
mod search;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::any::AnyTarget;
use super::{CrossReference, MissingCause, Page, RefInputs, Supplier, Suppliers, TargetKind, TargetStatus};
use crate::code::python::{Absence, Importer, Packages};
use crate::config::sphinx::SphinxConfig;
use crate::files::Files;
use mentions::{Mention, Mentions, is_dotted_name, join};
use search::{ObjectSearch, SearchRange};

/// Parts of the names of documents that tell of earlier versions.
const HISTORY: &[&str] = &[
    "announce",
    "change",
    "deprecat",
    "history",
    "migrat",
    "news",
    "release",
    "upgrad",
    "whats-new",
    "whats_new",
    "whatsnew",
];

/// Directives that do the same.
const VERSION_NOTES: &[&str] =
    &["deprecated", "version-changed", "version-deprecated", "version-removed", "versionchanged", "versionremoved"];

pub struct PythonDomain<'a> {
    sphinx: &'a SphinxConfig,
    mentions: Mentions<'a>,
    search: ObjectSearch<'a>,
}

impl<'a> PythonDomain<'a> {
    pub fn read(project: &RefInputs<'a>, pages: &'a [Page<'a>], files: &'a Files) -> Self {
        let mut mentions = Mentions::read(project.sphinx, pages);
        let described = std::mem::take(&mut mentions.described);
        let contexts = mentions.roles.iter().chain(&mentions.imports).map(|it| &*it.context.module);
        let imported = mentions.imports.iter().map(|it| it.name.as_str());
        let modules: FxHashSet<&str> =
            described.iter().map(String::as_str).chain(contexts).chain(imported).map(first_part).collect();
        // A project that mentions no Python does not pay for a list of its files.
        let listed = if modules.is_empty() { Vec::new() } else { files.all() };
        let packages = Packages::find(listed, &project.sphinx.source_folder, |it| modules.contains(it));
        let search = ObjectSearch::new(Importer::new(packages, project.sources), described);
        Self { sphinx: project.sphinx, mentions, search }
    }

    /// The files of the packages that autodoc takes docstrings from, and whether it takes any from elsewhere.
    pub fn docstring_files(&self) -> (Vec<&'a str>, bool) {
        let packages = &self.search.importer.packages;
        let package = |it: &Mention| {
            let candidates = [&*it.name, &*it.context.module, &*it.context.class];
            candidates.into_iter().map(first_part).find(|it| packages.path(it).is_some()).map(str::to_owned)
        };
        let used: BTreeSet<Option<String>> = self.mentions.imports.iter().map(package).collect();
        let files = used.iter().flatten().flat_map(|it| packages.modules(it)).map(|(path, _)| path);
        (files.collect(), self.mentions.has_other_autodoc || used.contains(&None))
    }

    pub fn add_references(&self, suppliers: &Suppliers, anything: &AnyTarget, all: &mut Vec<CrossReference>) {
        for import in &self.mentions.imports {
            all.push(reference(TargetKind::AutodocTarget, import, self.import_standing(import)));
        }
        let mut known = FxHashMap::default();
        for role in &self.mentions.roles {
            let key = (&role.name, &role.context, role.markup, role.is_searched, is_history(role));
            let standing = known.entry(key).or_insert_with(|| self.role_standing(role, suppliers)).clone();
            all.push(match role.markup {
                "any" => {
                    reference(TargetKind::Any, role, anything.standing(role.page, &role.name, standing, suppliers))
                }
                _ => reference(TargetKind::PythonObject, role, standing),
            });
        }
    }

    fn import_standing(&self, import: &Mention) -> TargetStatus {
        let Err(absence) = self.find_import(import, &import.name) else { return TargetStatus::Found };
        let meant = self
            .search
            .correction(&import.name, absence == Absence::Undefined, |it| self.find_import(import, it).is_ok());
        let supplier = match absence {
            Absence::Undefined => None,
            Absence::Dynamic => Some(Supplier::RunTime),
            Absence::Foreign => Some(Supplier::OtherPackages),
        };
        TargetStatus::unless_supplied(supplier, meant.as_deref())
    }

    fn find_import(&self, import: &Mention, name: &str) -> Result<(), Absence> {
        let (importer, context) = (&self.search.importer, &import.context);
        match import.markup {
            "automodule" => return importer.resolve(name).map(drop),
            "members" => {
                // The fault of a holder that is not there is reported at the holder.
                let holders = [join(&context.module, &context.class), context.class.to_string()];
                let holder = holders.iter().find_map(|it| importer.resolve(it).ok()).ok_or(Absence::Foreign)?;
                return importer.resolve_in(holder, name).map(drop);
            }
            _ => {}
        }
        // A name without a module is in the current one. Only in a summary can it be a module itself.
        let parts = name.split('.').count();
        let is_member = matches!(import.markup, "automethod" | "autoattribute" | "autoproperty");
        let may_be_module = import.markup == "autosummary" && name.chars().all(|it| it.is_lowercase());
        let is_relative = (parts == 1 && !may_be_module) || (parts == 2 && is_member);
        self.search.find(name, context, SearchRange::Import).map_err(|absence| match absence {
            Absence::Foreign if is_relative => self.search.absence_in(context, name).unwrap_or(absence),
            _ => absence,
        })
    }

    fn role_standing(&self, role: &Mention, suppliers: &Suppliers) -> TargetStatus {
        let (name, context) = (role.name.as_str(), &role.context);
        if !is_dotted_name(name) {
            return TargetStatus::MISSING;
        }
        let is_listed = |name: &str| suppliers.inventories.has("py:", name);
        let absence = match self.search.find(name, context, SearchRange::Everywhere) {
            Err(_) if is_listed(name) || is_listed(&join(&context.module, name)) => return TargetStatus::Found,
            Err(Absence::Foreign) if is_surely_relative(role) => {
                self.search.absence_in(context, name).unwrap_or(Absence::Foreign)
            }
            Err(absence) => absence,
            Ok(()) => return TargetStatus::Found,
        };
        let sphinx_warns = role.markup == "any" || self.is_nitpicky();
        let supplier = match absence {
            _ if !sphinx_warns && is_history(role) => Some(Supplier::EarlierVersions),
            Absence::Undefined => None,
            Absence::Dynamic => Some(Supplier::RunTime),
            Absence::Foreign if sphinx_warns => suppliers.anywhere("py:", name),
            Absence::Foreign => Some(Supplier::OtherPackages),
        };
        let suggestion = self.correction(role, supplier.is_none());
        match supplier {
            None if !sphinx_warns || (absence == Absence::Undefined && suppliers.in_project().is_some()) => {
                TargetStatus::Missing { cause: Some(MissingCause::NotInCode), suggestion }
            }
            _ => TargetStatus::unless_supplied(supplier, suggestion.as_deref()),
        }
    }

    /// Where the name may be right after all, a plain word is corrected only to what Sphinx would link.
    fn correction(&self, role: &Mention, is_missing: bool) -> Option<String> {
        let is_distinctive = first_part(&role.name).contains(|it: char| it.is_uppercase() || it == '_');
        let no_context = Default::default();
        let (context, range) = match role.markup {
            "mod" if !role.is_searched => (&no_context, SearchRange::Context),
            _ if is_missing || role.is_searched || is_distinctive => (&role.context, SearchRange::Everywhere),
            _ => (&role.context, SearchRange::Context),
        };
        let may_be_built_in = role.markup != "mod" && !role.name.contains('.');
        let is_found =
            |it: &str| (may_be_built_in || !built_in::has(it)) && self.search.find(it, context, range).is_ok();
        self.search.correction(&role.name, is_missing, is_found)
    }

    /// Whether Sphinx warns of every Python reference that it cannot link, but for those that we know it to ignore.
    fn is_nitpicky(&self) -> bool {
        let is_known = |name| self.sphinx.raw(name).is_known();
        self.sphinx.raw("nitpicky").known().is_some_and(|it| **it == true)
            && is_known("nitpick_ignore")
            && is_known("nitpick_ignore_regex")
    }
}

fn reference(kind: TargetKind, mention: &Mention, standing: TargetStatus) -> CrossReference {
    let Mention { page, node, span, markup, name, .. } = mention;
    CrossReference::new(kind, name, page.tree.locate(*node, *span), page.weigh(*node, name, standing)).made_by(markup)
}

/// A name of one part that is neither built in nor a module can only belong to the module or class around it.
fn is_surely_relative(role: &Mention) -> bool {
    !role.name.contains('.') && !matches!(role.markup, "mod" | "obj" | "any")
}

fn is_history(role: &Mention) -> bool {
    let tree = role.page.tree;
    let paths = [
        role.page.docname.to_lowercase(),
        tree.file(role.node).path.rsplit('/').next().unwrap_or_default().to_lowercase(),
    ];
    paths.iter().any(|path| HISTORY.iter().any(|it| path.contains(it)))
        || tree.ancestors(role.node).any(|it| VERSION_NOTES.contains(&tree.name(it)))
}

fn first_part(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}
