// Decides when a drag asks for a frame: once for each redraw of the display, and so long before a
// later redraw that the reply is in time for it. One that just missed would wait for the next.

// Without this event, the pointer's place is known only as a redraw begins, so waiting gains nothing.
export const PROMPT_MOVE = "pointerrawupdate";
const CAN_CHOOSE = `on${PROMPT_MOVE}` in window;

const SPARE_MS = 7; // A reply may be this much slower than usual, and still be in time.
const DRAWING_MS = 3; // No timer can fire so soon after a redraw begins.
const SHOWING_MS = 2; // Nor while a reply is being put on the page.
const REMEMBERED = 15;
const LEAST_KNOWN = 3;

export class Beat {
  trips = []; // How long replies have lately taken.
  gaps = []; // And the time from one redraw to the next.
  running = false;

  constructor(ask) {
    this.ask = ask;
  }

  start() {
    if (this.running) return;
    this.running = true;
    this.redrawn = this.due = null;
    this.tick = requestAnimationFrame((time) => this.redrawing(time));
  }

  stop() {
    this.running = false;
    cancelAnimationFrame(this.tick);
    this.timer = clearTimeout(this.timer);
  }

  answered(trip) {
    keep(this.trips, trip);
    if (this.due - performance.now() < SHOWING_MS) this.askNow();
  }

  // The browser puts replies and redraws before timers, so each first does what it would delay.
  askNow() {
    if (!this.timer) return;
    this.timer = clearTimeout(this.timer);
    this.ask();
  }

  redrawing(time) {
    this.askNow();
    this.tick = requestAnimationFrame((next) => this.redrawing(next));
    if (this.redrawn) keep(this.gaps, time - this.redrawn);
    this.redrawn = time;
    const delay = this.delay();
    // Also when the moment slips back before the last redraw, which would otherwise go without.
    const longSince = !this.due || time + delay - this.due > 1.5 * this.period();
    this.due = time + delay;
    if (!delay || longSince) this.ask();
    if (delay) this.timer = setTimeout(() => this.askNow(), this.due - performance.now());
  }

  period() {
    return middle(this.gaps);
  }

  // From the start of a redraw to the best moment to ask.
  delay() {
    if (!CAN_CHOOSE || Math.min(this.trips.length, this.gaps.length) < LEAST_KNOWN) return 0;
    const period = this.period();
    const allowed = middle(this.trips) + SPARE_MS;
    const delay = period - (allowed % period);
    return delay > DRAWING_MS ? delay : 0;
  }
}

function keep(latest, value) {
  latest.push(value);
  if (latest.length > REMEMBERED) latest.shift();
}

function middle(values) {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
}
