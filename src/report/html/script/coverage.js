// The source files, with the needs that are tied to each and the functions that hold their evidence.

import { addressOf } from "./address.js";
import { facetValue, needsTiedTo, sources } from "./data.js";
import { badge, cell, explanation, folded, html, number, paragraph, quiet } from "./elements.js";

const VERDICT_COLUMNS = { confirmed: "Confirmed", contradicted: "Contradicted", unchecked: "Unchecked" };

/** @param {SourceFile} source */
function sourceRow(source) {
  const { path } = source;
  const tied = needsTiedTo(path);
  const name = html("code", {}, path);
  const counts = Object.entries(VERDICT_COLUMNS).map(([grounding, label]) => {
    const count = tied.filter((need) => need.facets.grounding === grounding).length;
    const href = addressOf("requirements", { file: path, grounding });
    const link = html("a", { class: facetValue("grounding", grounding).tone, href }, number(count));
    return cell(label, count ? link : quiet("0"));
  });
  const heading = tied.length ? html("a", { href: addressOf("requirements", { file: path }) }, name) : name;
  return html("tr", {}, html("th", { scope: "row" }, heading), counts, cell("Functions", functionsOf(source)));
}

/** @param {SourceFile} source */
function functionsOf({ path, readable, confirmed, contradicted, unconfirmed }) {
  const groups = [
    { tone: "pass", label: "confirmed", names: confirmed },
    { tone: "error", label: "contradicted", names: contradicted },
    { tone: "quiet", label: "without evidence", names: unconfirmed },
  ].filter(({ names }) => names.length);
  if (!readable) return badge("error", "cannot be read");
  if (!groups.length) return needsTiedTo(path).length ? quiet("none found") : badge("warning", "no need is tied to it");
  return folded(
    groups.map(({ tone, label, names }) => [badge(tone, `${number(names.length)} ${label}`), " "]),
    groups.map(({ tone, label, names }) =>
      paragraph(html("span", { class: tone }, `${label}: `), html("code", {}, names.join(", "))),
    ),
  );
}

/** @type {List<SourceFile>} */
export const coverageList = {
  view: "coverage",
  title: "Coverage",
  noun: "source file",
  items: sources,
  filters: [
    {
      key: "tied",
      title: "Needs",
      options: [
        ["yes", "has a need"],
        ["no", "has no need"],
      ],
      keeps: ({ path }, value) => (needsTiedTo(path).length ? "yes" : "no") === value,
    },
  ],
  words: ({ path, confirmed, contradicted, unconfirmed }) => [path, ...confirmed, ...contradicted, ...unconfirmed],
  columns: ["File", ...Object.values(VERDICT_COLUMNS), "Public functions"],
  row: sourceRow,
  legend: () =>
    explanation(
      "The numbers count the needs that are tied to a file, by their verdicts. A function is confirmed if it holds " +
        "evidence for a need, and contradicted if a contradicted need is about it.",
    ),
};
