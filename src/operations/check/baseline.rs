//! Baselines: the faults that a project has accepted for now.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::identity::{Identity, quoted_text};
use super::scope::ReportScope;
use super::untracked;
use crate::config::settings::RULE_ID;
use crate::corpus::Workspace;
use crate::diagnostic::{Diagnostic, Problem, ProblemKind};
use crate::error::{Error, Mistake};
use crate::files::Files;
use crate::rule::{GROUNDING, RuleSet, family};
use crate::text::{Place, Span, TextFile, last_segment};

const SCHEMA_VERSION: &str = "1.0";

#[derive(Clone, Default)]
pub enum BaselineUse {
    /// The one that the configuration names, if any.
    #[default]
    Configured,
    None,
    Read(PathBuf),
    /// Accept every finding, keeping the reasons that this file already has.
    Renew(PathBuf),
}

/// Findings that do not fail the run. Written by `creqlint check --write-baseline`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    /// The version of this format.
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: String,
    /// Sorted. Each accepts one finding.
    entries: Vec<BaselineEntry>,
}

/// One accepted finding. It has no line number, so that it survives edits around it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BaselineEntry {
    /// Relative to the project root. An entry with a `need_id` follows its need to any file.
    file: String,
    /// The need that the finding lies in.
    need_id: Option<String>,
    /// The ID of the rule that found it.
    #[schemars(pattern(RULE_ID))]
    rule: String,
    /// What is wrong. Numbers and paths in it may change.
    message: String,
    /// The underlined text or, if that has no word in it, its line.
    text: String,
    /// Why it is accepted, for people to fill in. Kept when the file is rewritten.
    #[serde(default)]
    reason: String,
}

impl BaselineEntry {
    fn new(diagnostic: &Diagnostic) -> Self {
        Self {
            file: diagnostic.place.path().to_owned(),
            need_id: diagnostic.need_id.clone(),
            rule: diagnostic.rule.to_string(),
            message: diagnostic.message.clone(),
            text: quoted_text(&diagnostic.place),
            reason: String::new(),
        }
    }

    fn identity(&self) -> Identity {
        Identity::new(&self.rule, self.need_id.as_deref(), &self.file, &self.message, &self.text)
    }
}

/// A baseline as it was read.
pub struct Stored {
    file: Arc<TextFile>,
    entries: Vec<BaselineEntry>,
    is_renewed: bool,
}

/// What a baseline made of a run.
#[derive(Default)]
pub struct BaselineMatches {
    pub diagnostics: Vec<Diagnostic>,
    /// One for each entry that no longer applies.
    pub stale: Vec<Problem>,
    pub renewed: Option<Baseline>,
}

impl Stored {
    pub fn open(request: &BaselineUse, workspace: &Workspace) -> Result<Option<Self>, Error> {
        let file = match (request, &workspace.settings.baseline) {
            (BaselineUse::None, _) | (BaselineUse::Configured, None) => return Ok(None),
            (BaselineUse::Configured, Some(path)) => workspace.files.read(path).map_err(|error| {
                let help = untracked::advice(&workspace.files, path).unwrap_or_else(|| {
                    format!("Make it with `creqlint check --write-baseline {path}`, and commit it.")
                });
                Mistake::new(workspace.settings.locate(&["baseline"]), format!("cannot read the baseline: {error}"))
                    .with_help(help)
            })?,
            (BaselineUse::Renew(path), _) if path.metadata().map_or(true, |file| file.len() == 0) => {
                return Ok(Some(Self { file: TextFile::new("", ""), entries: Vec::new(), is_renewed: true }));
            }
            (BaselineUse::Read(path) | BaselineUse::Renew(path), _) => read_named(path, &workspace.files)?,
        };
        Ok(Some(Self { entries: Self::parse(&file)?, file, is_renewed: matches!(request, BaselineUse::Renew(_)) }))
    }

