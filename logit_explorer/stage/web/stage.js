// The stage: shows any scene's frames, and reports what the visitor does.

import { drawBlocks } from "./blocks.js";
import { Channel } from "./channel.js";
import { component, html, set, sync } from "./dom.js";
import { download, savePicture } from "./export.js";
import { glide } from "./glide.js";
import { Plot } from "./plot.js";

// Long enough that a held key, or a glide, is not interrupted by a rerun of the page.
const HAND_OVER_MS = 120;
const MOST_UNDOS = 200;

class Stage {
  history = [];
  held = false;

  constructor({ parentElement, data }) {
    // A restarted server knows no token, and Streamlit gives a new one only on a rerun.
    const rerun = () => this.props.setTriggerValue("refused", true);
    this.channel = new Channel(`${data.routes}/socket`, (frame) => this.receive(frame), rerun);
    this.build(data.name);
    parentElement.append(this.root);
    this.listeners = new AbortController();
    addEventListener("keydown", (event) => this.press(event), {
      capture: true,
      signal: this.listeners.signal,
    });
    this.resizes = new ResizeObserver((entries) => {
      for (const { target } of entries) target.plot.resize();
    });
  }

  build(name) {
    const button = (onclick, attributes) => html("button", { onclick, ...attributes });
    const command = (wish) => () => this.send(["stage", wish, ""]);
    const part = (this.part = {
      caption: html("p", { class: "le-caption", "aria-live": "polite" }),
      previous: button(command("previous"), { text: "‹", class: "le-icon" }),
      place: html("span", { class: "le-place" }),
      next: button(command("next"), { class: "le-primary" }),
      readouts: html("div", { class: "le-readouts" }),
      panels: html("div", { class: "le-panels" }),
      note: html("p", { class: "le-note" }),
      notice: html("p", { class: "le-notice", role: "alert" }),
      controls: html("div", { class: "le-controls" }),
      undo: button(() => this.undo()),
      reset: button(command("reset")),
      save: html("summary"),
      summary: html("p", { class: "le-unseen", role: "status", "data-summary": "" }),
    });
    const formats = html(
      "div",
      { onclick: () => (saving.open = false) },
      button(() => savePicture(part.figure, name, "png"), { text: "PNG" }),
      button(() => savePicture(part.figure, name, "svg"), { text: "SVG" }),
      button(command("export"), { text: "CSV" }),
    );
    const saving = html("details", { class: "le-save" }, part.save, formats);
    const actions = html("div", { class: "le-actions" }, part.undo, part.reset, saving);
    const steps = html("div", { class: "le-steps" }, part.previous, part.place, part.next);
    part.guide = html("div", { class: "le-guide" }, part.caption, steps);
    part.figure = html("div", { class: "le-figure", role: "group" });
    part.figure.append(part.readouts, part.panels, part.note);
    part.side = html(
      "div",
      { class: "le-side", role: "group" },
      part.controls,
      part.notice,
      actions,
    );
    this.root = html("div", { class: "le le-stage", "data-stage": name });
    this.root.append(part.guide, part.figure, part.side, part.summary);
  }

  update(props) {
    const { token, version, labels } = props.data;
    const known = this.props?.data;
    const frame = JSON.parse(props.data.frame);
    const { part, channel } = this;
    this.props = props;
    for (const name of ["undo", "reset", "save"]) set(part[name], { text: labels[name] });
    set(part.previous, { "aria-label": labels.previous });
    set(part.figure, { "aria-label": labels.picture });
    set(part.side, { "aria-label": labels.controls });

    // Undo must not carry one table's settings over to another.
    if (props.data.scene !== known?.scene) this.history = [];
    this.root.classList.toggle("le-still", props.data.still);
    if (token !== known?.token && !props.data.still) channel.connect(token);
    if (!known) channel.adopt(frame);
    else if (token === known.token && version === known.version) channel.accept(frame);
    else if (token === known.token && frame.seq >= channel.seq) channel.adopt(frame);
    // The server has restarted, or changed language behind a drag: our state is the newer.
    else this.send(["stage", "redraw", ""]);
  }

  destroy() {
    this.listeners.abort();
    this.resizes.disconnect();
    this.channel.close();
    this.stopGliding?.();
    clearTimeout(this.handOver);
    this.root.remove();
  }

