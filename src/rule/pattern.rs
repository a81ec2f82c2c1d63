//! The regexes of rules, compiled on first use, and the probes that show which parts examples reach.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::fixed_text::FixedText;
use crate::config::python_regex::ScalingRegex;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Flavour {
    /// Written in a rule: the `regex` crate, or Python's syntax where it needs look-around.
    Native,
    /// Taken from a tailoring file or a parameter.
    Python,
}

pub struct Pattern {
    source: String,
    flavour: Flavour,
    pub groups: Vec<Box<str>>,
    fixed_text: OnceLock<Option<FixedText>>,
    compiled: OnceLock<CompiledRegex>,
}

enum CompiledRegex {
    Linear(regex::Regex),
    /// With why the `regex` crate refused it, if that was tried first.
    Backtracking(Box<ScalingRegex>, Option<String>),
}

/// A regex backtracked so much that it was stopped. Whether it matches is not known.
pub struct GaveUp;

/// The range of a named group in one match.
pub type Groups<'m> = &'m dyn Fn(&str) -> Option<Range<usize>>;

impl Pattern {
    pub fn new(source: String, flavour: Flavour) -> Self {
        // Read from the text, so that loading a rule compiles nothing.
        let names = ["(?P<", "(?<"].into_iter().flat_map(|opener| source.split(opener).skip(1));
        let groups = names
            .filter_map(|rest| Some(rest.split_once('>')?.0))
            .filter(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
            .map(Box::from)
            .collect();
        Self { source, flavour, groups, fixed_text: OnceLock::new(), compiled: OnceLock::new() }
    }

    /// Why the regex is not valid, if it is not.
    pub fn fault(&self) -> Option<String> {
        let CompiledRegex::Backtracking(regex, refusal) = self.compiled() else { return None };
        regex.fault().map(|fault| refusal.clone().unwrap_or_else(|| fault.to_string()))
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn is_match(&self, text: &str) -> Result<bool, GaveUp> {
        let of_source = || (self.flavour == Flavour::Native).then(|| FixedText::of(&self.source))?;
        if self.fixed_text.get_or_init(of_source).as_ref().is_some_and(|fixed| !fixed.is_in(text)) {
            return Ok(false);
        }
        match self.compiled() {
            CompiledRegex::Linear(regex) => Ok(regex.is_match(text)),
            CompiledRegex::Backtracking(regex, _) => match regex.for_text(text) {
                Some(regex) => regex.is_match(text).or(Err(GaveUp)),
                None => Ok(false),
            },
        }
    }

    pub fn each_match(
        &self,
        text: &str,
        visit: &mut dyn FnMut(Range<usize>, Groups) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        Ok(match self.compiled() {
            CompiledRegex::Linear(regex) if self.groups.is_empty() => {
                regex.find_iter(text).try_for_each(|found| visit(found.range(), &|_| None))
            }
            // Most texts have no match, and finding that out allocates nothing.
            CompiledRegex::Linear(regex) if regex.is_match(text) => regex
                .captures_iter(text)
                .try_for_each(|found| visit(found.get_match().range(), &|name| Some(found.name(name)?.range()))),
            CompiledRegex::Backtracking(regex, _) => {
                for found in regex.for_text(text).into_iter().flat_map(|regex| regex.captures_iter(text)) {
                    let found = found.or(Err(GaveUp))?;
                    let whole = found.get(0).map_or(0..0, |whole| whole.range());
                    if visit(whole, &|name| Some(found.name(name)?.range())).is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                ControlFlow::Continue(())
            }
            CompiledRegex::Linear(_) => ControlFlow::Continue(()),
        })
    }

    fn compiled(&self) -> &CompiledRegex {
        self.compiled.get_or_init(|| {
            let python = |refusal| CompiledRegex::Backtracking(Box::new(ScalingRegex::new(&self.source)), refusal);
            match self.flavour {
                Flavour::Python => python(None),
                Flavour::Native => regex::Regex::new(&self.source).map(CompiledRegex::Linear).unwrap_or_else(|error| {
                    // The last line of its message is the cause.
                    python(error.to_string().lines().last().map(|cause| cause.replace("error: ", "")))
                }),
            }
        })
    }
}

/// Records that a pattern matched or a step applied. Outside `rules test` it is empty.
#[derive(Clone, Default)]
pub struct Probe(Option<Arc<AtomicBool>>);

impl Probe {
    pub fn armed() -> Self {
        Self(Some(Arc::default()))
    }

    /// Passes `holds` through.
    pub fn record(&self, holds: bool) -> bool {
        if let (true, Some(hit)) = (holds, &self.0) {
            hit.store(true, Ordering::Relaxed);
        }
        holds
    }

    pub fn was_hit(&self) -> bool {
        self.0.as_ref().is_some_and(|hit| hit.load(Ordering::Relaxed))
    }
}

/// A regex for any one of `texts`, which are escaped unless they `are_regexes`. With no texts it never matches.
pub fn alternatives(mut texts: Vec<String>, are_regexes: bool) -> String {
    texts.retain(|text| are_regexes || !text.is_empty());
    if !are_regexes {
        // The first alternative that matches wins, so a word has to come before its own beginning.
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        texts = texts.iter().map(|text| regex::escape(text)).collect();
    }
    match texts.as_slice() {
        // An empty class would do, but ignoring case in one takes milliseconds to compile.
        [] => r"(?:x\A)".to_owned(),
        _ => format!("(?:{})", texts.join("|")),
    }
}
