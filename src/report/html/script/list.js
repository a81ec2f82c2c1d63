// What all lists have in common: the search, the filters, and drawing a screenful at a time.

import { addressOf, keepReadingPlace, readingPlace } from "./address.js";
import { counted, explanation, fill, folded, html, number, paragraph } from "./elements.js";

const FIRST_ROWS = 100;
const MORE_ROWS = 500;
const ROWS_IN_SEARCH = 10;

/** @type {Map<unknown, string>} */
const searchTexts = new Map();

/**
 * The items that hold every word of the search, the best first.
 * @template Item
 * @param {List<Item>} list
 */
export function searched(list, text = "") {
  const search = text.trim().toLowerCase();
  if (!search) return list.items;
  const terms = search.split(/\s+/);
  const found = list.items.filter((item) => {
    const words = searchTexts.get(item) ?? list.words(item).join(" ").toLowerCase();
    searchTexts.set(item, words);
    return terms.every((term) => words.includes(term));
  });
  const ranked = found.map((item) => ({ item, rank: list.rank?.(item, search) ?? 0 }));
  return ranked.sort((one, other) => one.rank - other.rank).map(({ item }) => item);
}

/**
 * A list as a page of its own.
 * @template Item
 * @param {List<Item>} list
 * @param {Address["params"]} params
 * @param {boolean} isPrinted Paper has no button for more, so it gets every row.
 * @returns {Content}
 */
export function listPage(list, params, isPrinted) {
  const active = list.filters.filter(({ key }) => key in params);
  const found = searched(list, params.q);
  const kept = found.filter((item) => active.every((filter) => filter.keeps(item, params[filter.key])));
  const hidden = params.q ? found.length - kept.length : 0;
  return [
    listHeading(list, kept.length),
    filterControls(list, params),
    selectionInWords(list, active, params),
    list.legend && html("div", { class: "legend" }, folded("What the columns mean", list.legend())),
    hidden > 0 &&
      html(
        "p",
        { class: "notice" },
        `The filter hides ${counted(hidden, list.noun)} that the search found. `,
        html("a", { href: addressOf(list.view, { q: params.q }) }, "Clear the filter"),
      ),
    kept.length > 0 && pagedRows(list, kept, isPrinted ? Infinity : (readingPlace().shown ?? FIRST_ROWS)),
    kept.length + hidden === 0 &&
      html("p", { class: "notice" }, list.items.length ? `No ${list.noun} matches.` : `There are no ${list.noun}s.`),
  ];
}

/**
 * The best matches of one list, for a search of them all.
 * @template Item
 * @param {List<Item>} list
 * @param {string} search
 * @returns {Content}
 */
export function listPreview(list, search) {
  const found = searched(list, search);
  if (!found.length) return null;
  const { frame, body } = listFrame(list);
  fill(body, found.slice(0, ROWS_IN_SEARCH).map(list.row));
  const all = html("a", { href: addressOf(list.view, { q: search }) }, `Show all ${counted(found.length, list.noun)}`);
  return [listHeading(list, found.length), frame, found.length > ROWS_IN_SEARCH && paragraph(all)];
}

/**
 * @template Item
 * @param {List<Item>} list
 * @param {number} count
 */
function listHeading({ title, items, noun }, count) {
  const share = `${count < items.length ? `${number(count)} of ` : ""}${counted(items.length, noun)}`;
  return html("h2", { tabindex: "-1" }, title, " ", html("span", { class: "count" }, share));
}

/**
 * @template Item
 * @param {List<Item>} list
 * @param {Address["params"]} params
 */
function filterControls(list, params) {
  const controls = list.filters
    .filter((filter) => !filter.isLinkOnly || filter.key in params)
    .map(({ key, title, options }) => {
      const chosen = params[key] ?? "";
      // An address can name a value that this report lacks, and the control must not claim otherwise.
      const unknown = chosen && !options.some(([value]) => value === chosen) ? [[chosen, chosen]] : [];
      const choices = [["", "all"], ...options, ...unknown].map(
        ([value, label]) => new Option(label, value, value === chosen, value === chosen),
      );
      const select = html("select", { id: `filter-${key}`, name: key, autocomplete: "off" }, choices);
      return html("label", { class: chosen ? "chosen" : "" }, title, select);
    });
  return html("div", { class: "filters" }, controls);
}

/**
 * Names the filters and the search. On paper nothing else does.
 * @template Item
 * @param {List<Item>} list
 * @param {Filter<Item>[]} active
 * @param {Address["params"]} params
 */
function selectionInWords(list, active, params) {
  const parts = active.map(({ key, title, options }) => {
    const label = options.find(([value]) => value === params[key])?.[1] ?? params[key];
    return `${title}: ${label}`;
  });
  if (params.q) parts.push(`Search: “${params.q}”`);
  const reset = html("a", { class: "screen-only", href: addressOf(list.view) }, "Show all");
  return parts.length > 0 && explanation(`Filtered by ${parts.join("; ")}. `, reset);
}

/**
 * @template Item
 * @param {List<Item>} list
 */
function listFrame({ view, columns }) {
  const body = html(columns ? "tbody" : "div", { class: "rows" });
  if (!columns) return { frame: body, body };
  const headings = columns.map((column) => html("th", { scope: "col" }, column));
  return {
    frame: html("table", { class: `card list ${view}` }, html("thead", {}, html("tr", {}, headings)), body),
    body,
  };
}

/**
 * @template Item
 * @param {List<Item>} list
 * @param {Item[]} items
 * @param {number} limit
 */
function pagedRows(list, items, limit) {
  const { frame, body } = listFrame(list);
  const more = html("button", { class: "more", type: "button" });
  /** @param {number} count */
  const addRows = (count) => {
    const rows = items.slice(body.childElementCount, body.childElementCount + count).map(list.row);
    fill(body, rows);
    const left = items.length - body.childElementCount;
    more.hidden = left === 0;
    more.textContent = `Show more (${number(left)} left)`;
    return rows;
  };
  more.addEventListener("click", () => {
    // The button moves far down or vanishes, so reading goes on at the first new row.
    const [first] = addRows(MORE_ROWS);
    first.tabIndex = -1;
    first.focus();
    keepReadingPlace({ shown: body.childElementCount });
  });
  addRows(limit);
  return [frame, more];
}
