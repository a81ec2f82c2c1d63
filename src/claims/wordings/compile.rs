//! From wordings files to word lists and patterns.

use std::sync::Arc;

use pest::Parser;
use pest::iterators::Pair;
use rustc_hash::FxHashMap;

use super::file::{FORMAT_VERSION, WordingsFile};
use super::pattern::{Element, Phrase, Single, Slot, WordList};
use super::{Reads, Section, WordId, Wordings};
use crate::claims::token::Class;
use crate::config::yaml::{self, Key};
use crate::error::Mistake;
use crate::text::TextFile;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/phrase.pest"]
struct PhraseGrammar;

const CONTEXT_KINDS: [&str; 3] = ["actor", "pronoun", "citation"];

/// These bound the stack of the parser and of the matcher.
const MAX_PATTERN_BYTES: usize = 400;
const MAX_BRACKETS: usize = 40;

pub(super) fn parse(file: &Arc<TextFile>) -> Result<WordingsFile, Mistake> {
    let written: WordingsFile = yaml::parse(file)?;
    if written.version.is_some_and(|version| version != FORMAT_VERSION) {
        let place = yaml::locate(file, &[Key::Name("version".into())]);
        return Err(Mistake::new(place, "unknown version of the wordings format")
            .with_help(format!("This creqlint reads version {FORMAT_VERSION}.")));
    }
    Ok(written)
}

/// `files` is in step with `written`.
pub(super) fn compile<'a>(
    files: impl Iterator<Item = &'a Arc<TextFile>>,
    written: &[WordingsFile],
) -> Result<Wordings, Mistake> {
    let mut wordings = Wordings::default();
    wordings.add_words(written);
    for (file, written) in files.zip(written) {
        let sections = [
            (Section::Context, "context", &written.context),
            (Section::Claims, "claims", &written.claims),
            (Section::Phrases, "phrases", &written.phrases),
        ];
        for (section, section_name, kinds) in sections {
            for (name, patterns) in kinds {
                let (kind, form) = name.split_once('.').unwrap_or((name, ""));
                let reads = Arc::new(Reads { section, kind: kind.into(), form: form.into() });
                for (index, text) in patterns.iter().enumerate() {
                    let path = vec![Key::Name(section_name.into()), Key::Name(name.as_str().into()), Key::Index(index)];
                    let elements =
                        PatternCompiler { wordings: &mut wordings, file, path: &path }.compile(text, &reads)?;
                    let (required, opening) = (required(&elements), opening(&elements));
                    let (reads, file) = (Arc::clone(&reads), Arc::clone(file));
                    wordings.patterns.push(Phrase { reads, elements, required, opening, file, path });
                }
            }
        }
    }
    Ok(wordings)
}

impl Wordings {
    fn add_words(&mut self, files: &[WordingsFile]) {
        let mut lists = FxHashMap::<String, WordList>::default();
        for file in files {
            for (name, entries) in &file.words {
                let list = lists.entry(name.clone()).or_default();
                for entry in entries {
                    let words: Vec<WordId> = entry.split_whitespace().map(|word| self.intern(word)).collect();
                    if let Some((first, rest)) = words.split_first() {
                        list.0.entry(*first).or_default().push(rest.into());
                    }
                }
            }
            for (word, &number) in &file.numbers {
                let word = self.intern(word);
                self.numbers.entry(word).or_insert(number);
            }
            for unit in &file.units {
                for word in &unit.words {
                    let word = self.intern(word);
                    self.unit_words.entry(word).or_insert(self.units.len() as u16);
                }
                self.units.push(unit.clone());
            }
            for (word, synonyms) in &file.synonyms {
                for phrase in synonyms {
                    let in_prose = Vec::from_iter(phrase.to_lowercase().split(' ').map(str::to_owned));
                    let alike = self.synonyms.entry(in_prose[0].clone()).or_default();
                    alike.push(super::Synonym { in_prose, in_code: word.clone() });
                }
            }
        }
        self.lists = lists.into_iter().map(|(name, list)| (name, Arc::new(list))).collect();
    }

    fn intern(&mut self, word: &str) -> WordId {
        let next = self.words.len() as WordId;
        *self.words.entry(word.to_lowercase().into()).or_insert(next)
    }
}

struct PatternCompiler<'a> {
    wordings: &'a mut Wordings,
    file: &'a Arc<TextFile>,
    path: &'a [Key],
}

