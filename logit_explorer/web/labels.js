// Keeps a plot's labels inside it, off each other, and off its curves.

import { byPlace, clamp, set, svg, sync } from "./dom.js";
import { costOfCovering, obstaclesOf, within } from "./obstacles.js";

const ruler = document.createElement("canvas").getContext("2d");
const BEFORE = { start: 0, middle: 0.5, end: 1 };
const OTHER_SIDES = {
  start: ["middle", "end"],
  middle: ["start", "end"],
  end: ["middle", "start"],
};
const REACH = 4; // The most lines that a label moves, in any direction.
const HALF_LINES = Array.from({ length: 4 * REACH + 1 }, (_, index) => index / 2 - REACH);
// Costs, in lines moved.
const SIDE_CHANGE = 1.4;
const OVERLAP = 100;
// A label leaves its last place only for one that is better by this much, or it would jitter.
const LOYALTY = { atRest: 0.4, inDrag: 8 };

const STAY = { side: 0, across: 0, away: 0, cost: 0 };
// Every move that a label may make, from the least to the greatest. Side 0 is its own.
const MOVES = [0, 1, 2]
  .flatMap((side) => HALF_LINES.map((across) => ({ side, across })))
  .flatMap((move) => HALF_LINES.map((away) => ({ ...move, away })))
  .map((move) => {
    const distance = Math.hypot(move.across, move.away < 0 ? 1.05 * move.away : move.away);
    return { ...move, cost: distance + (move.side ? SIDE_CHANGE : 0) };
  })
  .sort((one, other) => one.cost - other.cost);

// A label that must keep its height may go three times as far along it.
const sideways = ({ side, across }) => ({ side, across: 3 * across, away: 0 });

export class Labels {
  taken = [];
  placed = [];
  moves = new Map(); // Of each label, for the next frame to keep.

  constructor(plot, earlier, inDrag) {
    this.plot = plot;
    this.line = 1.1 * plot.em;
    this.earlierMoves = earlier?.moves;
    this.loyalty = inDrag ? LOYALTY.inDrag : LOYALTY.atRest;
    ruler.font = plot.font;
  }

  measure(text) {
    return ruler.measureText(text).width;
  }

  avoid(x, y, radius) {
    this.taken.push({ left: x - radius, right: x + radius, y });
  }

  title(text, anchor, x, y) {
    this.add({ text, anchor, colour: "ink" }, this.inMargin(text, anchor, x, y));
  }

  tick(text, anchor, x, y) {
    this.add({ text, anchor, colour: "muted", spare: true }, this.inMargin(text, anchor, x, y));
  }

  inMargin(text, anchor, x, y) {
    const width = this.measure(text);
    return this.boxAt(x - BEFORE[anchor] * width, y, width, { left: 0, right: this.plot.width });
  }

  // A scene's label, which may move a few lines, or change sides, to find room.
  place(label, x, y) {
    const { plot, line } = this;
    const whole = { left: 0, right: plot.width, top: 0, bottom: plot.height };
    const room = plot.spec.x.ticks.length ? plot.box : whole;
    const width = this.measure(label.text);
    const sides = [label.anchor, ...OTHER_SIDES[label.anchor]];
    const boxAfter = (move) => {
      const { side, across, away } = label.level ? sideways(move) : move;
      const before = BEFORE[sides[side]];
      const gap = (0.4 - 0.8 * before) * plot.em;
      const lift = label.lift + (label.lift < 0 ? -away : away);
      const height = clamp(y - lift * line, [room.top + line / 2, room.bottom - line / 2]);
      return this.boxAt(x + gap - before * width + across * line, height, width, room);
    };
    const move = label.spare || label.pinned ? STAY : this.bestMove(label, boxAfter);
    this.add(label, boxAfter(move));
  }

  boxAt(wanted, y, width, room) {
    const least = width > room.right - room.left ? 0 : room.left;
    const left = Math.max(Math.min(wanted, room.right - width), least);
    return { left, right: left + width, y, top: y - this.line / 2, bottom: y + this.line / 2 };
  }

  bestMove(label, boxAfter) {
    // What is too slight to make a label leave its place is not worth looking at.
    this.obstacles ??= obstaclesOf(this.plot, this.loyalty);
    const nearby = within(this.obstacles, this.reachOf(boxAfter));
    const costOf = (move) => {
      const box = boxAfter(move);
      const padded = { ...box, left: box.left - this.line / 6, right: box.right + this.line / 6 };
      return move.cost + costOfCovering(nearby, padded) + (this.isTaken(box) ? OVERLAP : 0);
    };
    const key = this.keyOf(label);
    let best = this.earlierMoves?.get(key);
    let least = best ? costOf(best) - this.loyalty : Infinity;
    for (const move of MOVES) {
      if (move.cost >= least) break;
      const cost = costOf(move);
      if (cost < least) [best, least] = [move, cost];
    }
    this.moves.set(key, best);
    return best;
  }

  // The box that holds a label after any move.
  reachOf(boxAfter) {
    const { left, right, top, bottom } = boxAfter(STAY);
    const up = (REACH + 1) * this.line;
    const across = 3 * up + right - left;
    return { left: left - across, right: right + across, top: top - up, bottom: bottom + up };
  }

  // A label's numbers change in a drag, so it is known by the rest.
  keyOf({ text, colour, anchor, lift }) {
    let key = [text.replace(/[\d.−]/g, ""), colour, anchor, lift].join();
    while (this.moves.has(key)) key += "'";
    return key;
  }

  isTaken({ left, right, y }) {
    return this.taken.some(
      (other) =>
        left < other.right + 3 && other.left < right + 3 && Math.abs(y - other.y) < this.line - 1,
    );
  }

  add({ text, colour, anchor, spare }, box) {
    if (!text || (spare && this.isTaken(box))) return;
    this.taken.push(box);
    const classes = `le-label ${colour}${spare ? " spare" : ""}`;
    const x = box.left + BEFORE[anchor] * (box.right - box.left);
    this.placed.push({ text, class: classes, "text-anchor": anchor, x, y: box.y });
  }

  draw(group) {
    sync(group, this.placed, byPlace, () => svg("text", { dy: "0.33em" }), set);
  }
}
