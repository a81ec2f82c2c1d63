//! Regexes with placeholders.

use std::sync::Arc;

use super::expression::texts;
use super::types::{Names, Type};
use super::{Compiled, Compiler};
use crate::rule::pattern::{Flavour, Pattern, alternatives};
use crate::rule::program::{Expression, Root, Template, TemplatePart, Transform};

impl Compiler<'_> {
    /// A regex that is fixed once the rule is loaded.
    pub(super) fn regex(&mut self, text: &str, names: &Names) -> Compiled<Arc<Pattern>> {
        let (source, flavour) = match self.lone_constant(text)? {
            Some(serde_json::Value::String(source)) => (source, Flavour::Python),
            Some(constant) => (alternatives(texts(&constant), true), Flavour::Python),
            None => {
                let template = self.template(text, names)?.0;
                let source = fill(&template, None).ok_or_else(|| {
                    self.mistake("this regex has a placeholder that is not known when the rule is loaded")
                        .with_help("Capture a name and look it up with `with`, or use `is`, `word` or `pattern`.")
                })?;
                let has_foreign_part =
                    template.0.iter().any(|part| matches!(part, TemplatePart::Placeholder(it) if it.is_regex()));
                (source, if has_foreign_part { Flavour::Python } else { Flavour::Native })
            }
        };
        let pattern = self.library.pattern(source, flavour);
        if self.cursor.eager || flavour == Flavour::Python {
            self.validate(&pattern)?;
        }
        Ok(pattern)
    }

    /// Regexes that are filled in for each item, and the groups that they name.
    pub(super) fn late_regexes(
        &mut self,
        written: &[String],
        names: &Names,
    ) -> Compiled<(Vec<Template>, Vec<Box<str>>)> {
        let (mut templates, mut groups) = (Vec::new(), Vec::new());
        self.items(written, |this, text| {
            let sources = this.lone_constant(text)?.map_or_else(|| vec![text.clone()], |constant| texts(&constant));
            for source in sources {
                let template = this.template(&source, names)?.0;
                let sample = Pattern::new(fill(&template, Some("x")).unwrap_or_default(), Flavour::Python);
                if this.cursor.eager || source != *text {
                    this.validate(&sample)?;
                }
                groups.extend(sample.groups);
                templates.push(template);
            }
            Ok(())
        })?;
        Ok((templates, groups))
    }

    fn validate(&self, pattern: &Pattern) -> Compiled<()> {
        pattern.fault().map_or(Ok(()), |fault| Err(self.mistake(format!("bad regex: {fault}"))))
    }
}

/// The type of the matches of a regex with these groups.
pub fn match_type(searched: &Type, groups: &[Box<str>]) -> Type {
    let mut found = searched.matched();
    for group in groups {
        found.bind(group, searched.matched());
    }
    found
}

/// The regex with its constants filled in, and `unknown` for any other placeholder.
fn fill(template: &Template, unknown: Option<&str>) -> Option<String> {
    let filled = template.0.iter().map(|part| match part {
        TemplatePart::Text(text) => Some(text.clone()),
        TemplatePart::Placeholder(it @ Expression { root: Root::Constant(constant), transforms, .. })
            if transforms.iter().all(|(transform, _)| *transform == Transform::Regex) =>
        {
            Some(alternatives(texts(constant), it.is_regex()))
        }
        TemplatePart::Placeholder(_) => unknown.map(str::to_owned),
    });
    filled.collect()
}
