// Puts the stage on a Streamlit page. Requests go over the socket, whose frames bring the new
// address. A finished change is handed to Streamlit if it outdates more of the page than that, or
// if the socket does not answer; Streamlit alone then suffices.

import { set } from "../../../web/dom.js";
import { markDone } from "../../../web/done.js";
import { Socket } from "../../../web/socket.js";
import { CLICKER, Stage } from "../../../web/stage.js";
import { component } from "./component.js";
import { watchConnection } from "./connection.js";
import { writeQuery } from "./history.js";
import { Polling } from "./polling.js";

// Changes this close together, as from a held key, are handed over as one, but not for too long.
const PAUSE_MS = 120;
const LONGEST_WAIT_MS = 500;
const SOCKET_PATIENCE_MS = 900;
const LOOK_AGAIN_MS = 30;
const LONGEST_JOURNEY_MS = 6000;

// While one page gives way to the next: the clicks that the next one is to be given.
let journey = null;

addEventListener(
  "keydown",
  (event) => {
    if (!journey?.underWay || !CLICKER[event.key]) return;
    journey.clicks.push(CLICKER[event.key]);
    event.stopImmediatePropagation();
    event.preventDefault();
  },
  { capture: true },
);

class Mount {
  constructor({ parentElement, data, base }) {
    const absolute = (address) => new URL(address, base).href;
    this.socket = new Socket(absolute(`${data.routes}/socket`), {
      accept: (frame) => this.stage.channel.accept(frame),
      reopened: () => {
        this.stage.channel.reopened();
        this.handOverAgain();
      },
      reachable: (yes) => this.stage.setReachable(yes),
      // A restarted server knows no token, and Streamlit gives a new one only on a rerun.
      refused: () => this.left || this.props.setTriggerValue("refused", true),
    });
    this.stage = new Stage(parentElement, {
      name: data.name,
      transport: this.socket,
      plotly: absolute(data.plotly),
      began: () => clearTimeout(this.timer),
      finished: () => this.handOverSoon(),
      completed: () => markDone(data.name),
      asking: (question) => this.polling.offer(question),
      leave: (destination, clicks) => this.leave(destination, clicks),
      address: ({ page, query }) => absolute(`${page === "start" ? "./" : page}?${query}`),
    });
    this.polling = new Polling(parentElement, this.stage, absolute);
    this.listeners = new AbortController();
    const options = { capture: true, signal: this.listeners.signal };
    // Now, since a hand-over after a click on the navigation would bring this page back.
    const elsewhere = ({ target }) => this.stage.root.contains(target) || this.handOver();
    for (const kind of ["pointerdown", "click"]) addEventListener(kind, elsewhere, options);
    watchConnection(() => this.handOverAgain(), this.listeners.signal);
  }

  update(props) {
    const { stage, socket } = this;
    const [known, data] = [this.props?.data, props.data];
    const frame = JSON.parse(data.frame);
    this.props = props;
    stage.setLabels(data.labels);
    this.polling.update(data);
    // Undo must not carry one table's settings over to another.
    if (data.openings !== known?.openings) stage.actions.forget();
    if (data.token !== known?.token) socket.connect(data.token);
    if (!known) {
      stage.show(frame);
      this.arrive();
      return;
    }
    const sameSession = data.token === known.token;
    // This run is about to write an older link than ours, so only another run can have the last word.
    this.overtaken = frame.seq < stage.channel.seq;
    if (!this.overtaken) this.unacknowledged = false;
    if (this.overtaken && !stage.busy) this.handOverSoon();
    const sameScene = data.look === known.look && data.openings === known.openings;
    if (sameSession && sameScene) stage.channel.accept(frame);
    else if (sameSession && frame.seq >= stage.channel.seq) stage.show(frame);
    // The server has restarted, or changed language behind a drag: our state is the newer.
    else stage.release();
  }

  destroy() {
    this.listeners.abort();
    clearTimeout(this.timer);
    this.socket.close();
    this.polling.destroy();
    this.stage.destroy();
  }

  handOverSoon() {
    if (this.left) return;
    this.waitingSince ??= performance.now();
    set(this.stage.root, { "data-unsaved": true });
    const patience = LONGEST_WAIT_MS - (performance.now() - this.waitingSince);
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.handOverOnceAnswered(),
      this.socket.open ? Math.min(PAUSE_MS, patience) : 0,
    );
  }

  handOverOnceAnswered() {
    const patient = performance.now() - this.waitingSince < SOCKET_PATIENCE_MS;
    if (this.stage.busy && this.socket.open && patient) {
      this.timer = setTimeout(() => this.handOverOnceAnswered(), LOOK_AGAIN_MS);
    } else this.handOver();
  }

  handOver() {
    if (!this.waitingSince) return;
    this.stopWaiting();
    const { frame, busy, channel } = this.stage;
    const addressSuffices = typeof frame.address === "string" && !busy && !this.overtaken;
    this.unacknowledged = !addressSuffices;
    if (addressSuffices) writeQuery(frame.address);
    else this.props.setStateValue("request", channel.request());
  }

  // What Streamlit is handed while its connection is down is lost. A drag hands over at its end.
  handOverAgain() {
    if (this.unacknowledged && !this.stage.held) this.handOverSoon();
  }

  stopWaiting() {
    clearTimeout(this.timer);
    this.waitingSince = null;
    set(this.stage.root, { "data-unsaved": false });
  }

  // From here on this page must not be rerun, as that would cancel the change of page.
  leave({ page, query }, clicks) {
    if (this.left) return;
    this.left = true;
    this.stopWaiting();
    const mine = (journey = { page, clicks, underWay: true });
    // If the page has still not changed, the clicker may try again.
    setTimeout(() => (this.left = mine.underWay = false), LONGEST_JOURNEY_MS);
    this.props.setTriggerValue("leave", { page, query });
  }

  arrive() {
    const arrived = journey?.page === this.props.data.name;
    const clicks = arrived ? journey.clicks : [];
    if (arrived || !journey?.underWay) journey = null;
    for (const way of clicks) this.stage.click(way);
  }
}

export default component(Mount);
