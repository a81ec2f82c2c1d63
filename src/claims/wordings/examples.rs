//! Runs the examples of a wordings file, and finds the patterns that none of them needs.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Section, Wordings, compile};
use crate::claims::prose::Prose;
use crate::claims::reading::{self, ReadSentence};
use crate::config::yaml::{self, Key};
use crate::error::Mistake;
use crate::text::{Place, TextFile};

#[derive(Default)]
pub struct WordingsTest {
    pub examples: usize,
    pub errors: Vec<Mistake>,
    pub warnings: Vec<Mistake>,
}

/// An example lists what is read in it. Other kinds than those that it names may be read there too.
pub fn test(wordings: &Wordings, file: &Arc<TextFile>) -> WordingsTest {
    let written = match compile::parse(file) {
        Ok(written) => written,
        Err(mistake) => return WordingsTest { errors: vec![mistake], ..WordingsTest::default() },
    };
    let mut test = WordingsTest { examples: written.examples.len(), ..WordingsTest::default() };
    let mut used = FxHashSet::default();
    for (text, expected) in &written.examples {
        let prose = prose_of(text);
        let sentences =
            reading::read(&prose, wordings, &|_| Place::unread(""), &mut |pattern| _ = used.insert(pattern));
        let kinds = Vec::from_iter(expected.iter().map(|entry| kind_of(entry)));
        let is_listed = |entry: &String| kinds.is_empty() || kinds.contains(&kind_of(entry));
        let found = Vec::from_iter(sentences.iter().flat_map(|sentence| describe(sentence, &prose)).filter(is_listed));
        if !found.iter().eq(expected.iter().filter(|entry| entry.contains(':'))) {
            let place = yaml::locate(file, &[Key::Name("examples".into()), Key::Name(text.as_str().into())]);
            test.errors.push(Mistake::new(place, format!("this example is read as {found:?}")));
        }
    }
    let unused = wordings
        .patterns
        .iter()
        .enumerate()
        .filter(|(position, it)| Arc::ptr_eq(&it.file, file) && !used.contains(position));
    let mistakes = unused.map(|(_, pattern)| {
        Mistake::new(yaml::locate(file, &pattern.path), "this pattern reads nothing in any of the file's examples")
            .with_help("Correct it, or add a sentence that it reads to `examples`.")
    });
    if written.examples.is_empty() { &mut test.warnings } else { &mut test.errors }.extend(mistakes);
    test
}

/// A line that starts with `- ` is an item of a list.
fn prose_of(text: &str) -> Prose {
    let mut prose = Prose::default();
    for line in text.lines() {
        prose.item_starts.extend(line.starts_with("- ").then_some(prose.text.len() as u32 + 1));
        prose.add(line.trim_start_matches("- "), &Place::unread(""));
    }
    prose
}

fn kind_of(entry: &str) -> &str {
    entry.trim_start_matches("not ").split(['.', ':']).next().unwrap_or_default()
}

/// Each as `KIND.FORM: TEXT`, with `not` before a negated one.
fn describe(sentence: &ReadSentence, prose: &Prose) -> Vec<String> {
    let actors = sentence.actors.iter().map(|actor| format!("actor: {}", &prose.text[actor.range()]));
    let claims = sentence.claims.iter().map(|claim| {
        let not = if claim.context.negated && claim.reads.section == Section::Claims { "not " } else { "" };
        let dot = if claim.reads.form.is_empty() { "" } else { "." };
        format!("{not}{}{dot}{}: {}", claim.reads.kind, claim.reads.form, &prose.text[claim.text.range()])
    });
    actors.chain(sentence.has_pronoun.then(|| "pronoun: it".to_owned())).chain(claims).collect()
}
