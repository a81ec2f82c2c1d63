// The traceability matrix: one row for each need.

import { needLink } from "./address.js";
import { axisFilter, axisLegend, axisSigns } from "./axes.js";
import { axes, facetBadge, facets, findingsOf, needs, needsWithId, tests } from "./data.js";
import { badge, cell, counted, explanation, html, number, quiet } from "./elements.js";
import { SEVERITIES } from "./findings.js";

/** How many parents, or pieces of code, a row names. The need's own page has them all. */
const NAMED_IN_ROW = 2;

/** @param {Content[]} items */
function shortList(items) {
  const left = items.length - NAMED_IN_ROW;
  return [
    items.slice(0, NAMED_IN_ROW).map((item) => html("div", {}, item)),
    left > 0 && quiet(`and ${number(left)} more`),
  ];
}

/** @param {Need} need */
export function findingBadges(need) {
  const badges = SEVERITIES.flatMap((severity) => {
    const count = findingsOf(need).filter((finding) => finding.severity === severity).length;
    return count ? [badge(severity, counted(count, severity)), " "] : [];
  });
  return badges.length ? badges : badge("quiet", "no finding");
}

/** @param {Need} need */
export function testSummary(need) {
  const { tests: result, verified } = need.facets;
  const alike = need.tests.filter((test) => tests[test].result === result).length;
  const count = `${alike < need.tests.length ? `${number(alike)} of ` : ""}${counted(need.tests.length, "test")}`;
  const remark = verified === "partially" && [" ", badge("warning", "partial")];
  return [
    facetBadge("tests", result),
    remark,
    need.tests.length > 0 && [" ", html("small", { class: "quiet" }, count)],
  ];
}

/** @type {(need: Need, id: string) => Content} */
function parentLink({ links }, id) {
  const link = links.find((link) => link.id === id);
  if (link?.dead) return [html("code", {}, id), " ", html("small", { class: "error" }, "no such need")];
  const parent = typeof link?.need === "number" ? needs[link.need] : needsWithId(id)[0];
  return parent ? needLink(parent) : html("code", {}, id);
}

/**
 * A folder says little and takes much room, so it is left out. A line may break before the function.
 * @param {string} name
 */
function shortCode(name) {
  const [file, ...rest] = name.replace(/^[^:]*\//, "").split(/(?=::)/);
  return html("code", { title: name }, file, html("wbr", {}), rest);
}

/** @param {Need} need */
function matrixRow(need) {
  const code = need.code.filter((file) => !need.code.some((symbol) => symbol.startsWith(`${file}::`)));
  const kind = html("small", { class: "quiet" }, [need.kind, need.status].filter(Boolean).join(", "));
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, needLink(need), " ", kind, html("div", {}, need.title)),
    cell("Findings", findingBadges(need)),
    cell("Parents", shortList(need.parents.map((id) => parentLink(need, id)))),
    cell("Code", shortList(code.map(shortCode))),
    cell("Grounding", facetBadge("grounding", need.facets.grounding), need.axes.length > 0 && axisSigns(need)),
    cell("Tests", testSummary(need)),
    cell("Review", facetBadge("review", need.facets.review)),
  );
}

/** @type {(facet: Facet) => Filter<Need>} */
function facetFilter({ key, title, values, any }) {
  /** @type {[string, string][]} */
  const options = values.map((value) => [value.key, value.label]);
  if (any) options.unshift(["any", any]);
  return {
    key,
    title,
    options,
    keeps: (need, value) => (value === "any" ? need.facets[key] !== "none" : need.facets[key] === value),
  };
}

/**
 * The need with that very ID comes first, then those with the words in their IDs, then in their titles.
 * @param {Need} need
 * @param {string} search
 */
function searchRank(need, search) {
  const id = need.id.toLowerCase();
  return [id === search, id.includes(search), need.title.toLowerCase().includes(search), true].indexOf(true);
}

/** @type {List<Need>} */
export const matrixList = {
  view: "requirements",
  title: "Matrix",
  noun: "need",
  items: [...SEVERITIES, "none"].flatMap((worst) => needs.filter((need) => need.facets.worst === worst)),
  filters: [
    {
      key: "type",
      title: "Type",
      options: [...new Set(needs.map(({ kind }) => kind))].sort().map((kind) => [kind, kind]),
      keeps: (need, kind) => need.kind === kind,
    },
    ...facets.map(facetFilter),
    axisFilter,
    { key: "file", title: "File", options: [], keeps: (need, path) => need.files.includes(path), isLinkOnly: true },
  ],
  words: (need) => [
    need.id,
    need.title,
    need.text.file,
    ...need.code,
    ...need.tests.map((test) => tests[test].name),
    ...need.text.lines.map((pieces) => pieces.join("")),
  ],
  rank: searchRank,
  columns: ["Need", "Findings", "Parents", "Code", axes.length ? "Grounding, axes" : "Grounding", "Tests", "Review"],
  row: matrixRow,
  legend: () => [
    facets.map((facet) => explanation(html("b", {}, `${facet.title}. `), facet.explanation)),
    axisLegend(),
  ],
};
