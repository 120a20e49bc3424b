// Keeps a plot's labels inside it, off each other, and off its curves.

import { byPlace, clamp, set, svg, sync } from "./dom.js";
import { segmentsOf } from "./shapes.js";

const ruler = document.createElement("canvas").getContext("2d");
// In lines, away from what the label names and then towards it.
const SHIFTS = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 2.5, -2.5, 3, -3];
const BEFORE = { start: 0, middle: 0.5, end: 1 };

export class Labels {
  taken = [];
  placed = [];

  constructor(plot) {
    this.plot = plot;
    this.line = 1.1 * plot.em;
    ruler.font = plot.font;
  }

  measure(text) {
    return ruler.measureText(text).width;
  }

  avoid(x, y, radius) {
    this.taken.push({ left: x - radius, right: x + radius, y });
  }

  title(text, anchor, x, y) {
    this.add({ text, anchor, colour: "ink", pinned: true }, x, [y], [0, this.plot.width]);
  }

  tick(text, anchor, x, y) {
    this.add({ text, anchor, colour: "muted", spare: true }, x, [y], [0, this.plot.width]);
  }

  // A scene's label, which may move a few lines to find room.
  place(label, x, y) {
    const { plot, line } = this;
    const whole = { left: 0, right: plot.width, top: 0, bottom: plot.height };
    const { left, right, top, bottom } = plot.spec.x.ticks.length ? plot.box : whole;
    const away = label.lift < 0 ? -1 : 1;
    const heights = (label.spare || label.pinned ? [0] : SHIFTS).map((shift) =>
      clamp(y - (label.lift + away * shift) * line, [top + line / 2, bottom - line / 2]),
    );
    const gap = (0.4 - 0.8 * BEFORE[label.anchor]) * plot.em;
    this.add(label, x + gap, heights, [left, right]);
  }

  add({ text, colour, anchor, spare }, x, heights, [least, most]) {
    if (!text) return;
    const width = this.measure(text);
    const before = BEFORE[anchor] * width;
    const left = Math.max(Math.min(x - before, most - width), width > most - least ? 0 : least);
    const right = left + width;
    const clashes = (y) => (other) =>
      left < other.right + 3 && other.left < right + 3 && Math.abs(y - other.y) < this.line - 1;
    const free = heights.filter((y) => !this.taken.some(clashes(y)));
    if (spare && !free.length) return;
    const y = this.clearOfCurves(free, left, right) ?? free[0] ?? heights[0];
    this.taken.push({ left, right, y });
    const classes = `le-label ${colour}${spare ? " spare" : ""}`;
    this.placed.push({ text, class: classes, "text-anchor": anchor, x: left + before, y });
  }

  // The first of these heights at which no bold line runs through a label.
  clearOfCurves(heights, left, right) {
    if (heights.length < 2) return undefined;
    const crossings = [];
    for (const [[x0, y0], [x1, y1]] of (this.curves ??= this.boldSegments())) {
      if (Math.max(x0, x1) < left || Math.min(x0, x1) > right) continue;
      const heightAt = (x) => y0 + ((clamp(x, [left, right]) - x0) / (x1 - x0)) * (y1 - y0);
      const ends = x0 === x1 ? [y0, y1] : [heightAt(x0), heightAt(x1)];
      crossings.push([Math.min(...ends), Math.max(...ends)]);
    }
    const half = this.line / 2;
    return heights.find((y) =>
      crossings.every(([top, bottom]) => y + half < top || bottom < y - half),
    );
  }

  boldSegments() {
    const { spec, gridX, gridY } = this.plot;
    return spec.marks
      .filter(({ kind, thin, faint }) => kind === "line" && !thin && !faint)
      .flatMap((mark) => [...segmentsOf(mark)])
      .map((ends) => ends.map(([x, y]) => [gridX(x), gridY(y)]));
  }

  draw(group) {
    sync(group, this.placed, byPlace, () => svg("text", { dy: "0.33em" }), set);
  }
}
