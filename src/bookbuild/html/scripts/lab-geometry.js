// @ts-check
/** Converts a lab's shapes to SVG attributes. Lengths are points, as in the figure's own SVG. */

/**
 * @typedef {{kind: string, panel: number[], color: string, size: number, style: string, alpha: number}} Mark
 * @typedef {{x: (number | null)[], y: (number | null)[], text?: string, url?: string}} Shape
 * @typedef {[number, number]} Point
 * @typedef {Record<string, string | number>} Attributes
 */

/** Matplotlib's dash patterns, in line widths. @type {Record<string, number[]>} */
const DASHES = { "--": [3.7, 1.6], ":": [1, 1.65] };

/** Matplotlib's markers, drawn from their centre. @type {Record<string, (radius: number) => string>} */
const MARKERS = {
  o: (r) => `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`,
  s: (r) => `m${-r},${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
  "^": (r) => `m0,${-r}l${r},${2 * r}h${-2 * r}z`,
  D: (r) => {
    const half = r * Math.SQRT2;
    return `m0,${-half}l${half},${half}l${-half},${half}l${-half},${-half}z`;
  },
};

/**
 * Returns the tag and the attributes that are the same in every frame.
 * @param {Mark} mark
 * @returns {[string, Attributes]}
 */
export function getMarkElement({ kind, color, size, style, alpha }) {
  const paint = { fill: color, opacity: alpha };
  if (kind === "image") return ["image", { preserveAspectRatio: "none" }];
  if (kind === "text") {
    return ["text", { ...paint, "font-size": size, "text-anchor": "middle", "dominant-baseline": "central" }];
  }
  if (kind !== "line" && kind !== "segments") return ["path", paint];
  const dashes = DASHES[style]?.map((length) => length * size).join(" ") ?? "none";
  const stroke = { stroke: color, "stroke-width": size, "stroke-dasharray": dashes };
  return ["path", { ...paint, ...stroke, fill: "none", "stroke-linejoin": "round" }];
}

/**
 * Returns the attributes that draw `shape`, relative to the mark's panel. A null point is a gap.
 * @param {Mark} mark
 * @param {Shape} shape
 * @param {number} steps The coordinate of a panel's right and top edges.
 * @returns {Attributes}
 */
export function getShapeAttributes({ kind, panel: [, , width, height], size, style }, shape, steps) {
  /** @type {(Point | null)[]} */
  const points = shape.x.map((x, index) => {
    const y = shape.y[index];
    return x === null || y === null ? null : [(x / steps) * width, (1 - y / steps) * height];
  });
  const pairs = points.flatMap((start, index) => {
    const end = points[index + 1];
    return index % 2 === 0 && start && end ? [[start, end]] : [];
  });
  switch (kind) {
    case "text":
      return points[0] ? { x: points[0][0], y: points[0][1], display: "inline" } : { display: "none" };
    case "image": {
      const [[x1, y1], [x2, y2]] = pairs[0] ?? [[0, 0], [0, 0]];
      const corner = { x: Math.min(x1, x2), y: Math.min(y1, y2) };
      return { ...corner, width: Math.abs(x2 - x1), height: Math.abs(y2 - y1), href: shape.url ?? "" };
    }
    case "segments":
      return { d: pairs.map(([start, end]) => `M${start}L${end}`).join("") };
    case "bars":
      return { d: pairs.map(([start, [x, y]]) => `M${start}H${x}V${y}H${start[0]}z`).join("") };
    case "points":
      return { d: points.map((point) => (point ? `M${point}${MARKERS[style](size / 2)}` : "")).join("") };
    case "polygon":
      return { d: points.filter(Boolean).map((point, index) => `${index ? "L" : "M"}${point}`).join("") };
    default:
      return { d: points.map((point, index) => (point ? `${points[index - 1] ? "L" : "M"}${point}` : "")).join("") };
  }
}
