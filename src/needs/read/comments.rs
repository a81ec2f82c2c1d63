//! The needs that comments in source code declare.

use std::sync::Arc;

use super::directive::Directive;
use super::document::DocumentNeeds;
use crate::code::{CommentNeed, TraceScope};
use crate::needs::{Breach, BreachKind, Inputs, Need, NeedIndex, NeedOption, Provenance};
use crate::text::{Place, Span};

/// The needs of sphinx-codelinks, from the files that the `src-trace` directives in `traces` select.
pub(super) fn read_comments(inputs: &Inputs, traces: &[&Directive]) -> DocumentNeeds {
    let Some(codelinks) = &inputs.sphinx.codelinks else {
        return DocumentNeeds {
            generator: traces.first().map(|_| "the directive src-trace".to_owned()),
            ..DocumentNeeds::default()
        };
    };
    let scope = |&it: &&'_ Directive| TraceScope {
        project: it.value("project").unwrap_or_default().to_owned(),
        file: it.value("file").map(str::to_owned),
        directory: it.value("directory").map(str::to_owned),
    };
    let scopes: Vec<TraceScope> = traces.iter().map(scope).collect();
    // Other tools read the same table without any directive, and one may stand in a document that we did not read.
    let is_scoped = inputs.unread.is_empty() && (!traces.is_empty() || inputs.sphinx.has_extension("sphinx_codelinks"));
    let found = inputs.sources.comment_needs(&codelinks.table, &codelinks.folder, &scopes, is_scoped);
    let docname = |comment: &CommentNeed| comment.scope.map(|at| Arc::clone(&traces[at].docname)).unwrap_or_default();
    let malformed = found.malformed.into_iter().map(|(place, cause)| Breach::saying(BreachKind::Comment, place, cause));
    let empty = found.empty_scopes.into_iter().map(|(at, cause)| traces[at].refused(cause, "Correct its options."));
    DocumentNeeds {
        needs: found.all.iter().zip(0..).map(|(comment, index)| need(comment, index, &docname(comment))).collect(),
        generator: (!found.notes.is_empty()).then(|| "code that was not read".to_owned()),
        notes: found.notes,
        breaches: malformed.chain(empty).collect(),
        code_markers: found.markers,
        ..DocumentNeeds::default()
    }
}

fn need(comment: &CommentNeed, index: NeedIndex, docname: &Arc<str>) -> Need {
    let text = |name| comment.value(name).map_or("", |(value, _)| value);
    let mut need = Need::new(Provenance::Comment, text("type"), comment.place.clone(), docname);
    (need.index, need.title) = (index, text("title").to_owned());
    need.given_content = comment.content.as_deref().map(Box::from);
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
