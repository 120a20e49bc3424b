// The toolbar's Poll button, which is there while the page's stage asks a question.

import { html, set } from "../../../web/dom.js";
import { Wall } from "../../poll/web/wall.js";
import { forOthers } from "./reach.js";

export const pollButton = html("button", { name: "poll", hidden: true });

export class Polling {
  constructor(parent, stage, absolute) {
    Object.assign(this, { parent, stage, absolute });
  }

  update(data) {
    this.data = data;
    set(pollButton, { text: data.poll.labels.poll });
  }

  offer(question) {
    this.question = question;
    set(pollButton, { hidden: !question, onclick: this.open });
  }

  open = () => {
    if (this.wall) return;
    const { stage, absolute, data } = this;
    pollButton.blur(); // Or a clicker's Space would press it again, once the wall has gone.
    stage.stopPlaying?.();
    stage.heedsKeys = false;
    this.wall = new Wall(this.parent, data.poll, this.question.subject, {
      absolute,
      shared: (address) => forOthers(absolute(address), data.sharedAt),
      plotly: stage.host.plotly,
      stageLabels: stage.labels,
      closed: (onward) => this.closed(onward),
    });
  };

  // After the results, the page shows its own answer.
  closed(onward) {
    this.wall = null;
    this.stage.heedsKeys = true;
    if (onward && this.question?.revealed === false) this.stage.click("next");
  }

  // The next page's stage may have taken the button already.
  destroy() {
    this.wall?.destroy();
    if (pollButton.onclick === this.open) set(pollButton, { hidden: true, onclick: null });
  }
}
