// Puts the path of lessons on the start page.

import { Path } from "../../../web/path.js";
import { component } from "./component.js";

class MountedPath {
  constructor({ parentElement, base }) {
    this.path = new Path(parentElement, {
      address: ({ page }) => new URL(page === "start" ? "./" : page, base),
      leave: ({ page }) => this.props.setTriggerValue("chosen", page),
    });
  }

  update(props) {
    const changed = props.data.path !== this.props?.data.path;
    this.props = props;
    if (changed) this.path.show(JSON.parse(props.data.path));
  }

  destroy() {
    this.path.destroy();
  }
}

export default component(MountedPath);
