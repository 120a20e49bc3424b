// The things in a plot that can be dragged, by pointer or by keyboard.

import { byPlace, clamp, isSecondClick, set, svg, sync } from "./dom.js";
import { closedTip } from "./hover.js";
import { along, outline, shareOf, tenths } from "./shapes.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const DOUBLE_TAP_MS = 350;
const SLOP_PX = 3;
const CROWD = 100;

export class Handles {
  constructor(plot, stage) {
    this.plot = plot;
    this.stage = stage;
    this.crowd = svg("g");
    this.group = svg("g");
    plot.svg.append(this.crowd, this.group);
    plot.svg.onpointerdown = (event) => this.grab(event);
    plot.svg.onpointermove = (event) => this.drag(event);
    plot.svg.onpointerup = plot.svg.onpointercancel = (event) => this.drop(event);
    plot.svg.onclick = (event) => this.add(event);
    this.group.addEventListener("keydown", (event) => this.press(event));
    // A finger on a handle drags it; anywhere else it scrolls the page.
    this.group.addEventListener("touchstart", (event) => event.preventDefault(), {
      passive: false,
    });
  }

  get spans() {
    return [this.plot.spec.x.span, this.plot.spec.y.span];
  }

  // Returns the places that labels should keep off.
  draw() {
    if (!this.stage.busy) this.ahead = null;
    const { spec, toX, toY, em } = this.plot;
    const points = spec.points.flatMap(membersOf).sort((one, other) => one.number - other.number);
    const create = () =>
      svg(
        "g",
        { role: "slider", tabindex: 0 },
        ...["le-grip", "le-halo", "le-knob"].map((name) => svg("path", { class: name })),
      );
    const crowded = points.length > CROWD;
    const place = (node, handle) => {
      const canWait = crowded && this.stage.held && handle.member && node !== this.held?.node;
      if (!canWait || !node.handle) this.place(node, handle);
    };
    sync(this.group, [...points, ...spec.handles], ({ key }) => key, create, place);
    const drawCrowd = (node, group) => this.drawCrowd(node, group);
    sync(this.crowd, crowded ? spec.points : [], byPlace, () => svg("path"), drawCrowd);
    set(this.plot.svg, { class: spec.adds ? "le-adds" : null, "data-crowded": crowded });
    return spec.handles.map(({ x, y }) => [toX(x), toY(y), 0.6 * em]);
  }

  // When an axis grows, moving 200 handles nearly misses a redraw. So a crowd is one path, and its
  // handles are unseen until they have the focus, and catch up when the drag ends.
  drawCrowd(node, { members, colour, shape }) {
    const { toX, toY, em } = this.plot;
    const dot = outline(shape, 0.27 * em);
    const others = members.filter(([number]) => keyOf(number) !== this.ahead?.key);
    const d = others.map(([, x, y]) => `M${tenths(toX(x))} ${tenths(toY(y))}${dot}`).join("");
    set(node, { d, class: `le-dots ${colour}` });
  }

  place(node, handle) {
    node.handle = handle;
    const { toX, toY, em } = this.plot;
    const { key, colour, shape, step, within, reach, member } = handle;
    const [x, y] = this.position(handle);
    const axis = step[0] ? 0 : 1;
    const moves = `moves-${step[0] ? "x" : ""}${step[1] ? "y" : ""}`;
    set(node, {
      "data-handle": key,
      class: `le-handle ${colour} ${moves}${member ? " member" : ""}`,
      transform: `translate(${toX(x)} ${toY(y)})`,
      "aria-label": handle.label,
      "aria-valuetext": handle.value,
      "aria-valuenow": [x, y][axis],
      "aria-valuemin": within[axis][0],
      "aria-valuemax": within[axis][1],
    });
    // Points keep their outline as they move, and there may be two hundred.
    if (member && node.outlined === shape + em) return;
    node.outlined = shape + em;
    const [grip, halo, knob] = node.children;
    const ends = reach?.map(([a, b]) => `${toX(a) - toX(handle.x)} ${toY(b) - toY(handle.y)}`);
    const around = (form, radius) => `M0 0${outline(form, radius * em)}`;
    set(grip, { d: ends ? `M${ends.join("L")}` : around("circle", member ? 0.15 : 0.6) });
    set(halo, { d: around("circle", member ? 0.62 : 0.9) });
    set(knob, { d: around(shape, member ? 0.36 : 0.48) });
  }

  // A handle stays with the pointer, however late the frames are.
  position({ key, x, y, step }) {
    if (this.ahead?.key !== key) return [x, y];
    return [x, y].map((value, axis) => (step[axis] ? this.ahead.at[axis] : value));
  }

  // Returns the event that tells Python of the move.
  moveTo(node, wanted) {
    this.ahead = { key: node.handle.key, at: allowed(node.handle, wanted) };
    this.place(node, node.handle);
    return this.eventFor(node.handle, wanted);
  }

