// Language, projector mode and sharing, on every page.
//
// Its host has:
//   choose(choice)  called with { lang } or { present }
//   shared()        gives the page's `link`, the addresses of its `qr` code and its `embed`, if it
//                   has them, and a sentence on who it will `reach`

import { html, set, sync } from "./dom.js";

const IFRAME = { width: "100%", height: 540, style: "border: 0" };

// A slide of one's own lecture is in this browser alone, so its picture is shared in its place.
export const addressToShare = () =>
  document.querySelector("[data-stage][data-shared]")?.dataset.shared ?? location.href;

export class Toolbar {
  constructor(parent, host) {
    this.host = host;
    const button = (name, onclick) => html("button", { name, onclick });
    const part = (this.part = {
      languages: html("span"),
      share: button("share", () => this.share()),
      fullscreen: button("fullscreen", toggleFullscreen),
      present: button("present", () => this.present(!this.data.present)),
      qr: html("img", { onerror: () => this.tooLong() }),
      link: html("input", { type: "text", readonly: "" }),
      copy: button("copy", () => this.copy(part.link, part.copy)),
      embedCode: html("textarea", { readonly: "", rows: 1, name: "embed" }),
      copyEmbed: button("copy-embed", () => this.copy(part.embedCode, part.copyEmbed)),
      close: button("close", () => this.dialog.close()),
      reach: html("p", { role: "status" }),
    });
    const row = html("div", {}, part.link, part.copy, part.close);
    part.embed = html("div", {}, part.embedCode, part.copyEmbed);
    this.dialog = html("dialog", { class: "le-share" }, part.qr, row, part.embed, part.reach);
    this.root = html("div", { class: "le le-toolbar" });
    this.root.append(part.languages, part.share, part.fullscreen, part.present, this.dialog);
    parent.append(this.root);
    addEventListener("keydown", this.escape);
  }

  show(data) {
    this.data = data;
    const { language, languages, present, labels } = data;
    const { part } = this;
    document.documentElement.lang = labels.html_lang;
    document.documentElement.classList.toggle("le-present", present);
    for (const name of ["share", "fullscreen", "copy", "close"])
      set(part[name], { text: labels[name] });
    set(part.present, { text: present ? labels.leave : labels.present });
    set(part.fullscreen, { hidden: !present || !document.fullscreenEnabled });
    set(part.qr, { alt: labels.qr });
    set(part.link, { "aria-label": labels.link });
    set(part.embedCode, { "aria-label": labels.embed });
    set(this.dialog, { "aria-label": labels.share });
    const others = Object.entries(languages).filter(([code]) => code !== language);
    const create = () => html("button", { name: "language" });
    sync(
      part.languages,
      others,
      (_, place) => place,
      create,
      (button, [lang, text]) => {
        set(button, { lang, text, onclick: () => this.host.choose({ lang }) });
      },
    );
  }

  destroy() {
    removeEventListener("keydown", this.escape);
    this.root.remove();
  }

  escape = ({ key, target }) => {
    const meantForAnother = this.dialog.open || target.matches?.("[type=text]");
    if (key === "Escape" && this.data.present && !meantForAnother) this.present(false);
  };

  present(present) {
    document.activeElement.blur(); // Or a clicker's Space would press the button again.
    if (!present && document.fullscreenElement) document.exitFullscreen();
    this.host.choose({ present });
  }

  share() {
    this.dialog.showModal();
    this.showLink();
    this.part.copy.focus();
  }

  // The address may still be catching up with a drag, or go on changing behind the dialog.
  showLink = () => {
    if (!this.dialog.open) return;
    const { part } = this;
    const { labels } = this.data;
    const { link, qr, embed, reach } = this.host.shared();
    part.link.value = link;
    part.embedCode.value = html("iframe", {
      src: embed,
      title: document.title,
      ...IFRAME,
    }).outerHTML;
    set(part.embed, { hidden: !embed });
    set(part.qr, { hidden: !qr, src: qr });
    set(part.reach, { text: reach });
    set(part.copy, { text: labels.copy });
    set(part.copyEmbed, { text: labels.copy_embed });
  };

  tooLong() {
    set(this.part.qr, { hidden: true, src: null });
    set(this.part.reach, { text: this.data.labels.too_long });
  }

  copy(box, button) {
    // navigator.clipboard does not exist over plain http, which is what a classroom has.
    box.select();
    if (document.execCommand("copy")) set(button, { text: this.data.labels.copied });
  }
}

function toggleFullscreen() {
  document.activeElement.blur();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
