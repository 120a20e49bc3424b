// The stage's controls without its picture. Events go to Python through Streamlit.

import { discard, html, set } from "../../../web/dom.js";
import { drawParts } from "../../../web/parts.js";
import { component } from "./component.js";

class Form {
  labels = {};
  // Numbers start from the clock, so that they still rise when the page is opened again.
  channel = { pending: [], seq: Date.now(), confirmed: 0 };

  constructor({ parentElement }) {
    this.root = html("div", { class: "le le-form" });
    parentElement.append(this.root);
  }

  send([, name, value]) {
    const { channel } = this;
    channel.pending.push([++channel.seq, this.props.data.session, name, value]);
    set(this.root, { "data-unsaved": true });
    this.props.setStateValue("events", [...channel.pending]);
  }

  update(props) {
    const { channel } = this;
    const { parts, confirmed, refusal, holds, session } = props.data;
    const held = this.props?.data.holds;
    Object.assign(this, { props, refusal });
    channel.confirmed = confirmed;
    channel.pending = channel.pending.filter(([seq, to]) => to === session && seq > confirmed);
    set(this.root, { "data-unsaved": channel.pending.length > 0 });
    drawParts(this.root, JSON.parse(parts), this);
    if (held && !holds) this.send(["act", "lost", held]);
  }

  destroy() {
    discard(this.root);
  }
}

export default component(Form);
