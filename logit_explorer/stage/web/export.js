// Saves the picture as it is on the screen: its plots, and the numbers around them.

import { html, set, svg } from "./dom.js";

const PAINT = [
  "fill",
  "fill-opacity",
  "fill-rule",
  "opacity",
  "paint-order",
  "stroke",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-opacity",
  "stroke-width",
  "font-size",
  "font-weight",
];
const MARGIN = 12;
const PNG_WIDTH = 2400;

// The page's font does not travel with the file, and another would be wider.
const asWideAs = (width) => ({ textLength: width, lengthAdjust: "spacingAndGlyphs" });

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

export async function savePicture(figure, name, format) {
  const { left, top, width, height } = figure.getBoundingClientRect();
  const size = { width: Math.ceil(width) + 2 * MARGIN, height: Math.ceil(height) + 2 * MARGIN };
  const corner = { x: left - MARGIN, y: top - MARGIN };
  const style = getComputedStyle(figure);
  const picture = svg(
    "svg",
    {
      ...size,
      viewBox: `${corner.x} ${corner.y} ${size.width} ${size.height}`,
      "font-family": style.fontFamily,
    },
    svg("rect", { ...corner, ...size, fill: style.getPropertyValue("--paper") }),
    ...[...figure.querySelectorAll("svg")].map(copyPlot),
    ...copyWords(figure),
  );
  const source = new XMLSerializer().serializeToString(picture);
  const vector = new Blob([source], { type: "image/svg+xml" });
  download(format === "svg" ? vector : await rasterise(source, size), `${name}.${format}`);
}

// The file has no style sheet, so each element carries its own paint.
function copyPlot(plot) {
  const copy = plot.cloneNode(true);
  const copies = copy.querySelectorAll("path, text");
  plot.querySelectorAll("path, text").forEach((node, index) => {
    const style = getComputedStyle(node);
    for (const name of PAINT) copies[index].setAttribute(name, style.getPropertyValue(name));
    if (node.localName === "text") set(copies[index], asWideAs(node.getComputedTextLength()));
  });
  for (const grip of copy.querySelectorAll(".le-grip")) grip.remove();
  const { left, top } = plot.getBoundingClientRect();
  return svg("g", { transform: `translate(${left} ${top})` }, ...copy.children);
}

function* copyWords(figure) {
  const walker = document.createTreeWalker(figure, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    const { color, fontSize, fontWeight, visibility } = getComputedStyle(parent);
    if (parent.closest("svg") || visibility === "hidden") continue;
    for (const { text, left, right, middle } of lines(walker.currentNode)) {
      const place = {
        x: left,
        y: middle,
        dy: "0.33em",
        ...asWideAs(right - left),
      };
      yield svg("text", {
        text,
        ...place,
        fill: color,
        "font-size": fontSize,
        "font-weight": fontWeight,
      });
    }
  }
  for (const numerator of figure.querySelectorAll(
    ":not(.ahead) > .le-algebra .le-fraction > :first-child",
  )) {
    const { left, right, bottom } = numerator.getBoundingClientRect();
    yield svg("path", {
      d: `M${left} ${bottom}H${right}`,
      stroke: getComputedStyle(numerator).color,
    });
  }
}

// A text node's lines, as the browser has wrapped them.
function lines(node) {
  const found = [];
  const range = new Range();
  for (const { segment, index } of new Intl.Segmenter().segment(node.data)) {
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const { left, right, top, height } = range.getBoundingClientRect();
    const line = found.at(-1);
    if (line && left >= line.left && top < line.middle)
      Object.assign(line, { right, text: line.text + segment });
    else if (segment.trim()) found.push({ text: segment, left, right, middle: top + height / 2 });
  }
  return found;
}

async function rasterise(source, { width, height }) {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const canvas = html("canvas", {
    width: PNG_WIDTH,
    height: Math.round((PNG_WIDTH * height) / width),
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
