//! The findings object: the verdict on one requirement, axis by axis.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use crate::claims::NeedVerdict;
use crate::diagnostic::Outcome;
use crate::engine::{AxisVerdict, Grounding};
use crate::needs::Need;

/// Whether the claims of one requirement are true of the source that it cites.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Findings {
    /// The requirement's ID.
    pub need_id: String,
    /// What it cites, as written.
    pub source_doc: Option<String>,
    /// The verdicts by the name of their axis, in axis order.
    #[serde(serialize_with = "as_map")]
    #[schemars(schema_with = "axes_schema")]
    pub axes: Vec<(String, Axis)>,
    /// Whether there are no blockers.
    pub overall: Overall,
    /// The axes that failed, in axis order.
    #[schemars(inner(pattern(AXIS_NAME)))]
    pub blockers: Vec<String>,
    /// What to do, one for each blocker.
    pub actions: Vec<String>,
    /// What could not be verified, and why.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

const AXIS_NAME: &str = "^[a-z][a-z0-9_]*$";

/// The verdict of one axis. It has either `passed` or `score`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = [{"required": ["passed"]}, {"required": ["score"]}]))]
#[non_exhaustive]
pub struct Axis {
    /// Whether the claims hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Passed")]
    pub passed: Option<Passed>,
    /// How well they hold; higher is better.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u8")]
    pub score: Option<u8>,
    /// What confirms or contradicts them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub evidence: Option<String>,
    /// Why the axis does not apply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub reason: Option<String>,
}

/// Whether the claims of an axis hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Passed {
    /// `true` in JSON.
    Yes,
    /// `false` in JSON.
    No,
    /// `"n/a"` in JSON: there was nothing to check, or no way to check it.
    NotApplicable,
}

/// The verdict on a requirement as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Overall {
    /// No axis failed.
    Pass,
    /// At least one axis failed.
    Fail,
}

impl Findings {
    pub(crate) fn new(need: &Need, grounding: &Grounding) -> Self {
        let failed = || blockers(grounding);
        let is_vacuous = grounding.verdict == NeedVerdict::Unchecked && failed().next().is_none();
        let caveat = "Nothing was checked: no claim of this requirement could be compared with the code.";
        Self {
            need_id: need.id.clone(),
            source_doc: need.source_doc.clone(),
            axes: grounding.verdicts.iter().map(|verdict| (verdict.axis.to_string(), Axis::new(verdict))).collect(),
            overall: if failed().next().is_some() { Overall::Fail } else { Overall::Pass },
            blockers: failed().map(|verdict| verdict.axis.to_string()).collect(),
            actions: failed().map(|verdict| verdict.action().unwrap_or(&verdict.message).to_owned()).collect(),
            notes: grounding
                .notes
                .iter()
                .map(|note| note.message.clone())
                .chain(is_vacuous.then(|| caveat.to_owned()))
                .collect(),
        }
    }
}

pub fn blockers(grounding: &Grounding) -> impl Iterator<Item = &AxisVerdict> {
    grounding.verdicts.iter().filter(|verdict| verdict.outcome == Outcome::Fail)
}

impl Axis {
    fn new(verdict: &AxisVerdict) -> Self {
        let evidence = (!verdict.message.is_empty()).then(|| verdict.message.to_string());
        match (verdict.outcome, verdict.score) {
            (Outcome::Skip, _) => Self {
                passed: Some(Passed::NotApplicable),
                reason: evidence.or(Some(String::new())),
                ..Self::default()
            },
            (_, score @ Some(_)) => Self { score, evidence, ..Self::default() },
            (Outcome::Pass, None) => Self { passed: Some(Passed::Yes), evidence, ..Self::default() },
            (Outcome::Fail, None) => Self { passed: Some(Passed::No), evidence, ..Self::default() },
        }
    }
}

impl Serialize for Passed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Yes | Self::No => serializer.serialize_bool(*self == Self::Yes),
            Self::NotApplicable => serializer.serialize_str("n/a"),
        }
    }
}

impl JsonSchema for Passed {
    fn schema_name() -> Cow<'static, str> {
        "Passed".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"enum": [true, false, "n/a"]})
    }
}

fn as_map<S: Serializer>(axes: &[(String, Axis)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(axes.iter().map(|(name, axis)| (name, axis)))
}

fn axes_schema(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "object",
        "patternProperties": {AXIS_NAME: generator.subschema_for::<Axis>()},
        "additionalProperties": false,
    })
}

/// The name under which a quality gate looks for a need's findings. An ID is users' text, so whatever could lead out
/// of the folder or offend a file system is percent-encoded.
pub fn file_name(need_id: &str) -> String {
    const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'.');
    const MAX_STEM_BYTES: usize = 200;
    let mut stem = String::new();
    for (at, character) in need_id.char_indices() {
        match character {
            '.' if at == 0 => stem.push_str("%2E"),
            _ if character.is_alphanumeric() => stem.push(character),
            _ => stem.extend(utf8_percent_encode(character.encode_utf8(&mut [0; 4]), UNSAFE)),
        }
        if stem.len() > MAX_STEM_BYTES {
            stem = format!("{stem}~{:.12}", sha1_smol::Sha1::from(need_id).digest().to_string());
            break;
        }
    }
    format!("{stem}_code_grounding.json")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_cannot_choose_the_folder_of_its_file() {
        assert_eq!(file_name("CREQ_größe-1.2"), "CREQ_größe-1.2_code_grounding.json");
        assert_eq!(file_name("../a\\b:%"), "%2E.%2Fa%5Cb%3A%25_code_grounding.json");
    }

    #[test]
    fn long_ids_get_short_and_distinct_names() {
        let [first, second] = ["1", "2"].map(|end| file_name(&("A".repeat(300) + end)));
        assert!(first.len() <= 255);
        assert_ne!(first, second);
    }
}
