//! Reads and parses the documents of each project, and collects their needs.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::discovery::{Discovery, Plan};
use super::{Corpus, Project, Workspace};
use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::Problem;
use crate::error::Error;
use crate::needs::{Inputs, Needs};
use crate::rst::{self, Dialect, Document, NodeKind};
use crate::source::Sources;
use crate::text::{Encoding, Files, ReadError, TextFile, paths};

const PROLOG: &str = "<rst_prolog>";
const EPILOG: &str = "<rst_epilog>";

/// A file with one of these suffixes is code or data, even when a PATH names it.
const NEVER_RST: &str = "bazel bzl c cc cfg cjs cmake cpp cs css csv cts cxx gif go h hh hpp html hxx ini ipynb java \
    jpeg jpg js json jsx kt lock md mjs mts pdf png puml py pyi rb rs sh sql svg toml ts tsx xml yaml yml";

impl Corpus {
    pub fn load(mut workspace: Workspace) -> Result<Self, Error> {
        let mut found = Discovery::run(&workspace);
        let sources = Sources::new(Arc::clone(&workspace.files));
        let plans = std::mem::take(&mut found.plans);
        let mut drafts: Vec<Draft> = plans.into_par_iter().map(|plan| Draft::read(plan, &workspace)).collect();
        let aliases = hide_ignored(&mut workspace, &found, &drafts);
        drafts.push(read_loose(&workspace, &found, &drafts, &aliases));
        drafts.par_iter_mut().for_each(|draft| draft.collect_needs(&workspace, &sources));
        let mut notes = read_named(&workspace, &sources, &mut drafts, &aliases);
        let mut needs: Vec<&mut Needs> = drafts.iter_mut().map(|draft| &mut draft.needs).collect();
        Needs::link_code(&mut needs, &workspace.settings, &sources);
        select_companions(&mut workspace, &drafts, &aliases);
        if !has_anything_to_check(&workspace, &found, &drafts) {
            return Err(Error::NoDocuments(workspace.selection.describe()));
        }

        let mut problems = Vec::new();
        drafts.retain(|draft| !draft.is_empty());
        let projects: Vec<Project> = drafts.into_iter().map(|draft| draft.finish(&workspace, &mut problems)).collect();
        let none_is_selected = !projects.iter().any(|project| project.selected);
        notes.extend(projects.iter().filter(|project| project.selected || none_is_selected).flat_map(notes_on));
        Ok(Self { workspace, projects, sources, problems, notes })
    }
}

/// A project while it is being loaded.
struct Draft {
    plan: Plan,
    dialect: Dialect,
    documents: Vec<Arc<Document>>,
    regular_documents: usize,
    unread_documents: Vec<String>,
    needs: Needs,
}

impl Draft {
    fn read(mut plan: Plan, workspace: &Workspace) -> Self {
        let (listed, dialect) = (std::mem::take(&mut plan.documents), dialect(&plan.sphinx, workspace));
        let (documents, unread_documents, needs) = Default::default();
        let mut draft = Self { plan, dialect, documents, regular_documents: 0, unread_documents, needs };
        draft.add(&workspace.files, listed);
        draft.regular_documents = draft.documents.len();
        draft
    }

    fn add(&mut self, files: &Files, documents: Vec<(String, String)>) {
        let trees: Vec<_> = documents.par_iter().map(|(_, path)| self.parse(files, path)).collect();
        for ((docname, path), tree) in documents.into_iter().zip(trees) {
            match tree {
                Ok(tree) => self.documents.push(Arc::new(Document { docname, tree })),
                Err(error) => {
                    self.plan.problems.push(Problem::unread(files, &path, &error));
                    self.unread_documents.push(docname);
                }
            }
        }
    }

    fn parse(&self, files: &Files, path: &str) -> Result<rst::Tree, ReadError> {
        let sphinx = &self.plan.sphinx;
        let open = |argument: &str, encoding: Option<&str>| {
            let named =
                |name: &str| Encoding::named(name).ok_or_else(|| ReadError::Io(format!("unknown encoding {name}")));
            let encoding = encoding.map_or(Ok(sphinx.sources.encoding), named)?;
            files.read_as(&sphinx.resolve(files, path, argument), encoding)
        };
        Ok(rst::parse(&files.read_as(path, sphinx.sources.encoding)?, &self.dialect, &open))
    }

    fn collect_needs(&mut self, workspace: &Workspace, sources: &Sources) {
        if !self.documents.is_empty() {
            let foreign = self.plan.foreign_documents.iter().map(|(_, path)| path);
            let unread: Vec<String> = foreign.chain(&self.unread_documents).cloned().collect();
            self.needs = Needs::collect(&Inputs {
                documents: &self.documents,
                sphinx: &self.plan.sphinx,
                settings: &workspace.settings,
                files: &workspace.files,
                sources,
                tailoring_folder: &workspace.tailoring_folder,
                unread: &unread,
            });
        }
    }

