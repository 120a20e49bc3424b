// A slider, with the box in which its value is typed, and perhaps buttons to play it.

import { typedBox } from "./controls.js";
import { clamp, html, set } from "./dom.js";
import { along, shareOf } from "./shapes.js";

const THUMB_EM = 1.2; // As in controls.css.
const PLAY_MS = 110;

export function slider(node, { name, player }, stage) {
  const label = html("span");
  const input = html("input", { type: "range", name });
  const box = html("input", { class: "le-value", "data-typed": name, inputmode: "text" });
  const showText = typedBox(box, stage, name, "type");
  const track = new Track(node, input);
  let shown;
  const slide = (position) => ["slide", name, shown.log ? 10 ** position : position];
  const moveFor = (pointer) => track.isHeldBy(pointer) && slide(track.positionAt(pointer));
  const release = () => stage.held && stage.release();
  input.oninput = () => stage.move(slide(input.valueAsNumber), moveFor);
  // A drag that ends where it began fires no change.
  input.onchange = input.onblur = node.onpointerup = node.onlostpointercapture = release;
  node.append(html("div", {}, html("label", {}, label, input), box));
  const showButtons = player && playerButtons(node, input, stage);
  return (part) => {
    shown = part;
    const { low, high, step, text } = part;
    set(node, { class: `le-slider ${part.colour}`, "data-long": part.label.length > 3 });
    set(label, { text: part.label });
    set(box, { "aria-label": `${part.label}: ${stage.labels.typed}` });
    set(input, { min: low, max: high, step, "aria-valuetext": text });
    showText(text);
    if (!stage.busy || document.activeElement !== input) input.value = part.value;
    showButtons?.(part.player);
  };
}

// Tells the value that a pointer gives a slider. It also moves the thumb for a mouse: while an input
// holds the pointer itself, Chromium lays the page out twice before each redraw can begin.
class Track {
  rounder = html("input", { type: "range" });

  constructor(node, input) {
    this.node = node;
    this.input = input;
    input.onpointerdown = (pointer) => this.grab(pointer);
    node.onpointermove = (pointer) => {
      if (node.hasPointerCapture(pointer.pointerId)) this.follow(pointer);
    };
  }

  get span() {
    return [Number(this.input.min), Number(this.input.max)];
  }

  grab(pointer) {
    const { node, input } = this;
    const { left, width } = input.getBoundingClientRect();
    const thumb = THUMB_EM * parseFloat(getComputedStyle(input).fontSize);
    this.ends = [left + thumb / 2, left + width - thumb / 2];
    this.holder = pointer.pointerId;
    // The browser knows best whether a finger means to slide or to scroll.
    if (pointer.pointerType !== "mouse" || pointer.button) return;
    pointer.preventDefault();
    input.focus({ preventScroll: true, focusVisible: false });
    node.setPointerCapture(pointer.pointerId);
    const centre = along(this.ends, shareOf(this.span, input.valueAsNumber));
    if (Math.abs(pointer.clientX - centre) > thumb / 2) this.follow(pointer);
  }

  isHeldBy({ pointerId, buttons }) {
    return buttons && pointerId === this.holder;
  }

  positionAt({ clientX }) {
    const { min, max, step } = this.input;
    set(this.rounder, { min, max, step });
    this.rounder.value = along(this.span, shareOf(this.ends, clientX));
    return this.rounder.valueAsNumber;
  }

  follow(pointer) {
    const position = this.positionAt(pointer);
    if (position === this.input.valueAsNumber) return;
    this.input.value = position;
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function playerButtons(node, input, stage) {
  let timer, words;
  const go = (to, how) => {
    input.value = clamp(to, [Number(input.min), Number(input.max)]);
    stage.send(["slide", input.name, input.valueAsNumber], how);
  };
  const pause = () => {
    timer = clearInterval(timer);
    stage.stopPlaying = null;
    show(words);
  };
  const advance = () => {
    if (!node.isConnected || input.value === input.max) pause();
    else if (!stage.busy) go(input.valueAsNumber + 1, { playing: true });
  };
  const start = () => {
    if (input.value === input.max) go(0);
    timer = setInterval(advance, PLAY_MS);
    stage.stopPlaying = pause;
    show(words);
  };
  const stepper = (text, by) =>
    html("button", { text, class: "le-icon", onclick: () => go(input.valueAsNumber + by) });
  const [back, forward] = [stepper("‹", -1), stepper("›", 1)];
  const play = html("button", { class: "le-primary", onclick: () => (timer ? pause() : start()) });
  node.append(html("div", { class: "le-player" }, back, play, forward));
  const show = (latest) => {
    words = latest;
    set(back, { "aria-label": words.back });
    set(forward, { "aria-label": words.forward });
    set(play, { hidden: !words.play, text: timer ? words.pause : words.play });
  };
  return show;
}
