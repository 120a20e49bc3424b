// Turns the paints and em lengths of a chart into the colours and pixels that Plotly needs.

const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

export class Theme {
  colours = new Map();

  constructor(node) {
    this.style = getComputedStyle(node);
    this.em = parseFloat(this.style.fontSize);
    this.fontFamily = this.style.fontFamily;
  }

  // A copy of a trace or a layout, as render/plotly/look.py left it, with each value filled in.
  resolve(value) {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return this.resolveList(value);
    if ("paint" in value) return this.colour(value);
    if ("ems" in value) return value.ems * this.em;
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, this.resolve(part)]),
    );
  }

  // A list that has not changed stays the same list, which tells Plotly that it need not redraw it.
  resolveList(list) {
    const isData = list.length > 2 && (list[0] === null || typeof list[0] !== "object");
    if (isData) return list;
    return list.map((item) => this.resolve(item));
  }

  // The browser does the mixing, since a theme's colours may be in any notation.
  colour({ paint, strength }) {
    const key = `${paint} ${strength}`;
    if (!this.colours.has(key)) {
      this.coat("paper", 1);
      this.coat(paint, strength);
      const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
      this.colours.set(key, `rgb(${red}, ${green}, ${blue})`);
    }
    return this.colours.get(key);
  }

  coat(paint, strength) {
    pixel.globalAlpha = strength;
    pixel.fillStyle = this.style.getPropertyValue(`--${paint}`);
    pixel.fillRect(0, 0, 1, 1);
  }
}
