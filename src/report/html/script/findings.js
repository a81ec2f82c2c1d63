// The findings of the rules, and their list.

import { needLink } from "./address.js";
import { excerpts, findings, needs } from "./data.js";
import { badge, card, html, paragraph } from "./elements.js";
import { excerptFigure, relatedFigures } from "./excerpts.js";

/** @type {Severity[]} */
export const SEVERITIES = ["error", "warning", "info"];

export const ruleIds = [...new Set(findings.map(({ rule }) => rule))].sort();

/**
 * @param {Finding} finding
 * @param {Need} [shownNeed] The need whose page this is. Its name and its lines are there already.
 */
export function findingCard({ rule, severity, message, help, need, excerpt, related }, shownNeed) {
  const about = need !== null && !shownNeed && [needLink(needs[need]), " "];
  return card(
    paragraph(badge(severity, severity), " ", about, message, " ", html("code", { class: "quiet" }, rule)),
    help && html("p", { class: "help" }, help),
    !(shownNeed && isInside(excerpts[excerpt], shownNeed.text)) && excerptFigure(excerpts[excerpt], severity),
    relatedFigures(related, "info"),
  );
}

/** @type {(inner: Excerpt, outer: Excerpt) => boolean} */
const isInside = ({ file, line }, outer) =>
  file === outer.file && line >= outer.first && line < outer.first + outer.lines.length;

/** @type {List<Finding>} */
export const findingList = {
  view: "findings",
  title: "Findings",
  noun: "finding",
  items: SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity)),
  filters: [
    {
      key: "severity",
      title: "Severity",
      options: SEVERITIES.map((severity) => [severity, severity]),
      keeps: (finding, severity) => finding.severity === severity,
    },
    {
      key: "rule",
      title: "Rule",
      options: ruleIds.map((rule) => [rule, rule]),
      keeps: (finding, rule) => finding.rule === rule,
    },
  ],
  words: ({ rule, message, need, excerpt }) => [
    rule,
    message,
    excerpts[excerpt].file,
    need === null ? "" : needs[need].id,
  ],
  row: (finding) => findingCard(finding),
};
