// Draws a frame's parts. Each kind builds its node once, and returns how to update it.

import { chart } from "./chart.js";
import { button, choice, field, link, menu, opener, toggle } from "./controls.js";
import { html, set, sync } from "./dom.js";
import { plot } from "./plot.js";
import { slider } from "./slider.js";
import { derivation, meter, paragraph, readout, table } from "./text.js";
import { textbox } from "./textbox.js";

export function drawParts(parent, parts, stage) {
  const create = (part) => {
    const node = html("div", { class: `le-${part.kind}` });
    node.partName = part.name;
    node.show = KINDS[part.kind](node, part, stage);
    return node;
  };
  sync(parent, parts, identity, create, (node, part) => node.show(part));
}

// Several buttons may share a name, as a question's choices do.
const identity = ({ kind, name, value }) => (kind === "button" ? `${name} ${value}` : kind + name);

function sheet(node, { name, folded }, stage) {
  const title = html("summary");
  const body = folded ? html("div") : node;
  if (folded) node.append(html("details", {}, title, body));
  return (part) => {
    set(title, { text: part.folded });
    set(body, { class: "le-sheet", "data-arranged": part.arrangement });
    set(node, { "data-sheet": name, "data-unprinted": !part.printed });
    set(node, { "data-replaced-by": part.replaced_by || null });
    drawParts(body, part.parts, stage);
  };
}

const KINDS = {
  plot,
  chart,
  sheet,
  slider,
  choice,
  menu,
  switch: toggle,
  button,
  opener,
  field,
  textbox,
  link,
  readout,
  meter,
  paragraph,
  table,
  derivation,
};
