// The start page's path of lessons, with a mark on those that this browser has been through.
// Its host has `address` and `leave`, as the stage's has.

import { discard, html, set, sync } from "./dom.js";
import { DONE_CHANGED, isDone } from "./done.js";
import { drawParts } from "./parts.js";

export class Path {
  constructor(parent, host) {
    this.host = host;
    this.title = html("h2");
    this.list = html("ol");
    this.root = html("nav", { class: "le le-path" }, this.title, this.list);
    parent.append(this.root);
    addEventListener(DONE_CHANGED, this.draw);
  }

  show(data) {
    this.data = data;
    this.draw();
  }

  destroy() {
    removeEventListener(DONE_CHANGED, this.draw);
    discard(this.root);
  }

  draw = () => {
    const { title, stops } = this.data;
    set(this.title, { text: title });
    set(this.root, { "aria-label": title });
    const show = (item, stop) => item.show(stop);
    sync(this.list, stops, pageOf, (stop) => this.createStop(stop), show);
  };

  createStop({ page }) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (page === "start") document.querySelector("h1").scrollIntoView({ block: "center" });
      else this.host.leave({ page, query: "" }, []);
    };
    const href = this.host.address({ page, query: "" });
    const picture = html("div", { class: "le-thumbnail", "aria-hidden": "true" });
    const [title, blurb, mark] = [html("b"), html("span"), html("i")];
    const item = html("li", {}, html("a", { href, onclick }, picture, title, blurb, mark));
    item.show = (stop) => {
      const plots = stop.picture ? [{ kind: "plot", name: `small-${page}`, ...stop.picture }] : [];
      drawParts(picture, plots, {});
      set(title, { text: stop.title });
      set(blurb, { text: stop.blurb });
      set(mark, { text: isDone(page) ? `✓ ${this.data.done}` : "" });
    };
    return item;
  }
}

const pageOf = ({ page }) => page;
