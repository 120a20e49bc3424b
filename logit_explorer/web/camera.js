// A 3D chart's camera. Plotly turns it under the pointer; this keeps it, and moves it by key.
// Python is only told where it ended up, for the link.

import { clamp, html, set } from "./dom.js";
import { liveCamera } from "./nudge.js";

const RADIANS = Math.PI / 180;
const TILTS = [-85, 85];
const ZOOMS = [0.5, 4];
const KEY_DEGREES = 5;
const ZOOM_STEP = 1.2;
const SETTLE_MS = 120; // Plotly's camera glides for a moment after the pointer has stopped.
const WIDE_ENOUGH = 1.12; // A narrower chart needs the camera further back.
const TITLES_PX = 90; // Of its width, since the axes' titles do not shrink with it.
const TALL_ENOUGH_PX = 310; // So does a lower one, as in an embed on a phone.
const MOST_FOR_HEIGHT = 1.25;
const TURNS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Camera {
  constructor(chart) {
    this.chart = chart;
    const { canvas, node } = chart;
    const button = (text, onclick) => html("button", { text, onclick });
    this.buttons = {
      zoom_out: button("−", () => this.zoomBy(1 / ZOOM_STEP)),
      zoom_in: button("+", () => this.zoomBy(ZOOM_STEP)),
      reset_view: button("", () => this.reset()),
    };
    this.hint = html("span", { class: "muted" });
    node.append(html("div", { class: "le-camera" }, this.hint, ...Object.values(this.buttons)));
    set(canvas, { "data-handle": "camera", role: "slider", tabindex: 0 });
    set(canvas, { "aria-valuemin": -180, "aria-valuemax": 180 });
    this.listeners = new AbortController();
    const options = { capture: true, signal: this.listeners.signal };
    canvas.addEventListener("keydown", (event) => this.press(event), options);
    canvas.addEventListener("pointerdown", () => (this.pointed = this.held = true), options);
    canvas.addEventListener("wheel", () => this.reportSoon(), { ...options, passive: true });
    for (const kind of ["touchstart", "touchmove"]) {
      canvas.addEventListener(kind, (event) => this.pinch(event), { ...options, passive: false });
    }
    for (const end of ["pointerup", "touchend", "touchcancel"]) {
      addEventListener(end, (event) => this.lift(event), options);
    }
  }

  free() {
    this.listeners.abort();
    clearTimeout(this.timer);
  }

  // Takes the frame's viewpoint, unless the visitor is ahead of it.
  follow(spec) {
    const { labels, busy } = this.chart.stage;
    this.spec = spec;
    set(this.chart.canvas, { "aria-label": labels.camera });
    set(this.hint, { text: labels.orbit });
    set(this.buttons.zoom_in, { "aria-label": labels.zoom_in });
    set(this.buttons.zoom_out, { "aria-label": labels.zoom_out });
    set(this.buttons.reset_view, { text: labels.reset_view });
    const ahead = this.viewpoint && (busy || this.pointed);
    if (ahead || (this.viewpoint && alike(this.viewpoint, spec.viewpoint))) return;
    this.place(spec.viewpoint, spec.centre);
    this.moved = true;
  }

  place(viewpoint, centre = this.centre) {
    this.viewpoint = viewpoint;
    this.centre = centre;
    const [turn, tilt] = [Math.round(viewpoint.turn), Math.round(viewpoint.tilt)];
    set(this.chart.canvas, { "aria-valuenow": turn, "aria-valuetext": `${turn}°, ${tilt}°` });
  }

  // The eye's distance from what it looks at, at a zoom of 1.
  get distance() {
    const { width, height } = this.chart.size;
    const room = Math.max(width - TITLES_PX, width / 2);
    const forWidth = (WIDE_ENOUGH * height) / room;
    const forHeight = Math.min(TALL_ENOUGH_PX / height, MOST_FOR_HEIGHT);
    return this.spec.distance * Math.max(1, forWidth, forHeight);
  }

  forPlotly() {
    if (this.pointed) this.readFromPlotly();
    this.moved = this.escaped = false;
    const [turn, tilt] = [this.viewpoint.turn * RADIANS, this.viewpoint.tilt * RADIANS];
    const distance = this.distance / this.viewpoint.zoom;
    const level = distance * Math.cos(tilt);
    const [x, y, z] = this.centre;
    const eye = {
      x: x - level * Math.sin(turn),
      y: y - level * Math.cos(turn),
      z: z + distance * Math.sin(tilt),
    };
    return { eye, center: { x, y, z }, up: { x: 0, y: 0, z: 1 } };
  }

  readFromPlotly() {
    const camera = liveCamera(this.chart.canvas);
    if (!camera || this.pinched) return;
    const centre = [camera.center.x, camera.center.y, camera.center.z];
    const [x, y, z] = [
      camera.eye.x - centre[0],
      camera.eye.y - centre[1],
      camera.eye.z - centre[2],
    ];
    const turn = Math.atan2(-x, -y) / RADIANS;
    const tilt = Math.atan2(z, Math.hypot(x, y)) / RADIANS;
    const found = { turn, tilt, zoom: this.distance / Math.hypot(x, y, z) };
    this.place(limited(found), centre);
    this.escaped = !alike(found, this.viewpoint); // Plotly knows nothing of our limits.
  }

  // Plotly would take two fingers for one that jumps between them. So from the second finger on,
  // until all have gone, it is told nothing.
  pinch(event) {
    const [one, other] = event.touches;
    if (!other && !this.pinched) return;
    event.preventDefault();
    event.stopPropagation();
    if (!other) return;
    const spread = Math.max(
      Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY),
      1,
    );
    if (!this.pinched || event.type === "touchstart") {
      this.readFromPlotly();
      this.pinched = { spread, zoom: this.viewpoint.zoom };
    }
    const zoom = (this.pinched.zoom * spread) / this.pinched.spread;
    this.place(limited({ ...this.viewpoint, zoom }));
    this.chart.schedule();
  }

  lift({ touches }) {
    if (!this.pinched) {
      if (this.held) this.reportSoon();
    } else if (touches?.length === 0) {
      this.pinched = null;
      this.held = false;
      this.moveTo(this.viewpoint);
    }
  }

  reportSoon() {
    this.held = false;
    this.pointed = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.held) return;
      this.readFromPlotly();
      this.pointed = false;
      if (this.escaped || !alike(this.viewpoint, this.spec.viewpoint)) this.moveTo(this.viewpoint);
    }, SETTLE_MS);
  }

  moveTo(wanted) {
    this.pointed = false;
    this.place(limited(wanted));
    const { turn, tilt, zoom } = this.viewpoint;
    this.moved = true;
    this.chart.schedule();
    this.chart.stage.send(["camera", "", [turn, tilt, zoom]]);
  }

  zoomBy(factor) {
    this.moveTo({ ...this.viewpoint, zoom: this.viewpoint.zoom * factor });
  }

  reset() {
    this.pointed = false;
    this.place(this.spec.first, this.spec.centre);
    this.moved = true;
    this.chart.schedule();
    this.chart.stage.send(["camera", "", null]);
  }

  press(event) {
    const { turn, tilt, zoom } = this.viewpoint;
    if (event.ctrlKey || event.metaKey) return;
    if (event.key in TURNS) {
      const degrees = KEY_DEGREES * (event.shiftKey ? 4 : 1);
      const [around, up] = TURNS[event.key];
      this.moveTo({ turn: turn + around * degrees, tilt: tilt + up * degrees, zoom });
    } else if (["+", "="].includes(event.key)) this.zoomBy(ZOOM_STEP);
    else if (event.key === "-") this.zoomBy(1 / ZOOM_STEP);
    else if (event.key === "Home") this.reset();
    else return;
    event.preventDefault();
  }
}

const wrapped = (turn) => turn - 360 * Math.round(turn / 360);

function limited({ turn, tilt, zoom }) {
  return { turn: wrapped(turn), tilt: clamp(tilt, TILTS), zoom: clamp(zoom, ZOOMS) };
}

// The same, but for a link's rounding.
function alike(one, other) {
  const turned = Math.abs(wrapped(one.turn - other.turn)) > 0.6;
  const tilted = Math.abs(one.tilt - other.tilt) > 0.6;
  return !turned && !tilted && Math.abs(one.zoom - other.zoom) <= 0.006;
}
