// A chart that Plotly draws: any 3D view, and the data page's plots.

import { Camera } from "./camera.js";
import { html, set } from "./dom.js";
import { keepListening, nudge, setDraft } from "./nudge.js";
import { Theme } from "./theme.js";
import { Zoom } from "./zoom.js";

let loading, webGL;

export function chart(node, { name }, stage) {
  const drawing = new Chart(node, stage);
  node.free = () => drawing.free();
  node.chart = drawing;
  set(node, { "data-plot": name });
  return (spec) => drawing.draw(spec);
}

class Chart {
  constructor(node, stage) {
    this.node = node;
    this.stage = stage;
    this.canvas = html("div", { class: "le-plotly" });
    this.zoom = new Zoom(this);
    this.words = html("span");
    this.flat = html("button", { onclick: () => stage.send(["set", ...this.spec.camera.flat]) });
    this.status = html("p", { class: "le-chart-status", role: "status" }, this.words, this.flat);
    // CSS has no event for a change of theme, but the sentinel's transition has.
    const sentinel = html("span", { class: "le-sentinel" });
    sentinel.addEventListener("transitionend", () => this.refresh());
    node.append(this.canvas, this.status, sentinel);
    this.resizes = new ResizeObserver(() => this.refresh());
    this.resizes.observe(node);
  }

  free() {
    this.freed = true;
    this.resizes.disconnect();
    cancelAnimationFrame(this.request);
    this.camera?.free();
    // A browser keeps only a few WebGL contexts, and Plotly leaves its own to the collector.
    const contexts = [...this.canvas.querySelectorAll(".gl-container canvas")];
    window.Plotly?.purge(this.canvas);
    for (const canvas of contexts) release(canvas.getContext("webgl"));
  }

  draw(spec) {
    this.spec = spec;
    set(this.node, { "data-shaped": Boolean(spec.aspect), "data-solid": Boolean(spec.camera) });
    const names = spec.layout.yaxis?.ticktext ?? [];
    this.node.style.setProperty("--lines", names.join("<br>").split("<br>").length);
    if (spec.camera && (webGL ??= kindOfWebGL()) === "none") {
      this.say("no_webgl");
      return;
    }
    if (spec.camera) this.camera ??= new Camera(this);
    this.camera?.follow(spec.camera);
    const inDrag = this.stage.held || Boolean(spec.towards);
    if (inDrag !== this.inDrag) setDraft(this.canvas, inDrag, webGL === "software");
    const steady =
      this.drawn && this.drawn.towards === spec.towards && !this.request && !this.camera?.moved;
    const unchanged = spec === this.drawn && inDrag === this.inDrag;
    this.inDrag = inDrag;
    if (steady && (unchanged || (inDrag && nudge(this.canvas, this.drawn, spec)))) {
      this.shows(spec);
    } else this.schedule();
  }

  refresh() {
    this.theme = null;
    this.size = { width: this.node.clientWidth, height: this.node.clientHeight };
    this.drawn = null;
    this.draw(this.spec);
  }

  say(message) {
    const { labels } = this.stage;
    set(this.status, { hidden: !message });
    set(this.words, { text: labels[message] ?? "" });
    set(this.flat, { text: labels.flat_view, hidden: message !== "no_webgl" });
  }

  // However many frames come, Plotly draws only the newest, once for each of the display's.
  schedule() {
    if (window.Plotly) {
      this.request ??= requestAnimationFrame(() => this.render());
      return;
    }
    this.say("loading");
    loadPlotly(this.stage.host.plotly).then(
      () => this.freed || this.schedule(),
      () => this.say("no_plotly"),
    );
  }

  render() {
    this.request = null;
    if (!this.size?.width || !this.size.height) return;
    this.plot();
    this.shows(this.spec);
    this.say(null);
  }

  shows(spec) {
    this.drawn = spec;
    this.node.dataset.drawn = this.stage.frame.seq;
  }

  plot() {
    const { spec } = this;
    const theme = (this.theme ??= new Theme(this.node));
    const layout = { ...theme.resolve(spec.layout), ...this.size };
    layout.font.family = layout.hoverlabel.font.family = theme.fontFamily;
    if (this.camera) layout.scene.camera = this.camera.forPlotly();
    else this.zoom.adapt(layout);
    const config = {
      ...spec.config,
      ...(spec.camera ? { displayModeBar: false } : this.zoom.buttons()),
      // Plotly's default of 2 halves the rate where there is no graphics card.
      plotGlPixelRatio: Math.min(devicePixelRatio, 2),
    };
    window.Plotly.react(this.canvas, theme.resolve(spec.traces), layout, config);
    keepListening(this.canvas);
    if (!this.camera) this.zoom.listen();
    setDraft(this.canvas, this.inDrag, webGL === "software"); // For what this plot has added.
  }

  // As an address that a saved picture can hold.
  toImage() {
    if (this.camera) this.plot(); // So that the layout holds the camera as it now is.
    const format = this.camera ? "png" : "svg";
    return window.Plotly.toImage(this.canvas, { format, scale: 2, ...this.size });
  }
}

function loadPlotly(src) {
  loading ??= new Promise((resolve, reject) => {
    const onerror = () => {
      loading = null;
      reject(new Error("Plotly could not be loaded."));
    };
    document.head.append(html("script", { src, onload: resolve, onerror }));
  });
  return loading;
}

function kindOfWebGL() {
  const context = document.createElement("canvas").getContext("webgl");
  if (!context) return "none";
  const details = context.getExtension("WEBGL_debug_renderer_info");
  const renderer = context.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
  release(context);
  return /swiftshader|llvmpipe|software|basic render/i.test(renderer) ? "software" : "hardware";
}

function release(context) {
  context?.getExtension("WEBGL_lose_context")?.loseContext();
}
