//! The settings of myst-parser that change what is read.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::may_hold_directives;

use crate::text::one_line;

const LONGEST_PLAIN_VALUE: usize = 200;

/// Each has the name that it has in `conf.py`, without `myst_`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MystSettings {
    enable_extensions: Vec<String>,
    disable_syntax: Vec<String>,
    commonmark_only: bool,
    gfm_only: bool,
    pub(super) fence_as_directive: Vec<String>,
    pub(super) colon_fence_exact_match: bool,
    pub(super) all_links_external: bool,
    pub(super) title_to_header: bool,
    pub(super) heading_anchors: u64,
    /// Only those whose value holds a directive.
    pub(super) substitutions: FxHashMap<String, String>,
    /// The values of the others, cut short so that many references to a long one cannot fill the memory.
    pub(super) plain_substitutions: FxHashMap<String, String>,
    sub_delimiters: Vec<String>,
}

impl MystSettings {
    /// `given` has the value of a setting, or null.
    pub fn new<'a>(given: impl Fn(&str) -> &'a Value) -> Self {
        let mut settings = Self::default();
        settings.update(given);
        settings
    }

    /// For a project whose settings are not all known. In doubt a need is read.
    pub fn in_doubt(mut self) -> Self {
        self.enable_extensions.push("colon_fence".to_owned());
        self
    }

    /// With the changes that a document makes under `myst` in its front matter.
    pub(super) fn for_document(&self, front_matter: &Value) -> Cow<'_, Self> {
        let mut settings = Cow::Borrowed(self);
        if front_matter["myst"].is_object() || front_matter["substitutions"].is_object() {
            settings.to_mut().update(|name| match &front_matter[name] {
                older_form @ Value::Object(_) if name == "substitutions" => older_form,
                _ => &front_matter["myst"][name],
            });
        }
        settings
    }

    fn update<'a>(&mut self, given: impl Fn(&str) -> &'a Value) {
        for (name, list) in [
            ("enable_extensions", &mut self.enable_extensions),
            ("disable_syntax", &mut self.disable_syntax),
            ("fence_as_directive", &mut self.fence_as_directive),
            ("sub_delimiters", &mut self.sub_delimiters),
        ] {
            if let Some(items) = given(name).as_array() {
                *list = items.iter().filter_map(Value::as_str).map(str::to_owned).collect();
            }
        }
        for (name, flag) in [
            ("commonmark_only", &mut self.commonmark_only),
            ("gfm_only", &mut self.gfm_only),
            ("colon_fence_exact_match", &mut self.colon_fence_exact_match),
            ("all_links_external", &mut self.all_links_external),
            ("title_to_header", &mut self.title_to_header),
        ] {
            *flag = given(name).as_bool().unwrap_or(*flag);
        }
        self.heading_anchors = given("heading_anchors").as_u64().unwrap_or(self.heading_anchors);
        for (name, value) in given("substitutions").as_object().into_iter().flatten() {
            self.substitutions.remove(name);
            if let Some(value) = value.as_str().filter(|value| may_hold_directives(value)) {
                let lines = value.lines().map(|line| line.trim_end().replace('\t', "    ").replace('\r', "\n") + "\n");
                self.substitutions.insert(name.clone(), lines.collect());
            } else {
                let value = one_line(&value.as_str().map_or_else(|| value.to_string(), str::to_owned));
                self.plain_substitutions.insert(name.clone(), value.chars().take(LONGEST_PLAIN_VALUE).collect());
            }
        }
    }

    /// Whether anything of MyST is read, beyond plain Markdown.
    pub(super) fn is_myst(&self) -> bool {
        !self.commonmark_only && !self.gfm_only
    }

    pub(super) fn has_extension(&self, name: &str) -> bool {
        self.enable_extensions.iter().any(|it| it == name) && self.has_syntax(name)
    }

    /// Whether a rule of MyST's parser, such as `myst_role`, is left on.
    pub(super) fn has_syntax(&self, name: &str) -> bool {
        self.is_myst() && !self.disables(name)
    }

    pub(super) fn disables(&self, name: &str) -> bool {
        self.disable_syntax.iter().any(|it| it == name)
    }

    /// What stands before and after a substitution, if they are enabled.
    pub(super) fn substitution_markers(&self) -> Option<(Cow<'static, str>, Cow<'static, str>)> {
        self.has_extension("substitution").then(|| match &self.sub_delimiters[..] {
            [open, close] if !open.is_empty() && !close.is_empty() => (open.repeat(2).into(), close.repeat(2).into()),
            _ => ("{{".into(), "}}".into()),
        })
    }
}
