"use strict";
// Users' text enters the page only as text nodes and attribute values, never as markup.

const { axes, needs, findings, sources, excerpts } = JSON.parse(document.getElementById("data").textContent);
const PAGE_SIZE = 100;
const SIGNS = { pass: "✓", fail: "✗", skip: "–" };
const WORDS = { pass: "pass", fail: "fail", skip: "n/a" };
const [search, statusFilter, severityFilter] = ["search", "status", "severity"].map((id) => document.getElementById(id));

const builder = (namespace) => (tag, attributes, ...children) => {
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
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const badge = (tone, text) => html("span", { class: `badge ${tone}` }, text);
const addressOf = (need) => `#need=${encodeURIComponent(need.id)}`;

for (const need of needs) {
  need.verdicts = need.verdicts.map(([outcome, score, message, action, code]) => ({ outcome, score, message, action, code }));
  const fails = need.verdicts.some((verdict) => verdict.outcome === "fail");
  need.status = fails ? "failing" : need.verdicts.length ? "passing" : "ungrounded";
  for (const link of need.links) {
    if (link.need !== null) (needs[link.need].incoming ??= []).push({ option: link.option, need });
  }
}

// Pieces

function excerpt({ file, line, first, lines }, tone, caption) {
  const piece = (text, position) => (position % 2 ? html("mark", { class: tone }, text) : text);
  const row = (pieces, offset) => html("div", { class: "line", "data-number": first + offset }, pieces.map(piece));
  const title = html("figcaption", {}, `${file}:${line}`, caption && `  ·  ${caption}`);
  return html("figure", { class: "excerpt" }, title, lines.map(row));
}

function finding({ rule, severity, message, help, excerpt: place, related }) {
  return html("div", { class: "card item" },
    html("p", {}, badge(severity, severity), " ", message, " ", html("code", { class: "quiet" }, rule)),
    help && html("p", { class: "help" }, help),
    excerpt(excerpts[place], severity),
    related.map(([place, caption]) => excerpt(excerpts[place], "info", caption)));
}

function evidence(need) {
  const numbered = need.verdicts.map((verdict, position) => ({ ...verdict, position, name: axes[position].name }));
  const having = (outcome) => numbered.filter((verdict) => verdict.outcome === outcome);
  const heading = ({ position, name }) => [html("span", { class: "axis-number" }, `${position + 1}`), " ", html("code", {}, name), " "];
  const shown = new Set();
  const isNew = ([place]) => {
    const line = `${excerpts[place].file}:${excerpts[place].line}`;
    return !shown.has(line) && shown.add(line);
  };
  const card = (verdict) => html("div", { class: "card item" },
    html("p", {}, heading(verdict), badge(verdict.outcome, verdict.score === null ? verdict.outcome : `score ${verdict.score}`)),
    verdict.message && html("p", {}, verdict.message),
    verdict.action && html("p", { class: "help" }, verdict.action),
    verdict.code.filter(isNew).map(([place, caption]) =>
      excerpt(excerpts[place], verdict.outcome, verdict.message.includes(caption) ? "" : caption)));
  const others = (outcome, title, draw, open) => having(outcome).length > 0
    && html("details", open ? { open: "" } : {}, html("summary", { class: "quiet" }, `${title} (${having(outcome).length})`), having(outcome).map(draw));
  return html("div", {},
    html("h3", {}, "Evidence in the code"),
    having("fail").map(card),
    others("pass", "Axes that pass", card, need.status === "passing"),
    others("skip", "Axes that do not apply", (verdict) => html("p", { class: "quiet" }, heading(verdict), verdict.message)),
    need.notes.map((note) => html("p", { class: "quiet" }, `Note: ${note}`)));
}

// What links to the need on the left; what it links to and cites on the right.
function linkPicture(need) {
  const [BOX, GAP, ROW, MOST, LETTERS] = [160, 105, 30, 8, 21];
  const neighbour = (option, other) => ({ option, label: other.id, need: other, tone: "info" });
  const capped = (side) => side.length > MOST
    ? [...side.slice(0, MOST - 1), { option: "", label: `${number(side.length - MOST + 1)} more`, tone: "quiet" }]
    : side;
  const left = capped((need.incoming ?? []).map((link) => neighbour(link.option, link.need)));
  const right = capped([
    ...need.links.map((link) => link.need === null
      ? { option: link.option, label: link.id, tone: link.dead ? "fail" : "quiet", note: link.dead ? "no such need" : "not in this report" }
      : neighbour(link.option, needs[link.need])),
    ...need.cites.map((path) => ({ option: "cites", label: path, tone: "quiet" })),
  ]);
  if (!left.length && !right.length) return html("p", { class: "quiet" }, "None.");

  const height = Math.max(left.length, right.length) * ROW + 12;
  const [centre, middle] = [left.length ? BOX + GAP + 1 : 1, height / 2];
  const clip = (text, most) => (text.length > most ? `${text.slice(0, 4)}…${text.slice(5 - most)}` : text);
  const box = (x, y, { label, need, tone, note }) => svg(need ? "a" : "g", { class: tone, ...(need && { href: addressOf(need) }) },
    svg("title", {}, [label, need?.title, note].filter(Boolean).join(": ")),
    svg("rect", { x, y: y - 11, width: BOX, height: 22, rx: 5 }),
    svg("text", { x: x + BOX / 2, y }, clip(label, LETTERS)));
  const side = (nodes, isLeft) => nodes.flatMap((node, position) => {
    const y = middle + (position - (nodes.length - 1) / 2) * ROW;
    const x = isLeft ? centre - GAP : centre + BOX;
    const route = isLeft
      ? `M${x} ${y}H${x + GAP - 30}C${x + GAP - 15} ${y} ${x + GAP - 25} ${middle} ${x + GAP - 8} ${middle}h8`
      : `M${x} ${middle}C${x + 15} ${middle} ${x + 5} ${y} ${x + 25} ${y}H${x + GAP}`;
    return [
      svg("path", { d: `${route}m-6 -3l6 3l-6 3` }),
      svg("text", { class: "relation", x: x + (isLeft ? 40 : 62), y: y - 8 }, clip(node.option, 13)),
      box(isLeft ? 1 : x + GAP, y, node),
    ];
  });
  const width = centre + BOX + (right.length ? GAP + BOX : 0) + 1;
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": `Links of ${need.id}` },
    side(left, true), side(right, false), box(centre, middle, { label: need.id, tone: "focus" }));
}

