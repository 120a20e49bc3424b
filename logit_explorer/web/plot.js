// Draws one plot's axes and marks as SVG. Sizes are in em, so the type size scales everything.

import { byPlace, set, svg, sync } from "./dom.js";
import { Handles } from "./handles.js";
import { Hover } from "./hover.js";
import { Labels } from "./labels.js";
import { along, byFill, outline, pointsOf, shareOf, tenths } from "./shapes.js";

const GRID = 4000; // Marks come in these parts of the plot's width and height.
const CLOUD = 100; // More dots than this are slow to paint.
let plots = 0;

export function plot(node, { name }, stage) {
  const drawing = new Plot(node, stage);
  const resizes = new ResizeObserver(() => drawing.resize());
  resizes.observe(node);
  node.free = () => resizes.disconnect();
  set(node, { "data-plot": name });
  return (spec) => drawing.draw(spec);
}

class Plot {
  constructor(node, stage) {
    this.node = node;
    this.stage = stage;
    const clip = `le-clip-${plots++}`;
    this.clip = svg("rect");
    this.axes = svg("path", { class: "le-axes" });
    this.marks = svg("g", { "clip-path": `url(#${clip})` });
    this.texts = svg("g", { "aria-hidden": "true" });
    this.svg = svg("svg", {}, svg("clipPath", { id: clip }, this.clip), this.axes, this.marks);
    this.svg.append(this.texts);
    node.append(this.svg);
    this.hover = new Hover(this);
    this.handles = new Handles(this, stage);
  }

  resize() {
    const { fontSize, fontFamily } = getComputedStyle(this.node);
    this.em = parseFloat(fontSize);
    this.font = `600 ${fontSize} ${fontFamily}`;
    [this.width, this.height] = [this.node.clientWidth, this.node.clientHeight];
    set(this.svg, { width: this.width, height: this.height });
    this.draw(this.spec);
  }

  draw(spec) {
    if (spec !== this.spec) this.hover.hide();
    this.spec = spec;
    set(this.node, { "data-shaped": Boolean(spec.aspect) });
    if (!this.width) return;
    const labels = (this.labels = new Labels(this, this.labels, this.stage.held));
    this.layOut(labels);
    this.drawAxes(labels);
    const drawMark = (node, mark) => this.drawMark(node, mark);
    sync(this.marks, spec.marks.flatMap(byFill), byPlace, () => svg("path"), drawMark);
    for (const place of this.handles.draw()) labels.avoid(...place);
    for (const label of spec.labels) labels.place(label, this.gridX(label.x), this.gridY(label.y));
    labels.draw(this.texts);
  }

  layOut(labels) {
    const { em, spec } = this;
    const widest = Math.max(1.9 * em, ...spec.y.ticks.map(([, text]) => labels.measure(text)));
    let left = spec.y.ticks.length ? widest + 0.6 * em : 0.9 * em;
    let top = (spec.y.label ? 1.8 : 0.6) * em;
    let below = 0.5 * em;
    if (!spec.x.shared && spec.x.ticks.length) below += 1.1 * em;
    if (!spec.x.shared && spec.x.label) below += 1.15 * em;
    let width = Math.max(this.width - left - 0.9 * em, 1);
    let height = Math.max(this.height - top - below, 1);
    if (spec.aspect) {
      const fitted = Math.min(width, height * spec.aspect);
      left += (width - fitted) / 2;
      top += (height - fitted / spec.aspect) / 2;
      [width, height] = [fitted, fitted / spec.aspect];
    }
    this.box = { left, top, width, height, bottom: top + height, right: left + width };
    this.scale = [left, top, width, height, em].join();
    set(this.clip, { x: left - 2, y: top - 2, width: width + 4, height: height + 4 });
  }

  // Pixels, from the marks' grid and from positions on the axes.
  gridX = (at) => this.box.left + (at / GRID) * this.box.width;
  gridY = (at) => this.box.bottom - (at / GRID) * this.box.height;
  toX = (x) => this.gridX(GRID * shareOf(this.spec.x.span, x));
  toY = (y) => this.gridY(GRID * shareOf(this.spec.y.span, y));

  // A pointer's place, in the plot's own pixels.
  pixelsAt({ clientX, clientY }) {
    const { left, top } = this.svg.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  contains([x, y]) {
    const { left, right, top, bottom } = this.box;
    return left <= x && x <= right && top <= y && y <= bottom;
  }

  // Positions on the axes, from pixels.
  positionsAt([x, y]) {
    const { left, bottom, width, height } = this.box;
    return [
      along(this.spec.x.span, (x - left) / width),
      along(this.spec.y.span, (bottom - y) / height),
    ];
  }

  // The data's own units, from positions on the axes.
  valuesAt([x, y]) {
    return [this.spec.x.log ? 10 ** x : x, this.spec.y.log ? 10 ** y : y];
  }

  drawAxes(labels) {
    const { em } = this;
    const { x, y } = this.spec;
    const { left, right, top, bottom } = this.box;
    let d = "";
    labels.title(y.label, "start", left - 0.5 * em, top - 1.1 * em);
    if (!x.shared) labels.title(x.label, "end", right, bottom + 2 * em);
    for (const [at, text] of x.ticks) {
      d += `M${this.toX(at)} ${top}V${bottom}`;
      if (!x.shared) labels.tick(text, "middle", this.toX(at), bottom + 0.9 * em);
    }
    for (const [at, text] of y.ticks) {
      d += `M${left} ${this.toY(at)}H${right}`;
      labels.tick(text, "end", left - 0.5 * em, this.toY(at));
    }
    set(this.axes, { d });
  }

  drawMark(node, mark) {
    if (node.mark === mark && node.scale === this.scale) return;
    Object.assign(node, { mark, scale: this.scale });
    const dot = mark.kind === "dots" && outline(mark.shape, 0.27 * this.em * mark.size);
    const starts = new Set([0, ...mark.breaks]);
    let d = "";
    pointsOf(mark).forEach(([x, y], index) => {
      const at = `${tenths(this.gridX(x))} ${tenths(this.gridY(y))}`;
      d += dot ? `M${at}${dot}` : `${starts.has(index) ? "M" : "L"}${at}`;
    });
    const looks = [mark.colour, mark.dash, mark.fill, mark.thin && "thin", mark.faint && "faint"];
    if (dot && mark.fill === "solid" && mark.x.length > CLOUD) looks.push("cloud");
    const classes = [`le-${mark.kind}`, ...looks.filter(Boolean)].join(" ");
    set(node, { d, class: classes, "fill-opacity": mark.opacity });
  }
}
