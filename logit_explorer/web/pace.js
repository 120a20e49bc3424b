// Spreads a drag's frames over the display's redraws.
//
// Replies that come just as the display is redrawn fall now before it and now after, so that some
// redraws get two of them and others none. Making the second wait evens that out, but every
// later reply then waits too. So it waits only if that happens often, and it came so late.

const LATE_MS = 7;
const SKIPS_A_SECOND = 2; // So many frames may be replaced before they are seen.

export class Pacer {
  waiting = null;
  tick = null; // Set while the coming redraw has something new to show.
  skips = []; // When frames were lately replaced.

  constructor(show) {
    this.show = show;
  }

  offer(frame) {
    const now = performance.now();
    this.skips = this.skips.filter((time) => now - time < 1000);
    if (this.tick && this.skips.length >= SKIPS_A_SECOND) {
      this.waiting = { frame, came: now };
      return;
    }
    if (this.tick) this.skips.push(now);
    this.waiting = null;
    this.tick ??= requestAnimationFrame(() => this.redrawing());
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
