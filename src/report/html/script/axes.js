// The axes: the fixed checks for a need that cites its source.

import { axes } from "./data.js";
import { badge, card, explanation, folded, html, paragraph, quiet } from "./elements.js";
import { relatedFigures } from "./excerpts.js";

/** @type {Record<AxisState, { sign: string, label: string }>} */
const AXIS_STATES = {
  pass: { sign: "✓", label: "pass" },
  error: { sign: "✗", label: "error" },
  warning: { sign: "!", label: "warning" },
  advice: { sign: "?", label: "advice" },
  skip: { sign: "–", label: "n/a" },
};

/** @param {number} position */
const axisNumber = (position) => html("span", { class: "axis-number" }, `${position + 1}`);

/** @type {(verdict: AxisVerdict, position: number) => string} */
function stateInWords({ state, score }, position) {
  const scale = score === undefined ? "" : `, score ${score} of ${axes[position].scale ?? score}`;
  return AXIS_STATES[state].label + scale;
}

/**
 * One sign for each axis, for a row of the matrix.
 * @param {Need} need
 */
export function axisSigns(need) {
  const signs = need.axes.map((verdict, position) => {
    const title = `${position + 1}. ${axes[position].name}: ${stateInWords(verdict, position)}`;
    return html("span", { class: verdict.state, role: "img", title }, AXIS_STATES[verdict.state].sign);
  });
  return html("span", { class: "signs" }, signs);
}

/** @type {Filter<Need>} */
export const axisFilter = {
  key: "axis",
  title: "Axis",
  options: axes.flatMap(({ name }, position) =>
    Object.entries(AXIS_STATES).map(([state, { label }]) => {
      /** @type {[string, string]} */
      const option = [`${position + 1}-${state}`, `${position + 1} ${name}: ${label}`];
      return option;
    }),
  ),
  keeps(need, value) {
    const [axis, state] = value.split("-");
    return need.axes[Number(axis) - 1]?.state === state;
  },
  isLinkOnly: axes.length === 0,
};

/** @returns {Content} */
export function axisLegend() {
  const signs = Object.values(AXIS_STATES).map(({ sign, label }) => `${sign} ${label}`);
  const lead = `An axis is one of the fixed checks for a need that cites its source (${signs.join(", ")}). In order:`;
  const summaries = axes.map(({ summary }) => html("li", {}, summary));
  return (
    axes.length > 0 && [explanation(html("b", {}, "Axes. "), lead), html("ol", { class: "explanation" }, summaries)]
  );
}

/**
 * Every axis of one need, with its reason and its code.
 * @param {Need} need
 */
export function axisCards(need) {
  const cards = need.axes.map((verdict, position) => {
    const { state, message, action, code } = verdict;
    const heading = [axisNumber(position), " ", badge(state, stateInWords(verdict, position)), " "];
    return card(
      folded(
        [heading, axes[position].summary],
        paragraph(message, " ", quiet(html("code", {}, axes[position].rule))),
        action && html("p", { class: "help" }, action),
        relatedFigures(code ?? [], state),
      ),
    );
  });
  return html("div", { class: "compact" }, cards);
}
