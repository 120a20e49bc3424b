// What a dot or a curve says when it is pointed at, or tapped.

import { clamp, html, set, svg } from "./dom.js";
import { pointsOf, segmentsOf } from "./shapes.js";

const DOT_REACH = 0.8; // In em, for a mouse.
const LINE_REACH = 0.6;
const FINGER = 1.7; // A finger's reach, against a mouse's.

// A finger cannot leave a dot, so its next touch anywhere closes the tip that it opened.
let tapped, closingTouch;
addEventListener(
  "pointerdown",
  (event) => {
    closingTouch = tapped?.tip.isConnected && !tapped.tip.hidden ? event : null;
    tapped?.hide();
    tapped = null;
  },
  { capture: true },
);

export const closedTip = (event) => event === closingTouch;

export class Hover {
  constructor(plot) {
    this.plot = plot;
    this.ring = svg("circle", { class: "le-hovered", hidden: true });
    this.tip = html("div", { class: "le-tip", role: "tooltip", hidden: true });
    plot.svg.append(this.ring);
    plot.node.append(this.tip);
    plot.svg.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && !event.buttons) this.showAt(event, 1);
    });
    plot.svg.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.hide();
    });
  }

  // Returns whether the finger was on anything.
  tap(event) {
    tapped = this;
    return this.showAt(event, FINGER);
  }

  hide() {
    set(this.ring, { hidden: true });
    set(this.tip, { hidden: true });
  }

  showAt(event, reach) {
    const { plot, tip } = this;
    const pointer = plot.pixelsAt(event);
    const found =
      nearest(this.dots(), pointer, DOT_REACH * reach * plot.em) ??
      nearest(this.curves(pointer), pointer, LINE_REACH * reach * plot.em);
    if (!found || !plot.contains(found.at)) {
      this.hide();
      return false;
    }
    const [x, y] = found.at;
    set(this.ring, { hidden: false, cx: x, cy: y, r: 0.55 * plot.em });
    set(tip, { hidden: false, text: found.text() });
    const left = clamp(x - tip.offsetWidth / 2, [0, Math.max(plot.width - tip.offsetWidth, 0)]);
    const above = y - tip.offsetHeight - plot.em;
    set(tip, { style: `left: ${left}px; top: ${above < 0 ? y + plot.em : above}px` });
    return true;
  }

  *dots() {
    const { spec, gridX, gridY, toX, toY } = this.plot;
    for (const mark of spec.marks.filter(({ tips }) => Array.isArray(tips))) {
      for (const [index, [x, y]] of pointsOf(mark).entries()) {
        yield { at: [gridX(x), gridY(y)], text: () => mark.tips[index] };
      }
    }
    for (const { members, tips } of spec.points.filter(({ tips }) => tips)) {
      for (const [index, [, x, y]] of members.entries()) {
        yield { at: [toX(x), toY(y)], text: () => tips[index] };
      }
    }
  }

  // The place on each segment of each named line that is nearest to the pointer.
  *curves(pointer) {
    const { spec, gridX, gridY } = this.plot;
    for (const mark of spec.marks.filter(({ tips }) => typeof tips === "string")) {
      for (const ends of segmentsOf(mark)) {
        const [from, to] = ends.map(([x, y]) => [gridX(x), gridY(y)]);
        const at = nearestOnSegment(from, to, pointer);
        yield { at, text: () => this.reading(mark.tips, at) };
      }
    }
  }

  // A curve's name, and a place on it as it reads on the axes.
  reading(name, at) {
    const { plot } = this;
    const values = plot.valuesAt(plot.positionsAt(at));
    const lines = [plot.spec.x, plot.spec.y].map(({ quantity, log, places }, axis) => {
      const text = log ? String(Number(values[axis].toPrecision(2))) : values[axis].toFixed(places);
      // Odds of 0.01 are not 0, though the axis cannot tell them apart.
      return quantity && `${quantity}: ${Number(text) ? text.replace("-", "−") : "≈ 0"}`;
    });
    return [name, ...lines].filter(Boolean).join("\n");
  }
}

function nearest(candidates, [x, y], reach) {
  let best;
  for (const candidate of candidates) {
    const distance = Math.hypot(candidate.at[0] - x, candidate.at[1] - y);
    if (distance <= reach) [best, reach] = [candidate, distance];
  }
  return best;
}

function nearestOnSegment([fromX, fromY], [toX, toY], [x, y]) {
  const [across, down] = [toX - fromX, toY - fromY];
  const share = ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2 || 1);
  const within = clamp(share, [0, 1]);
  return [fromX + within * across, fromY + within * down];
}
