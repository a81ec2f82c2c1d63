// Lines of a file, with stretches marked.

import { excerpts } from "./data.js";
import { html } from "./elements.js";

/**
 * @param {Excerpt} excerpt
 * @param {string} tone The colour of its marks.
 * @param {string} caption
 */
export function excerptFigure({ file, line, first, lines }, tone, caption = "") {
  const rows = lines.map((pieces, offset) =>
    html(
      "div",
      { class: "line", "data-number": `${first + offset}` },
      pieces.map((text, position) => (position % 2 ? html("mark", { class: tone }, text) : text)),
    ),
  );
  const title = html("figcaption", {}, `${file}:${line}`, caption && `  ·  ${caption}`);
  return html("figure", { class: "excerpt" }, title, rows);
}

/**
 * @param {Shown[]} places
 * @param {string} tone
 */
export function relatedFigures(places, tone) {
  return places.map(([place, caption]) => excerptFigure(excerpts[place], tone, caption));
}
