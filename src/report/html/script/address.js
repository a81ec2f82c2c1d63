// The address holds all that the page shows, so that Back, a reload and a copied link each show the same.
// It is `#requirements&q=pump&tests=failed` for a list, and `#need=REQ_STOP` for one need.

import { needsWithId } from "./data.js";
import { html } from "./elements.js";

/** @returns {Address} */
export function currentAddress() {
  const entries = [...new URLSearchParams(location.hash.slice(1))];
  const params = Object.fromEntries(entries.filter(([, value]) => value));
  return { view: entries[0]?.[0] ?? "overview", params };
}

/**
 * @param {string} view
 * @param {Record<string, string>} params Empty values are left out.
 */
export function addressOf(view, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString();
  return `#${[view !== "need" && view, query].filter(Boolean).join("&")}`;
}

/** @param {Need} need */
export function needAddress(need) {
  const position = needsWithId(need.id).indexOf(need);
  return addressOf("need", { need: need.id, namesake: position ? `${position}` : "" });
}

/** @param {Need} need */
export const needLink = (need) => html("a", { class: "id", href: needAddress(need) }, need.id);

/**
 * What belongs to one entry of the history, but not in an address: how far the reader had come.
 * @returns {{ scroll?: number, shown?: number, focus?: string }}
 */
export const readingPlace = () => history.state ?? {};

/** @param {ReturnType<typeof readingPlace>} changes */
export function keepReadingPlace(changes) {
  history.replaceState({ ...readingPlace(), ...changes }, "");
}
