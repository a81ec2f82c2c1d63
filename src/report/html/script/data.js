// The report's data, and the look-ups that are derived from it.

import { badge, byId } from "./elements.js";

/** @type {ReportData} */
const report = JSON.parse(byId("data").textContent ?? "");
export const { facets, axes, needs, findings, tests, sources, excerpts } = report;

/**
 * @template Key, Item
 * @param {Item[]} items
 * @param {(item: Item) => Key[]} keysOf
 * @returns {(key: Key) => Item[]}
 */
function lookUp(items, keysOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return (key) => groups.get(key) ?? [];
}

/** @param {{ need: number | null }} item */
const needOf = ({ need }) => (need === null ? [] : [needs[need]]);

/** Two projects of one root can have the same ID. */
export const needsWithId = lookUp(needs, (need) => [need.id]);
export const needsTiedTo = lookUp(needs, (need) => need.files);
export const findingsOf = lookUp(findings, needOf);

const allLinks = needs.flatMap((from) => from.links.map(({ need, option }) => ({ need, option, from })));
export const linksTo = lookUp(allLinks, needOf);

/**
 * @param {string} facet
 * @param {string} value
 */
export function facetValue(facet, value) {
  const found = facets.find(({ key }) => key === facet)?.values.find(({ key }) => key === value);
  return found ?? { key: value, label: value, tone: "quiet" };
}

/**
 * @param {string} facet
 * @param {string} value
 */
export function facetBadge(facet, value) {
  const { tone, label } = facetValue(facet, value);
  return badge(tone, label);
}
