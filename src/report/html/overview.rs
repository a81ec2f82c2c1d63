//! The values of the template: the result, and the counts that lead to the lists.

use minijinja::{Value, context};

use super::data::Data;
use super::facets::{FACETS, Facet};
use super::need::AxisState;
use crate::corpus::Corpus;
use crate::files::git;
use crate::operations::check::{Checked, fails};
use crate::operations::matrix::lacks_results;
use crate::report::statistics::tallies;
use crate::report::{Theme, human, printable};

pub fn of(checked: &Checked, data: &Data, strict: bool) -> Value {
    let (corpus, summary) = (&checked.corpus, &checked.summary);
    let rules = tallies(checked).into_iter().map(|tally| {
        let summary = checked.rule(tally.rule).map(|rule| rule.summary());
        context! { id => tally.rule, severity => tally.severity.name(), count => tally.all, summary }
    });
    let checkout = git::checkout(&corpus.workspace.root);
    context! {
        project => printable(&project_name(corpus)).as_ref(),
        version => env!("CARGO_PKG_VERSION"),
        commit => checkout.as_ref().map(|it| it.commit.as_str()),
        has_changes => checkout.as_ref().is_some_and(|it| it.has_changes),
        failed => checked.diagnostics.iter().any(|diagnostic| fails(diagnostic.severity, strict)),
        result => human::result(summary, &Theme::new(false, 0)),
        files => summary.files,
        needs => summary.needs,
        errors => summary.errors,
        warnings => summary.warnings,
        lacks_results => lacks_results(corpus),
        facets => Value::from_iter(FACETS.iter().map(|facet| facet_card(facet, data))),
        axes => Value::from_iter((0..data.axes.len()).map(|position| axis_row(position, data))),
        rules => Value::from_iter(rules),
        notes => Value::from_iter(checked.notes.iter().map(|note| printable(&note.message).into_owned())),
    }
}

/// What `conf.py` calls the project or, unless there is just one such name, the name of the root folder.
fn project_name(corpus: &Corpus) -> String {
    let names = corpus.projects.iter().filter(|it| it.selected).map(|it| it.sphinx.project.trim());
    let mut names = Vec::from_iter(names.filter(|name| !name.is_empty()));
    names.dedup();
    match names[..] {
        [name] => name.to_owned(),
        _ => corpus.workspace.root.file_name().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

fn facet_card(facet: &Facet, data: &Data) -> Value {
    let values = facet.values.iter().map(|value| {
        let count = data.needs.iter().filter(|need| need.facets[facet.key] == value.key).count();
        context! { key => value.key, label => value.label, tone => value.tone, count }
    });
    context! { key => facet.key, title => facet.title, explanation => facet.explanation, values => Value::from_iter(values) }
}

fn axis_row(position: usize, data: &Data) -> Value {
    let (axis, verdicts) = (&data.axes[position], || data.needs.iter().filter_map(|need| need.axes.get(position)));
    let count = |state: &AxisState| {
        context! { state => state.name(), count => verdicts().filter(|it| it.state == state.name()).count() }
    };
    context! { name => axis.name, summary => axis.summary, counts => Value::from_iter(AxisState::ALL.iter().map(count)) }
}
