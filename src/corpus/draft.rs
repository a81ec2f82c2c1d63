//! Reads and parses the documents of one project, and collects their needs.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::budget::IncludeBudget;
use super::discovery::Plan;
use super::parser::{DocumentParser, ParsedDocument, Wanted};
use super::{Project, Workspace, markdown};
use crate::code::Sources;
use crate::diagnostic::{Problem, ProblemKind};
use crate::document::{Document, IncludeFault, NodeKind, Tree};
use crate::files::ReadError;
use crate::graph::GraphCache;
use crate::needs::{Inputs, NeedTypes, Needs, Neighbours};
use crate::refs::has_docstrings;
use crate::text::TextFile;

/// Documents, each as its name and its path.
type Listed = Vec<(String, String)>;

type ParseResult = Result<ParsedDocument, ReadError>;

/// A project while it is being loaded.
pub struct Draft {
    pub plan: Plan,
    parser: Arc<DocumentParser>,
    pub documents: Vec<Arc<Document>>,
    regular_documents: usize,
    unread_documents: Vec<String>,
    /// Python files that seem to declare needs in docstrings, which autodoc may bring in.
    docstring_files: Arc<[String]>,
    pub needs: Needs,
}

impl Draft {
    /// Reads the documents of some projects.
    pub fn read_all(
        plans: Vec<Plan>,
        workspace: &Workspace,
        sources: &Sources,
        budget: &mut IncludeBudget,
    ) -> Vec<Self> {
        let (mut drafts, listed): (Vec<Self>, _) = plans.into_iter().map(|plan| Self::new(plan, workspace)).unzip();
        Self::add_all(&mut drafts, listed, workspace, sources, budget);
        drafts.iter_mut().for_each(|draft| draft.regular_documents = draft.documents.len());
        drafts
    }

    /// With the documents that it is still to read.
    fn new(mut plan: Plan, workspace: &Workspace) -> (Self, Listed) {
        let (listed, parser) = (std::mem::take(&mut plan.documents), DocumentParser::new(&plan, workspace));
        let (documents, unread_documents, docstring_files, needs) = Default::default();
        (Self { plan, parser, documents, regular_documents: 0, unread_documents, docstring_files, needs }, listed)
    }

    /// Reads more documents into each of `drafts`.
    pub fn add_all(
        drafts: &mut [Self],
        listed: Vec<Listed>,
        workspace: &Workspace,
        sources: &Sources,
        budget: &mut IncludeBudget,
    ) {
        let all = drafts.iter().zip(&listed).flat_map(|(draft, listed)| listed.iter().map(move |it| (draft, it)));
        let parse = |(draft, (docname, path)): &(&Self, &(String, String)), share| {
            let sphinx = &draft.plan.sphinx;
            let wanted = Wanted { docname, path, sphinx, files: &workspace.files, share };
            draft.parser.parse(wanted, workspace.store.take(&sphinx.conf_path, path))
        };
        let mut parsed = budget.parse_all(&Vec::from_iter(all), parse).into_iter();
        let parsed = Vec::from_iter(listed.iter().map(|listed| Vec::from_iter(parsed.by_ref().take(listed.len()))));
        let work = drafts.par_iter_mut().zip(listed).zip(parsed).filter(|((_, listed), _)| !listed.is_empty());
        work.for_each(|((draft, listed), parsed)| draft.add(workspace, sources, listed, parsed));
    }

    fn add(&mut self, workspace: &Workspace, sources: &Sources, listed: Listed, parsed: Vec<ParseResult>) {
        let trees = parsed.iter().flatten().map(AsRef::as_ref);
        let types = NeedTypes::new(trees, &self.inputs(workspace, sources, &[]));
        let settle = |parsed: ParseResult| self.settled(parsed?, &types, workspace);
        let settled: Vec<ParseResult> = parsed.into_par_iter().map(settle).collect();
        for ((docname, path), parsed) in listed.into_iter().zip(settled) {
            match parsed {
                Ok(parsed) => {
                    self.documents.push(Arc::clone(&parsed.document));
                    workspace.store.put(&self.plan.sphinx.conf_path, parsed);
                }
                Err(error) => {
                    self.plan.problems.push(Problem::unread(&workspace.files, &path, &error));
                    self.unread_documents.push(docname);
                }
            }
        }
    }

    /// Marks the needs of a document. One from the store is parsed again if other directives were needs in its time.
    fn settled(&self, mut parsed: ParsedDocument, types: &NeedTypes, workspace: &Workspace) -> ParseResult {
        let is_need = |tree: &Tree, directive| types.is_need(tree, directive);
        if let Some(fresh) = Arc::get_mut(&mut parsed.document).filter(|document| !document.tree.is_settled()) {
            fresh.tree.settle(is_need);
            return Ok(parsed);
        }
        let Document { docname, tree } = &*parsed.document;
        if tree.has_as_needs(is_need) {
            return Ok(parsed);
        }
        let (path, share) = (&tree.files[0].path, tree.included_size);
        let wanted = Wanted { docname, path, sphinx: &self.plan.sphinx, files: &workspace.files, share };
        self.settled(self.parser.parse(wanted, None)?, types, workspace)
    }

    /// Outside a Sphinx project, Markdown is none of our business unless it holds a need.
    pub fn drop_plain_markdown(&mut self) {
        self.documents.retain(|it| !it.tree.is_markdown(Tree::ROOT) || markdown::holds_need(&it.tree));
    }

