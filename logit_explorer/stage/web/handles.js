// The things in a plot that can be dragged, by pointer or by keyboard.

import { clamp, set, svg, sync } from "./dom.js";
import { outline } from "./shapes.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const DOUBLE_TAP_MS = 350;
const SLOP_PX = 3;

export class Handles {
  constructor(plot, stage) {
    this.plot = plot;
    this.stage = stage;
    this.group = svg("g");
    plot.svg.append(this.group);
    plot.svg.onpointerdown = (event) => this.grab(event);
    plot.svg.onpointermove = (event) => this.drag(event);
    plot.svg.onpointerup = plot.svg.onpointercancel = () => this.drop();
    plot.svg.onclick = (event) => this.add(event);
    this.group.addEventListener("keydown", (event) => this.press(event));
    // A finger on a handle drags it; anywhere else it scrolls the page.
    const keepStill = (event) => event.target.parentNode.handle.gain || event.preventDefault();
    this.group.addEventListener("touchstart", keepStill, { passive: false });
  }

  // Returns the places that labels should keep off.
  draw() {
    if (!this.stage.busy) this.ahead = null;
    const handles = this.plot.spec.handles.flatMap(expand);
    const create = () =>
      svg(
        "g",
        { role: "slider", tabindex: 0 },
        ...["le-grip", "le-halo", "le-knob"].map((name) => svg("path", { class: name })),
      );
    sync(
      this.group,
      handles,
      ({ key }) => key,
      create,
      (node, handle) => this.place(node, handle),
    );
    const { toX, toY, em } = this.plot;
    set(this.plot.svg, { class: this.plot.spec.adds ? "le-adds" : null });
    return handles.filter((h) => !h.gain && !h.member).map((h) => [toX(h.x), toY(h.y), 0.6 * em]);
  }

  place(node, handle) {
    node.handle = handle;
    const { toX, toY, em, box } = this.plot;
    const { key, style, step, within, reach, gain, member } = handle;
    const [x, y] = this.position(handle);
    const axis = step[0] ? 0 : 1;
    const moves = gain ? "orbits" : `moves-${step[0] ? "x" : ""}${step[1] ? "y" : ""}`;
    set(node, {
      "data-handle": key,
      class: `le-handle ${style} ${moves}${member ? " member" : ""}`,
      transform: gain ? null : `translate(${toX(x)} ${toY(y)})`,
      "aria-label": handle.label,
      "aria-valuetext": handle.value,
      "aria-valuenow": [x, y][axis],
      "aria-valuemin": within[axis][0],
      "aria-valuemax": within[axis][1],
    });
    const [grip, halo, knob] = node.children;
    if (gain) {
      set(grip, { d: `M${box.left} ${box.top}H${box.right}V${box.bottom}H${box.left}z` });
      return;
    }
    const ends = (reach ?? []).map(
      ([a, b]) => `${toX(a) - toX(handle.x)} ${toY(b) - toY(handle.y)}`,
    );
    set(grip, {
      d: reach ? `M${ends.join("L")}` : `M0 0${outline("", (member ? 0.15 : 0.6) * em)}`,
    });
    set(halo, { d: `M0 0${outline("", (member ? 0.62 : 0.9) * em)}` });
    set(knob, { d: `M0 0${outline(style, (member ? 0.36 : 0.48) * em)}` });
  }

  // A handle stays with the pointer, however late the frames are.
  position({ key, x, y, step }) {
    if (this.ahead?.key !== key) return [x, y];
    return [x, y].map((value, axis) => (step[axis] ? this.ahead.at[axis] : value));
  }

  moveTo(node, wanted, how) {
    const { key, within } = node.handle;
    this.ahead = { key, at: wanted.map((value, axis) => clamp(value, within[axis])) };
    this.stage[how](["drag", key, this.ahead.at]);
    this.place(node, node.handle);
  }

  grab(event) {
    const node = this.nearest(event);
    this.grabbed = Boolean(node);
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
    this.held = { node, from: event, at: this.position(node.handle) };
  }

  // Where handles overlap, the one meant is the nearest, not the one drawn last.
  nearest({ target, clientX, clientY }) {
    const hit = target.closest("[data-handle]");
    if (!hit || hit.handle.gain) return hit;
    const { left, top } = this.plot.svg.getBoundingClientRect();
    const { toX, toY, em } = this.plot;
    const gap = ({ handle }) =>
      Math.hypot(left + toX(handle.x) - clientX, top + toY(handle.y) - clientY);
    const closer = (best, node) => (gap(node) < Math.min(gap(best) - 1, 1.3 * em) ? node : best);
    return [...this.group.children].reduce(closer, hit);
  }

  drag(event) {
    if (this.held?.from.pointerId !== event.pointerId) return;
    const { node, from, at } = this.held;
    const moved = [event.clientX - from.clientX, from.clientY - event.clientY];
    if (!this.held.moving && Math.hypot(...moved) < SLOP_PX) return;
    this.held.moving = true;
    this.tapped = null;
    const { spec, box } = this.plot;
    const spans = node.handle.gain ?? [spec.x[1] - spec.x[0], spec.y[1] - spec.y[0]];
    const sides = [box.width, box.height];
    this.moveTo(
      node,
      at.map((start, i) => start + (moved[i] / sides[i]) * spans[i]),
      "move",
    );
  }

  drop() {
    const moved = this.held?.moving;
    this.held = null;
    if (moved) this.stage.release();
  }

  add({ clientX, clientY }) {
    const { spec, box, svg: root } = this.plot;
    if (!spec.adds || this.grabbed) return;
    const { left, top } = root.getBoundingClientRect();
    const shares = [
      (clientX - left - box.left) / box.width,
      (top + box.bottom - clientY) / box.height,
    ];
    if (shares.some((share) => share < 0 || share > 1)) return;
    const at = [spec.x, spec.y].map(([low, high], axis) => low + shares[axis] * (high - low));
    this.stage.send(["act", spec.adds, at.join(" ")]);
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
      this.moveTo(
        node,
        at.map((value, i) => value + ways[i] * step[i]),
        "send",
      );
    } else if (event.key === "Home" || event.key === "End") {
      at[axis] = within[axis][Number(event.key === "End")];
      this.moveTo(node, at, "send");
    } else if (member && ["Delete", "Backspace"].includes(event.key)) this.remove(node);
    else return;
    event.preventDefault();
  }
}

// Members are [x, y] pairs whose y picks one of the handle's `classes`.
function expand(handle) {
  if (!handle.members) return [handle];
  return handle.members.map(([x, y], index) => ({
    key: `${handle.key}-${index}`,
    x,
    y,
    step: handle.step,
    within: handle.within,
    label: `${handle.label} ${index + 1}`,
    value: `${x}, ${handle.classes[y].label}`,
    style: handle.classes[y].style,
    member: true,
  }));
}
