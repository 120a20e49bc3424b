// The start page's path of lessons, with a mark on those that this browser has been through.

import { discard, html, set, sync } from "../../../web/dom.js";
import { DONE_CHANGED, isDone } from "../../../web/done.js";
import { drawParts } from "../../../web/parts.js";
import { component } from "./component.js";

class Path {
  constructor({ parentElement }) {
    this.title = html("h2");
    this.list = html("ol");
    this.root = html("nav", { class: "le le-path" }, this.title, this.list);
    parentElement.append(this.root);
    addEventListener(DONE_CHANGED, this.draw);
  }

  update(props) {
    const changed = props.data.stops !== this.props?.data.stops;
    this.props = props;
    if (changed) this.draw();
  }

  destroy() {
    removeEventListener(DONE_CHANGED, this.draw);
    discard(this.root);
  }

  draw = () => {
    const { title, stops } = this.props.data;
    set(this.title, { text: title });
    set(this.root, { "aria-label": title });
    const show = (item, stop) => item.show(stop);
    sync(this.list, JSON.parse(stops), pageOf, (stop) => this.createStop(stop), show);
  };

  createStop({ page }) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (page === "start") document.querySelector("h1").scrollIntoView({ block: "center" });
      else this.props.setTriggerValue("chosen", page);
    };
    const href = new URL(page === "start" ? "./" : page, this.props.base);
    const picture = html("div", { class: "le-thumbnail", "aria-hidden": "true" });
    const [title, blurb, mark] = [html("b"), html("span"), html("i")];
    const item = html("li", {}, html("a", { href, onclick }, picture, title, blurb, mark));
    item.show = (stop) => {
      const plots = stop.picture ? [{ kind: "plot", name: `small-${page}`, ...stop.picture }] : [];
      drawParts(picture, plots, {});
      set(title, { text: stop.title });
      set(blurb, { text: stop.blurb });
      set(mark, { text: isDone(page) ? `✓ ${this.props.data.done}` : "" });
    };
    return item;
  }
}

const pageOf = ({ page }) => page;

export default component(Path);
