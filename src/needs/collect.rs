//! From a project's documents to its needs, step by step.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::conventions::Conventions;
use super::id::{self, IdPattern, IdScheme};
use super::metamodel::{LinkType, Metamodel};
use super::read::{self, Directive, Reading};
use super::{Cause, Inputs, Need, NeedIndex, Needs, Reference, admit, comments, demands, infer};

/// What the documents leave to be done once they are all read.
#[derive(Default)]
struct Pending {
    /// The needs in the order in which they claim their IDs.
    order: Vec<NeedIndex>,
    conditional: FxHashSet<NeedIndex>,
    extensions: Vec<Directive>,
}

impl Needs {
    /// [`Needs::link_code`] has to follow.
    pub fn collect(inputs: &Inputs) -> Self {
        let mut documents: Vec<_> = inputs.documents.iter().collect();
        documents.sort_by_key(|document| &document.docname);
        let mut readings: Vec<Reading> = documents.par_iter().map(|document| read::read(document, inputs)).collect();
        readings.push(comments::read_comments(inputs, readings.iter().find_map(|it| it.tracing_docname.clone())));

        let mut needs = Self::default();
        let mut conventions = Conventions::read(inputs, &mut needs.notes);
        needs.configure(inputs, &mut conventions);
        let pending = needs.gather(inputs, readings);
        needs.complete(inputs);
        needs.register(&pending.order, &pending.conditional);
        needs.extend(pending.extensions, inputs.sphinx.raw("needs_variant_data").value);
        needs.tie_by_paths(inputs);
        needs.look_elsewhere(inputs);
        needs.judge_all();
        if !needs.local.is_empty() {
            let demands = demands::gather(inputs, &conventions, &mut needs.notes);
            let breaches = needs.find_breaches(&demands, &conventions);
            needs.breaches.extend(breaches);
            needs.stray_ids = needs.find_stray_ids();
        }
        needs
    }

    fn configure(&mut self, inputs: &Inputs, conventions: &mut Conventions) {
        let config = &inputs.sphinx.needs;
        self.metamodel = Metamodel::new(config, inputs.sphinx.raw("needs_global_options").value);
        if !config.links.is_known() {
            let links =
                conventions.catalog.values().flat_map(|it| it.required_links.iter().chain(it.optional_links.iter()));
            links.for_each(|name| _ = self.metamodel.links.entry(name.clone()).or_insert(LinkType::PLAIN));
        }
        let written = config.id_regex.known().filter(|it| inputs.sphinx.conf_path.is_some() && !it.is_empty());
        let enforced = written.and_then(|written| {
            let fault = |error| self.notes.push(format!("needs_id_regex is not applied: {error}"));
            IdPattern::new(written, "needs_id_regex").map_err(fault).ok()
        });
        self.scheme = IdScheme::new(&inputs.settings.ids, enforced, conventions.id_pattern.take());
    }

    /// Puts the needs of all documents and files into one list.
    fn gather(&mut self, inputs: &Inputs, readings: Vec<Reading>) -> Pending {
        let mut pending = Pending::default();
        let local_count = readings.iter().map(|reading| reading.needs.len()).sum();
        self.local.reserve_exact(local_count);
        for reading in readings {
            let start = self.local.len() as NeedIndex;
            let shift = |index: Option<NeedIndex>| index.map(|index| start + index);
            let mut ordered = start;
            for directive in &reading.imports {
                pending.order.extend(ordered..start + directive.position as NeedIndex);
                ordered = start + directive.position as NeedIndex;
                let imported = self.import(inputs, directive);
                pending.order.extend(self.borrow(imported, local_count));
            }
            pending.order.extend(ordered..start + reading.needs.len() as NeedIndex);
            let needs = reading.needs.into_iter();
            self.local.extend(needs.map(|need| Need { index: start + need.index, parent: shift(need.parent), ..need }));
            self.mentions.extend(reading.mentions.into_iter().map(|it| Reference { from: shift(it.from), ..it }));
            self.notes.extend(reading.notes);
            self.problems.extend(reading.problems);
            pending.conditional.extend(reading.conditional.iter().map(|index| start + index));
            pending.extensions.extend(reading.extensions);
            if let Some(generator) = reading.generator {
                self.elsewhere.add("", &generator);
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
        let in_doubt: FxHashSet<&str> = all.flat_map_iter(|need| admit::complete(need, &self.metamodel)).collect();
        let in_doubt: Vec<String> = in_doubt.into_iter().map(str::to_owned).collect();
        self.metamodel.uncertain.extend(in_doubt);
    }

    /// Finds the reasons to believe that Sphinx sees needs that we do not.
    fn look_elsewhere(&mut self, inputs: &Inputs) {
        self.elsewhere.is_complete = inputs.settings.ids.complete;
        if inputs.sphinx.conf_path.is_some() && inputs.sphinx.unknown_extensions {
            self.elsewhere.add("", "an extension");
        }
        let cut_short = inputs.documents.iter().map(|it| &it.tree).filter(|tree| !tree.problems.is_empty());
        if let Some(first) = inputs.unread.iter().chain(cut_short.map(|tree| &tree.files[0].path)).next() {
            self.elsewhere.add("", &format!("documents that were not read, such as {first}"));
        }
        let undecided = |need: &&Need| need.rejection.as_ref().is_some_and(|it| it.cause == Cause::Undecided);
        for need in self.local.iter().filter(undecided).filter(|need| id::is_computed(&need.id)) {
            self.elsewhere.add(need.id.split(['{', '[', '<']).next().unwrap_or_default(), "a template");
        }
    }
}
