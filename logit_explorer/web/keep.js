// "Add to lecture". A stored lecture is a heading and then a line for each slide
// (classroom/lecture.py), so a slide is added in one step, whatever other tabs are doing.

import { html, isSecondClick, set } from "./dom.js";

// Opens the list of the browser's own slides, whatever the page showed last.
const LECTURE = { page: "lecture", query: "v=2&slide=0" };

export class Keep {
  constructor(stage) {
    this.stage = stage;
    const onclick = (event) => isSecondClick(event) || this.addWhenSettled();
    this.button = html("button", { name: "add-to-lecture", onclick });
    this.outcome = html("span", { role: "status" });
    this.link = html("a", { hidden: true, onclick: (event) => this.follow(event) });
    this.root = html("div", { class: "le-keep", hidden: true, "data-unprinted": true });
    this.root.append(this.button, this.outcome, this.link);
  }

  setLabels(labels) {
    set(this.button, { text: labels.add_to_lecture });
    set(this.link, { text: labels.open_lecture });
  }

  // A frame at rest says what slide it would make.
  offer(slide) {
    if (slide?.link !== this.slide?.link) this.say(null);
    this.slide = slide;
    set(this.root, { hidden: !slide });
    if (this.wanted) this.addWhenSettled();
  }

  // The picture may still be catching up with the last change.
  addWhenSettled() {
    this.wanted = this.stage.busy;
    if (!this.wanted && this.slide) this.say(...this.add(this.slide));
  }

  // Returns the name of the message that says how it went, and the number in that message.
  add({ link, key, most_slides: mostSlides, most_bytes: mostBytes }) {
    if (!link) return ["slide_private"];
    const id = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
    try {
      const text = `${localStorage.getItem(key) ?? ""}\n${JSON.stringify({ id, link })}`;
      const slides = text.slice(text.indexOf("\n"));
      const count = slides.split("\n").length - 1;
      if (count > mostSlides || new Blob([slides]).size > mostBytes) return ["lecture_full"];
      localStorage.setItem(key, text);
      return ["slide_added", count];
    } catch {
      return ["slide_blocked"];
    }
  }

  say(message, number) {
    const { labels, host } = this.stage;
    const leadsOn = message === "slide_added" || message === "lecture_full";
    set(this.outcome, { text: labels[message]?.replace("{number}", number) ?? "" });
    set(this.link, { hidden: !leadsOn, href: leadsOn && host.address(LECTURE) });
  }

  follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.stage.host.leave(LECTURE, []);
  }
}
