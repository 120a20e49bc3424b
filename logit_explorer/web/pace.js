// Spreads a drag's frames over the display's.
//
// Replies that come just as the display is redrawn fall now before it and now after, so that some
// display frames would get two of them and others none. The second of two waits, if it came so late.

const LATE_MS = 7;

export class Pacer {
  waiting = null;
  tick = null; // Set while the coming display frame has something new to show.

  constructor(show) {
    this.show = show;
  }

  offer(frame) {
    if (this.tick) {
      this.waiting = { frame, came: performance.now() };
      return;
    }
    this.waiting = null;
    this.tick = requestAnimationFrame(() => this.redrawing());
    this.show(frame);
  }

  redrawing() {
    const { waiting } = this;
    this.tick = null;
    if (!waiting) return;
    if (performance.now() - waiting.came > LATE_MS) {
      this.waiting = null;
      this.show(waiting.frame);
    } else setTimeout(() => this.waiting === waiting && this.offer(waiting.frame));
  }
}
