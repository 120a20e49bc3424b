// Choices, buttons and boxes to type in.

import { html, isSecondClick, set, sync } from "./dom.js";
import { download } from "./export.js";

const SECOND_KEY_MS = 350;

// Makes an input send its text, and returns how to show a frame's text in it.
export function typedBox(input, stage, name, verb) {
  let typing = false;
  let sentAs = 0;
  set(input, { type: "text", autocomplete: "off", maxlength: 60 });
  input.submit = () => {
    typing = false;
    stage.send([verb, name, input.value]);
    sentAs = stage.channel.seq;
  };
  input.oninput = () => (typing = true);
  input.onfocus = () => input.select();
  input.onchange = input.submit;
  input.onblur = () => (typing = false);
  return (text) => {
    const refused = stage.refusal?.name === name && stage.refusal.seq === sentAs;
    set(input, { "aria-invalid": refused && "true" });
    if (typing || refused || sentAs > stage.channel.confirmed || input.value === text) return;
    input.value = text;
    // Setting a value drops the selection, and what is typed next would be added to it.
    if (document.activeElement === input) input.select();
  };
}

export function field(node, { name, submit }, stage) {
  const label = html("span");
  const input = html("input", { name });
  const showText = typedBox(input, stage, name, "act");
  const send = html("button", { class: "le-primary", hidden: !submit });
  if (submit) {
    input.onchange = input.onblur = null;
    input.onkeydown = (event) => {
      const entered = event.key === "Enter" && !event.isComposing;
      if (entered && !event.repeat && (input.value || !justRefocused(stage))) input.submit();
    };
    send.onclick = (event) => isRepeated(event, stage) || input.submit();
  }
  node.append(html("div", {}, html("label", {}, label, input), send));
  const showRefusal = refusalUnder(node, name, stage);
  return (part) => {
    set(node, { class: `le-field ${part.colour}` });
    set(label, { text: part.label });
    set(input, { placeholder: part.placeholder });
    set(send, { text: part.submit });
    showRefusal();
    if (!submit) showText(part.text);
  };
}

// Adds a line in which a control shows its own refusal, and returns how to update it.
export function refusalUnder(node, name, stage) {
  const line = html("p", { class: "le-refusal", role: "alert" });
  node.append(line);
  return () => set(line, { text: stage.refusal?.name === name ? stage.refusal.text : "" });
}

// A refused option still takes a click, which Python answers with the reason.
export function choice(node, { name }, stage) {
  const label = html("span");
  const group = html("div", { role: "group", "data-control": name });
  node.append(label, group);
  const create = ([value]) =>
    html("button", { value, onclick: () => stage.send(["set", name, value]) });
  return (part) => {
    set(label, { text: part.label, hidden: !part.label });
    set(group, { "aria-label": part.label || null });
    sync(group, part.options, optionValue, create, (button, [value, text, refusal]) => {
      const pressed = String(part.chosen.includes(value));
      const refused = Boolean(refusal);
      set(button, {
        text,
        title: refusal || null,
        "aria-pressed": pressed,
        "aria-disabled": refused,
      });
    });
  };
}

export function menu(node, { name }, stage) {
  const label = html("span");
  const select = html("select", { name, onchange: () => stage.send(["set", name, select.value]) });
  node.append(html("label", {}, label, select));
  const draw = (option, [value, text, refusal]) =>
    set(option, { value, text, disabled: Boolean(refusal) });
  return ({ label: text, options, chosen: [value] }) => {
    set(label, { text });
    sync(select, options, optionValue, () => html("option"), draw);
    if (!stage.channel.pending.length && select.value !== value) select.value = value;
  };
}

const optionValue = ([value]) => value;

export function toggle(node, { name }, stage) {
  const label = html("span");
  const input = html("input", { type: "checkbox", name });
  input.onchange = () => stage.send(["set", name, input.checked ? "1" : "0"]);
  node.append(html("label", {}, input, label));
  return ({ label: text, on, refusal }) => {
    set(label, { text });
    set(input, { title: refusal || null, "aria-disabled": Boolean(refusal) });
    if (!stage.channel.pending.length) input.checked = on;
  };
}

export function button(node, { name, value, command, once }, stage) {
  const commands = {
    act: () => stage.send(["act", name, value]),
    download: () => stage.send(["download", name, value]),
    next: () => stage.click("next"),
    previous: () => stage.click("previous"),
    print: () => print(),
    "save-stored": () => download(new Blob([stage.channel.storage.text]), "progress.json"),
  };
  const onclick = (event) => (once && isRepeated(event, stage)) || commands[command]();
  const control = html("button", { name, onclick, "data-command": command });
  node.append(control);
  const showRefusal = command === "download" ? refusalUnder(node, name, stage) : null;
  return ({ text, primary, disabled }) => {
    set(control, { text, disabled, class: primary ? "le-primary" : null });
    showRefusal?.();
  };
}

export function opener(node, { name, accept, most }, stage) {
  const input = html("input", { type: "file", name, accept, hidden: true });
  // A request has room for one file.
  const sending = () => stage.channel.pending.some(([, verb]) => verb === "open");
  const onclick = (event) => isSecondClick(event) || sending() || input.click();
  const control = html("button", { name, onclick });
  input.onchange = async () => {
    const [file] = input.files;
    // One byte past the limit is enough for Python to refuse it.
    if (file) stage.send(["open", name, await inBase64(file.slice(0, most + 1))]);
    input.value = ""; // Or the same file could not be chosen again.
  };
  node.append(control, input);
  const showRefusal = refusalUnder(node, name, stage);
  return ({ text }) => {
    set(control, { text });
    showRefusal();
  };
}

// A file that cannot be read is sent as an empty one.
function inBase64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

// Whether a click or a key is the second of two, which would land on what the first brought.
function isRepeated(event, stage) {
  return isSecondClick(event) || (event.detail === 0 && justRefocused(stage));
}

const justRefocused = (stage) => performance.now() - stage.refocusedAt < SECOND_KEY_MS;

export function link(node, _, stage) {
  const anchor = html("a");
  node.append(anchor);
  return ({ text, page, query }) => {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (!isSecondClick(event)) stage.host.leave({ page, query }, []);
    };
    set(anchor, { text, onclick, href: stage.host.address({ page, query }) });
  };
}