function needDetail(need) {
  return html("tr", { class: "detail" }, html("td", { colspan: axes.length + 2 },
    html("div", { class: "columns" },
      html("div", {},
        html("h3", {}, "As written"), excerpt(need.text, "fail", need.kind),
        html("h3", {}, "Links"), linkPicture(need),
        need.findings.length > 0 && html("h3", {}, "Other findings"), need.findings.map((position) => finding(findings[position]))),
      need.verdicts.length > 0 && evidence(need))));
}

function needRows(need, printing) {
  const cell = (axis, position) => {
    const { outcome, score, message } = need.verdicts[position] ?? {};
    if (!outcome) return html("td", { class: "cell" });
    const label = `${axis.name}: ${WORDS[outcome]}`;
    return html("td", { class: `cell ${outcome}`, title: `${label}\n${message}`, "aria-label": label }, `${score ?? SIGNS[outcome]}`);
  };
  const toggle = () => {
    need.open = !need.open;
    name.setAttribute("aria-expanded", need.open);
    if (need.open) row.after(needDetail(need));
    else row.nextSibling.remove();
  };
  const isOpen = Boolean(need.open || (printing && need.status === "failing"));
  const name = html("button", { class: "name", type: "button", "aria-expanded": isOpen }, need.id);
  const verdict = { failing: badge("fail", "fail"), passing: badge("pass", "pass"), ungrounded: badge("quiet", "no source") };
  const row = html("tr", { class: "need", onclick: toggle },
    html("th", { scope: "row", title: need.title }, name, need.title),
    axes.map(cell),
    html("td", {}, verdict[need.status], " ", need.findings.length > 0 && badge("warning", counted(need.findings.length, "finding"))));
  need.button = name;
  return isOpen ? [row, needDetail(need)] : [row];
}

