//! Rule files as written. The doc comments become the descriptions in the JSON Schema.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::shorthand::{Map, Shorthand, Texts};
use crate::config::settings::{Param, RULE_ID};
use crate::diagnostic::Severity;

pub const FORMAT_VERSION: u32 = 1;

/// A value of `enabled`.
pub const ON_REQUEST: &str = "on_request";

/// A creqlint rule: for each subject, find some items, and send each down a list of steps.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleFile {
    /// The version of this format: 1.
    #[schemars(range(min = 1, max = FORMAT_VERSION))]
    pub version: Option<u32>,
    /// `family.name`.
    #[schemars(regex(pattern = RULE_ID))]
    pub id: String,
    /// What holds when the rule passes, in one sentence.
    pub summary: String,
    /// Why it matters.
    pub why: Option<String>,
    /// Default: `error`.
    pub severity: Option<Severity>,
    /// `false` for a rule that is off by default, or a placeholder such as `${config.sources}` for one that is on once that is set.
    /// `on_request` for one whose findings are all reported only on request.
    pub enabled: Option<Texts>,
    /// Values that a project can set, read as `param.NAME`.
    #[serde(default)]
    pub params: Map<Parameter>,
    /// Finds the subjects, such as `needs` or `documents`.
    #[serde(rename = "for")]
    pub subjects: Finder,
    /// Named finders, evaluated once for each subject, on first use.
    #[serde(default, rename = "let")]
    pub lets: Map<Finder>,
    /// Steps for the subject itself. If one decides, that is the verdict.
    #[serde(default)]
    pub given: Vec<Step>,
    /// Finds the items. Without it, the subject is the only item.
    pub each: Option<Finder>,
    /// The first step whose test holds decides the item.
    pub steps: Vec<Step>,
    /// The verdict when no item passed or failed. Default: skip.
    pub if_none: Option<Step>,
    /// The lowest score that passes. Default: 1.
    pub pass_at: Option<u8>,
    /// A finding is dropped when one of these rules reports in the same paragraph or line.
    #[serde(default)]
    #[schemars(inner(regex(pattern = RULE_ID)))]
    pub yields_to: Vec<String>,
    /// Inputs with their verdicts, run by `creqlint rules test`.
    #[serde(default)]
    pub examples: Vec<Example>,
}

impl RuleFile {
    pub fn is_fixable(&self) -> bool {
        self.given.iter().chain(&self.steps).any(|step| step.fix.is_some())
    }
}

/// Definitions for all rules, kept in a folder named `shared`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SharedFile {
    /// The version of this format: 1.
    #[schemars(range(min = 1, max = FORMAT_VERSION))]
    pub version: Option<u32>,
    /// Marks built-in definitions that may still change. A project's own of the same name does not replace one.
    #[serde(default)]
    pub preview: bool,
    /// Word lists, read as `list.NAME`.
    #[serde(default)]
    pub lists: Map<Vec<String>>,
    /// Finders, used by their name.
    #[serde(default)]
    pub finders: Map<Finder>,
    /// Lists of steps, for `use` and `use_each`. A filter strategy is one of these.
    #[serde(default)]
    pub steps: Map<StepList>,
    /// What a findings object holds. Only for the built-in rules.
    pub findings: Option<Profile>,
}

/// Steps that rules share.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StepList {
    /// Read as `param.NAME`. One without a default must be given.
    #[serde(default)]
    pub params: Map<Parameter>,
    pub steps: Vec<Step>,
}

/// Which needs get a findings object, and which rules are its axes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    #[serde(rename = "for")]
    pub subjects: Finder,
    /// The needs that get a verdict on their claims. They include those above.
    pub checked: Option<Finder>,
    #[schemars(inner(regex(pattern = RULE_ID)))]
    pub axes: Vec<String>,
}

/// A value that can be set from outside.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub default: Option<Param>,
    /// What it is for.
    pub doc: Option<String>,
}

/// A name or path such as `needs` or `links.target`, a list of finders, or a search.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub struct Finder(pub Shorthand<Finder, Box<Search>>);

impl JsonSchema for Finder {
    fn schema_name() -> Cow<'static, str> {
        "Finder".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A name or path such as `needs` or `links.target`, a list of finders, or a search.",
            "anyOf": [{"type": "string"}, generator.subschema_for::<Vec<Finder>>(), generator.subschema_for::<Search>()],
        })
    }
}

/// The value of a field that a rule sets: one template, several, or a search.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub struct RuleSetting(pub Shorthand<String, Box<Search>>);

impl JsonSchema for RuleSetting {
    fn schema_name() -> Cow<'static, str> {
        "Setting".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [generator.subschema_for::<Texts>(), generator.subschema_for::<Search>()]})
    }
}

/// One source of items (`from` to `first_of`), and modifiers (`in` to `limit`) that apply in this order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// The items of another finder.
    pub from: Option<Finder>,
    /// Matches of a regex. Named groups become fields, and the group `name` is what is underlined.
    #[serde(rename = "match")]
    pub regex: Option<String>,
    /// Like `match`, but its placeholders may differ from item to item, so it is slower.
    pub pattern: Option<Texts>,
    /// Occurrences of a text.
    pub text: Option<Texts>,
    /// Occurrences of a text as a whole word.
    pub word: Option<Texts>,
    /// Nodes of these kinds in a document, a need's body or another node.
    pub nodes: Option<Texts>,
    /// Facts of these kinds in source files.
    pub facts: Option<Texts>,
    /// The project's files that match a glob.
    pub files: Option<Texts>,
    /// These values.
    pub values: Option<Texts>,
    /// The items that these rules decided for the same subject, each with its `outcome`.
    pub results: Option<Texts>,
    /// The items of the first of these finders that has any.
    pub first_of: Option<Vec<Finder>>,
    /// Where to look. Default: the subject; for a need, its body or its sources.
    #[serde(rename = "in")]
    pub within: Option<Finder>,
    /// Keeps the items whose fields equal these values.
    #[serde(default)]
    pub with: Map<Texts>,
    /// Keeps the items whose field is the likeliest correction of this value.
    #[serde(default)]
    pub near: Map<Texts>,
    /// Keeps the items for which this test holds.
    #[serde(rename = "where")]
    pub test: Option<Test>,
    /// Adds fields to each item.
    #[serde(default)]
    pub set: Map<RuleSetting>,
    /// Stops after this many items.
    pub limit: Option<Texts>,
}

