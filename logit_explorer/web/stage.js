// The stage: shows any scene's frames, and reports what the visitor does.
//
// Its host gives it colours, as the --le-… properties that look.css names, and an object with:
//   name        the scene's name
//   transport   see channel.js
//   plotly      the address of Plotly's script
//   finished()  called when a change is complete, and `began()` when a drag starts
//   completed() called when a lesson's last step has been answered
//   asking(question)  if it can hold a poll: told what each picture at rest asks, if anything
//   leave(destination, clicks)  go to another page, where the clicker has `clicks` still to make
//   address(destination)        the link to such a page

import { Actions } from "./actions.js";
import { PROMPT_MOVE } from "./beat.js";
import { Channel } from "./channel.js";
import { discard, html, set } from "./dom.js";
import { guardDoubleClicks } from "./double_click.js";
import { glide } from "./glide.js";
import { Guide } from "./guide.js";
import { Keep } from "./keep.js";
import { drawParts } from "./parts.js";
import { Storage } from "./storage.js";

export const CLICKER = { PageDown: "next", PageUp: "previous" };
const NEXT_TO_DO = "[data-sheet=words] :is(.le-field input, .le-primary)";

export class Stage {
  held = false;
  refusal = null;
  labels = {};
  heedsKeys = true;

  constructor(parent, host) {
    this.host = host;
    this.channel = new Channel(host.transport, (frame, effects) => this.receive(frame, effects));
    this.actions = new Actions(this);
    this.guide = new Guide(this);
    this.keep = new Keep(this);
    this.build();
    parent.append(this.root);
    guardDoubleClicks();
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    addEventListener("keydown", (event) => this.press(event), { capture: true, signal });
    const outside = ({ target }) => this.actions.menu.contains(target) || this.actions.closeMenu();
    addEventListener("pointerdown", outside, { signal });
    addEventListener("storage", () => this.followStorage(), { signal });
  }

  build() {
    const part = (this.part = {
      readouts: html("div", { class: "le-readouts" }),
      panels: html("div", { class: "le-panels" }),
      note: html("p", { class: "le-note" }),
      notice: html("p", { class: "le-notice", role: "alert" }),
      controls: html("div", { class: "le-controls" }),
      summary: html("p", { class: "le-unseen", role: "status", "data-summary": "" }),
      offline: html("p", { class: "le-offline", role: "status", hidden: true }),
    });
    part.figure = html("div", { class: "le-figure", role: "group" });
    part.figure.append(part.readouts, part.panels, part.note);
    part.side = html("div", { class: "le-side", role: "group" });
    part.side.append(part.controls, part.notice, this.actions.root);
    this.root = html("div", { class: "le le-stage", "data-stage": this.host.name });
    this.root.append(this.guide.root, part.figure, part.side, part.summary, part.offline);
  }

  destroy() {
    this.listeners.abort();
    this.letGo();
    this.stopGliding?.();
    this.stopPlaying?.();
    discard(this.root);
  }

  setLabels(labels) {
    const { part } = this;
    this.labels = labels;
    this.actions.setLabels(labels);
    this.guide.setLabels(labels);
    this.keep.setLabels(labels);
    set(part.figure, { "aria-label": labels.picture });
    set(part.side, { "aria-label": labels.controls });
    set(part.offline, { text: labels.unreachable });
  }

  // Shows a frame that the stage did not ask for: its first, or one of another link or language.
  show(frame) {
    this.channel.adopt({ ...frame, effects: [] });
    if (!frame.storage) return;
    this.channel.storage ??= new Storage(frame.storage);
    this.release();
  }

  setReachable(reachable) {
    set(this.part.offline, { hidden: reachable });
  }

  followStorage() {
    if (!this.channel.storage?.refresh()) return;
    this.channel.startOver();
    this.finish();
  }

  // Whether a control may ignore the frame's value for now, since the visitor is ahead of it.
  get busy() {
    return this.held || this.channel.waiting;
  }

  // One moment of a drag. `moveFor(pointer)` gives the event for any later place of its pointer.
  move(event, moveFor) {
    if (!this.held) {
      this.stopPlaying?.();
      this.holdLayout(true);
      this.host.began();
      addEventListener(PROMPT_MOVE, this.followPointer);
    }
    this.held = true;
    this.gliding = false;
    this.moveFor = moveFor;
    this.channel.hold(event[1]);
    this.pushMove(event);
  }

  // Ordinary moves are held back until the next redraw, and then repeat what these have told.
  followPointer = (pointer) => {
    const event = this.moveFor?.(pointer);
    if (event) this.pushMove(event);
  };

  pushMove(event) {
    const move = JSON.stringify(event);
    if (move !== this.lastMove) this.channel.push(event);
    this.lastMove = move;
  }

  // The end of a drag. Its last frame is drawn again, at rest.
  release() {
    this.letGo();
    this.channel.ask();
    this.finish();
  }

  // A whole change: a click, a key, or a typed text. All but Play's own, and the camera's, stop Play.
  send(event, { playing = false } = {}) {
    if (!playing && event[0] !== "camera") this.stopPlaying?.();
    this.gliding = ["set", "stage"].includes(event[0]);
    this.letGo();
    this.channel.push(event);
    this.finish();
  }

  click(way) {
    this.send(["stage", way, ""]);
  }

