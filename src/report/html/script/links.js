// The links of one need: what points at it, and what it points at.

import { needLink } from "./address.js";
import { linksTo, needs } from "./data.js";
import { badge, firstFew, html, paragraph, quiet } from "./elements.js";

const LINKS_SHOWN = 8;

/** @param {Need} need */
const titledLink = (need) => [needLink(need), " ", need.title];

/** @param {Need["links"][number]} link */
function linkTarget({ id, need, dead }) {
  if (need !== null) return titledLink(needs[need]);
  return [html("code", {}, id), " ", dead ? badge("error", "no such need") : quiet("not in this report")];
}

/**
 * @param {Need} need
 * @returns {Content}
 */
export function linkLines(need) {
  /** @type {(arrow: string, target: Content) => Content} */
  const line = (arrow, target) => html("p", { class: "link" }, quiet(arrow), html("span", {}, target));
  const outgoing = need.links.map((link) => line(`${link.option} →`, linkTarget(link)));
  const incoming = linksTo(need).map(({ option, from }) => line(`← ${option}`, titledLink(from)));
  if (!outgoing.length && !incoming.length) return paragraph(quiet("It has no links, and none points at it."));
  return [firstFew(outgoing, LINKS_SHOWN), firstFew(incoming, LINKS_SHOWN)];
}
