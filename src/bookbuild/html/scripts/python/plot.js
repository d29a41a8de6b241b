// @ts-check
// Draws the series of the reader's `plot` calls as SVG.

import { _ } from "../messages.js";
import { createElement } from "./elements.js";

/** @import { Series } from "./types.js" */

const WIDTH = 340;
const HEIGHT = 220;
const MARGIN = { left: 52, right: 18, top: 10, bottom: 24 };
// Okabe and Ito's colours, as in the book's figures.
const COLORS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"];

/**
 * Return round, evenly spaced values whose range covers `values`.
 * @param {(number | null)[]} values
 */
export function computeTicks(values) {
  const finite = values.filter((value) => value !== null).map(clampValue).sort((a, b) => a - b);
  let [low, high] = [finite[0] ?? 0, finite.at(-1) ?? 1];
  if (high - low <= 1e-12 * Math.abs(high) + 1e-300) {
    const padding = Math.max(Math.abs(high) / 10, 1);
    [low, high] = [low - padding, high + padding];
  }
  const minimumStep = (high - low) / 5;
  const magnitude = 10 ** Math.floor(Math.log10(minimumStep));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= minimumStep) ?? 10);
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  return Array.from({ length: last - first + 1 }, (_item, index) =>
    Number(((first + index) * step).toPrecision(14)),
  );
}

/** A range near the largest float would overflow. @param {number} value */
function clampValue(value) {
  return Math.min(Math.max(value, -1e307), 1e307);
}

/** @param {number} value */
function formatTick(value) {
  const isPlain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace("+", "");
}

/**
 * @param {number[]} ticks
 * @param {number} start
 * @param {number} end
 * @returns {(value: number) => number}
 */
function createScale(ticks, start, end) {
  const range = ticks[ticks.length - 1] - ticks[0];
  return (value) => start + ((clampValue(value) - ticks[0]) / range) * (end - start);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function createShape(tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  return shape;
}

/** @param {Series[]} seriesList */
export function renderPlot(seriesList) {
  const xTicks = computeTicks(seriesList.flatMap((series) => series.x));
  const yTicks = computeTicks(seriesList.flatMap((series) => series.y));
  const [right, bottom] = [WIDTH - MARGIN.right, HEIGHT - MARGIN.bottom];
  const scaleX = createScale(xTicks, MARGIN.left, right);
  const scaleY = createScale(yTicks, bottom, MARGIN.top);
  const [x, y] = [xTicks, yTicks].map((ticks) => `${ticks[0]} ~ ${ticks.at(-1)}`);
  const svg = createShape("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": _("A plot of your values. Horizontal axis: {x}. Vertical axis: {y}.", { x, y }),
  });
  for (const tick of xTicks) {
    svg.append(
      createShape("path", { class: "grid", d: `M${scaleX(tick)} ${MARGIN.top}V${bottom}` }),
      createShape("text", { x: scaleX(tick), y: bottom + 16, "text-anchor": "middle" }, formatTick(tick)),
    );
  }
  for (const tick of yTicks) {
    svg.append(
      createShape("path", { class: "grid", d: `M${MARGIN.left} ${scaleY(tick)}H${right}` }),
      createShape("text", { x: MARGIN.left - 5, y: scaleY(tick) + 4, "text-anchor": "end" }, formatTick(tick)),
    );
  }
  const legend = createElement("p", "python-legend");
  seriesList.forEach((series, seriesIndex) => {
    const stroke = COLORS[seriesIndex % COLORS.length];
    const points = series.x.map((x, index) => {
      const y = series.y[index];
      return x === null || y === null ? "" : `${scaleX(x).toFixed(1)} ${scaleY(y).toFixed(1)}`;
    });
    if (series.style.includes("-")) {
      const d = points.map((point, index) => point && (points[index - 1] ? "L" : "M") + point).join("");
      svg.append(createShape("path", { class: "curve", d, stroke }));
    }
    if (series.style.includes("o") || points.length === 1) {
      const d = points.map((point) => point && `M${point}h0`).join("");
      svg.append(createShape("path", { class: "points", d, stroke }));
    }
    if (series.label) {
      const entry = createElement("span", "", series.label);
      entry.style.borderColor = stroke;
      legend.append(entry);
    }
  });
  const hasGaps = seriesList.some((series) => series.x.includes(null) || series.y.includes(null));
  if (hasGaps) legend.append(_("Values that are inf or nan are not drawn."));
  return createElement("div", "python-plot", svg, legend);
}
