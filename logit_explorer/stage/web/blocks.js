// Controls, readouts and tables. Each kind builds its node, and returns how to update it.

import { byPlace, clamp, html, set, sync } from "./dom.js";

const PLAY_MS = 110;

export function drawBlocks(parent, blocks, stage) {
  const create = (block) => {
    const node = html("div");
    node.show = KINDS[block.kind](node, block, stage);
    return node;
  };
  sync(
    parent,
    blocks,
    ({ kind, name }) => kind + name,
    create,
    (node, block) => {
      set(node, { class: `le-${block.kind} ${block.style ?? ""}` });
      node.show(block);
    },
  );
}

function slider(node, { name, player }, stage) {
  const label = html("span");
  const value = html("span", { class: "le-value", "aria-hidden": "true" });
  const input = html("input", { type: "range", name });
  input.oninput = () => stage.move(["slide", name, input.valueAsNumber]);
  // A drag that ends where it began fires no change.
  input.onchange = input.onpointerup = input.onblur = () => stage.held && stage.release();
  node.append(html("label", {}, label, value, input));
  const showButtons = player && playerButtons(node, input, stage);
  return (block) => {
    const { min, max, step, text } = block;
    set(label, { text: block.label });
    set(value, { text });
    set(input, { min, max, step, "aria-valuetext": text, "data-long": block.label.length > 3 });
    if (!stage.busy || document.activeElement !== input) input.value = block.value;
    showButtons?.(block.player);
  };
}

function playerButtons(node, input, stage) {
  let timer, labels;
  const go = (to) => {
    input.value = clamp(to, [Number(input.min), Number(input.max)]);
    stage.send(["slide", input.name, input.valueAsNumber]);
  };
  const pause = () => {
    timer = clearInterval(timer);
    show(labels);
  };
  const advance = () => {
    if (!node.isConnected || stage.held || input.value === input.max) pause();
    else if (!stage.busy) go(input.valueAsNumber + 1);
  };
  const toggle = () => {
    if (timer) return pause();
    if (input.value === input.max) go(0);
    timer = setInterval(advance, PLAY_MS);
    return show(labels);
  };
  const stepper = (by) => () => {
    pause();
    go(input.valueAsNumber + by);
  };
  const back = html("button", { text: "‹", class: "le-icon", onclick: stepper(-1) });
  const play = html("button", { class: "le-primary", onclick: toggle });
  const forward = html("button", { text: "›", class: "le-icon", onclick: stepper(1) });
  node.append(html("div", { class: "le-player" }, back, play, forward));
  const show = (words) => {
    labels = words;
    set(back, { "aria-label": words.back });
    set(forward, { "aria-label": words.forward });
    set(play, { hidden: !words.play, text: (timer ? words.pause : words.play) ?? "" });
  };
  return show;
}

// A refused option still takes a click, which Python answers with the reason.
function choice(node, { name }, stage) {
  const label = html("span");
  const group = html("div", { role: "group", "data-control": name });
  node.append(label, group);
  return (block) => {
    set(label, { text: block.label });
    set(group, { "aria-label": block.label });
    const create = ([value]) =>
      html("button", { value, onclick: () => stage.send(["set", name, value]) });
    sync(
      group,
      block.options,
      ([value]) => value,
      create,
      (button, [value, text, refused]) => {
        const pressed = String(value === block.value);
        set(button, {
          text,
          title: refused,
          "aria-pressed": pressed,
          "aria-disabled": Boolean(refused),
        });
      },
    );
  };
}

function menu(node, { name }, stage) {
  const label = html("span");
  const select = html("select", { name, onchange: () => stage.send(["set", name, select.value]) });
  node.append(html("label", {}, label, select));
  return (block) => {
    set(label, { text: block.label });
    sync(
      select,
      block.options,
      ([value]) => value,
      () => html("option"),
      (option, [value, text, refused]) => {
        set(option, { value, text, disabled: Boolean(refused) });
      },
    );
    if (!stage.channel.pending.length && select.value !== block.value) select.value = block.value;
  };
}

