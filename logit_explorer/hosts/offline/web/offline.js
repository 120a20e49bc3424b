// The offline file. Its address holds the page and the scene after a #, and its transport is a call.

import { set } from "../../../web/dom.js";
import { markDone } from "../../../web/done.js";
import { Stage } from "../../../web/stage.js";
import { addressToShare } from "../../../web/toolbar.js";
import { Page } from "./page.js";
import { startPython } from "./python.js";

// Safari refuses more than 100 changes of the address in 30 seconds.
const ADDRESS_PAUSE_MS = 320;

export default (contents) => new Offline(contents).start();

class Offline {
  constructor(contents) {
    this.contents = contents;
    this.page = new Page(contents, {
      address: this.address,
      leave: this.leave,
      choose: (choice) => this.show(this.python.ask("choose", JSON.stringify(choice))),
      shared: () => this.shared(),
    });
  }

  async start() {
    addEventListener("hashchange", () => this.open());
    this.open();
    try {
      this.python = await startPython((share) => this.advance(share));
    } catch (error) {
      this.page.complain(this.page.labels.cannot_start);
      this.page.part.progress.remove();
      throw error;
    }
    this.open();
    this.page.showProgress(1);
  }

  // Lets the browser paint before Python takes its thread again.
  advance(share) {
    this.page.showProgress(share);
    return new Promise((resolve) => setTimeout(resolve, 20));
  }

  address = ({ page, query }) =>
    `#/${page === this.contents.home ? "" : page}${query ? "?" : ""}${query ?? ""}`;

  leave = (destination, clicks) => {
    this.writeAddress();
    history.pushState(null, "", this.address(destination));
    this.open();
    for (const way of clicks) this.stage.click(way);
  };

  open() {
    this.knownHash = location.hash;
    const [, named, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)/);
    const page = named || this.contents.home;
    if (this.python) this.show(this.python.ask("open", page, query));
    else {
      this.show(this.firstView(page, query));
      this.page.showProgress(0.1);
    }
  }

  // The page as it was drawn when the file was built.
  firstView(page, query) {
    const { languages, usualLanguage, home } = this.contents;
    const settings = new URLSearchParams(query);
    const wanted = [settings.get("lang"), navigator.language.split("-")[0], usualLanguage];
    const { pages } = languages[wanted.find((code) => Object.hasOwn(languages, code))];
    const { firstView } = pages[Object.hasOwn(pages, page) ? page : home];
    const present = settings.get("present") === "1";
    return { ...firstView, toolbar: { ...firstView.toolbar, present } };
  }

  show(view) {
    if (view.page !== this.current) {
      [this.cameFrom, this.current] = [this.current, view.page];
      this.stage?.destroy();
      this.stage = this.createStage(view.page);
      scrollTo(0, 0);
    }
    const { stage } = this;
    this.page.show(view, this.cameFrom);
    stage.setLabels(view.labels);
    stage.host.plotly = this.python?.plotly;
    // Whatever the stage was still waiting for, this frame takes its place.
    if (view.frame) stage.show({ ...view.frame, seq: Math.max(view.frame.seq, stage.channel.seq) });
    this.writeAddress();
  }

  createStage(name) {
    const stage = new Stage(this.page.part.stage, {
      name,
      // After the stage has finished with the event, and before the browser paints.
      transport: { open: true, send: (text) => queueMicrotask(() => this.answer(stage, text)) },
      began: () => {},
      finished: () => this.writeAddressSoon(),
      completed: () => markDone(name),
      leave: this.leave,
      address: this.address,
    });
    return stage;
  }

  answer(stage, request) {
    if (stage !== this.stage) return;
    const savesPage = ([, verb, name]) => verb === "save" && name === "html";
    try {
      if (stage.channel.pending.some(savesPage)) this.python.prepareFigures();
      stage.channel.accept(this.python.ask("reply", request));
    } catch (error) {
      this.show(this.python.ask("view"));
      this.page.complain(this.page.labels.fault);
      stage.channel.reopened();
      throw error;
    }
  }

  writeAddressSoon() {
    set(this.stage.root, { "data-unsaved": true });
    this.timer ??= setTimeout(() => this.writeAddress(), ADDRESS_PAUSE_MS);
  }

  writeAddress() {
    if (!this.python) return;
    this.timer = clearTimeout(this.timer);
    // A link has been followed, and `hashchange` is on its way.
    if (location.hash !== this.knownHash) return;
    const { query, formula, complaint } = this.python.ask("following");
    const address = this.address({ page: this.current, query });
    if (address !== location.hash) history.replaceState(null, "", address);
    this.knownHash = location.hash;
    this.page.showFormula(formula);
    this.page.complain(complaint);
    set(this.stage.root, { "data-unsaved": false });
  }

  shared() {
    this.writeAddress();
    const { labels } = this.page;
    // Those who open it are not at a projector.
    const link = new URL(addressToShare(), location.href).href.replace("&present=1", "");
    if (location.protocol === "file:") return { link, reach: labels.on_disk };
    const image = this.python.ask("qr", link);
    const qr = image && `data:image/svg+xml,${encodeURIComponent(image)}`;
    return { link, qr: qr || null, reach: labels.hosted };
  }
}
