//! The tests of `if` and `where`.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::types::{Names, Type};
use super::{Compiled, Compiler, Watching};
use crate::rule::pattern::Probe;
use crate::rule::program::{Equality, Expression, Test};
use crate::rule::shorthand::Texts;
use crate::rule::syntax;

impl Compiler<'_> {
    /// Also gives `found` its type, if the test sets it.
    pub(super) fn test(&mut self, written: &syntax::Test, names: &mut Names) -> Compiled<Test> {
        let mut tests = Vec::new();
        for (field, values) in &written.is.0 {
            tests.push(Test::Is(self.at("is", |this| {
                this.at(field, |this| {
                    let field = this.expression(field, names)?;
                    this.equality(field, values, names)
                })
            })?));
        }
        for (field, regex) in &written.matches.0 {
            tests.push(self.at("matches", |this| {
                this.at(field, |this| {
                    Ok(Test::Matches(
                        this.expression(field, names)?.0,
                        this.regex(regex, names)?,
                        this.probe(Watching::Pattern),
                    ))
                })
            })?);
        }
        tests.extend(self.optional("count", &written.count, |this, text| {
            let (terms, relation) = this.comparison(text, names)?;
            let orderings: &[_] = match relation {
                "==" => &[Equal],
                "!=" => &[Less, Greater],
                "<" => &[Less],
                "<=" => &[Less, Equal],
                ">" => &[Greater],
                _ => &[Greater, Equal],
            };
            Ok(Test::Count(terms, orderings))
        })?);
        if let Some((finder, found)) = self.optional("has", &written.has, |this, finder| this.finder(finder, names))? {
            names.found = Some(found);
            tests.push(Test::Has(finder));
        }
        if let Some(alternatives) = &written.any {
            let mut found = Vec::new();
            tests.push(Test::Any(self.each("any", alternatives, |this, test| {
                let mut names = names.clone();
                let test = this.test(test, &mut names)?;
                found.extend(names.found);
                Ok(test)
            })?));
            names.found = (!found.is_empty()).then(|| Type::union(found));
        }
        if let Some(all) = &written.all {
            tests.push(Test::All(self.each("all", all, |this, test| this.test(test, names))?));
        }
        let negated = self.optional("not", &written.not, |this, test| this.test(test, &mut names.clone()))?;
        tests.extend(negated.map(|test| Test::Not(Box::new(test))));
        match tests.len() {
            0 => Err(self.mistake("an empty test").with_help("Use is, matches, count, has, any, all or not.")),
            1 => Ok(tests.remove(0)),
            _ => Ok(Test::All(tests)),
        }
    }

    pub(super) fn condition(&mut self, written: &syntax::Condition, names: &mut Names) -> Compiled<Test> {
        match written {
            syntax::Condition::Fixed(true) => Ok(Test::All(Vec::new())),
            syntax::Condition::Fixed(false) => Ok(Test::Any(Vec::new())),
            syntax::Condition::Test(test) => self.test(test, names),
        }
    }

    pub(super) fn equality(
        &mut self,
        (field, held): (Expression, Type),
        values: &Texts,
        names: &Names,
    ) -> Compiled<Equality> {
        let fixed: Vec<_> = values.0.iter().filter(|value| !value.contains("${")).collect();
        if let Some(choices) = &held.choices
            && let Some(wrong) = fixed.iter().find(|value| !choices.contains(&value.as_str()))
        {
            return Err(self.unknown("value", wrong, choices.iter().copied()));
        }
        // A fixed value that nothing vouches for can be as dead as a pattern.
        let is_unchecked = held.choices.is_none() && fixed.len() == values.0.len();
        let probe = if is_unchecked { self.probe(Watching::Pattern) } else { Probe::default() };
        Ok(Equality { field, values: self.templates(&values.0, names)?.0, probe })
    }
}
