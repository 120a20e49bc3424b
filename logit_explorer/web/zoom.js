// How a flat Plotly chart is zoomed, and put back.

export class Zoom {
  resets = 0;
  zoomedRevision = null;

  constructor(chart) {
    this.chart = chart;
  }

  // Plotly keeps a zoom for as long as this stays the same.
  get revision() {
    return `${this.chart.spec.layout.uirevision} ${this.resets}`;
  }

  adapt(layout) {
    layout.uirevision = this.revision;
    // A finger scrolls the page, until it chooses one of the buttons.
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    if (this.zoomedRevision !== this.revision) return;
    // The ticks that were chosen for the whole chart may all be out of view.
    for (const axis of this.chart.spec.numbered) layout[axis].tickmode = "auto";
  }

  buttons() {
    const { labels } = this.chart.stage;
    const { buttons } = this.chart.spec;
    const titles = Object.values(buttons).map(([title, label]) => [title, labels[label]]);
    return {
      displayModeBar: "hover",
      modeBarButtons: [Object.keys(buttons)],
      locale: "stage",
      locales: { stage: { dictionary: Object.fromEntries(titles) } },
    };
  }

  // Only a chart that has been plotted can be listened to.
  listen() {
    if (!this.listening) this.chart.canvas.on("plotly_relayout", () => this.follow());
    this.listening = true;
  }

  follow() {
    const { canvas, spec } = this.chart;
    const isWhole = (axis) => String(canvas.layout[axis].range) === String(spec.layout[axis].range);
    const revision = spec.numbered.every(isWhole) ? null : this.revision;
    if (revision !== this.zoomedRevision) this.chart.schedule();
    this.zoomedRevision = revision;
  }

  reset() {
    this.resets++;
    this.chart.schedule();
  }
}
