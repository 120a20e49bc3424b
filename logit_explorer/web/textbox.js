// A box for a sentence or a table.

import { refusalUnder } from "./controls.js";
import { html, isSecondClick, set } from "./dom.js";

const MOST_SENT = 4000; // Characters of a sentence: more than any scene takes, and few enough to send.

export function textbox(node, { name, submit, most }, stage) {
  const label = html("span");
  const box = html("textarea", { name, spellcheck: String(!submit) });
  const button = html("button", { class: "le-primary", hidden: !submit });
  let typing = false;
  let sentAs = 0;
  const send = (event) => {
    typing = false;
    stage.send(event);
    sentAs = stage.channel.seq;
  };
  box.oninput = () => (typing = true);
  if (submit) {
    // As a file, which may be long. A request has room for one.
    const sending = () => stage.channel.pending.some(([, verb]) => verb === "open");
    button.onclick = (event) =>
      isSecondClick(event) || sending() || send(["open", name, inBase64(`${box.value}\n`, most)]);
  } else box.onchange = () => send(["act", name, wellFormed(box.value.slice(0, MOST_SENT))]);
  node.append(html("label", {}, label, box), button);
  const showRefusal = refusalUnder(node, name, stage);
  return (part) => {
    set(label, { text: part.label });
    set(box, { rows: part.lines, placeholder: part.placeholder });
    set(button, { text: part.submit });
    showRefusal();
    // What was refused stays in the box, to be mended.
    if (stage.refusal?.name === name) typing = true;
    set(box, { "aria-invalid": stage.refusal?.name === name && "true" });
    const ahead = typing || sentAs > stage.channel.confirmed;
    if (!ahead && box.value !== part.text) box.value = part.text;
  };
}

// One byte past the limit is enough for Python to refuse it.
function inBase64(text, most) {
  const bytes = new TextEncoder().encode(text).subarray(0, most + 1);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

// Half of a pair of surrogates is no JSON to Python.
const wellFormed = (text) => new TextDecoder().decode(new TextEncoder().encode(text));
