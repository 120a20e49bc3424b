// What a plot has drawn that a label should not cover, and how much covering it would cost.

import { pointsOf, segmentsOf } from "./shapes.js";

// In the same unit as a label's move: lines of text.
const COSTS = { bold: 40, thin: 14, faint: 1.2, dot: 2.5 };
// A denser cloud of dots, or row of strokes, has no gaps worth looking for.
const MOST_DOTS = 200;
const MOST_STROKES = 100;

const costOf = (line) => COSTS[line.faint ? "faint" : line.thin ? "thin" : "bold"];

// Each is a `cost` and its `segments` in pixels. A dot is a segment across itself.
// Those that cost less than `least` are left out.
export function obstaclesOf({ spec, em, gridX, gridY, toX, toY }, least) {
  const inPixels = ([x, y]) => [gridX(x), gridY(y)];
  const lines = spec.marks
    .filter(({ kind, breaks }) => kind === "line" && breaks.length <= MOST_STROKES)
    .filter((mark) => costOf(mark) >= least)
    .map((mark) => ({
      cost: costOf(mark),
      segments: [...segmentsOf(mark)].map(([from, to]) => segment(inPixels(from), inPixels(to))),
    }));
  if (COSTS.dot < least) return lines;
  const still = spec.marks.filter(({ kind }) => kind === "dots").flatMap(pointsOf);
  const movable = spec.points.flatMap(({ members }) => members);
  if (still.length + movable.length > MOST_DOTS) return lines;
  const centres = [...still.map(inPixels), ...movable.map(([, x, y]) => [toX(x), toY(y)])];
  const across = ([x, y]) => segment([x, y - em / 4], [x, y + em / 4]);
  return [...lines, { cost: COSTS.dot, segments: centres.map(across) }];
}

// From left to right. Not as pairs, which are slow to unpack, for a search reads very many.
function segment([x0, y0], [x1, y1]) {
  return x0 <= x1 ? { x0, y0, x1, y1 } : { x0: x1, y0: y1, x1: x0, y1: y0 };
}

// Only those parts of the obstacles that enter a box.
export function within(obstacles, box) {
  return obstacles.map(({ cost, segments }) => ({
    cost,
    segments: segments.filter((one) => enters(one, box)),
  }));
}

export function costOfCovering(obstacles, box) {
  const covered = obstacles.filter(({ segments }) => segments.some((one) => enters(one, box)));
  return covered.reduce((sum, { cost }) => sum + cost, 0);
}

function enters({ x0, y0, x1, y1 }, { left, right, top, bottom }) {
  if (x1 < left || x0 > right) return false;
  const slope = (y1 - y0) / (x1 - x0);
  const from = x0 < left ? y0 + (left - x0) * slope : y0;
  const to = x1 > right ? y1 - (x1 - right) * slope : y1;
  return Math.min(from, to) <= bottom && Math.max(from, to) >= top;
}
