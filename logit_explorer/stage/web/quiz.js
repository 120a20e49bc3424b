// What the quiz needs of the browser: storage, the clicker, the printer and the keyboard's focus.

import { component } from "./dom.js";

const KEY = "logit-explorer.progress";
const FOCUS_MS = 80; // Streamlit draws the question's widgets a moment after this runs.

class Quiz {
  constructor() {
    this.listeners = new AbortController();
    const options = { signal: this.listeners.signal };
    addEventListener("storage", ({ key }) => [KEY, null].includes(key) && this.report(), options);
    addEventListener("keydown", (event) => this.press(event), options);
    addEventListener(
      "click",
      ({ target }) => target.closest(".st-key-print button") && print(),
      options,
    );
  }

  update(props) {
    const { desk, reading, text, focus } = props.data;
    const known = this.props?.data;
    this.props = props;
    // Nothing is written until Python has seen what is stored.
    if (desk !== known?.desk) this.report();
    else if (reading === this.reading && text !== null && !this.blocked) this.write(text);
    if (known?.focus && focus !== known.focus) setTimeout(moveFocus, FOCUS_MS);
  }

  destroy() {
    this.listeners.abort();
  }

  report() {
    let text = null;
    try {
      text = localStorage.getItem(KEY);
    } catch {
      this.blocked = true;
    }
    this.reading = String(Math.random());
    this.props.setStateValue("report", { id: this.reading, text, blocked: Boolean(this.blocked) });
  }

  write(text) {
    try {
      localStorage.setItem(KEY, text);
    } catch {
      this.blocked = true;
      this.props.setStateValue("report", { id: "full", text: null, blocked: true });
    }
  }

  press(event) {
    const way = { PageDown: "next", PageUp: "previous" }[event.key];
    if (!way || this.props.data.focus !== "wall") return;
    event.preventDefault();
    this.props.setTriggerValue("click", way);
  }
}

// To the next thing to do, unless the learner is busy elsewhere.
function moveFocus() {
  const next = ".st-key-onward button, .st-key-answer input, .st-key-answer button:enabled";
  if (
    document.activeElement === document.body ||
    document.activeElement.closest(".st-key-onward, .st-key-answer")
  ) {
    document.querySelector(next)?.focus({ preventScroll: true });
  }
}

export default component(Quiz);
