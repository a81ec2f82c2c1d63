"use strict";
// The report's data, and how each thing in it is drawn.
// Users' text enters the page only as text nodes and attribute values, never as markup.

const { axes, needs, findings, sources, excerpts } = JSON.parse(document.getElementById("data").textContent);
const SIGNS = { pass: "✓", fail: "✗", skip: "–" };
const WORDS = { pass: "pass", fail: "fail", skip: "n/a" };
const TONES = { confirmed: "pass", contradicted: "fail", unchecked: "warning", unconfirmed: "quiet", untied: "quiet" };

const builder =
  (namespace) =>
  (tag, attributes, ...children) => {
    const element = document.createElementNS(namespace, tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else element.setAttribute(name, value);
    }
    element.append(...children.flat().filter(Boolean));
    return element;
  };
const html = builder("http://www.w3.org/1999/xhtml");
const svg = builder("http://www.w3.org/2000/svg");
const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const badge = (tone, text) => html("span", { class: `badge ${tone}` }, text);
const addressOf = (need) => `#need=${encodeURIComponent(need.id)}`;

for (const need of needs) {
  need.verdicts = need.verdicts.map(([outcome, score, message, action, code]) => ({
    outcome,
    score,
    message,
    action,
    code,
  }));
  for (const link of need.links) {
    if (link.need !== null) (needs[link.need].incoming ??= []).push({ option: link.option, need });
  }
}

function excerpt({ file, line, first, lines }, tone, caption) {
  const piece = (text, position) => (position % 2 ? html("mark", { class: tone }, text) : text);
  const row = (pieces, offset) => html("div", { class: "line", "data-number": first + offset }, pieces.map(piece));
  const title = html("figcaption", {}, `${file}:${line}`, caption && `  ·  ${caption}`);
  return html("figure", { class: "excerpt" }, title, lines.map(row));
}

function finding({ rule, severity, message, help, excerpt: place, related }) {
  return html(
    "div",
    { class: "card item" },
    html("p", {}, badge(severity, severity), " ", message, " ", html("code", { class: "quiet" }, rule)),
    help && html("p", { class: "help" }, help),
    excerpt(excerpts[place], severity),
    related.map(([place, caption]) => excerpt(excerpts[place], "info", caption)),
  );
}