  // Whether a control may ignore the frame's value for now, since the visitor is ahead of it.
  get busy() {
    return this.held || this.channel.pending.length > 0;
  }

  // One moment of a drag.
  move(event) {
    clearTimeout(this.handOver);
    if (!this.held) this.holdLayout(true);
    this.held = true;
    this.gliding = false;
    this.channel.push(event);
  }

  // A whole change: a click, a key, or a typed text.
  send(event) {
    this.gliding = ["set", "stage"].includes(event[0]);
    this.channel.push(event);
    this.release();
  }

  // A sentence that gains a line must not move the plot, or the slider, from under the pointer.
  holdLayout(still) {
    for (const { style, offsetHeight } of [this.part.note, this.part.readouts]) {
      style.cssText = still ? `flex: none; height: ${offsetHeight}px; overflow: hidden` : "";
    }
  }

  release() {
    this.holdLayout(false);
    this.held = false;
    if (!this.busy) this.settled();
    clearTimeout(this.handOver);
    set(this.root, { "data-unsaved": true });
    const tell = () => {
      this.props.setStateValue("request", this.channel.request());
      set(this.root, { "data-unsaved": false });
    };
    this.handOver = setTimeout(tell, this.channel.open ? HAND_OVER_MS : 0);
  }

  receive(frame) {
    const before = this.shown;
    this.frame = frame;
    this.stopGliding?.();
    this.drawWords();
    if (this.gliding && before) {
      this.stopGliding = glide(before, frame.panels, (panels) => this.drawPanels(panels));
    } else this.drawPanels(frame.panels);
    this.root.dataset.seq = frame.seq;
    if (!this.busy) this.settled();
    if (frame.leave) this.props.setTriggerValue("leave", frame.leave);
    if (frame.csv)
      download(new Blob([frame.csv], { type: "text/csv" }), `${this.props.data.name}.csv`);
  }

  settled() {
    const { frame, history, part } = this;
    if (history.at(-1) !== frame.state) history.push(frame.state);
    if (history.length > MOST_UNDOS) history.shift();
    set(part.undo, { "aria-disabled": String(history.length < 2) });
    set(part.summary, { text: frame.summary });
    // Handles and controls that ran ahead of the frame now take their places from it.
    this.drawWords();
    if (!this.gliding) this.drawPanels(frame.panels);
    if (frame.strained) this.send(["stage", "redraw", ""]);
  }

  drawWords() {
    const { part, frame } = this;
    set(part.guide, { hidden: !frame.guide });
    if (frame.guide) {
      for (const name of ["caption", "place", "next"]) set(part[name], { text: frame.guide[name] });
      set(part.caption, { "data-outdated": frame.guide.outdated });
      set(part.previous, { hidden: !frame.guide.place });
    }
    set(part.note, { text: frame.note });
    set(part.notice, { text: frame.notice ?? "" });
    set(part.panels, { style: `--grid: ${frame.grid}`, "data-lead": frame.lead });
    drawBlocks(part.readouts, frame.readouts, this);
    drawBlocks(part.controls, frame.controls, this);
  }

  drawPanels(panels) {
    this.shown = panels;
    const create = ({ kind, name }) => {
      const node = html("div", { class: `le-${kind}`, style: `grid-area: ${name}` });
      if (kind === "plot") {
        node.plot = new Plot(node, this);
        this.resizes.observe(node);
      }
      return node;
    };
    const draw = (node, panel) => node.plot?.draw(panel) ?? drawBlocks(node, panel.blocks, this);
    const before = [...this.part.panels.children];
    sync(this.part.panels, panels, ({ kind, name }) => kind + name, create, draw);
    for (const node of before) if (!node.isConnected) this.resizes.unobserve(node);
  }

  undo() {
    if (this.history.length < 2) return;
    this.history.pop();
    this.send(["stage", "open", this.history.at(-1)]);
  }

  press(event) {
    const way = { PageDown: "next", PageUp: "previous" }[event.key];
    const command = event.ctrlKey || event.metaKey;
    if (way && this.frame.guide && !command) this.send(["stage", way, ""]);
    else if (command && event.key === "z" && !event.target.matches("[type=text], textarea"))
      this.undo();
    else return;
    event.preventDefault();
  }
}

export default component(Stage);