    /// Documents, what they include, and what could not be read.
    fn paths(&self) -> impl Iterator<Item = &str> {
        let read = self.documents.iter().flat_map(|it| &it.tree.files).map(|file| file.path.as_str());
        read.chain(self.plan.problems.iter().map(|problem| problem.place.path()))
    }

    fn is_empty(&self) -> bool {
        self.paths().next().is_none() && self.plan.foreign_documents.is_empty()
    }

    fn finish(mut self, workspace: &Workspace, problems: &mut Vec<Problem>) -> Project {
        let selected = self.paths().any(|path| workspace.is_selected(path))
            || self.needs.local.iter().any(|need| workspace.selects_need(need));
        problems.append(&mut self.plan.sphinx.problems);
        problems.append(&mut self.plan.problems);
        problems.extend(self.documents.iter().flat_map(|it| &it.tree.problems).cloned());
        problems.extend(self.needs.problems.iter().cloned());
        Project {
            sphinx: self.plan.sphinx,
            documents: self.documents,
            needs: self.needs,
            selected,
            foreign_documents: self.plan.foreign_documents,
            unread_documents: self.unread_documents,
            regular_documents: self.regular_documents,
        }
    }
}

fn dialect(sphinx: &SphinxConfig, workspace: &Workspace) -> Dialect {
    Dialect {
        need_types: sphinx.needs.types.value.iter().map(|it| it.directive.clone()).collect(),
        infer_needs: !sphinx.needs.types.is_known(),
        containers: workspace.settings.rst.containers.iter().cloned().collect(),
        unknown_extensions: sphinx.unknown_extensions,
        prolog: sphinx.sources.prolog.as_ref().map(|text| TextFile::new(PROLOG, text)),
        epilog: sphinx.sources.epilog.as_ref().map(|text| TextFile::new(EPILOG, text)),
    }
}

/// Files that Sphinx reads through a link, each with its real path.
type Aliases = Vec<(String, String)>;

/// Sphinx reads what git ignores. So do we, so that links to it resolve, but we do not report on it.
fn hide_ignored(workspace: &mut Workspace, found: &Discovery, drafts: &[Draft]) -> Aliases {
    let (files, mut aliases) = (&workspace.files, Aliases::new());
    let unlisted: FxHashSet<&str> = drafts.iter().flat_map(Draft::paths).filter(|it| !found.is_listed(it)).collect();
    for path in unlisted {
        let Some(real) = files.real_path(path).filter(|real| files.is_file(real)) else { continue };
        if !found.is_listed(&real) && found.searched.iter().any(|folder| files.below(folder, &real).is_some()) {
            workspace.selection.ignored.insert(path.to_owned());
        } else if real != path {
            aliases.push((path.to_owned(), real));
        }
    }
    workspace.selection.ignored.extend([PROLOG, EPILOG].map(str::to_owned));
    aliases
}

fn paths_in_use<'a>(drafts: &'a [Draft], aliases: &'a Aliases) -> FxHashSet<&'a str> {
    drafts.iter().flat_map(Draft::paths).chain(aliases.iter().map(|(_, real)| real.as_str())).collect()
}

/// The files outside any Sphinx project, but for those that another document includes.
fn read_loose(workspace: &Workspace, found: &Discovery, drafts: &[Draft], aliases: &Aliases) -> Draft {
    let in_use = if found.loose.is_empty() { FxHashSet::default() } else { paths_in_use(drafts, aliases) };
    let loose: Vec<String> = found.loose.iter().filter(|path| !in_use.contains(path.as_str())).cloned().collect();
    let mut draft = Draft::read(found.plain_plan(workspace, &loose), workspace);
    let mut fragments = FxHashSet::default();
    for document in &draft.documents {
        // Of files that include each other, the first stays.
        if !fragments.contains(&document.tree.files[0].path) {
            fragments.extend(included_whole(document).map(str::to_owned));
        }
    }
    draft.documents.retain(|document| !fragments.contains(&document.tree.files[0].path));
    draft.regular_documents = draft.documents.len();
    draft
}

fn included_whole(document: &Document) -> impl Iterator<Item = &str> {
    let tree = &document.tree;
    let includes = tree.of_kind(NodeKind::Directive).take_while(|_| tree.files.len() > 1);
    includes
        .filter(|&it| tree.name(it) == "include" && tree.children(it).all(|it| tree.node(it).kind != NodeKind::Option))
        .filter_map(|it| Some(tree.file(tree.children(it).last()?).path.as_str()))
        .filter(|path| *path != tree.files[0].path)
}

