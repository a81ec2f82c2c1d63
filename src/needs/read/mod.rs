//! Finds a project's needs, and completes them as Sphinx-Needs does.

mod acceptance;
mod admit;
mod comments;
mod digest;
mod directive;
mod document;
mod extend;
mod external;
mod import;
mod infer;
mod list;
mod recognise;
mod record;
mod template;
mod views;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::conventions::Conventions;
use super::id::{IdPattern, IdScheme};
use super::metamodel::{LinkType, Metamodel};
use super::{Breach, Inputs, Need, NeedIndex, Needs, Reference};
use crate::diagnostic::Note;
use directive::Directive;
use document::DocumentNeeds;
pub use infer::link_options;
pub use recognise::{IDENTIFYING_OPTIONS, NeedTypes};
pub use views::WrittenFilter;

/// What the documents leave to be done once they are all read.
#[derive(Default)]
struct Pending {
    /// The needs in the order in which they claim their IDs.
    order: Vec<NeedIndex>,
    conditional: FxHashSet<NeedIndex>,
    extensions: Vec<Directive>,
    filters: Vec<WrittenFilter>,
}

/// Fills `needs` from the documents, the comments in code and the imported files. Returns the filters that documents hold.
pub fn read(needs: &mut Needs, inputs: &Inputs, conventions: &mut Conventions) -> Vec<WrittenFilter> {
    let mut documents: Vec<_> = inputs.documents.iter().collect();
    documents.sort_by_key(|document| &document.docname);
    let mut readings: Vec<DocumentNeeds> = documents.par_iter().map(|it| document::read(it, inputs)).collect();
    let traces: Vec<&Directive> = readings.iter().flat_map(|it| &it.traces).collect();
    readings.push(comments::read_comments(inputs, &traces));

    needs.configure(inputs, conventions);
    let pending = needs.gather(inputs, readings);
    needs.complete(inputs);
    needs.open_templates(inputs);
    needs.register(&pending.order, &pending.conditional);
    let mut filters = pending.filters;
    filters.extend(needs.extend(pending.extensions));
    needs.derive_digests(&inputs.sphinx.needs);
    filters
}

impl Needs {
    fn configure(&mut self, inputs: &Inputs, conventions: &mut Conventions) {
        let config = &inputs.sphinx.needs;
        self.metamodel = Metamodel::new(inputs.sphinx);
        self.has_unread_needs = !inputs.unread.is_empty();
        if !config.links.is_known() {
            let links =
                conventions.catalog.values().flat_map(|it| it.required_links.iter().chain(it.optional_links.iter()));
            links.for_each(|name| _ = self.metamodel.links.entry(name.clone()).or_insert(LinkType::PLAIN));
        }
        let written = config.id_regex.known().filter(|it| inputs.sphinx.conf_path.is_some() && !it.is_empty());
        let enforced = written.and_then(|written| {
            let fault = |error| self.notes.push(Note::new(format!("needs_id_regex is not applied: {error}")));
            IdPattern::new(written, "needs_id_regex").map_err(fault).ok()
        });
        self.scheme = IdScheme::new(&inputs.settings.ids, enforced, conventions.id_pattern.take());
    }

    /// Puts the needs of all documents and files into one list.
    fn gather(&mut self, inputs: &Inputs, readings: Vec<DocumentNeeds>) -> Pending {
        let (mut pending, mut imported_files) = (Pending::default(), import::ImportedFiles::default());
        let local_count = readings.iter().map(|reading| reading.needs.len()).sum();
        self.local.reserve_exact(local_count);
        for reading in readings {
            let start = self.local.len() as NeedIndex;
            let shift = |index: Option<NeedIndex>| index.map(|index| start + index);
            let mut ordered = start;
            for mut directive in reading.imports {
                directive.holder = shift(directive.holder);
                pending.order.extend(ordered..start + directive.position as NeedIndex);
                ordered = start + directive.position as NeedIndex;
                let first = (local_count + self.borrowed.len()) as NeedIndex;
                let imported = self.import(inputs, &directive, first, &mut imported_files);
                pending.order.extend(self.borrow(imported, local_count));
            }
            pending.order.extend(ordered..start + reading.needs.len() as NeedIndex);
            let needs = reading.needs.into_iter();
            self.local.extend(needs.map(|need| Need { index: start + need.index, parent: shift(need.parent), ..need }));
            self.mentions.extend(reading.mentions.into_iter().map(|it| Reference { from: shift(it.from), ..it }));
            self.notes.extend(reading.notes);
            self.problems.extend(reading.problems);
            self.breaches.extend(reading.breaches.into_iter().map(|it| Breach { need: shift(it.need), ..it }));
            self.code_markers.extend(reading.code_markers);
            pending.filters.extend(reading.filters);
            pending.conditional.extend(reading.conditional.iter().map(|index| start + index));
            pending.extensions.extend(reading.extensions);
            if let Some(generator) = reading.generator {
                self.unseen.add("", &generator);
                self.has_unread_needs = true;
            }
        }
        // Last, since a need of this project replaces an external one.
        let external = self.read_external(inputs);
        pending.order.extend(self.borrow(external, local_count));
        pending
    }

    fn borrow(&mut self, needs: Vec<Need>, local_count: usize) -> std::ops::Range<NeedIndex> {
        let start = (local_count + self.borrowed.len()) as NeedIndex;
        self.borrowed.extend(needs.into_iter().zip(start..).map(|(need, index)| Need { index, ..need }));
        start..(local_count + self.borrowed.len()) as NeedIndex
    }

    fn complete(&mut self, inputs: &Inputs) {
        let config = &inputs.sphinx.needs;
        self.local.par_iter_mut().for_each(|need| admit::identify(need, config, &self.metamodel, &self.scheme));
        if !config.links.is_known() {
            let inferred = infer::link_options(self);
            self.metamodel
                .links
                .extend(inferred.into_iter().map(|name| (name, LinkType { is_inferred: true, ..LinkType::PLAIN })));
        }
        let all = self.local.par_iter_mut().chain(&mut self.borrowed);
        self.breaches.par_extend(all.flat_map_iter(|need| admit::remove_ignored_options(need, &self.metamodel)));
        let all = self.local.par_iter_mut().chain(&mut self.borrowed);
        let complete = |need| admit::complete(need, &self.metamodel, inputs.sphinx);
        let in_doubt: FxHashSet<&str> = all.flat_map_iter(complete).collect();
        let in_doubt: Vec<String> = in_doubt.into_iter().map(str::to_owned).collect();
        self.metamodel.uncertain.extend(in_doubt);
    }
}
