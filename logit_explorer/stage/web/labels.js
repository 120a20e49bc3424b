// Keeps a plot's labels inside it and off each other. A "spare" label gives way instead of moving.

import { byPlace, clamp, set, svg, sync } from "./dom.js";

const ruler = document.createElement("canvas").getContext("2d");
const SHIFTS = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 2.5, -2.5, 3, -3];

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

  // An axis label, which stays on its line.
  fix(text, style, anchor, x, y) {
    this.add(text, style, anchor, x, [y], [0, this.plot.width]);
  }

  // A scene's label, which may move a few lines to find room.
  place({ text, style, anchor, lift }, x, y) {
    const { plot, line } = this;
    const framed = plot.spec.xticks.length > 0;
    const { left, right, top, bottom } = framed
      ? plot.box
      : { left: 0, right: plot.width, top: 0, bottom: plot.height };
    const shifts = style.includes("spare") ? [0] : SHIFTS;
    const away = lift < 0 ? -1 : 1;
    const heights = shifts.map((shift) =>
      clamp(y - (lift + away * shift) * line, [top + line / 2, bottom - line / 2]),
    );
    const gap = { start: 0.4, middle: 0, end: -0.4 }[anchor] * plot.em;
    this.add(text, style, anchor, x + gap, heights, [left, right]);
  }

  add(text, style, anchor, x, heights, [least, most]) {
    if (!text) return;
    const width = this.measure(text);
    const before = { start: 0, middle: 0.5, end: 1 }[anchor] * width;
    const left = Math.max(Math.min(x - before, most - width), width > most - least ? 0 : least);
    const right = left + width;
    const clashes = (y) => (other) =>
      left < other.right + 3 && other.left < right + 3 && Math.abs(y - other.y) < this.line - 1;
    let y = heights.find((height) => !this.taken.some(clashes(height)));
    if (y === undefined && style.includes("spare")) return;
    y ??= heights[0];
    this.taken.push({ left, right, y });
    this.placed.push({
      text,
      class: `le-label ${style}`,
      "text-anchor": anchor,
      x: left + before,
      y,
    });
  }

  draw(group) {
    sync(group, this.placed, byPlace, () => svg("text", { dy: "0.33em" }), set);
  }
}
