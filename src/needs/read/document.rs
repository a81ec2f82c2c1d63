//! What one document says about needs.

use std::sync::Arc;

use super::directive::Directive;
use super::views::{VIEWS, WrittenFilter};
use crate::diagnostic::{Note, Problem, ProblemKind};
use crate::document::{Document, MarkupFault, MarkupKind, NodeId, NodeKind, Tree};
use crate::needs::body::Body;
use crate::needs::branches::Branches;
use crate::needs::filter::parse_flag;
use crate::needs::{
    Breach, BreachKind, Inputs, Need, NeedIndex, NeedOption, Part, Provenance, Reference, ReferenceOrigin,
    RejectionCause, id,
};
use crate::text::{Place, Span};

/// Options are looked up one by one.
const MAX_OPTIONS: usize = 1000;

/// Directives that make needs from data that we do not read.
const GENERATORS: [&str; 5] = ["needservice", "test-file", "test-report", "test-suite", "test-case"];

/// Indexes of needs count within the document.
#[derive(Default)]
pub struct DocumentNeeds {
    pub needs: Vec<Need>,
    pub mentions: Vec<Reference>,
    pub extensions: Vec<Directive>,
    pub imports: Vec<Directive>,
    /// Needs under a condition that we cannot judge.
    pub conditional: Vec<NeedIndex>,
    /// What generates needs that we do not see.
    pub generator: Option<String>,
    /// The `src-trace` directives.
    pub traces: Vec<Directive>,
    /// What precedes the IDs of needs in comments, by the configuration of sphinx-codelinks.
    pub code_markers: Vec<String>,
    /// The filters of tables, charts and counts.
    pub filters: Vec<WrittenFilter>,
    pub breaches: Vec<Breach>,
    pub notes: Vec<Note>,
    pub problems: Vec<Problem>,
}

pub struct DocumentReader<'a> {
    pub inputs: &'a Inputs<'a>,
    pub docname: Arc<str>,
    pub section: Option<Arc<str>>,
    pub reading: DocumentNeeds,
    branches: Branches<'a>,
}

pub fn read(document: &Arc<Document>, inputs: &Inputs) -> DocumentNeeds {
    let mut reader = DocumentReader::new(document, inputs);
    reader.walk(document, None);
    let text = &document.tree.files[0].text;
    if !reader.reading.needs.is_empty() && text.contains("{%") && text.contains("endif") {
        // Jinja may keep either of two needs that have one ID.
        reader.reading.conditional = (0..reader.reading.needs.len() as NeedIndex).collect();
    }
    reader.reading
}

/// Reads the content of a need that is no directive. That need is the first of the result.
pub fn read_content(need: Need, content: &Arc<Document>, inputs: &Inputs) -> DocumentNeeds {
    let mut reader = DocumentReader { section: need.section.clone(), ..DocumentReader::new(content, inputs) };
    let index = reader.push(need, None);
    reader.walk(content, Some(index));
    reader.reading
}

impl<'a> DocumentReader<'a> {
    fn new(document: &Document, inputs: &'a Inputs<'a>) -> Self {
        let (reading, branches) = (Default::default(), Branches::new(inputs.sphinx));
        Self { inputs, docname: document.docname.as_str().into(), section: None, reading, branches }
    }

