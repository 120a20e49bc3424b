// All that surrounds the stage: navigation, heading, messages and a lesson's prose.

import { html, set } from "../../../web/dom.js";
import { Path } from "../../../web/path.js";
import { Toolbar } from "../../../web/toolbar.js";

// Only for HTML that was made from the catalogues when the file was built.
const built = (markup) => new Range().createContextualFragment(markup ?? "");

export class Page {
  // The host is that of both the toolbar and the path.
  constructor(contents, host) {
    this.contents = contents;
    this.host = host;
    const part = (this.part = {
      tabs: html("nav"),
      title: html("h1"),
      formula: html("div", { class: "le-formula" }),
      progress: html("div", { class: "le-progress", role: "status" }),
      notice: html("p", { class: "le-message warning", role: "alert" }),
      wayBack: html("a", { href: host.address({ page: "quiz" }) }),
      stage: html("div"),
      path: html("div", { class: "le-unprojected" }),
      reading: html("div", { class: "le-reading le-unprojected" }),
      fullApp: html("p", { class: "le-text small le-unprojected" }),
    });
    const src = `data:image/svg+xml,${encodeURIComponent(contents.logo)}`;
    const logo = html("img", { src, alt: contents.name });
    const heading = html("div", { class: "le-heading" }, part.title, part.formula);
    this.toolbar = new Toolbar(heading, host);
    this.path = new Path(part.path, host);
    const { progress, notice, wayBack, stage, path, reading, fullApp } = part;
    document.body.prepend(
      html("header", { class: "le-unprojected" }, logo, part.tabs),
      html("main", {}, heading, progress, notice, wayBack, stage, path, reading, fullApp),
    );
  }

  show({ page, toolbar, complaint, formula }, cameFrom) {
    const { part, contents } = this;
    const { labels, pages, path } = contents.languages[toolbar.language];
    this.labels = labels;
    this.words = pages[page];
    document.title = `${this.words.tab} · ${contents.name}`;
    this.toolbar.show(toolbar);
    this.showTabs(pages, page);
    set(part.tabs, { "aria-label": toolbar.labels.lessons });
    set(part.title, { text: this.words.title });
    set(part.wayBack, { text: `← ${labels.back_to_quiz}` });
    set(part.wayBack, { hidden: cameFrom !== "quiz" || page === "lecture" || toolbar.present });
    set(part.fullApp, { text: labels.full_app });
    set(part.path, { hidden: page !== contents.home });
    if (page === contents.home) this.path.show(path);
    this.complain(complaint);
    this.showFormula(formula);
    part.reading.replaceChildren(...this.reading(this.words.reading));
  }

  showTabs(pages, current) {
    const tabs = Object.entries(pages).map(([page, { tab }]) => {
      const href = this.host.address({ page });
      return html("a", { href, text: tab, "aria-current": page === current && "page" });
    });
    this.part.tabs.replaceChildren(...tabs);
    // On a phone they are one row, which scrolls.
    const shown = this.part.tabs.querySelector("[aria-current]");
    this.part.tabs.scrollLeft = shown.offsetLeft - this.part.tabs.clientWidth / 2;
  }

  showFormula(key) {
    this.part.formula.replaceChildren(built(this.words.formulas[key]));
  }

  complain(text) {
    set(this.part.notice, { text, hidden: !text });
  }

  // With all of the work done, the bar goes.
  showProgress(share) {
    const style = `--share: ${share}`;
    set(this.part.progress, { text: this.labels.starting, style, hidden: share === 1 });
    for (const node of [this.part.stage, this.toolbar.root]) node.inert = share < 1;
  }

  *reading(reading) {
    if (!reading) return;
    yield built(reading.prose);
    yield html("details", {}, html("summary", { text: reading.whyTitle }), built(reading.why));
    if (reading.credit) yield html("p", { class: "le-text small", text: reading.credit });
    for (const [title, page, query] of reading.ways) {
      const href = this.host.address({ page, query });
      yield html("a", { class: "le-way", href, text: `${title} →` });
    }
  }
}
