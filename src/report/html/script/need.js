// The page of one need.

import { addressOf } from "./address.js";
import { axisCards } from "./axes.js";
import { excerpts, facetBadge, facetValue, findingsOf, needsWithId, tests } from "./data.js";
import { badge, card, counted, explanation, firstFew, html, paragraph, quiet } from "./elements.js";
import { excerptFigure } from "./excerpts.js";
import { findingCard } from "./findings.js";
import { linkLines } from "./links.js";
import { findingBadges, testSummary } from "./matrix.js";

const ITEMS_SHOWN = 8;

/** In the order in which they are shown. */
const CLAIM_TONES = { contradicted: "error", confirmed: "pass", unconfirmed: "quiet" };
const RESULT_ORDER = ["failed", "passed", "skipped", "not run"];

/**
 * @param {Address["params"]} params
 * @returns {Content}
 */
export function needPage({ need: id = "", namesake = "0" }) {
  const need = needsWithId(id).at(Number(namesake));
  if (!need) {
    const search = html("a", { href: addressOf("search", { q: id }) }, "Search for it");
    return [
      html("h2", { tabindex: "-1" }, id),
      html("p", { class: "notice" }, "This report has no such need. ", search),
    ];
  }
  const written = [
    part("As written", excerptFigure(need.text, need.facets.worst, need.kind)),
    findingsOf(need).length > 0 &&
      part(
        "Findings",
        findingsOf(need).map((finding) => findingCard(finding, need)),
      ),
    part("Links", linkLines(need)),
    part("Review", reviewCards(need)),
  ];
  const evidence = [
    part("Code", codeLines(need)),
    part("Tests", testCards(need)),
    need.facets.grounding !== "untied" && part("Claims", claimCards(need)),
    need.axes.length > 0 &&
      part("Axes", explanation("The fixed checks for a need that cites its source."), axisCards(need)),
    need.notes.map((note) => explanation(`Note: ${note}`)),
  ];
  return [
    html("h2", { tabindex: "-1" }, html("span", { class: "id" }, need.id), " ", need.title),
    verdictLine(need),
    html("div", { class: "columns" }, html("div", {}, written), html("div", {}, evidence)),
  ];
}

/** @type {(title: string, ...content: Content[]) => HTMLElement} */
const part = (title, ...content) => html("section", { "aria-label": title }, html("h3", {}, title), content);

/** @param {Need} need */
function verdictLine(need) {
  const verdicts = Object.entries({
    Findings: findingBadges(need),
    Grounding: facetBadge("grounding", need.facets.grounding),
    Tests: testSummary(need),
    Review: facetBadge("review", need.facets.review),
  });
  const items = verdicts.map(([title, verdict]) => html("span", {}, quiet(title), " ", verdict));
  return html("p", { class: "verdicts" }, items);
}

/** @param {Need} need */
function codeLines({ code }) {
  const lines = code.map((name) => paragraph(html("code", {}, name)));
  return lines.length ? firstFew(lines, ITEMS_SHOWN) : paragraph(quiet("Nothing implements it."));
}

/** @param {Need} need */
function testCards(need) {
  const own = need.tests.map((test) => tests[test]);
  const cards = RESULT_ORDER.flatMap((result) => own.filter((test) => test.result === result)).map((test) => {
    const facts = [test.location, test.cases > 1 && counted(test.cases, "case"), test.partial && "verifies a part"];
    const name = html("code", {}, test.name.replace(/^.*?::/, ""));
    return card(
      paragraph(
        facetBadge("tests", test.result),
        " ",
        name,
        " ",
        html("small", { class: "quiet" }, facts.filter(Boolean).join(", ")),
      ),
      test.message && html("p", { class: facetValue("tests", test.result).tone }, test.message),
    );
  });
  return cards.length
    ? html("div", { class: "compact" }, firstFew(cards, ITEMS_SHOWN))
    : paragraph(quiet("No test names it."));
}

/** @param {Need} need */
function claimCards({ claims }) {
  const cards = Object.entries(CLAIM_TONES).flatMap(([verdict, tone]) =>
    claims
      .filter((claim) => claim.verdict === verdict)
      .map(({ kind, text, negated, reason, evidence }) =>
        card(
          paragraph(badge(tone, verdict), ` ${negated ? "not " : ""}${kind} `, html("code", {}, text)),
          paragraph(quiet(reason)),
          evidence !== null && excerptFigure(excerpts[evidence], tone),
        ),
      ),
  );
  return cards.length ? cards : paragraph(quiet("No claim was read in its words."));
}

/** @param {Need} need */
function reviewCards({ review }) {
  if (!review) return paragraph(quiet("It has not been reviewed."));
  const changes = review.changes.map(({ kind, message, difference }) =>
    card(paragraph(badge("error", kind), " ", message), difference.length > 0 && differenceFigure(difference)),
  );
  return [
    paragraph(changes.length ? "Since its review:" : "Nothing has changed since its review."),
    changes,
    explanation(review.reason && `Reason given: ${review.reason} · `, html("code", {}, review.path)),
  ];
}

/** @param {string[]} difference Lines that start with `-`, `+` or a space. */
function differenceFigure(difference) {
  /** @type {Record<string, string | undefined>} */
  const tones = { "-": "error", "+": "pass" };
  const lines = difference.map((line) => html("div", { class: tones[line[0]] ?? "quiet" }, line));
  return html("div", { class: "excerpt difference" }, lines);
}
