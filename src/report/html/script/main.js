// Shows what the address says, and turns what the reader does into addresses.

import { addressOf, currentAddress, keepReadingPlace, readingPlace } from "./address.js";
import { coverageList } from "./coverage.js";
import { byId, counted, explanation, fill, html } from "./elements.js";
import { findingList, ruleIds } from "./findings.js";
import { listPage, listPreview, searched } from "./list.js";
import { matrixList } from "./matrix.js";
import { needPage } from "./need.js";

const PROJECT = document.title;
const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const viewArea = byId("view");

const LISTS = /** @type {List<unknown>[]} */ ([matrixList, findingList, coverageList]);

/** @param {string} view */
const listNamed = (view) => LISTS.find((list) => list.view === view);

/**
 * @param {string} search
 * @returns {Content}
 */
function searchPage(search) {
  const namesRule = ruleIds.includes(search.trim());
  const previews = (namesRule ? [findingList] : LISTS).map((list) => listPreview(list, search));
  return previews.some(Boolean) ? previews : html("p", { class: "notice" }, `Nothing matches “${search}”.`);
}

/**
 * @param {List<unknown>} shown
 * @param {string} q
 */
function matchesElsewhere(shown, q) {
  const links = LISTS.filter((list) => list !== shown).flatMap((list) => {
    const { length } = searched(list, q);
    return length ? [html("a", { href: addressOf(list.view, { q }) }, counted(length, list.noun))] : [];
  });
  const listed = links.map((link, position) => [position > 0 && " and ", link]);
  return links.length > 0 && html("div", { class: "screen-only" }, explanation("The search also found ", listed, "."));
}

/**
 * @param {Address} address
 * @param {boolean} isPrinted
 * @returns {Content} Nothing for the overview, which is in the page already.
 */
function pageAt({ view, params }, isPrinted) {
  const list = listNamed(view);
  if (list) return [params.q && matchesElsewhere(list, params.q), listPage(list, params, isPrinted)];
  if (view === "need") return needPage(params);
  return view === "search" && params.q && searchPage(params.q);
}

function draw(isPrinted = false) {
  const address = currentAddress();
  const page = pageAt(address, isPrinted);
  byId("summary").hidden = Boolean(page);
  viewArea.replaceChildren();
  fill(viewArea, page);
  if (isPrinted) viewArea.querySelectorAll("details").forEach((details) => (details.open = true));

  searchBox.value = address.params.q ?? "";
  document.title = [address.params.need ?? listNamed(address.view)?.title, PROJECT].filter(Boolean).join(" · ");
  byId("announcement").textContent = viewArea.querySelector(".notice, h2")?.textContent ?? "";
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("data-view") === (page ? address.view : "overview");
    link.setAttribute("aria-current", isCurrent ? "page" : "false");
    // A section's link leads back to it as it was left.
    if (isCurrent && page) link.setAttribute("href", location.hash);
  }
}

/** Draws the page, and goes to where the reader had left it or else to its heading. */
function arrive() {
  draw();
  const { scroll = 0, focus } = readingPlace();
  const followed = focus && document.querySelector(`main a[href="${CSS.escape(focus)}"]:not([hidden] *)`);
  const target = followed || viewArea.querySelector("h2");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  scrollTo(0, scroll);
}

/** Typing adds one entry to the history, and not one for each letter. */
function onSearch() {
  const { view, params } = currentAddress();
  const q = searchBox.value;
  const address = listNamed(view) ? addressOf(view, { ...params, q }) : addressOf(q ? "search" : "overview", { q });
  if (params.q) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  draw();
  scrollTo(0, 0);
}

/** @param {Event} event */
function onFilter({ target }) {
  if (!(target instanceof HTMLSelectElement)) return;
  const { view, params } = currentAddress();
  history.pushState(null, "", addressOf(view, { ...params, [target.name]: target.value }));
  draw();
  document.getElementById(target.id)?.focus();
}

/** @param {Event} event */
function onClick({ target }) {
  const link = target instanceof Element ? target.closest("a") : null;
  if (link) keepReadingPlace({ scroll: scrollY, focus: link.getAttribute("href") ?? "" });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key !== "/" || event.target === searchBox) return;
  event.preventDefault();
  searchBox.focus();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

history.scrollRestoration = "manual";
searchBox.addEventListener("input", onSearch);
viewArea.addEventListener("change", onFilter);
byId("theme").addEventListener("click", switchTheme);
addEventListener("click", onClick);
addEventListener("keydown", onKey);
addEventListener("popstate", arrive);
addEventListener("beforeprint", () => draw(true));
addEventListener("afterprint", () => draw());
arrive();
