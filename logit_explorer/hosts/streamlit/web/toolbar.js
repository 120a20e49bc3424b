// Language, projector mode and sharing, on every page.

import { html, set, sync } from "../../../web/dom.js";
import { component } from "./component.js";
import { ADDRESS_CHANGED } from "./history.js";

class Toolbar {
  constructor({ parentElement }) {
    const button = (name, onclick) => html("button", { name, onclick });
    const part = (this.part = {
      languages: html("span"),
      share: button("share", () => this.share()),
      fullscreen: button("fullscreen", toggleFullscreen),
      present: button("present", () => this.present(!this.props.data.present)),
      qr: html("img", { onerror: () => this.tooLong() }),
      link: html("input", { type: "text", readonly: "" }),
      copy: button("copy", () => this.copy()),
      close: button("close", () => this.dialog.close()),
      reach: html("p", { role: "status" }),
    });
    const row = html("div", {}, part.link, part.copy, part.close);
    this.dialog = html("dialog", { class: "le-share" }, part.qr, row, part.reach);
    this.root = html("div", { class: "le le-toolbar" });
    this.root.append(part.languages, part.share, part.fullscreen, part.present, this.dialog);
    parentElement.append(this.root);
    addEventListener("keydown", this.escape);
    addEventListener(ADDRESS_CHANGED, this.showLink);
  }

  update(props) {
    this.props = props;
    const { language, languages, present, labels } = props.data;
    const { part } = this;
    document.documentElement.lang = labels.html_lang;
    document.documentElement.style.setProperty("--lessons", JSON.stringify(labels.lessons));
    document.documentElement.classList.toggle("le-present", present);
    for (const name of ["share", "fullscreen", "copy", "close"])
      set(part[name], { text: labels[name] });
    set(part.present, { text: present ? labels.leave : labels.present });
    set(part.fullscreen, { hidden: !present || !document.fullscreenEnabled });
    set(part.qr, { alt: labels.qr });
    set(part.link, { "aria-label": labels.link });
    set(this.dialog, { "aria-label": labels.share });
    const others = Object.entries(languages).filter(([code]) => code !== language);
    const create = () => html("button", { name: "language" });
    sync(
      part.languages,
      others,
      (_, place) => place,
      create,
      (button, [lang, text]) => {
        set(button, { lang, text, onclick: () => this.props.setTriggerValue("choice", { lang }) });
      },
    );
  }

  destroy() {
    removeEventListener("keydown", this.escape);
    removeEventListener(ADDRESS_CHANGED, this.showLink);
    this.root.remove();
  }

  escape = ({ key, target }) => {
    const meantForAnother = this.dialog.open || target.matches?.("[type=text]");
    if (key === "Escape" && this.props.data.present && !meantForAnother) this.present(false);
  };

  present(present) {
    document.activeElement.blur(); // Or a clicker's Space would press the button again.
    if (!present && document.fullscreenElement) document.exitFullscreen();
    this.props.setTriggerValue("choice", { present });
  }

  share() {
    this.dialog.showModal();
    this.showLink();
    this.part.copy.focus();
  }

  // The address may still be catching up with a drag, or go on changing behind the dialog.
  showLink = () => {
    if (!this.dialog.open) return;
    const { routes, sharedAt, labels } = this.props.data;
    const link = new URL(location.href);
    const local = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(link.hostname);
    if (local && sharedAt) link.hostname = sharedAt;
    // Those who scan it are on phones, not at a projector.
    link.searchParams.delete("present");
    this.part.link.value = link;
    const src = new URL(`${routes}/qr?${new URLSearchParams({ text: link })}`, this.props.base);
    set(this.part.qr, { hidden: false, src: src.href });
    set(this.part.reach, { text: local && !sharedAt ? labels.this_computer : labels.anyone });
    set(this.part.copy, { text: labels.copy });
  };

  tooLong() {
    set(this.part.qr, { hidden: true, src: null });
    set(this.part.reach, { text: this.props.data.labels.too_long });
  }

  copy() {
    // navigator.clipboard does not exist over plain http, which is what a classroom has.
    this.part.link.select();
    if (document.execCommand("copy")) set(this.part.copy, { text: this.props.data.labels.copied });
  }
}

function toggleFullscreen() {
  document.activeElement.blur();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

export default component(Toolbar);
