// The stage in a notebook's output. Its transport is the kernel, by way of widget.js.

import { framedStage } from "../../bare/web/framed.js";

export default (data) => new Output(data);

const tell = (kind, text) => parent.postMessage({ kind, text }, "*");

const needsPlotly = ({ panels, effects }) =>
  panels.some(({ kind }) => kind === "chart") ||
  effects.some(({ extension }) => extension === "html");

class Output {
  open = true; // One request at a time, as the kernel would work through every one that waits.
  heard = Promise.resolve();

  constructor({ name, frame, labels }) {
    this.stage = framedStage({ name, transport: this, address: () => null }, labels);
    if (!needsPlotly(frame)) this.stage.show(frame);
    addEventListener("message", ({ source, data }) => source === parent && this.hear(data));
    tell("open");
  }

  send(text) {
    this.open = false;
    tell("request", text);
  }

  hear({ kind, text }) {
    if (kind === "plotly") this.gotPlotly(text);
    if (kind === "reply" || kind === "current") {
      // In order, even if one of them has to wait for Plotly.
      this.heard = this.heard.then(() => this.take(kind, JSON.parse(text)));
    }
  }

  async take(kind, frame) {
    const { stage } = this;
    if (needsPlotly(frame)) stage.host.plotly ??= await this.askForPlotly();
    if (kind === "current") stage.show({ ...frame, seq: stage.channel.seq });
    else {
      this.open = true;
      stage.channel.accept(frame);
    }
  }

  async askForPlotly() {
    tell("plotly");
    const script = await new Promise((resolve) => (this.gotPlotly = resolve));
    return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  }
}
