// Undo, Reset and the Save menu.

import { html, set } from "./dom.js";
import { download, savePicture } from "./export.js";

const MOST_UNDOS = 200;
const SCRIPT_PLACE = "<!--plotly-->"; // As in render/plotly/figure.py.

export class Actions {
  history = [];

  constructor(stage) {
    this.stage = stage;
    const button = (onclick, text) => html("button", { onclick, text: text ?? "" });
    const fromPython = (extension) => () => stage.send(["save", extension, ""]);
    const part = (this.part = {
      undo: button(() => this.undo()),
      reset: button(() => this.reset()),
      save: html("summary"),
      interactive: button(fromPython("html")),
    });
    const formats = html(
      "div",
      { onclick: () => this.closeMenu() },
      button(() => savePicture(stage, "png"), "PNG"),
      button(() => savePicture(stage, "svg"), "SVG"),
      button(fromPython("csv"), "CSV"),
      part.interactive,
    );
    this.menu = html("details", { class: "le-save" }, part.save, formats);
    this.root = html("div", { class: "le-actions" }, part.undo, part.reset, this.menu);
  }

  setLabels(labels) {
    for (const name in this.part) set(this.part[name], { text: labels[name] });
  }

  // Returns whether it was open.
  closeMenu() {
    const wasOpen = this.menu.open;
    this.menu.open = false;
    return wasOpen;
  }

  remember(state) {
    const { history } = this;
    if (history.at(-1) !== state) history.push(state);
    if (history.length > MOST_UNDOS) history.shift();
    set(this.part.undo, { "aria-disabled": String(history.length < 2) });
  }

  forget() {
    this.history = [];
  }

  // A flat chart's zoom is the browser's alone, so Python cannot reset it.
  reset() {
    for (const { chart } of this.stage.root.querySelectorAll(".le-chart:not([data-solid])")) {
      chart.zoom.reset();
    }
    this.stage.send(["stage", "reset", ""]);
  }

  undo() {
    if (this.history.length < 2) return;
    this.history.pop();
    this.stage.send(["stage", "undo", this.history.at(-1)]);
  }

  // A scene's own file has a name, and the Save menu's only an extension.
  async download(file) {
    if (!file.name) return this.downloadPicture(file);
    const bytes = Uint8Array.from(atob(file.base64), (character) => character.charCodeAt(0));
    download(new Blob([bytes]), file.name);
  }

  async downloadPicture({ extension, text }) {
    const { name, plotly } = this.stage.host;
    if (extension === "html") {
      const script = await (await fetch(plotly)).text();
      text = text.replace(SCRIPT_PLACE, () => `<script>${script}</script>`);
    }
    download(new Blob([text], { type: `text/${extension}` }), `${name}.${extension}`);
  }
}