    /// Drops the documents that another includes from start to end. Of files that include each other, the first stays.
    pub fn drop_fragments(&mut self) {
        let mut fragments = FxHashSet::default();
        for tree in self.documents.iter().map(|document| &document.tree) {
            if !fragments.contains(&tree.files[0].path) {
                let included = tree.whole_files.iter().chain(&tree.whole_markdown_files).filter(|&&at| at > 0);
                fragments.extend(included.map(|&at| tree.files[at as usize].path.clone()));
            }
        }
        self.documents.retain(|document| !fragments.contains(&document.tree.files[0].path));
        self.regular_documents = self.documents.len();
    }

    pub fn collect_needs(&mut self, workspace: &Workspace, sources: &Sources, neighbours: Option<&Neighbours>) {
        if !self.documents.is_empty() {
            let foreign = self.plan.foreign_documents.iter().map(|(_, path)| path);
            let unread: Vec<String> =
                foreign.chain(&self.unread_documents).chain(self.docstring_files.first()).cloned().collect();
            self.needs = Needs::collect(&Inputs { neighbours, ..self.inputs(workspace, sources, &unread) });
        }
    }

    fn inputs<'a>(&'a self, workspace: &'a Workspace, sources: &'a Sources, unread: &'a [String]) -> Inputs<'a> {
        Inputs {
            documents: &self.documents,
            sphinx: &self.plan.sphinx,
            settings: &workspace.settings,
            files: &workspace.files,
            sources,
            tailoring_folder: &workspace.tailoring_folder,
            unread,
            neighbours: None,
        }
    }

    /// Finds the Python files that autodoc may bring needs in from. All projects share the code, so it is searched once.
    pub fn find_docstring_files(drafts: &mut [Self], sources: &Sources) {
        let has_id = |file: &Arc<TextFile>| file.text.lines().any(|line| line.trim_start().starts_with(":id: "));
        let search = || {
            let python = sources.all().iter().filter(|source| source.path.ends_with(".py"));
            python.filter(|source| source.file().is_ok_and(has_id)).map(|source| source.path.clone()).collect()
        };
        let mut found = None;
        for draft in drafts.iter_mut().filter(|draft| draft.plan.sphinx.has_extension("sphinx_needs")) {
            if draft.documents.iter().any(|document| has_docstrings(&document.tree)) {
                draft.docstring_files = Arc::clone(found.get_or_insert_with(search));
            }
        }
    }

    /// Documents, what they include, and what could not be read.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let read = self.documents.iter().flat_map(|it| &it.tree.files).map(|file| file.path.as_str());
        read.chain(self.plan.problems.iter().map(|problem| problem.place.path()))
    }

    /// Whether its needs may link to those of documents that the build mounts.
    pub fn may_mount_needs(&self) -> bool {
        let mentions_needs = |tree: &Tree| {
            tree.of_kind(NodeKind::Need).next().is_some()
                || tree.of_kind(NodeKind::Role).any(|it| tree.name(it) == "need")
        };
        self.plan.sphinx.may_mount() && self.documents.iter().any(|document| mentions_needs(&document.tree))
    }

    pub fn is_empty(&self) -> bool {
        self.paths().next().is_none() && self.plan.foreign_documents.is_empty()
    }

    pub fn finish(mut self, workspace: &Workspace, problems: &mut Vec<Problem>) -> Project {
        let foreign = self.plan.foreign_documents.iter().map(|(_, path)| path.as_str());
        let selected = self.paths().chain(foreign).any(|path| workspace.is_selected(path))
            || self.needs.local.iter().any(|need| workspace.selects_need(need));
        self.needs.notes.extend(self.plan.note.take());
        problems.append(&mut self.plan.sphinx.problems);
        problems.append(&mut self.plan.problems);
        problems.extend(self.documents.iter().flat_map(|it| &it.tree.problems).cloned());
        problems.extend(self.documents.iter().flat_map(|it| include_problems(&it.tree)));
        problems.extend(self.needs.problems.iter().cloned());
        Project {
            sphinx: self.plan.sphinx,
            documents: self.documents,
            needs: self.needs,
            graph: GraphCache::default(),
            selected,
            foreign_documents: self.plan.foreign_documents,
            unread_documents: self.unread_documents,
            docstring_files: self.docstring_files,
            regular_documents: self.regular_documents,
            references: OnceLock::new(),
        }
    }
}

/// Includes that brought in nothing. One whose file is missing is a broken reference instead.
fn include_problems(tree: &Tree) -> impl Iterator<Item = Problem> {
    let problem = |&(directive, ref fault): &(_, IncludeFault)| {
        let argument = tree.option(directive, "file").map_or(tree.naming(directive).target, |it| tree.node(it).text);
        let (place, written) = (tree.locate(directive, argument), tree.slice(argument));
        match fault {
            _ if tree.node(directive).tentative => None,
            IncludeFault::Unreadable(ReadError::NotFound) => None,
            IncludeFault::Unreadable(error) => Some(Problem::unread_at(place, written, error)),
            _ => Some(Problem::new(ProblemKind::Include, place, fault.to_string()).about(written)),
        }
    };
    tree.include_faults.iter().filter_map(problem)
}