    fn parse(file: &Arc<TextFile>) -> Result<Vec<BaselineEntry>, Mistake> {
        #[derive(Deserialize)]
        struct Versioned {
            schema_version: String,
        }
        let mistake = |error: serde_json::Error| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
            Mistake::from_serde(Place::new(file, file.line_span(error.line())), &format!("bad baseline: {message}"))
        };
        // The version comes first, because a later format may have keys that this one lacks.
        let Versioned { schema_version } = serde_json::from_str(&file.text).map_err(mistake)?;
        if schema_version != SCHEMA_VERSION {
            let place = Place::new(file, values_of("schema_version", file).next().unwrap_or_default());
            let message = format!("this baseline has version {schema_version}, and creqlint reads {SCHEMA_VERSION}");
            return Err(Mistake::new(place, message).with_help("Use the release of creqlint that wrote it."));
        }
        let Baseline { entries, .. } = serde_json::from_str(&file.text).map_err(mistake)?;
        Ok(entries)
    }

    /// Takes the accepted diagnostics out.
    pub fn accept(&self, diagnostics: &mut Vec<Diagnostic>, scope: &ReportScope, rules: &RuleSet) -> BaselineMatches {
        let is_off = |id: &str| rules.rules.iter().any(|rule| *rule.id == *id && !rule.enabled);
        let was_checked =
            |entry: &BaselineEntry| scope.has(&entry.file, entry.need_id.as_deref()) && !is_off(&entry.rule);
        if !self.is_renewed {
            return self.take_known(diagnostics, was_checked);
        }
        let diagnostics =
            Vec::from_iter(diagnostics.drain(..).filter(|it| !it.is_withheld && scope.has_diagnostic(it)));
        BaselineMatches { renewed: Some(self.renewed(&diagnostics, was_checked)), diagnostics, stale: Vec::new() }
    }

    /// For each diagnostic, the position of the entry that accepts it.
    fn pair(&self, diagnostics: &[Diagnostic]) -> Vec<Option<usize>> {
        let mut unpaired = FxHashMap::<Identity, Vec<usize>>::default();
        for (position, entry) in self.entries.iter().enumerate().rev() {
            unpaired.entry(entry.identity()).or_default().push(position);
        }
        diagnostics.iter().map(|diagnostic| unpaired.get_mut(&Identity::of(diagnostic))?.pop()).collect()
    }

    /// The entries that accept nothing, with their positions.
    fn left_over(&self, pairs: &[Option<usize>]) -> impl Iterator<Item = (usize, &BaselineEntry)> + use<'_> {
        let mut paired = vec![false; self.entries.len()];
        pairs.iter().flatten().for_each(|&position| paired[position] = true);
        self.entries.iter().enumerate().filter(move |(position, _)| !paired[*position])
    }

    /// `was_checked` says whether this run could have found an entry's fault.
    fn take_known(
        &self,
        diagnostics: &mut Vec<Diagnostic>,
        was_checked: impl Fn(&BaselineEntry) -> bool,
    ) -> BaselineMatches {
        let pairs = self.pair(diagnostics);
        let places: Vec<Span> = values_of("message", &self.file).collect();
        let stale = self.left_over(&pairs).filter(|(_, entry)| was_checked(entry)).map(|(position, entry)| {
            Problem::new(
                ProblemKind::StaleBaselineEntry,
                Place::new(&self.file, places.get(position).copied().unwrap_or_default()),
                format!("{} in {}", entry.rule, entry.need_id.as_ref().unwrap_or(&entry.file)),
            )
        });
        let stale = stale.collect();
        let (mut pairs, claims) = (pairs.into_iter(), self.accepted_claims());
        let is_accepted_claim = |it: &Diagnostic| {
            let rules = it
                .need_id
                .as_deref()
                .and_then(|id| claims.get(&(id, claimed_name(&quoted_text(&it.place)).to_owned())));
            family(&it.rule) == GROUNDING && rules.is_some_and(|rules| !rules.contains(&&*it.rule))
        };
        let diagnostics =
            diagnostics.extract_if(.., |it| pairs.next().flatten().is_some() || is_accepted_claim(it)).collect();
        BaselineMatches { diagnostics, stale, renewed: None }
    }

    /// By a need's ID and the words of a claim, the rules that it is known to fail. When another rule learns to read
    /// those words, it finds the same fault and no new one.
    fn accepted_claims(&self) -> FxHashMap<(&str, String), Vec<&str>> {
        let mut claims = FxHashMap::<_, Vec<_>>::default();
        for entry in self.entries.iter().filter(|entry| family(&entry.rule) == GROUNDING) {
            let Some(id) = entry.need_id.as_deref() else { continue };
            claims.entry((id, claimed_name(&entry.text).to_owned())).or_default().push(entry.rule.as_str());
        }
        claims
    }

    /// A baseline of these diagnostics, and of the entries that this run could not judge.
    fn renewed(&self, diagnostics: &[Diagnostic], was_checked: impl Fn(&BaselineEntry) -> bool) -> Baseline {
        let pairs = self.pair(diagnostics);
        let entry = |(diagnostic, pair): (&Diagnostic, &Option<usize>)| BaselineEntry {
            reason: pair.map(|position| self.entries[position].reason.clone()).unwrap_or_default(),
            ..BaselineEntry::new(diagnostic)
        };
        let mut entries: Vec<BaselineEntry> = diagnostics.iter().zip(&pairs).map(entry).collect();
        entries.extend(self.left_over(&pairs).filter(|(_, entry)| !was_checked(entry)).map(|(_, entry)| entry.clone()));
        entries.sort_unstable();
        Baseline { schema_version: SCHEMA_VERSION.into(), entries }
    }
}

/// Some rules underline all of `errors.Late()`, and others only `Late`.
fn claimed_name(text: &str) -> &str {
    if text.contains(' ') { text } else { last_segment(text.trim_end_matches("()")) }
}

/// A file named by a flag may lie anywhere.
fn read_named(path: &Path, files: &Files) -> Result<Arc<TextFile>, Error> {
    let name = path.canonicalize().map_or_else(|_| path.display().to_string(), |real| files.relative(&real));
    TextFile::read(path, name).map_err(|error| Error::io(path, error))
}

/// The string after each `"key":`. Quotes inside JSON strings are escaped, so no text can pass for a key.
fn values_of(key: &str, file: &TextFile) -> impl Iterator<Item = Span> {
    let quoted = format!("\"{key}\"");
    let ends: Vec<usize> = file.text.match_indices(&quoted).map(|(at, _)| at + quoted.len()).collect();
    ends.into_iter().filter_map(|end| {
        let value = file.text[end..].trim_start().strip_prefix(':')?.trim_start();
        let mut strings = serde_json::Deserializer::from_str(value).into_iter::<serde::de::IgnoredAny>();
        strings.next();
        let start = file.text.len() - value.len();
        Some(Span::new(start, start + strings.byte_offset()))
    })
}
