// A lesson's words: the step's question, its choices and answer, its paragraph, and the way on.

import { html, isSecondClick, set, sync } from "./dom.js";

const MARKS = { right: "✓ ", wrong: "✗ " };

export class Guide {
  constructor(stage) {
    this.stage = stage;
    // A double-click would give away the next answer. A longer run of clicks is meant.
    const isMeant = (event) => event.detail > 2 || !isSecondClick(event);
    const clicker = (way, attributes) =>
      html("button", { onclick: (event) => isMeant(event) && stage.click(way), ...attributes });
    const part = (this.part = {
      caption: html("p", { class: "le-caption", "aria-live": "polite" }),
      choices: html("div", { class: "le-guesses", role: "group" }),
      answer: html("p", { class: "le-answer", "aria-live": "polite" }),
      text: html("p", { class: "le-paragraph" }),
      previous: clicker("previous", { text: "‹", class: "le-icon" }),
      place: html("span", { class: "le-place" }),
      next: clicker("next", { class: "le-primary" }),
    });
    const steps = html("div", { class: "le-steps" }, part.previous, part.place, part.next);
    this.root = html("div", { class: "le-guide" });
    this.root.append(steps, part.caption, part.choices, part.answer, part.text);
  }

  setLabels(labels) {
    set(this.part.previous, { "aria-label": labels.previous });
    set(this.part.choices, { "aria-label": labels.choices });
  }

  draw(guide) {
    const { part } = this;
    set(this.root, { hidden: !guide, "data-stepping": Boolean(guide?.place) });
    if (!guide) return;
    for (const name of ["caption", "answer", "text", "place"])
      set(part[name], { text: guide[name] });
    set(part.next, { text: guide.onward });
    set(part.previous, { hidden: !guide.place });
    const create = ([letter]) =>
      html("button", {
        value: letter,
        onclick: (event) => isSecondClick(event) || this.stage.send(["stage", "guess", letter]),
      });
    const show = (button, [, text, verdict]) =>
      set(button, { text: (MARKS[verdict] ?? "") + text, "data-verdict": verdict });
    sync(part.choices, guide.choices, ([letter]) => letter, create, show);
  }
}
