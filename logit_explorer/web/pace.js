// Over a network, a drag's frames come unevenly: two for one of the display's frames, and none
// for the next. Holding the second back until that next one keeps the motion smooth.

const LONGEST_STREAK = 30; // Of frames held back in a row. Then one is dropped, to catch up.

export class Pace {
  held = null;
  streak = 0;
  full = false; // Whether the display's next frame has its picture already.

  constructor(show) {
    this.show = show;
  }

  now(frame) {
    this.held = null;
    this.streak = 0;
    this.show(frame);
  }

  inTurn(frame) {
    if (!this.full) this.fill(frame, 0);
    else if (this.held || this.streak >= LONGEST_STREAK) this.now(frame);
    else this.held = frame;
  }

  fill(frame, streak) {
    Object.assign(this, { full: true, held: null, streak });
    this.show(frame);
    // The timeout runs once that display frame has been painted.
    requestAnimationFrame(() => setTimeout(() => this.next()));
  }

  next() {
    this.full = false;
    if (this.held) this.fill(this.held, this.streak + 1);
  }
}
