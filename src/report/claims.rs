//! What `claims` prints: for each need what was read, and what it was compared with.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Theme, counted, printable};
use crate::claims::{ClaimVerdict, JudgedClaim, NeedVerdict};
use crate::code;
use crate::diagnostic::Severity;
use crate::engine::Grounding;
use crate::needs::{self, TieKind};
use crate::text::one_line;

const SCHEMA_VERSION: &str = "1.0";

/// How many places and symbols the report for people lists. The JSON has them all.
const MAX_LISTED: usize = 3;
const MAX_LISTED_SYMBOLS: usize = 12;

/// The claims of requirements, with their verdicts.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClaimsReport {
    /// The version of this format.
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: &'static str,
    needs: Vec<NeedClaims>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NeedClaims {
    id: String,
    /// `unchecked` is a tied need none of whose claims is confirmed or contradicted. It is no pass.
    #[schemars(extend("enum" = NeedVerdict::NAMES))]
    verdict: &'static str,
    ties: Vec<TieEntry>,
    /// The code that its claims are judged in: first what is cited, marked or named, then what that reaches.
    scope: Vec<SymbolEntry>,
    claims: Vec<ClaimEntry>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TieEntry {
    /// How it is written.
    #[schemars(extend("enum" = TieKind::NAMES))]
    kind: &'static str,
    file: String,
    /// Absent for a whole file.
    symbol: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SymbolEntry {
    file: String,
    /// Absent for a whole file.
    symbol: Option<String>,
    /// Whether it is only reached from other code of the scope.
    reached: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ClaimEntry {
    /// Such as `name`, `error`, `value`, `bound`, `text`, `return` or `members`.
    kind: String,
    /// The requirement's words.
    text: String,
    /// Where they stand in its document.
    line: usize,
    /// Whether the requirement denies it.
    negated: bool,
    #[schemars(extend("enum" = ClaimVerdict::NAMES))]
    verdict: &'static str,
    reason: String,
    /// The code that confirms or contradicts it, with the closest to the requirement's words first.
    evidence: Vec<EvidenceEntry>,
    /// For an unconfirmed claim, code that may bear on it. A change there is still reported as lost evidence.
    hints: Vec<EvidenceEntry>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EvidenceEntry {
    file: String,
    line: usize,
    /// That line.
    code: String,
}

impl ClaimsReport {
    pub fn new<'a>(needs: impl Iterator<Item = (&'a needs::Need, &'a Grounding)>) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            needs: needs.map(|(need, grounding)| NeedClaims::new(need, grounding)).collect(),
        }
    }

    pub fn write(&self, out: &mut dyn Write, theme: &Theme) -> io::Result<()> {
        self.needs.iter().try_for_each(|need| need.write(out, theme))?;
        let count = |verdict: &NeedVerdict| {
            (self.needs.iter().filter(|need| need.verdict == verdict.name()).count(), verdict.name())
        };
        let order = [NeedVerdict::Confirmed, NeedVerdict::Contradicted, NeedVerdict::Unchecked, NeedVerdict::Untied];
        let counts = Vec::from_iter(order.iter().map(count).map(|(count, name)| format!("{count} {name}")));
        writeln!(out, "{}: {}.", counted(self.needs.len(), "need"), counts.join(", "))
    }
}

impl NeedClaims {
    fn new(need: &needs::Need, grounding: &Grounding) -> Self {
        let tie = |tie: &needs::Tie| {
            let marked = || tie.source.symbol_marked_at(tie.place.span.start).qualified_name();
            let symbol = if tie.is_in_code() { marked() } else { tie.function.clone() };
            TieEntry { kind: tie.kind.name(), file: tie.source.path.clone(), symbol }
        };
        let symbol = |it: &code::Symbol, reached| SymbolEntry {
            file: it.source.path.clone(),
            symbol: it.qualified_name(),
            reached,
        };
        let examination = grounding.examination.as_deref();
        let roots = examination.iter().flat_map(|it| &it.roots).map(|root| symbol(root, false));
        Self {
            id: need.id.clone(),
            verdict: grounding.verdict.name(),
            ties: need.ties().map(tie).collect(),
            scope: roots.chain(examination.iter().flat_map(|it| &it.reached).map(|it| symbol(it, true))).collect(),
            claims: examination
                .iter()
                .flat_map(|it| &it.claims)
                .filter(|it| !it.reason.is_empty())
                .map(ClaimEntry::new)
                .collect(),
        }
    }

    fn write(&self, out: &mut dyn Write, theme: &Theme) -> io::Result<()> {
        writeln!(out, "{} {}", printable(&self.id), painted(self.verdict, theme))?;
        let named = |file: &str, symbol: &Option<String>| match symbol {
            Some(symbol) => format!("{file}::{symbol}"),
            None => file.to_owned(),
        };
        let ties = self.ties.iter().map(|tie| format!("{} ({})", named(&tie.file, &tie.symbol), tie.kind));
        write_list(out, "  tied to:   ", ties, theme)?;
        let scope = |reached| self.scope.iter().filter(move |it| it.reached == reached);
        write_list(out, "  judged in: ", scope(false).map(|it| named(&it.file, &it.symbol)), theme)?;
        write_list(out, "  reaching:  ", scope(true).map(|it| it.symbol.clone().unwrap_or(it.file.clone())), theme)?;
        if self.claims.is_empty() {
            writeln!(out, "  {}", theme.dim("No claim was read in its words."))?;
        }
        self.claims.iter().try_for_each(|claim| claim.write(out, theme))?;
        writeln!(out)
    }
}

impl ClaimEntry {
    fn new(claim: &JudgedClaim) -> Self {
        let places = claim.evidence.iter().map(|site| &site.place).map(|place| {
            let code = place.file.slice(place.file.line_span(place.line())).trim();
            EvidenceEntry {
                file: place.path().to_owned(),
                line: place.line(),
                code: one_line(&code[..code.floor_char_boundary(200)]),
            }
        });
        let mut places = Vec::from_iter(places);
        places.dedup_by(|next, kept| (&next.file, next.line) == (&kept.file, kept.line));
        let (evidence, hints) =
            if claim.verdict == ClaimVerdict::Unconfirmed { (Vec::new(), places) } else { (places, Vec::new()) };
        Self {
            kind: claim.reads.kind.to_string(),
            text: claim.text.clone(),
            line: claim.place.line(),
            negated: claim.negated,
            verdict: claim.verdict.name(),
            reason: claim.reason.clone(),
            evidence,
            hints,
        }
    }

    fn write(&self, out: &mut dyn Write, theme: &Theme) -> io::Result<()> {
        let (not, padding) =
            (if self.negated { "not " } else { "" }, " ".repeat(12usize.saturating_sub(self.verdict.len())));
        writeln!(out, "  {}{padding} {not}{}: {}", painted(self.verdict, theme), self.kind, printable(&self.text))?;
        writeln!(out, "{}", theme.wrap("      ", &printable(&self.reason)))?;
        let places = if self.evidence.is_empty() { &self.hints } else { &self.evidence };
        for EvidenceEntry { file, line, code } in places.iter().take(MAX_LISTED) {
            writeln!(out, "      {}", theme.dim(printable(&format!("{file}:{line}: {code}"))))?;
        }
        if places.len() > MAX_LISTED {
            writeln!(out, "      {}", theme.dim(format!("and {}", counted(places.len() - MAX_LISTED, "more place"))))?;
        }
        Ok(())
    }
}

fn painted(verdict: &str, theme: &Theme) -> String {
    match NeedVerdict::named(verdict) {
        Some(NeedVerdict::Contradicted) => theme.paint(Severity::Error, verdict).to_string(),
        Some(NeedVerdict::Confirmed) => theme.paint(Severity::Info, verdict).to_string(),
        _ => theme.paint(Severity::Warning, verdict).to_string(),
    }
}

fn write_list(out: &mut dyn Write, lead: &str, items: impl Iterator<Item = String>, theme: &Theme) -> io::Result<()> {
    let mut items = Vec::from_iter(indexmap::IndexSet::<String>::from_iter(items));
    if items.len() > MAX_LISTED_SYMBOLS {
        let more = items.split_off(MAX_LISTED_SYMBOLS).len();
        items.push(format!("and {more} more"));
    }
    if items.is_empty() { Ok(()) } else { writeln!(out, "{}", theme.wrap(lead, &printable(&items.join(", ")))) }
}
