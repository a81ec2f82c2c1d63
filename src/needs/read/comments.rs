//! The needs that comments in source code declare.

use std::sync::Arc;

use super::document::DocumentNeeds;
use crate::code::CommentNeed;
use crate::needs::{Inputs, Need, NeedIndex, NeedOption, Provenance};
use crate::text::{Place, Span};

/// The needs of sphinx-codelinks. Sphinx files them under the document with the `src-trace` directive.
pub(super) fn read_comments(inputs: &Inputs, docname: Option<Arc<str>>) -> DocumentNeeds {
    let Some(codelinks) = &inputs.sphinx.codelinks else {
        return DocumentNeeds {
            generator: docname.map(|_| "the directive src-trace".to_owned()),
            ..DocumentNeeds::default()
        };
    };
    let (found, docname) =
        (inputs.sources.comment_needs(&codelinks.table, &codelinks.folder), docname.unwrap_or_default());
    DocumentNeeds {
        needs: found.all.iter().zip(0..).map(|(comment, index)| need(comment, index, &docname)).collect(),
        generator: (!found.notes.is_empty()).then(|| "code that was not read".to_owned()),
        notes: found.notes,
        ..DocumentNeeds::default()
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