function sourceRows({ path, readable, passing, failing, confirmed, unconfirmed }) {
  const showNeeds = () => filterBy(path, "all");
  const all = confirmed + unconfirmed.length;
  const share = [
    html("span", { class: "bar" }, html("i", { class: "pass", style: `flex:${confirmed}` }), html("i", { style: `flex:${unconfirmed.length}` })),
    `${number(confirmed)} of ${number(all)}`,
  ];
  const functions = () => {
    if (!readable) return badge("fail", "cannot be read");
    if (!passing && !failing) return badge("warning", "no requirement cites it");
    if (!unconfirmed.length) return all ? share : html("span", { class: "quiet" }, "none found");
    return html("details", {}, html("summary", {}, share), "Without evidence: ", html("code", {}, unconfirmed.join(", ")));
  };
  return [html("tr", {},
    html("th", { scope: "row" }, passing || failing ? html("a", { href: "#requirements", onclick: showNeeds }, html("code", {}, path)) : html("code", {}, path)),
    html("td", { class: "number" }, number(passing)),
    html("td", { class: `number ${failing ? "fail" : "quiet"}` }, number(failing)),
    html("td", {}, functions()))];
}

// Lists

class List {
  constructor(id, { items, words, keeps = () => true, rows }) {
    const part = (name) => document.querySelector(`#${id} .${name}`);
    Object.assign(this, { items, words, keeps, rows, body: part("rows"), count: part("count"), more: part("more") });
    this.more.addEventListener("click", () => this.extend(this.shown + 5 * PAGE_SIZE));
  }

  filter() {
    const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const text = (item) => (item.searchText ??= this.words(item).join(" ").toLowerCase());
    this.kept = this.items.filter((item) => this.keeps(item) && terms.every((term) => text(item).includes(term)));
    const all = number(this.items.length);
    this.count.textContent = this.kept.length < this.items.length ? `${number(this.kept.length)} of ${all}` : all;
    if (!this.items.length) this.count.textContent = "none";
    (this.body.closest("table") ?? this.body).hidden = !this.kept.length;
    this.draw(PAGE_SIZE);
  }

  draw(limit, printing) {
    this.body.replaceChildren();
    this.shown = 0;
    this.extend(limit, printing);
  }

  extend(limit, printing) {
    for (; this.shown < Math.min(limit, this.kept.length); this.shown++) {
      this.body.append(...this.rows(this.kept[this.shown], printing, this.kept[this.shown - 1]));
    }
    this.more.hidden = this.shown === this.kept.length;
    this.more.textContent = `Show more (${number(this.kept.length - this.shown)} left)`;
  }
}

const fileOf = (item) => item && excerpts[item.excerpt].file;
const needList = new List("requirements", {
  items: ["failing", "passing", "ungrounded"].flatMap((status) => needs.filter((need) => need.status === status)),
  words: (need) => [
    need.id, need.title, need.text.file, ...need.cites, ...need.text.lines.map((pieces) => pieces.join("")),
    ...need.verdicts.map((verdict, position) => (verdict.outcome === "fail" ? `${axes[position].name} ${verdict.message}` : "")),
  ],
  keeps: (need) => ["all", need.status].includes(statusFilter.value) || need.verdicts[statusFilter.value]?.outcome === "fail",
  rows: needRows,
});
const findingList = new List("findings", {
  items: findings,
  words: (item) => [fileOf(item), item.rule, item.message],
  keeps: (item) => ["", item.severity].includes(severityFilter.value),
  rows: (item, _, previous) => [fileOf(item) !== fileOf(previous) && html("h3", {}, fileOf(item)), finding(item)].filter(Boolean),
});
const lists = [needList, findingList, new List("coverage", { items: sources, words: (source) => [source.path], rows: sourceRows })];

function filterBy(text, status) {
  [search.value, statusFilter.value] = [text, status];
  document.getElementById("overview").hidden = text.trim() !== "";
  lists.forEach((list) => list.filter());
}

function openAddressedNeed() {
  const need = needs.find((need) => addressOf(need) === location.hash);
  if (!need) return;
  need.open = true;
  if (!need.button?.isConnected) filterBy(need.id, "all");
  needList.draw(Math.max(needList.shown, needList.kept.indexOf(need) + 1));
  need.button.scrollIntoView();
  need.button.focus();
}

search.addEventListener("input", () => filterBy(search.value, statusFilter.value));
statusFilter.addEventListener("change", () => needList.filter());
severityFilter.addEventListener("change", () => findingList.filter());
document.querySelector("nav a").addEventListener("click", () => filterBy("", statusFilter.value));
document.getElementById("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
});
addEventListener("hashchange", openAddressedNeed);
addEventListener("beforeprint", () => lists.forEach((list) => list.draw(Infinity, true)));
addEventListener("afterprint", () => lists.forEach((list) => list.draw(PAGE_SIZE)));

filterBy(search.value, statusFilter.value);
openAddressedNeed();
