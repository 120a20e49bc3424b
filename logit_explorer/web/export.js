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
const NOT_IN_XML = /[\p{Cc}\p{Noncharacter_Code_Point}]/gu;
const MARGIN = 12;
const PNG_WIDTH = 2400;

// The page's font does not travel with the file, and another would be wider.
const asWideAs = (width) => ({ textLength: width, lengthAdjust: "spacingAndGlyphs" });

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

export async function savePicture(stage, format) {
  const { readouts, panels, note } = stage.part;
  const pieces = [readouts, ...panels.children, note].filter((piece) => piece.offsetHeight);
  const boxes = pieces.map((piece) => piece.getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left));
  const width = Math.max(...boxes.map((box) => box.right)) - left;
  const { tops, height } = stacked(boxes);
  const copies = pieces.map((piece, index) => copy(piece, boxes[index].left - left, tops[index]));

  // The controls are not in the picture, so a line beneath it says how they were set.
  const settings = html("p", { class: "le-settings", text: stage.frame.settings });
  settings.style.width = `${width}px`;
  stage.root.append(settings);
  copies.push(copy(settings, 0, height));
  const size = {
    width: Math.ceil(width) + 2 * MARGIN,
    height: Math.ceil(height + settings.offsetHeight) + 2 * MARGIN,
  };
  settings.remove();

  const style = getComputedStyle(stage.root);
  const viewBox = `${-MARGIN} ${-MARGIN} ${size.width} ${size.height}`;
  const picture = svg(
    "svg",
    { ...size, viewBox, "font-family": style.fontFamily },
    svg("rect", { x: -MARGIN, y: -MARGIN, ...size, fill: style.backgroundColor }),
    ...(await Promise.all(copies)),
  );
  const source = new XMLSerializer().serializeToString(picture).replace(NOT_IN_XML, " ");
  const vector = new Blob([source], { type: "image/svg+xml" });
  const file = format === "svg" ? vector : await rasterise(source, size);
  download(file, `${stage.host.name}.${format}`);
}

// Each box's top, once the gaps between them are closed. On a phone, the controls lie in one.
function stacked(boxes) {
  const downwards = [...boxes].sort((one, other) => one.top - other.top);
  const tops = new Map();
  let [closed, bottom] = [downwards[0].top, downwards[0].top];
  for (const box of downwards) {
    closed += Math.max(box.top - bottom - MARGIN, 0);
    tops.set(box, box.top - closed);
    bottom = Math.max(bottom, box.bottom);
  }
  return { tops: boxes.map((box) => tops.get(box)), height: bottom - closed };
}

// A piece of the page, with its corner at (x, y).
async function copy(piece, x, y) {
  const { left, top, width, height } = piece.getBoundingClientRect();
  const group = svg("g", { transform: `translate(${x - left} ${y - top})` });
  if (piece.chart?.drawn) {
    const href = await piece.chart.toImage();
    group.append(svg("image", { href, x: left, y: top, width, height }));
  } else if (piece.matches(".le-plot")) group.append(copyPlot(piece.querySelector("svg")));
  else group.append(...copyWords(piece));
  return group;
}

// The file has no style sheet, so each element carries its own paint.
function copyPlot(plot) {
  const clone = plot.cloneNode(true);
  const copies = clone.querySelectorAll("path, text");
  plot.querySelectorAll("path, text").forEach((node, index) => {
    const style = getComputedStyle(node);
    for (const name of PAINT) copies[index].setAttribute(name, style.getPropertyValue(name));
    if (node.localName === "text") set(copies[index], asWideAs(node.getComputedTextLength()));
  });
  for (const grip of clone.querySelectorAll(".le-grip, .le-hovered")) grip.remove();
  const { left, top } = plot.getBoundingClientRect();
  return svg("g", { transform: `translate(${left} ${top})` }, ...clone.children);
}

function* copyWords(figure) {
  const walker = document.createTreeWalker(figure, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    const { color, fontSize, fontWeight, visibility } = getComputedStyle(parent);
    if (visibility === "hidden" || !parent.getClientRects().length) continue;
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