function claims(need) {
  const card = ([verdict, kind, text, reason, place]) =>
    html(
      "div",
      { class: "card item" },
      html("p", {}, badge(TONES[verdict], verdict), ` ${kind} `, html("code", {}, text)),
      html("p", { class: "quiet" }, reason),
      place !== null && excerpt(excerpts[place], TONES[verdict]),
    );
  const order = ["contradicted", "confirmed", "unconfirmed"];
  const sorted = need.claims.toSorted(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  return [
    html("h3", {}, "Claims"),
    sorted.length ? sorted.map(card) : html("p", { class: "quiet" }, "No claim was read in its words."),
  ].flat();
}

function evidence(need) {
  const numbered = need.verdicts.map((verdict, position) => ({ ...verdict, position, name: axes[position].name }));
  const having = (outcome) => numbered.filter((verdict) => verdict.outcome === outcome);
  const heading = ({ position, name }) => [
    html("span", { class: "axis-number" }, `${position + 1}`),
    " ",
    html("code", {}, name),
    " ",
  ];
  const shown = new Set();
  const isNew = ([place]) => {
    const line = `${excerpts[place].file}:${excerpts[place].line}`;
    return !shown.has(line) && shown.add(line);
  };
  const card = (verdict) =>
    html(
      "div",
      { class: "card item" },
      html(
        "p",
        {},
        heading(verdict),
        badge(verdict.outcome, verdict.score === null ? verdict.outcome : `score ${verdict.score}`),
      ),
      verdict.message && html("p", {}, verdict.message),
      verdict.action && html("p", { class: "help" }, verdict.action),
      verdict.code
        .filter(isNew)
        .map(([place, caption]) =>
          excerpt(excerpts[place], verdict.outcome, verdict.message.includes(caption) ? "" : caption),
        ),
    );
  const others = (outcome, title, draw) =>
    having(outcome).length > 0 &&
    html(
      "details",
      {},
      html("summary", { class: "quiet" }, `${title} (${having(outcome).length})`),
      having(outcome).map(draw),
    );
  return html(
    "div",
    {},
    html("h3", {}, "Axes"),
    having("fail").map(card),
    others("pass", "Axes that pass", card),
    others("skip", "Axes that do not apply", (verdict) =>
      html("p", { class: "quiet" }, heading(verdict), verdict.message),
    ),
    need.notes.map((note) => html("p", { class: "quiet" }, `Note: ${note}`)),
  );
}

function needDetail(need) {
  return html(
    "tr",
    { class: "detail" },
    html(
      "td",
      { colspan: axes.length + 2 },
      html(
        "div",
        { class: "columns" },
        html(
          "div",
          {},
          html("h3", {}, "As written"),
          excerpt(need.text, "fail", need.kind),
          html("h3", {}, "Links"),
          linkPicture(need),
          need.findings.length > 0 && html("h3", {}, "Other findings"),
          need.findings.map((position) => finding(findings[position])),
        ),
        html("div", {}, need.status !== "untied" && claims(need), need.verdicts.length > 0 && evidence(need)),
      ),
    ),
  );
}

function needRows(need, printing) {
  const cell = (axis, position) => {
    const { outcome, score, message } = need.verdicts[position] ?? {};
    if (!outcome) return html("td", { class: "cell" });
    const label = `${axis.name}: ${WORDS[outcome]}`;
    return html(
      "td",
      { class: `cell ${outcome}`, title: `${label}\n${message}`, "aria-label": label },
      `${score ?? SIGNS[outcome]}`,
    );
  };
  const toggle = () => {
    need.open = !need.open;
    name.setAttribute("aria-expanded", need.open);
    if (need.open) row.after(needDetail(need));
    else row.nextSibling.remove();
  };
  const isOpen = Boolean(need.open || (printing && need.status === "contradicted"));
  const name = html("button", { class: "name", type: "button", "aria-expanded": isOpen }, need.id);
  const row = html(
    "tr",
    { class: "need", onclick: toggle },
    html("th", { scope: "row", title: need.title }, name, need.title),
    axes.map(cell),
    html(
      "td",
      {},
      badge(TONES[need.status], need.status),
      " ",
      need.findings.length > 0 && badge("warning", counted(need.findings.length, "finding")),
    ),
  );
  need.button = name;
  return isOpen ? [row, needDetail(need)] : [row];
}

function sourceRows({ path, readable, verdicts, confirmed, unconfirmed }) {
  const isTied = verdicts.some(Boolean);
  const showNeeds = () => filterBy(path, "all");
  const all = confirmed + unconfirmed.length;
  const share = [
    html(
      "span",
      { class: "bar" },
      html("i", { class: "pass", style: `flex:${confirmed}` }),
      html("i", { style: `flex:${unconfirmed.length}` }),
    ),
    `${number(confirmed)} of ${number(all)}`,
  ];
  const functions = () => {
    if (!readable) return badge("fail", "cannot be read");
    if (!isTied) return badge("warning", "no requirement is tied to it");
    if (!unconfirmed.length) return all ? share : html("span", { class: "quiet" }, "none found");
    return html(
      "details",
      {},
      html("summary", {}, share),
      "Without evidence: ",
      html("code", {}, unconfirmed.join(", ")),
    );
  };
  return [
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        isTied
          ? html("a", { href: "#requirements", onclick: showNeeds }, html("code", {}, path))
          : html("code", {}, path),
      ),
      ["confirmed", "contradicted", "unchecked"].map((verdict, position) =>
        html("td", { class: `number ${verdicts[position] ? TONES[verdict] : "quiet"}` }, number(verdicts[position])),
      ),
      html("td", {}, functions()),
    ),
  ];
}
