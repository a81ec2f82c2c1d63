//! Steps, and the shared lists of steps that stand in for one.

use serde_json::Value;

use super::types::Names;
use super::{Compiled, Compiler, Watching};
use crate::config::yaml::Key;
use crate::diagnostic::Outcome;
use crate::error::Mistake;
use crate::rule::parameters::Parameters;
use crate::rule::program::Step;
use crate::rule::syntax;

/// Whether keys that a list of steps does not declare are a mistake. Other tools read tailoring too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ExtraKeys {
    Refuse,
    Ignore,
}

impl Compiler<'_> {
    pub(super) fn steps(&mut self, written: &[syntax::Step], names: &mut Names) -> Compiled<Vec<Step>> {
        let mut steps: Vec<Step> = Vec::new();
        self.items(written, |this, step| {
            if steps.last().is_some_and(|last| last.test.is_none() && last.evidence.is_none() && last.outcome.is_some())
            {
                return Err(this.mistake("no item can reach this step").with_help("Give the step before it an `if`."));
            }
            let decides = [&step.pass, &step.skip, &step.fail].iter().any(|message| message.is_some());
            if (step.shared.is_some() || step.use_each.is_some())
                && (decides || step.test.is_some() || step.evidence.is_some() || !step.set.0.is_empty())
            {
                return Err(this.mistake("a step with `use` or `use_each` has no test, `set` or outcome of its own"));
            }
            if let Some(name) = &step.shared {
                let params = step.params.0.iter().map(|(name, value)| (name.clone(), value.0.clone())).collect();
                steps.extend(this.at("use", |this| this.shared_steps(name, &params, ExtraKeys::Refuse, names))?);
            } else if let Some(list) = &step.use_each {
                let by = step.by.as_deref().ok_or_else(|| this.mistake("`use_each` needs `by`"))?;
                steps.extend(this.at("use_each", |this| this.tailored_steps(list, by, names))?);
            } else {
                steps.push(this.step(step, names)?);
            }
            Ok(())
        })?;
        Ok(steps)
    }

    pub(super) fn step(&mut self, written: &syntax::Step, item_names: &mut Names) -> Compiled<Step> {
        let scored = written.score.map(|score| if score < self.cursor.pass_at { Outcome::Fail } else { Outcome::Pass });
        let outcomes = [
            written.pass.as_ref().map(|_| (Outcome::Pass, "pass", &written.pass)),
            written.skip.as_ref().map(|_| (Outcome::Skip, "skip", &written.skip)),
            written.fail.as_ref().map(|_| (Outcome::Fail, "fail", &written.fail)),
            scored.map(|outcome| (outcome, "say", &written.say)),
        ];
        let mut outcomes = outcomes.into_iter().flatten();
        let outcome = outcomes.next();
        let only_prepares = written.note.is_some() || (written.test.is_none() && !written.set.0.is_empty());
        if outcomes.next().is_some() || (outcome.is_none() && !only_prepares) {
            return Err(self.mistake("a step takes exactly one of pass, skip, fail or score"));
        }
        if written.score.is_some() != written.say.is_some() {
            return Err(self.mistake("`score` and `say` go together"));
        }
        let set = self.bindings(&written.set, item_names)?;
        let names = &mut item_names.clone();
        let test = self.optional("if", &written.test, |this, test| this.test(test, names))?;
        let (evidence, found) =
            self.optional("evidence", &written.evidence, |this, it| this.finder(it, names))?.unzip();
        names.found = found.or(names.found.take());
        Ok(Step {
            set,
            test,
            evidence,
            on_request: self
                .optional("on_request", &written.on_request, |this, test| this.condition(test, &mut names.clone()))?,
            outcome: outcome.map(|(outcome, ..)| outcome),
            score: written.score,
            message: outcome.map_or(Ok(Vec::new()), |(_, key, texts)| self.message(key, texts, names))?,
            help: self.message("help", &written.help, names)?,
            label: self.message("label", &written.label, names)?,
            note: self.message("note", &written.note, names)?,
            at: self.optional("at", &written.at, |this, at| Ok(this.finder(at, names)?.0))?,
            related: self.each("related", &written.related, |this, related| {
                let (at, shown) = this.at("at", |this| this.finder(&related.at, names))?;
                let names = &Names { found: names.found.clone().or(Some(shown)), ..names.clone() };
                Ok((at, this.at("say", |this| this.templates(&related.say.0, names))?.0))
            })?,
            severity: written.severity,
            fix: self.optional("fix", &written.fix, |this, fix| Ok(this.template(fix, names)?.0))?,
            probe: self.probe(Watching::Step),
        })
    }

    fn shared_steps(
        &mut self,
        name: &str,
        given: &Parameters,
        extra: ExtraKeys,
        names: &mut Names,
    ) -> Compiled<Vec<Step>> {
        let known = &self.library.steps;
        // A built-in rule runs the strategies that the tailoring names, and those can be the project's own.
        let list = known.get(name, self.cursor.is_built_in).or_else(|| known.get(name, false));
        let list = list.ok_or_else(|| self.unknown("name", name, known.names()))?;
        let declared = &list.value.params;
        if let Some(key) = given.keys().find(|key| extra == ExtraKeys::Refuse && declared.get(key).is_none()) {
            return Err(self.unknown("parameter", key, declared.keys()));
        }
        let mut params = Parameters::new();
        for (key, param) in &declared.0 {
            let default = param.default.as_ref().map(|default| &default.0);
            let value = given.get(key).filter(|value| !value.is_null()).or(default);
            params.insert(key.clone(), value.cloned().ok_or_else(|| self.mistake(format!("`{name}` needs `{key}`")))?);
        }
        self.shared(list, ["steps", name], params, |this| this.at("steps", |this| this.steps(&list.value.steps, names)))
    }

    /// A mistake in the tailoring is a note, and then none of its entries is used.
    fn tailored_steps(&mut self, list: &str, by: &str, names: &mut Names) -> Compiled<Vec<Step>> {
        let tailoring = &self.constants.tailoring;
        let Some(name) = list.strip_prefix("tailoring.") else {
            return Err(self.mistake("`use_each` takes a tailoring list, such as `tailoring.filters`"));
        };
        let entries = self.constant(&["tailoring", name])?.unwrap_or_default();
        let mut steps = Vec::new();
        for (index, entry) in entries.as_array().into_iter().flatten().enumerate() {
            let params = entry.as_object().cloned().unwrap_or_default();
            let compiled = match params.get(by) {
                Some(Value::String(chosen)) => self.shared_steps(chosen, &params, ExtraKeys::Ignore, names),
                _ => Err(self.mistake(format!("the entry needs `{by}`"))),
            };
            match compiled {
                Ok(compiled) => steps.extend(compiled),
                Err(mistake) => {
                    let is_blamed = |key: &&String| mistake.place.text().contains(&format!("param.{key}"));
                    let key = params.keys().find(is_blamed).map_or(by, String::as_str);
                    let place = tailoring.locate(name, &[Key::Index(index), Key::Name(key.into())]);
                    self.notes.push(crate::config::tailoring::note(name, &Mistake { place, ..mistake }));
                    return Ok(Vec::new());
                }
            }
        }
        Ok(steps)
    }
}