impl PatternCompiler<'_> {
    fn compile(&mut self, text: &str, reads: &Reads) -> Result<Vec<Element>, Mistake> {
        if reads.section == Section::Context && !CONTEXT_KINDS.contains(&&*reads.kind) {
            return Err(self.unknown("kind of context", &reads.kind, CONTEXT_KINDS));
        }
        if text.len() > MAX_PATTERN_BYTES {
            return Err(self
                .mistake(format!("a pattern is limited to {MAX_PATTERN_BYTES} bytes"))
                .with_help("Split it in two."));
        }
        if text.matches(['(', '[']).count() > MAX_BRACKETS {
            return Err(self
                .mistake(format!("a pattern is limited to {MAX_BRACKETS} pairs of brackets"))
                .with_help("Split it in two."));
        }
        let parsed = PhraseGrammar::parse(Rule::pattern, text).map_err(|error| {
            let (pest::error::InputLocation::Pos(at) | pest::error::InputLocation::Span((at, _))) = error.location;
            let place = if at < text.len() { format!("at `{}`", &text[at..]) } else { "at its end".to_owned() };
            self.mistake(format!("bad pattern {place}"))
                .with_help("A pattern has words, <lists>, CLASSES, 'marks', (a | b), a? and {slots: CLASS}.")
        })?;
        self.sequence(parsed.filter(|pair| pair.as_rule() != Rule::EOI))
    }

    fn sequence<'t>(&mut self, pairs: impl Iterator<Item = Pair<'t, Rule>>) -> Result<Vec<Element>, Mistake> {
        Ok(pairs.map(|pair| self.elements(pair)).collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn elements(&mut self, pair: Pair<Rule>) -> Result<Vec<Element>, Mistake> {
        let (rule, text, mut inner) = (pair.as_rule(), pair.as_str(), pair.clone().into_inner());
        Ok(vec![match rule {
            Rule::choice if inner.len() > 1 => {
                Element::Choice(inner.map(|it| self.elements(it)).collect::<Result<_, _>>()?)
            }
            Rule::element if inner.len() > 1 => Element::Optional(self.sequence(inner.take(1))?),
            Rule::choice | Rule::sequence | Rule::element => return self.sequence(inner),
            Rule::not => Element::Not(self.sequence(inner)?),
            Rule::marked => Element::Marked(self.sequence(inner)?),
            Rule::gap if text == ".." => Element::ShortGap,
            Rule::gap => Element::LongGap,
            Rule::start => Element::Start,
            Rule::end => Element::End,
            Rule::slot => {
                let name = inner.next().map_or("", |name| name.as_str());
                let slot = Slot::named(name).ok_or_else(|| self.unknown("slot", name, Slot::NAMES.iter().copied()))?;
                let mut filler = Single::default();
                for alternative in inner.next().into_iter().flat_map(Pair::into_inner) {
                    filler.add(&self.single(alternative)?);
                }
                Element::Slot { slot, filler, several: inner.next().is_some() }
            }
            _ => Element::Single(self.single(pair)?),
        }])
    }

    fn single(&mut self, pair: Pair<Rule>) -> Result<Single, Mistake> {
        let text = pair.as_str();
        Ok(match pair.as_rule() {
            Rule::class => Single::of_class(
                Class::named(text).ok_or_else(|| self.unknown("class", text, Class::NAMES.iter().copied()))?,
            ),
            Rule::list => {
                let (name, lists) = (&text[1..text.len() - 1], &self.wordings.lists);
                let unknown = || self.unknown("list", name, lists.keys().map(String::as_str));
                Single::of_list(lists.get(name).ok_or_else(unknown)?)
            }
            Rule::mark => Single::of_word(self.wordings.intern(&text[1..text.len() - 1])),
            _ => Single::of_word(self.wordings.intern(text)),
        })
    }

    fn mistake(&self, message: String) -> Mistake {
        Mistake::new(yaml::locate(self.file, self.path), message)
    }

    fn unknown<'n>(&self, what: &str, name: &str, valid: impl IntoIterator<Item = &'n str>) -> Mistake {
        self.mistake(format!("unknown {what} `{name}`")).suggesting(name, valid)
    }
}

/// What every match of the elements has a token of.
fn required(elements: &[Element]) -> Vec<Single> {
    let of_element = |element: &Element| match element {
        Element::Single(single) | Element::Slot { filler: single, .. } => vec![single.clone()],
        Element::Marked(inner) => required(inner),
        Element::Choice(alternatives) => {
            let mut any = Single::default();
            let mut firsts = alternatives.iter().map(|alternative| required(alternative).into_iter().next());
            Vec::from_iter(firsts.try_for_each(|first| first.map(|first| any.add(&first))).map(|()| any))
        }
        _ => Vec::new(),
    };
    elements.iter().flat_map(of_element).collect()
}

/// What every match of the elements has as its first token. `None` if that may be any token, or if a match may be empty.
fn opening(elements: &[Element]) -> Option<Single> {
    let either = |mut one: Single, other: Single| {
        one.add(&other);
        one
    };
    let (first, rest) = elements.split_first()?;
    match first {
        Element::Single(single) | Element::Slot { filler: single, .. } => Some(single.clone()),
        Element::Marked(inner) => opening(inner),
        Element::Choice(all) => all.iter().try_fold(Single::default(), |any, one| Some(either(any, opening(one)?))),
        Element::Optional(inner) => Some(either(opening(inner)?, opening(rest)?)),
        Element::Not(_) | Element::Start => opening(rest),
        Element::ShortGap | Element::LongGap | Element::End => None,
    }
}
