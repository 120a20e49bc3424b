// Draws one plot's axes and marks as SVG. Sizes are in em, so the type size scales everything.

import { byPlace, set, svg, sync } from "./dom.js";
import { Handles } from "./handles.js";
import { Labels } from "./labels.js";
import { outline } from "./shapes.js";

const GRID = 10000; // Marks come in these parts of the plot's width and height.
let plots = 0;

export class Plot {
  constructor(node, stage) {
    this.node = node;
    const clip = `le-clip-${plots++}`;
    this.clip = svg("rect");
    this.axes = svg("path", { class: "le-axes" });
    this.marks = svg("g", { "clip-path": `url(#${clip})` });
    this.texts = svg("g", { "aria-hidden": "true" });
    this.svg = svg("svg", {}, svg("clipPath", { id: clip }, this.clip), this.axes, this.marks);
    this.svg.append(this.texts);
    this.handles = new Handles(this, stage);
    node.append(this.svg);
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
    this.spec = spec;
    set(this.node, { "data-plot": spec.name, "data-shaped": Boolean(spec.aspect) });
    if (!this.width) return this;
    const labels = new Labels(this);
    this.layOut(labels);
    this.drawAxes(labels);
    const shapes = spec.marks.filter(({ kind }) => kind !== "text");
    sync(
      this.marks,
      shapes,
      byPlace,
      () => svg("path"),
      (node, mark) => this.drawMark(node, mark),
    );
    for (const handle of this.handles.draw()) labels.avoid(...handle);
    for (const mark of spec.marks) {
      if (mark.kind === "text") labels.place(mark, this.gridX(mark.x[0]), this.gridY(mark.y[0]));
    }
    labels.draw(this.texts);
    return this;
  }

  layOut(labels) {
    const { em, spec } = this;
    const widest = Math.max(1.9 * em, ...spec.yticks.map(([, text]) => labels.measure(text)));
    let left = spec.yticks.length ? widest + 0.6 * em : 0.9 * em;
    let top = (spec.ylabel ? 1.8 : 0.6) * em;
    const below = 0.5 + (spec.xticks.some(([, text]) => text) ? 1.1 : 0) + (spec.xlabel ? 1.15 : 0);
    let width = Math.max(this.width - left - 0.9 * em, 1);
    let height = Math.max(this.height - top - below * em, 1);
    if (spec.aspect) {
      const fitted = Math.min(width, height * spec.aspect);
      left += (width - fitted) / 2;
      top += (height - fitted / spec.aspect) / 2;
      [width, height] = [fitted, fitted / spec.aspect];
    }
    this.box = { left, top, width, height, bottom: top + height, right: left + width };
    set(this.clip, { x: left - 2, y: top - 2, width: width + 4, height: height + 4 });
  }

  gridX = (at) => this.box.left + (at / GRID) * this.box.width;
  gridY = (at) => this.box.bottom - (at / GRID) * this.box.height;
  toX = (x) => this.gridX((GRID * (x - this.spec.x[0])) / (this.spec.x[1] - this.spec.x[0]));
  toY = (y) => this.gridY((GRID * (y - this.spec.y[0])) / (this.spec.y[1] - this.spec.y[0]));

  drawAxes(labels) {
    const { em, spec } = this;
    const { left, right, top, bottom } = this.box;
    let d = "";
    if (spec.ylabel) labels.fix(spec.ylabel, "ink", "start", left - 0.5 * em, top - 1.1 * em);
    if (spec.xlabel) labels.fix(spec.xlabel, "ink", "end", right, bottom + 2 * em);
    for (const [x, text] of spec.xticks) {
      d += `M${this.toX(x)} ${top}V${bottom}`;
      labels.fix(text, "muted spare", "middle", this.toX(x), bottom + 0.9 * em);
    }
    for (const [y, text] of spec.yticks) {
      d += `M${left} ${this.toY(y)}H${right}`;
      labels.fix(text, "muted spare", "end", left - 0.5 * em, this.toY(y));
    }
    set(this.axes, { d });
  }

  drawMark(node, { kind, style, x, y, size, opacity }) {
    const dot = kind === "dots" && outline(style, 0.27 * this.em * size);
    let d = "";
    let pen = "M";
    for (let i = 0; i < x.length; i++) {
      if (x[i] === null || y[i] === null) {
        pen = "M";
        continue;
      }
      const at = `${Math.round(this.gridX(x[i]) * 10) / 10} ${Math.round(this.gridY(y[i]) * 10) / 10}`;
      d += dot ? `M${at}${dot}` : pen + at;
      pen = "L";
    }
    set(node, { d, class: `le-${kind} ${style}`, "fill-opacity": opacity });
  }
}
