//! What source code says about needs: comments that declare them, and markers that refer to them.

use std::sync::Arc;

use super::metamodel::SOURCE_DOC;
use super::read::Reading;
use super::{Citation, Inputs, Need, NeedIndex, NeedOption, Needs, Origin, Provenance, Reference, Verdict};
use crate::config::settings::Settings;
use crate::source::{CommentNeed, Marker, Relation, Sources};
use crate::text::{Place, Span};

/// The needs of sphinx-codelinks. Sphinx files them under the document with the `src-trace` directive.
pub(super) fn read_comments(inputs: &Inputs, docname: Option<Arc<str>>) -> Reading {
    let Some(codelinks) = &inputs.sphinx.codelinks else {
        return Reading { generator: docname.map(|_| "the directive src-trace".to_owned()), ..Reading::default() };
    };
    let (found, docname) =
        (inputs.sources.comment_needs(&codelinks.table, &codelinks.folder), docname.unwrap_or_default());
    Reading {
        needs: found.all.iter().zip(0..).map(|(comment, index)| need(comment, index, &docname)).collect(),
        generator: (!found.notes.is_empty()).then(|| "code that was not read".to_owned()),
        notes: found.notes,
        ..Reading::default()
    }
}

fn need(comment: &CommentNeed, index: NeedIndex, docname: &Arc<str>) -> Need {
    let text = |name| comment.value(name).map_or("", |(value, _)| value);
    let mut need = Need::new(Provenance::Comment, text("type"), comment.place.clone(), docname);
    (need.index, need.title) = (index, text("title").to_owned());
    for field in comment.fields.iter().filter(|field| !matches!(field.name.as_str(), "type" | "title")) {
        if let Some(((_, first), (_, last))) = field.values.first().zip(field.values.last()) {
            let value = field.values.iter().map(|(value, _)| value.as_str()).collect::<Vec<_>>().join(", ");
            let place = Place::new(&first.file, Span { start: first.span.start, end: last.span.end });
            need.set(NeedOption {
                name: field.name.as_str().into(),
                value: value.into(),
                name_span: place.span,
                place,
            });
        }
    }
    need
}

impl Needs {
    /// The last step, for all projects of a root at once: their code is shared, so a marker is dead only if no
    /// project has its ID. Code is not searched when there are no needs.
    pub fn link_code(projects: &mut [&mut Needs], settings: &Settings, sources: &Sources) {
        let mut with_needs: Vec<&mut Needs> =
            projects.iter_mut().map(|it| &mut **it).filter(|it| it.accepted().next().is_some()).collect();
        if let Some(first) = with_needs.first_mut() {
            let markers = settings.markers(sources);
            first.notes.extend(markers.notes.iter().cloned());
            markers.all.iter().for_each(|marker| attach(marker, &mut with_needs));
        }
        for needs in projects {
            needs.cite_markers(settings.trace.ground_marked);
            needs.note_unverified();
        }
    }

    fn cite_markers(&mut self, is_wanted: bool) {
        for need in
            self.local.iter_mut().filter(|need| need.body.is_some() && need.value(SOURCE_DOC).is_none_or(str::is_empty))
        {
            let mut implementing =
                need.markers.iter().filter(|marker| marker.relation == Relation::Implements).peekable();
            if !is_wanted {
                self.groundable_by_markers += usize::from(implementing.peek().is_some());
                continue;
            }
            let citation = |it: &Marker| Citation {
                source: Arc::clone(&it.source),
                function: it.function.clone(),
                place: it.place.clone(),
            };
            need.citations = implementing.map(citation).collect();
            need.citations
                .dedup_by(|next, kept| Arc::ptr_eq(&next.source, &kept.source) && next.function == kept.function);
        }
    }
}

/// Gives a marker to every project that has its ID, or else to the one that judges it most mildly.
fn attach(marker: &Marker, projects: &mut [&mut Needs]) {
    let unjudged = Reference::new(marker.place.text(), Origin::Marker, marker.relation.name(), marker.place.clone());
    let judge = |needs: &mut &mut Needs| {
        let mut reference = unjudged.clone();
        needs.judge(&mut reference);
        reference
    };
    let mut judged: Vec<(usize, Reference)> = projects.iter_mut().map(judge).enumerate().collect();
    if judged.iter().any(|(_, it)| it.verdict == Verdict::Accepted) {
        judged.retain(|(_, it)| it.verdict == Verdict::Accepted);
    } else if judged.len() > 1 {
        judged.sort_by_cached_key(|(at, it)| {
            (it.is_rejected(), projects[*at].nearest(it).is_none(), it.verdict == Verdict::Malformed)
        });
        judged.truncate(1);
    }
    for (at, reference) in judged {
        if let Some(target) = reference.target.filter(|_| reference.verdict == Verdict::Accepted) {
            projects[at].get_mut(target).markers.push(marker.clone());
        }
        projects[at].mentions.push(reference);
    }
}