  letGo() {
    if (this.held) this.holdLayout(false);
    this.held = false;
    this.lastMove = null;
    removeEventListener(PROMPT_MOVE, this.followPointer);
    this.channel.hold(null);
  }

  finish() {
    set(this.root, { "aria-busy": "true" });
    this.shutOutdated();
    this.host.finished();
  }

  // What is typed or pressed in a sheet that is about to be replaced would go to the wrong thing.
  shutOutdated() {
    const awaited = this.channel.pending.map(([, , name]) => name);
    for (const sheet of this.root.querySelectorAll("[data-replaced-by]")) {
      sheet.inert = awaited.includes(sheet.dataset.replacedBy);
    }
  }

  // A sentence that gains a line must not move the plot, or the slider, from under the pointer.
  holdLayout(still) {
    const nodes = [this.part.note, this.part.readouts, this.guide.root];
    // Not rounded, since a plot that changes its size by any amount is drawn anew.
    const heights = nodes.map((node) => node.getBoundingClientRect().height);
    nodes.forEach(({ style }, index) => {
      style.cssText = still ? `flex: none; height: ${heights[index]}px; overflow: hidden` : "";
    });
  }

  receive(frame, effects) {
    const [before, hadFocus] = [this.shownPanels, this.root.contains(document.activeElement)];
    const ofKind = (wanted) => effects.filter(({ kind }) => kind === wanted);
    // A refusal stays until the visitor's next event, however often its frame is redrawn.
    if (this.refusal?.seq < Math.min(this.channel.lastEvent, frame.seq)) this.refusal = null;
    this.refusal = ofKind("refusal").at(-1) ?? this.refusal;
    this.frame = frame;
    this.stopGliding?.();
    this.drawWords();
    if (this.gliding && before) {
      this.stopGliding = glide(before, frame.panels, (panels) => this.drawPanels(panels));
    } else this.drawPanels(frame.panels);
    this.drawNotice();
    if (!this.held) this.shutOutdated();
    this.root.dataset.seq = frame.seq;
    if (!this.busy) this.settled(hadFocus);
    for (const file of ofKind("download")) this.actions.download(file);
    const [exit, ...more] = ofKind("leave");
    if (exit) this.host.leave(exit, this.clicksAfter(more));
  }

  // The clicks that went past the end of the steps belong to the next page.
  clicksAfter(laterExits) {
    const waiting = this.channel.pending.filter(([, verb]) => verb === "stage");
    const ways = [...laterExits.map(({ way }) => way), ...waiting.map(([, , name]) => name)];
    return ways.filter((way) => Object.values(CLICKER).includes(way));
  }

  settled(hadFocus) {
    this.actions.remember(this.frame.state);
    this.keep.offer(this.frame.slide);
    set(this.root, { "data-shared": this.frame.shared && this.host.address(this.frame.shared) });
    this.host.asking?.(this.frame.question);
    set(this.part.summary, { text: this.frame.summary });
    set(this.root, { "aria-busy": null });
    if (hadFocus && !this.frame.grid && !this.root.contains(document.activeElement)) this.refocus();
  }

  // What had the keyboard has gone with its question, so the next thing to do takes it.
  refocus() {
    const target =
      this.root.querySelector(NEXT_TO_DO) ?? this.root.querySelector(".le-text.question");
    target?.focus({ preventScroll: true });
    this.refocusedAt = performance.now();
  }

  drawWords() {
    const { part, frame } = this;
    this.guide.draw(frame.guide);
    if (frame.guide?.finished) this.host.completed();
    set(part.note, { text: frame.note });
    set(this.root, { "data-flowing": !frame.grid });
    this.placeAsides(!frame.grid);
    set(part.panels, { style: frame.grid && `--grid: ${frame.grid}`, "data-lead": frame.lead });
    drawParts(part.readouts, frame.readouts, this);
    drawParts(part.controls, frame.controls, this);
  }

  // A flowing picture has no panel of controls to hold these.
  placeAsides(flowing) {
    if (flowing === this.flowing) return;
    this.flowing = flowing;
    const { figure, controls, notice, side } = this.part;
    if (flowing) {
      figure.before(notice);
      figure.after(this.keep.root);
    } else {
      controls.after(notice);
      side.append(this.keep.root);
    }
  }

  drawPanels(panels) {
    this.shownPanels = panels;
    drawParts(this.part.panels, panels, this);
    for (const node of this.part.panels.children) {
      set(node, { style: this.frame.grid && `grid-area: ${node.partName}` });
    }
  }

  // A box that was typed in shows its own refusal.
  drawNotice() {
    const shownAlready = this.root.querySelector(".le-refusal:not(:empty)");
    set(this.part.notice, { text: shownAlready ? "" : (this.refusal?.text ?? "") });
  }

  press(event) {
    if (!this.heedsKeys) return;
    const way = CLICKER[event.key];
    const command = event.ctrlKey || event.metaKey;
    const clickable = this.frame.guide || this.root.querySelector("[data-command=next]");
    if (way && clickable && !command && !event.target.matches("textarea")) this.click(way);
    else if (event.key === "Escape" && this.actions.closeMenu()) event.stopPropagation();
    else if (command && event.key === "z" && !event.target.matches("[type=text], textarea")) {
      if (this.frame.grid) this.actions.undo();
    } else return;
    event.preventDefault();
  }
}
