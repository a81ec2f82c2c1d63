// The data that data.rs writes into the page, and the shapes that the modules share.
// A number that stands for a need, a test or an excerpt is its position in that list.

type Severity = "error" | "warning" | "info";
type AxisState = "pass" | "error" | "warning" | "advice" | "skip";

interface ReportData {
  facets: Facet[];
  axes: Axis[];
  needs: Need[];
  findings: Finding[];
  tests: Test[];
  sources: SourceFile[];
  excerpts: Excerpt[];
}

interface Facet {
  key: string;
  title: string;
  explanation: string;
  values: { key: string; label: string; tone: string }[];
  any: string | null;
}

interface Axis {
  name: string;
  summary: string;
  rule: string;
  scale: number | null;
}

interface Need {
  id: string;
  kind: string;
  title: string;
  status: string | null;
  facets: Record<string, string>;
  text: Excerpt;
  parents: string[];
  links: { option: string; id: string; need: number | null; dead: boolean }[];
  code: string[];
  files: string[];
  tests: number[];
  claims: Claim[];
  axes: AxisVerdict[];
  review: Review | null;
  notes: string[];
}

interface Claim {
  verdict: "contradicted" | "confirmed" | "unconfirmed";
  kind: string;
  text: string;
  negated: boolean;
  reason: string;
  evidence: number | null;
}

interface AxisVerdict {
  state: AxisState;
  message: string;
  score?: number;
  action?: string;
  code?: Shown[];
}

interface Review {
  path: string;
  reason: string | null;
  changes: { kind: string; message: string; difference: string[] }[];
}

interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  help: string | null;
  need: number | null;
  excerpt: number;
  related: Shown[];
}

interface Test {
  name: string;
  location: string;
  result: string;
  partial: boolean;
  cases: number;
  message: string | null;
}

interface SourceFile {
  path: string;
  readable: boolean;
  confirmed: string[];
  contradicted: string[];
  unconfirmed: string[];
}

interface Excerpt {
  file: string;
  line: number;
  first: number;
  /** Each in pieces that are plain and marked by turns. */
  lines: string[][];
}

type Shown = [excerpt: number, caption: string];

/** What can go into an element. Nothing comes of a false value, so that `condition && element` works. */
type Content = Node | string | false | null | undefined | Content[];

/** What the page shows. `params` holds the search as `q`, the filters and, for one need, its ID as `need`. */
interface Address {
  view: string;
  params: Record<string, string>;
}

interface Filter<Item> {
  key: string;
  title: string;
  options: [value: string, label: string][];
  keeps(item: Item, value: string): boolean;
  /** It has no control, and is set only by links. */
  isLinkOnly?: boolean;
}

interface List<Item> {
  view: string;
  title: string;
  noun: string;
  items: Item[];
  filters: Filter<Item>[];
  /** What a search looks at. */
  words(item: Item): string[];
  /** Lower comes first. `search` is in lower case. */
  rank?(item: Item, search: string): number;
  /** The headings, if it is a table. */
  columns?: string[];
  row(item: Item): HTMLElement;
  legend?(): Content;
}