function toggle(node, { name }, stage) {
  const label = html("span");
  const input = html("input", { type: "checkbox", name });
  input.onchange = () => stage.send(["set", name, input.checked ? "1" : "0"]);
  node.append(html("label", {}, input, label));
  return ({ label: text, value, refused }) => {
    set(label, { text });
    set(input, { title: refused, "aria-disabled": Boolean(refused) });
    if (!stage.channel.pending.length) input.checked = value;
  };
}

function buttons(node, _, stage) {
  const create = ([verb, name]) =>
    html("button", { name, onclick: () => stage.send([verb, name, ""]) });
  return (block) =>
    sync(
      node,
      block.buttons,
      ([, name]) => name,
      create,
      (button, [, , text]) => set(button, { text }),
    );
}

function field(node, { name }, stage) {
  const label = html("span");
  const input = html("input", { type: "text", name, autocomplete: "off", maxlength: 60 });
  let typing = false;
  input.oninput = () => (typing = true);
  input.onfocus = () => input.select();
  input.onchange = () => {
    typing = false;
    stage.send(["act", name, input.value]);
  };
  input.onblur = () => (typing = false);
  node.append(html("label", {}, label, input));
  return (block) => {
    set(label, { text: block.label });
    if (!typing && input.value !== block.text) input.value = block.text;
  };
}

// A readout holds one number; a product is the sum that leads to one.
function readout(node, { kind, name }) {
  const label = html("span");
  const value = html("b", { "data-readout": kind === "readout" && name });
  const aside = html("i");
  node.append(label, html("span", {}, value, aside));
  return (block) => {
    set(label, { text: block.label });
    set(value, { text: block.text });
    set(aside, { text: block.aside ?? "" });
  };
}

function hint(node) {
  return ({ text }) => set(node, { text });
}

function table(node, _, stage) {
  const body = html("tbody");
  node.append(html("table", {}, body));
  return ({ rows, head }) => {
    const tagged = rows.map((cells, r) =>
      cells.map((cell, c) => ({
        cell,
        tag: cell && (c === 0 || (r === 0 && head.length)) ? "th" : "td",
      })),
    );
    const keyOf = ({ cell, tag }, c) => `${c}${tag}${typeof cell}`;
    const draw = (box, { cell }) =>
      typeof cell === "string" ? set(box, { text: cell }) : drawBlocks(box, [cell], stage);
    sync(
      body,
      tagged,
      byPlace,
      () => html("tr"),
      (row, cells) => {
        sync(row, cells, keyOf, ({ tag }) => html(tag), draw);
      },
    );
  };
}

function derivation(node) {
  const create = () =>
    html("div", {}, html("span"), html("span", { class: "le-algebra" }), html("span"));
  return ({ lines, shown }) => {
    const numbered = lines.map((line, index) => [...line, index]);
    sync(node, numbered, byPlace, create, (row, [reason, algebra, check, index]) => {
      const [why, what, number] = row.children;
      set(row, { class: index > shown ? "ahead" : index === shown ? "current" : "done" });
      set(why, { text: reason });
      set(number, { text: check });
      if (what.source !== algebra) what.replaceChildren(typeset((what.source = algebra)));
    });
  };
}

// {a|b} is a fraction and ^{n} a power.
function typeset(algebra) {
  const open = [html("span")];
  const enter = (node) => open.push(open.at(-1).appendChild(node));
  for (const token of algebra.split(/(\^\{|[{|}])/)) {
    if (token === "^{") enter(html("sup"));
    else if (token === "{") {
      enter(html("span", { class: "le-fraction" }));
      enter(html("span"));
    } else if (token === "|") {
      open.pop();
      enter(html("span"));
    } else if (token === "}") {
      if (open.pop().localName !== "sup") open.pop();
    } else open.at(-1).append(token);
  }
  return open[0];
}

const KINDS = {
  slider,
  choice,
  menu,
  switch: toggle,
  buttons,
  field,
  readout,
  product: readout,
  hint,
  table,
  derivation,
};