  eventFor(handle, wanted) {
    return ["drag", handle.key, this.plot.valuesAt(allowed(handle, wanted))];
  }

  grab(event) {
    const node = this.nearest(event);
    this.busyWithTap = Boolean(node) || closedTip(event);
    if (!node || event.button || this.held) return;
    event.preventDefault();
    node.focus({ preventScroll: true, focusVisible: false });
    const again = this.tapped?.node === node && event.timeStamp - this.tapped.time < DOUBLE_TAP_MS;
    this.tapped = { node, time: event.timeStamp };
    if (again && node.handle.member) {
      this.remove(node);
      return;
    }
    this.plot.svg.setPointerCapture(event.pointerId);
    // As shares of the axes, since an axis may grow under a point that is pushed to its end.
    const shares = this.position(node.handle).map((at, axis) => shareOf(this.spans[axis], at));
    this.held = { node, from: event, shares };
  }

  // Where handles overlap, the one meant is the nearest, not the one drawn last.
  nearest(event) {
    const hit = event.target.closest("[data-handle]");
    if (!hit) return null;
    const { toX, toY, em } = this.plot;
    const [x, y] = this.plot.pixelsAt(event);
    const gap = ({ handle }) => Math.hypot(toX(handle.x) - x, toY(handle.y) - y);
    const closer = (best, node) => (gap(node) < Math.min(gap(best) - 1, 1.3 * em) ? node : best);
    return [...this.group.children].reduce(closer, hit);
  }

  drag(event) {
    if (!this.isHolding(event)) return;
    const { node, from, moving } = this.held;
    if (!moving && Math.hypot(...movedBetween(from, event)) < SLOP_PX) return;
    this.held.moving = true;
    this.tapped = null;
    this.plot.hover.hide();
    const moveFor = (later) =>
      this.isHolding(later) && this.eventFor(node.handle, this.wantedAt(later));
    this.stage.move(this.moveTo(node, this.wantedAt(event)), moveFor);
  }

  isHolding(pointer) {
    return this.held?.from.pointerId === pointer.pointerId;
  }

  // Where the pointer would take the handle that it holds.
  wantedAt(pointer) {
    const { from, shares } = this.held;
    const moved = movedBetween(from, pointer);
    const sides = [this.plot.box.width, this.plot.box.height];
    return this.spans.map((span, axis) => along(span, shares[axis] + moved[axis] / sides[axis]));
  }

  drop(event) {
    const moved = this.held?.moving;
    this.held = null;
    if (moved) this.stage.release();
    else if (event.type === "pointerup" && event.pointerType === "touch") {
      this.busyWithTap = this.plot.hover.tap(event) || this.busyWithTap;
    }
  }

  add(event) {
    const { plot } = this;
    const at = plot.pixelsAt(event);
    if (isSecondClick(event) || this.busyWithTap || !plot.spec.adds || !plot.contains(at)) return;
    this.stage.send(["add", "", plot.valuesAt(plot.positionsAt(at))]);
  }

  remove(node) {
    this.tapped = null;
    // Members are numbered, so the last one's node goes; focus must not go with it.
    if (!node.nextSibling?.handle.member) node.previousSibling?.focus({ preventScroll: true });
    this.stage.send(["act", "remove", node.handle.key]);
  }

  press(event) {
    const node = event.target;
    const { step, within, member } = node.handle;
    const at = this.position(node.handle);
    const axis = step[0] ? 0 : 1;
    if (event.key in ARROWS) {
      const [across, up] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 10 : 1));
      // With one axis locked, every arrow works on the other, as on a slider.
      const ways = step[0] && step[1] ? [across, up] : [across + up, across + up];
      const wanted = at.map((value, index) => value + ways[index] * step[index]);
      this.stage.send(this.moveTo(node, wanted));
    } else if (event.key === "Home" || event.key === "End") {
      at[axis] = within[axis][event.key === "End" ? 1 : 0];
      this.stage.send(this.moveTo(node, at));
    } else if (member && ["Delete", "Backspace"].includes(event.key)) this.remove(node);
    else return;
    event.preventDefault();
  }
}

const keyOf = (number) => `point-${number}`;
const allowed = ({ within }, wanted) => wanted.map((value, axis) => clamp(value, within[axis]));
const movedBetween = (from, to) => [to.clientX - from.clientX, from.clientY - to.clientY];

// A handle for each of a mark's movable points.
function membersOf({ members, colour, shape, step, within, label, name }) {
  return members.map(([number, x, y]) => ({
    key: keyOf(number),
    label: `${label} ${number + 1}`,
    value: `${x}, ${name}`,
    member: true,
    ...{ number, x, y, colour, shape, step, within },
  }));
}
