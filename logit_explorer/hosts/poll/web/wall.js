// A poll's wall, which covers the page while its question is polled.
//
// Its host has:
//   absolute(address)  an address within the app, as this browser reaches it
//   shared(address)    the same as phones reach it: its `link`, and whether it is `local` after all
//   plotly             the address of Plotly's script
//   stageLabels        the stage's own words
//   closed(onward)     called once the wall has gone; `onward` if that was from its results

import { html, set } from "../../../web/dom.js";
import { CLICKER } from "../../../web/stage.js";
import { WatchedStage } from "./watched.js";

let unstored = null; // The room, where the browser refuses to store it.

export class Wall {
  constructor(parent, data, subject, host) {
    Object.assign(this, { data, subject, host });
    this.main = html("div");
    this.door = html("aside");
    const oncancel = (event) => event.preventDefault();
    this.root = html("dialog", { class: "le le-wall", "aria-label": data.labels.poll, oncancel });
    this.root.onclose = () => this.close(false);
    this.root.append(this.main, this.door);
    parent.append(this.root);
    this.root.showModal();
    addEventListener("keydown", this.press, { capture: true });
    this.enter();
  }

  async enter() {
    const { data, host } = this;
    const stored = this.read() ?? (await this.newRoom());
    if (!stored || !this.root.open) return;
    this.write(stored);
    const code = stored.match(/"code": ?"(\w+)"/)?.[1] ?? "";
    this.stage = new WatchedStage(
      this.main,
      host.absolute(`${data.addresses.socket}?room=${code}`),
      {
        plotly: host.plotly,
        heard: (frame) => this.keep(frame),
        leave: ({ way }) => this.close(way === "next"),
      },
    );
    this.stage.setLabels(host.stageLabels);
    this.stage.send(["act", "ask", JSON.stringify(this.subject)]);
    this.stage.host.transport.connect(`${data.language} ${stored}`);
    this.drawDoor(code);
  }

  async newRoom() {
    const address = this.host.absolute(this.data.addresses.room);
    const response = await fetch(address, { method: "POST" }).catch(() => null);
    if (response?.ok) return response.text();
    const text = this.data.labels.unreachable;
    this.main.append(html("p", { class: "le-message warning", role: "alert", text }));
    return null;
  }

  // How phones join.
  drawDoor(code) {
    const { addresses, labels } = this.data;
    const { link, local } = this.host.shared(addresses.join);
    const query = new URLSearchParams({ text: `${link}?room=${code}` });
    this.door.replaceChildren(
      html("img", { src: this.host.absolute(`${addresses.qr}?${query}`), alt: labels.qr }),
      html("p", { text: link.host + link.pathname }),
      html("b", { text: code, "data-room": code }),
      html("p", { class: "le-text small", text: local ? labels.this_computer : "" }),
    );
  }

  // A frame holds the room as it should be stored: nothing if it is not open, or "" once it ends.
  keep({ store }) {
    set(this.door, { hidden: !store });
    if (store === null) return;
    const wasOpen = this.isOpen;
    this.isOpen = Boolean(store);
    this.write(store);
    // A restarted server is given the room as it now stands.
    this.stage.host.transport.token = `${this.data.language} ${store}`;
    if (store) return;
    if (wasOpen) queueMicrotask(() => this.close(false));
    else queueMicrotask(() => this.startAfresh());
  }

  startAfresh() {
    this.stage.destroy();
    this.enter();
  }

  read() {
    try {
      return unstored ?? localStorage.getItem(this.data.key);
    } catch {
      return null;
    }
  }

  write(text) {
    if (text === this.written) return;
    this.written = text;
    try {
      if (text) localStorage.setItem(this.data.key, text);
      else localStorage.removeItem(this.data.key);
      unstored = null;
    } catch {
      unstored = text || null;
    }
  }

  press = (event) => {
    const way = event.key === "Escape" ? "previous" : CLICKER[event.key];
    if (!way) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.repeat) return;
    if (way === "next") this.root.querySelector("[data-sheet=steering] .le-primary")?.click();
    else if (this.stage?.frame && this.stage.reachable) this.stage.click(way);
    else this.close(false);
  };

  close(onward) {
    if (!this.root.isConnected) return;
    this.destroy();
    this.host.closed(onward);
  }

  destroy() {
    removeEventListener("keydown", this.press, { capture: true });
    this.stage?.destroy();
    this.root.close();
    this.root.remove();
  }
}
