// Carries events to Python and frames back, over any transport. A request holds the last confirmed
// state and every event since, so it gives the same frame however often, and whichever way, it goes.

import { Beat } from "./beat.js";
import { Pacer } from "./pace.js";

// At the display's rate, this keeps a drag smooth over a round trip of a quarter of a second.
const MOST_IN_FLIGHT = 16;
const MOVES = ["drag", "slide", "camera"];

export class Channel {
  pending = []; // Events that no frame has confirmed, each as [seq, verb, name, value].
  inFlight = []; // Requests that have not been answered: each one's `seq`, and when it went.
  seq = 0;
  sent = 0;
  confirmed = 0;
  lastEvent = 0;
  dragged = null;
  storage = null;
  trustedFrom = 0; // Frames before this one were made from stored text that has since changed.
  beat = new Beat(() => this.send());
  pacer = new Pacer((frame) => this.take(frame));

  // The transport has `open` and `send(text)`, and calls `accept` and `reopened`.
  constructor(transport, onFrame) {
    this.transport = transport;
    this.onFrame = onFrame;
  }

  get waiting() {
    return this.seq > this.confirmed;
  }

  // Names the handle or slider that is held, or null once it is let go.
  hold(name) {
    this.dragged = name;
    if (name) this.beat.start();
    else this.beat.stop();
  }

  push(event) {
    const [verb, name] = event;
    const [, lastVerb, lastName] = this.pending.at(-1) ?? [];
    // Only the newest position of a moving thing matters.
    if (MOVES.includes(verb) && lastVerb === verb && lastName === name) this.pending.pop();
    this.lastEvent = this.seq + 1;
    this.pending.push([this.lastEvent, ...event]);
    this.ask();
  }

  // Asks for a frame, even if nothing has happened.
  ask() {
    this.seq++;
    this.flush();
  }

  request() {
    const { seq, state, pending, dragged, storage } = this;
    return JSON.stringify({ seq, state, events: pending, dragged, stored: storage?.report() });
  }

  // A mouse reports more often than the display is redrawn, so a drag waits for the beat.
  flush() {
    if (!this.dragged) this.send();
  }

  send() {
    const full = this.inFlight.length >= MOST_IN_FLIGHT;
    if (full || this.sent >= this.seq || !this.waiting || !this.transport.open) return;
    this.sent = this.seq;
    this.inFlight.push({ seq: this.seq, went: performance.now() });
    this.transport.send(this.request());
  }

  reopened() {
    this.inFlight = [];
    this.sent = 0;
    this.flush();
  }

  accept(frame) {
    if (!this.dragged) {
      this.take(frame);
      return;
    }
    const asked = this.inFlight.find(({ seq }) => seq === frame.seq);
    if (asked) this.beat.answered(performance.now() - asked.went);
    this.pacer.offer(frame);
  }

  // A late frame never replaces a newer one.
  take(frame) {
    this.inFlight = this.inFlight.filter(({ seq }) => seq > frame.seq);
    if (this.storage?.refresh()) this.startOver();
    if (frame.seq > this.confirmed && frame.seq >= this.trustedFrom) {
      const done = this.pending.filter(([seq]) => seq <= frame.seq).map(([, ...event]) => event);
      this.storage?.write(frame.store, done);
      this.adopt(frame);
    }
    this.flush();
  }

  adopt(frame) {
    const effects = frame.effects.filter(({ seq }) => seq > this.confirmed);
    this.confirmed = frame.seq;
    this.seq = Math.max(this.seq, frame.seq);
    this.state = frame.state;
    this.pending = this.pending.filter(([seq]) => seq > frame.seq);
    this.onFrame(frame, effects);
  }

  // Another tab has changed the stored text, perhaps over what we had just written.
  startOver() {
    this.trustedFrom = this.seq + 1;
    const again = this.storage.takeRecentEvents().map((event) => [this.confirmed + 1, ...event]);
    this.pending.unshift(...again);
    this.ask();
  }
}