    /// Reads a whole tree, which lies inside the need `outer` if there is one.
    pub fn walk(&mut self, document: &Arc<Document>, outer: Option<NeedIndex>) {
        let tree = &document.tree;
        let mut open: Vec<(NodeId, NeedIndex)> = Vec::new();
        let (mut next, mut conditional_until) = (0, 0);
        while let Some(node) = tree.nodes.get(next as usize) {
            let id = next;
            next += 1;
            if !matches!(node.kind, NodeKind::Title | NodeKind::Need | NodeKind::Role | NodeKind::Directive) {
                continue;
            }
            while open.pop_if(|(end, _)| *end <= id).is_some() {}
            let holder = open.last().map(|&(_, need)| need).or(outer);
            match node.kind {
                NodeKind::Title => self.section = Some(tree.text(id).into()),
                NodeKind::Role if node.tentative && holder.is_none() => {}
                NodeKind::Role => self.role(tree, id, holder),
                NodeKind::Need => match self.need(document, id) {
                    Some(mut need) => {
                        if let Some(refused) = tree.ancestors(id).find(|&it| self.is_refused(tree, it, id)) {
                            need.reject(RejectionCause::RefusedDirective, need.anchor.clone(), tree.name(refused));
                        }
                        let index = self.push(need, holder);
                        open.push((node.end, index));
                        self.reading.conditional.extend((id < conditional_until).then_some(index));
                    }
                    None => next = node.end,
                },
                _ => match self.branches.is_live(tree, id) {
                    Ok(true) => self.directive(tree, id, holder),
                    Ok(false) => next = node.end,
                    Err(doubt) => {
                        conditional_until = conditional_until.max(node.end);
                        self.reading
                            .notes
                            .push(Note::at(&tree.place(id), format!("the condition is taken to hold, since {doubt}")));
                    }
                },
            }
        }
    }

    /// Whether docutils refuses a directive around a need for its options. It takes those of a need on its marker line.
    fn is_refused(&self, tree: &Tree, directive: NodeId, need: NodeId) -> bool {
        let node = tree.node(directive);
        if node.kind != NodeKind::Directive || node.markup != MarkupKind::Rst {
            return false;
        }
        let is_header = |kind| matches!(kind, NodeKind::Argument | NodeKind::Option | NodeKind::Problem);
        let is_unknown_option = |child| tree.name(child) == MarkupFault::UnknownOption.name();
        let header = tree.children(directive).take_while(|&child| is_header(tree.node(child).kind));
        let is_on_marker_line = || tree.place(directive).line() == tree.place(need).line();
        // Otherwise an extension may have added the option.
        header.filter(|&child| tree.node(child).kind == NodeKind::Problem).any(is_unknown_option)
            && (!self.inputs.sphinx.unknown_extensions || is_on_marker_line())
    }

    pub fn push(&mut self, need: Need, parent: Option<NeedIndex>) -> NeedIndex {
        let index = self.reading.needs.len() as NeedIndex;
        self.reading.needs.push(Need { index, parent, section: self.section.clone(), ..need });
        index
    }

    /// `None` if it is deleted.
    fn need(&mut self, document: &Arc<Document>, id: NodeId) -> Option<Need> {
        let tree = &document.tree;
        let mut need = Need::new(Provenance::Directive, tree.name(id), tree.place(id), &self.docname);
        need.anchor = tree.place_of_name(id);
        let is_declared = || self.inputs.sphinx.needs.types.value.iter().any(|it| it.directive == need.type_name);
        if need.type_name.contains(char::is_uppercase) && !is_declared() {
            // Whatever the configuration says, Sphinx can use no type with a capital.
            need.type_name = need.type_name.to_lowercase();
            need.reject(RejectionCause::TypeCase, need.anchor.clone(), tree.name(id));
        }
        need.body = Some(Body::new(document, id));
        need.options.reserve_exact(options(tree, id).count());
        for child in tree.children(id) {
            match tree.node(child).kind {
                NodeKind::Argument => need.title = tree.text(child).to_owned(),
                NodeKind::Option if need.options.len() == MAX_OPTIONS => {
                    let detail = format!("a need has more than {MAX_OPTIONS} options, and the rest are not read");
                    self.reading.problems.push(Problem::new(ProblemKind::Limit, tree.place(child), detail));
                    break;
                }
                NodeKind::Option => {
                    let option = option(tree, child);
                    match need.option(&option.name) {
                        Some(_) => need.reject(RejectionCause::RepeatedOption, option.name_place(), option.name),
                        None => need.options.push(option),
                    }
                }
                NodeKind::Problem if tree.name(child) == MarkupFault::InvalidOptionBlock.name() => {
                    let place = tree.place(child);
                    let line = place.text().lines().next().unwrap_or_default().to_owned();
                    need.reject(RejectionCause::TextInOptions, place, line);
                }
                _ => {}
            }
        }
        (need.value("delete").and_then(parse_flag) != Some(true)).then_some(need)
    }

