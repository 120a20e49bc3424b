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
  let unsent = false;
  const send = (event) => {
    unsent = false;
    stage.send(event);
    sentAs = stage.channel.seq;
  };
  const sendSentence = () => {
    if (unsent) send(["act", name, wellFormed(box.value.slice(0, MOST_SENT))]);
  };
  // A sentence is kept as it is typed, since the page may be left at any time. One request is enough.
  const keepUp = () => sentAs <= stage.channel.confirmed && sendSentence();
  if (submit) {
    box.oninput = () => (typing = true);
    // As a file, which may be long. A request has room for one.
    const sending = () => stage.channel.pending.some(([, verb]) => verb === "open");
    button.onclick = (event) => {
      if (isSecondClick(event) || sending()) return;
      typing = false;
      send(["open", name, inBase64(`${box.value}\n`, most)]);
    };
  } else {
    box.oninput = () => {
      typing = unsent = true;
      keepUp();
    };
    box.onblur = () => {
      typing = false;
      sendSentence();
    };
  }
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
    if (unsent) queueMicrotask(keepUp); // Once this frame has been drawn.
  };
}

// One byte past the limit is enough for Python to refuse it.
function inBase64(text, most) {
  const bytes = new TextEncoder().encode(text).subarray(0, most + 1);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

// Half of a pair of surrogates is no JSON to Python.
const wellFormed = (text) => new TextDecoder().decode(new TextEncoder().encode(text));
