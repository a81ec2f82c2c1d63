// The lists, and the controls that search, filter and page them.

const PAGE_SIZE = 100;
const [search, statusFilter, severityFilter] = ["search", "status", "severity"].map((id) =>
  document.getElementById(id),
);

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
const urgency = (need) =>
  4 * (need.status === "contradicted") + 2 * (need.findings.length > 0) + (need.status !== "untied");
const needList = new List("requirements", {
  items: needs.toSorted((a, b) => urgency(b) - urgency(a)),
  words: (need) => [
    need.id,
    need.title,
    need.text.file,
    ...need.cites,
    ...need.text.lines.map((pieces) => pieces.join("")),
    ...need.verdicts.map((verdict, position) =>
      verdict.outcome === "fail" ? `${axes[position].name} ${verdict.message}` : "",
    ),
  ],
  keeps: (need) =>
    ["all", need.status].includes(statusFilter.value) || need.verdicts[statusFilter.value]?.outcome === "fail",
  rows: needRows,
});
const findingList = new List("findings", {
  items: findings,
  words: (item) => [fileOf(item), item.rule, item.message],
  keeps: (item) => ["", item.severity].includes(severityFilter.value),
  rows: (item, _, previous) =>
    [fileOf(item) !== fileOf(previous) && html("h3", {}, fileOf(item)), finding(item)].filter(Boolean),
});
const lists = [
  needList,
  findingList,
  new List("coverage", { items: sources, words: (source) => [source.path], rows: sourceRows }),
];

function filterBy(text, status) {
  [search.value, statusFilter.value] = [text, status];
  document.getElementById("overview").hidden = text.trim() !== "";
  lists.forEach((list) => list.filter());
}

function openNeed(need) {
  need.open = true;
  if (!need.button?.isConnected) filterBy(need.id, "all");
  needList.draw(Math.max(needList.shown, needList.kept.indexOf(need) + 1));
  need.button.scrollIntoView();
  need.button.focus();
}

function openAddressedNeed() {
  const need = needs.find((need) => addressOf(need) === location.hash);
  if (need) openNeed(need);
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