    fn role(&mut self, tree: &Tree, id: NodeId, holder: Option<NeedIndex>) {
        let name = tree.name(id);
        let is = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        if is(&["need", "need_incoming", "need_outgoing"]) && !tree.text(id).starts_with('!') {
            let place = tree.locate(id, tree.naming(id).target);
            let reference = Reference::new(tree.target(id).trim(), ReferenceOrigin::Role, &name.to_lowercase(), place);
            self.reading.mentions.push(Reference { from: holder, ..reference.without_condition() });
        } else if let Some(holder) = holder.filter(|_| is(&["np", "need_part"])) {
            let (part, need) = (part(tree.text(id)), &mut self.reading.needs[holder as usize]);
            if !need.parts.iter().any(|it| it.id == part.id) {
                need.parts.push(part);
            } else {
                let breach = Breach::saying(BreachKind::DuplicatePart, tree.place(id), part.id);
                self.reading.breaches.push(Breach { need: Some(holder), ..breach });
            }
        } else if is(&["need_count"]) {
            self.add_filters(tree, id, tree.text(id).split(" ? "));
        }
    }

    fn directive(&mut self, tree: &Tree, id: NodeId, holder: Option<NeedIndex>) {
        match tree.name(id).to_ascii_lowercase().as_str() {
            "needextend" => self.reading.extensions.push(self.deferred(tree, id, holder)),
            "needimport" => self.reading.imports.push(self.deferred(tree, id, holder)),
            "list2need" => self.list(tree, id, holder),
            "src-trace" => self.reading.traces.push(self.deferred(tree, id, holder)),
            name if VIEWS.contains(&name) => self.view(tree, id, name),
            name if GENERATORS.contains(&name) => {
                self.reading.generator = Some(format!("the directive {name}"));
            }
            _ => {}
        }
    }

    pub fn deferred(&self, tree: &Tree, id: NodeId, holder: Option<NeedIndex>) -> Directive {
        let argument = argument(tree, id);
        Directive {
            name: tree.name(id).to_ascii_lowercase(),
            content: (!tree.text(id).trim().is_empty()).then(|| tree.locate(id, tree.node(id).text)),
            holder,
            argument: argument.map_or("", |it| tree.text(it)).to_owned(),
            argument_place: argument.map_or_else(|| tree.place(id), |it| tree.locate(it, tree.node(it).text)),
            options: options(tree, id).map(|it| option(tree, it)).collect(),
            place: tree.place(id),
            docname: Arc::clone(&self.docname),
            section: self.section.clone(),
            position: self.reading.needs.len(),
        }
    }
}

pub(super) fn argument(tree: &Tree, directive: NodeId) -> Option<NodeId> {
    tree.children(directive).next().filter(|&first| tree.node(first).kind == NodeKind::Argument)
}

fn options(tree: &Tree, directive: NodeId) -> impl Iterator<Item = NodeId> {
    tree.children(directive).filter(|&child| tree.node(child).kind == NodeKind::Option)
}

fn option(tree: &Tree, id: NodeId) -> NeedOption {
    let node = tree.node(id);
    let after_option = || Place::new(tree.file(id), Span { start: node.span.end, end: node.span.end });
    NeedOption {
        // docutils puts the name in lower case, and myst-parser does not.
        name: if tree.is_markdown(id) { tree.name(id).into() } else { tree.name(id).to_lowercase().into() },
        value: tree.text(id).trim().into(),
        place: if node.text.is_empty() { after_option() } else { tree.locate(id, node.text) },
        name_span: tree.place_of_name(id).span,
    }
}

/// From the text of a part's role: `(name) content`, or only the content.
fn part(text: &str) -> Part {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
    match text.strip_prefix('(').and_then(|rest| rest.split_once(')')).filter(|(name, _)| is_name(name)) {
        Some((name, content)) => Part { id: name.to_owned(), content: content.to_owned() },
        None => Part { id: id::digest(text)[..3].to_owned(), content: text.to_owned() },
    }
}
