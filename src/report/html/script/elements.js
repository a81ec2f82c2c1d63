// Small parts of the page. Users' text enters it only as text nodes and attribute values, never as markup.

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Content[]} content
 */
export function html(tag, attributes, ...content) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, content);
  return element;
}

/**
 * @param {Element} element
 * @param {Content} content
 */
export function fill(element, content) {
  if (Array.isArray(content)) content.forEach((part) => fill(element, part));
  else if (content) element.append(content);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export const number = new Intl.NumberFormat("en").format;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(tone: string, text: string) => HTMLElement} */
export const badge = (tone, text) => html("span", { class: `badge ${tone}` }, text);

/** @type {(...content: Content[]) => HTMLElement} */
export const quiet = (...content) => html("span", { class: "quiet" }, content);

/** @type {(...content: Content[]) => HTMLElement} */
export const card = (...content) => html("div", { class: "card item" }, content);

/** @type {(...content: Content[]) => HTMLElement} */
export const paragraph = (...content) => html("p", {}, content);

/** @type {(...content: Content[]) => HTMLElement} */
export const explanation = (...content) => html("p", { class: "explanation" }, content);

/**
 * A cell of a list. A narrow screen has no columns, and shows the label in their place.
 * @type {(label: string, ...content: Content[]) => HTMLElement}
 */
export const cell = (label, ...content) => html("td", { "data-label": label }, content);

/** @type {(summary: Content, ...content: Content[]) => HTMLElement} */
export const folded = (summary, ...content) => html("details", {}, html("summary", {}, summary), content);

/**
 * The first few items, and the others behind a fold.
 * @param {Content[]} items
 * @param {number} most
 * @returns {Content}
 */
export function firstFew(items, most) {
  if (items.length <= most + 1) return items;
  return [items.slice(0, most), folded(`${number(items.length - most)} more`, items.slice(most))];
}