/// Reads each file that a PATH names and nothing has read or cited, whatever its suffix. Returns notes on the others.
fn read_named(workspace: &Workspace, sources: &Sources, drafts: &mut [Draft], aliases: &Aliases) -> Vec<String> {
    let (files, selection) = (&workspace.files, &workspace.selection);
    if selection.files.is_empty() {
        return Vec::new();
    }
    let in_use = paths_in_use(drafts, aliases);
    let citations = drafts.iter().flat_map(|draft| &draft.needs.local).flat_map(|need| &need.citations);
    let cited: FxHashSet<&str> = citations.map(|citation| citation.source.path.as_str()).collect();
    let (mut added, mut left_out) = (vec![Vec::new(); drafts.len()], Vec::new());
    for path in selection.files.iter().filter(|path| files.entry(path) != Err(ReadError::NotFound)) {
        if !selection.force && (cited.contains(path.as_str()) || is_never_rst(path)) {
            continue;
        }
        let depth = |draft: &Draft| draft.plan.sphinx.conf_path.as_ref().map(|_| draft.plan.sphinx.source_folder.len());
        let around = (0..drafts.len()).filter(|&at| drafts[at].plan.holds(files, path));
        let owner = around.max_by_key(|&at| depth(&drafts[at])).unwrap_or(drafts.len() - 1);
        let (plan, is_read) = (&drafts[owner].plan, in_use.contains(path.as_str()));
        let sphinx_excludes_it = !is_read && !selection.force && plan.sphinx.excludes(files, path);
        if workspace.is_excluded(path) || sphinx_excludes_it {
            left_out.push(path.as_str());
        } else if !is_read {
            added[owner].push((plan.name_of(files, path), path.clone()));
        }
    }
    for (draft, documents) in drafts.iter_mut().zip(added).filter(|(_, documents)| !documents.is_empty()) {
        draft.add(files, documents);
        draft.collect_needs(workspace, sources);
    }
    left_out.iter().map(|path| format!("{path} is excluded by the configuration, so it was not checked.")).collect()
}

fn is_never_rst(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, suffix)| NEVER_RST.split(' ').any(|it| it.eq_ignore_ascii_case(suffix)))
}

/// A document is reported with what it includes, and a project with its configuration.
fn select_companions(workspace: &mut Workspace, drafts: &[Draft], aliases: &Aliases) {
    let linked = aliases.iter().filter(|(_, real)| workspace.is_selected(real)).map(|(path, _)| path.clone());
    let linked: Vec<String> = linked.collect();
    workspace.selection.companions.extend(linked);
    let mut companions = Vec::new();
    for draft in drafts {
        let trees = draft.documents.iter().map(|document| &document.tree);
        let selected: Vec<_> = trees.filter(|tree| workspace.is_selected(&tree.files[0].path)).collect();
        companions.extend(selected.iter().flat_map(|tree| &tree.files[1..]).map(|file| file.path.as_str()));
        if !selected.is_empty() {
            companions.extend(draft.plan.sphinx.problems.iter().map(|problem| problem.place.path()));
        }
    }
    workspace.selection.companions.extend(companions.into_iter().map(str::to_owned));
}

/// A PATH without documents still counts if it is or holds code, which requirements elsewhere may cite.
fn has_anything_to_check(workspace: &Workspace, found: &Discovery, drafts: &[Draft]) -> bool {
    let covers = |path: &str| workspace.selection.covers(&workspace.files, path);
    let has_documents = drafts.iter().any(|draft| draft.paths().next().is_some());
    let cites_a_path = || drafts.iter().flat_map(|it| &it.needs.local).any(|need| workspace.selects_need(need));
    let names_rst = workspace.selection.files.iter().any(|path| !is_never_rst(path));
    let holds_code = || found.listing.iter().any(|path| covers(path) && is_code(path));
    names_rst
        || drafts.iter().flat_map(Draft::paths).any(|path| covers(path) || workspace.is_selected(path))
        || (has_documents && (!workspace.selection.files.is_empty() || cites_a_path() || holds_code()))
}

fn is_code(path: &str) -> bool {
    is_never_rst(path) && paths::file_name(path) != "conf.py" && !path.ends_with(".md")
}

fn notes_on(project: &Project) -> Vec<String> {
    let markdown = project.foreign_documents.first().map(|(_, first)| {
        let which = match project.foreign_documents.len() {
            1 => format!("{first} is"),
            count => format!("{first} and {} more documents are", count - 1),
        };
        format!("{which} MyST Markdown or other markup, and needs there are not read.")
    });
    let settings = project.sphinx.note(!project.needs.local.is_empty());
    settings.into_iter().chain(markdown).chain(project.needs.notes.iter().cloned()).collect()
}