/// Holds when all of its keys hold. They are tried in the order of this list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Test {
    /// Each field equals its value, or one of its values.
    #[serde(default)]
    pub is: Map<Texts>,
    /// Each field matches its regex.
    #[serde(default)]
    pub matches: Map<String>,
    /// A comparison of sums, such as `links + 1 > 3`. A finder counts as the number of its items.
    pub count: Option<String>,
    /// The finder has an item that is not empty or false. That item becomes `found`.
    pub has: Option<Finder>,
    /// One of these holds.
    pub any: Option<Vec<Test>>,
    /// All of these hold.
    pub all: Option<Vec<Test>>,
    /// This does not hold.
    pub not: Option<Box<Test>>,
}

/// `true`, `false` or a test.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "true, false or a test")]
pub enum Condition {
    Fixed(bool),
    Test(Box<Test>),
}

/// Decides an item when its test holds. A message may be a list: the first whose placeholders all have a value is used.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// Stands for a shared list of steps.
    #[serde(rename = "use")]
    pub shared: Option<String>,
    /// Stands for one shared list of steps for each entry of a tailoring list, with the entry as its parameters.
    pub use_each: Option<String>,
    /// For `use_each`, the key of an entry that names its steps.
    pub by: Option<String>,
    /// For `use`, the parameters.
    #[serde(default)]
    pub params: Map<Param>,
    /// Adds fields to the item, for this step and those after it.
    #[serde(default)]
    pub set: Map<RuleSetting>,
    /// Without it, the step always applies.
    #[serde(rename = "if")]
    pub test: Option<Test>,
    /// For a claim: the step applies only if this finds any code. The closest to the claim's words becomes `found`.
    pub evidence: Option<Finder>,
    /// When this holds, `check` reports the failure only on request, and it contradicts no claim.
    pub on_request: Option<Condition>,
    /// The item passes, with this evidence.
    pub pass: Option<Texts>,
    /// The item is not judged, for this reason.
    pub skip: Option<Texts>,
    /// The item fails, with this message.
    pub fail: Option<Texts>,
    /// The item gets this score, and fails if it is below `pass_at`.
    pub score: Option<u8>,
    /// The message for a score.
    pub say: Option<Texts>,
    /// What to do about a failure.
    pub help: Option<Texts>,
    /// A few words under the underlined text.
    pub label: Option<Texts>,
    /// What to underline. Default: the item.
    pub at: Option<Finder>,
    /// Other places to show.
    #[serde(default)]
    pub related: Vec<RelatedSyntax>,
    /// In place of the rule's severity.
    pub severity: Option<Severity>,
    /// What `--fix` writes in place of the underlined text.
    pub fix: Option<String>,
    /// Says in the report's notes what could not be verified. With no outcome, the next step follows.
    pub note: Option<Texts>,
}

/// Another place to show with a verdict.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RelatedSyntax {
    pub at: Finder,
    /// In a step that has no `found`, each of these places in turn is `found`.
    pub say: Texts,
}

/// A small project, and what the rule must say of it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Example {
    /// The whole of `index.rst`.
    pub rst: Option<String>,
    /// Preview. In place of `rst`: the whole of `index.md`, in a project that loads myst-parser and Sphinx-Needs.
    pub markdown: Option<String>,
    /// In place of `rst`: the body of one need, `REQ_EXAMPLE`.
    pub body: Option<String>,
    /// That need's type. Default: `req`.
    #[serde(rename = "type")]
    pub need_type: Option<String>,
    /// That need's title.
    pub title: Option<String>,
    /// That need's options.
    #[serde(default)]
    pub options: Map<Texts>,
    /// Code, in a file that the need cites.
    pub source: Option<String>,
    /// The path of that file. Default: `source.py`.
    pub source_path: Option<String>,
    /// More files by their path, such as `conf.py` or `creqlint.toml`.
    #[serde(default)]
    pub files: Map<String>,
    /// For a rule that compares with an earlier revision or a review: what the cited file held then.
    pub earlier_source: Option<String>,
    /// The same for other files, by their path.
    #[serde(default)]
    pub earlier_files: Map<String>,
    /// Whether every need was reviewed in that earlier state.
    #[serde(default)]
    pub reviewed: bool,
    /// Whether the findings are reported only on request.
    #[serde(default)]
    pub on_request: bool,
    /// For a rule about `problems`: the kind of one to add, when no text can cause it.
    pub problem: Option<String>,
    /// Values for the rule's parameters.
    #[serde(default)]
    pub params: Map<Param>,
    pub expect: Expectation,
    /// The score.
    pub score: Option<u8>,
    /// The underlined text of every finding, in order.
    pub marks: Option<Vec<String>>,
    /// Words that a message, help or note must contain.
    pub says: Option<Texts>,
    /// The `rst`, `markdown` or `body` after `--fix`.
    pub fixed: Option<String>,
}

/// `fail`: a finding. `pass`: no finding. `skip`: no finding, and nothing passed either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Expectation {
    Pass,
    Fail,
    Skip,
}
