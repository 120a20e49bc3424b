// The text that a scene keeps in this browser, which all of its tabs share.

// Two tabs may write at nearly the same moment, and one then overwrites the other. So for this
// long, a tab remembers the events behind what it wrote, to apply them again.
const RECENT_MS = 3000;

export class Storage {
  text = null;
  blocked = false;
  recent = [];

  constructor(key) {
    this.key = key;
    this.refresh();
  }

  report() {
    return { text: this.text, blocked: this.blocked };
  }

  // Reads the text again, and returns whether it has changed.
  refresh() {
    const before = this.text;
    try {
      if (!this.blocked) this.text = localStorage.getItem(this.key);
    } catch {
      this.blocked = true;
    }
    return this.text !== before;
  }

  write(text, events) {
    if (text === null || text === this.text) return;
    this.text = text;
    const until = performance.now() + RECENT_MS;
    this.recent = this.recent.filter(isRecent);
    for (const event of events) if (isAnswer(event)) this.recent.push({ event, until });
    try {
      localStorage.setItem(this.key, text);
    } catch {
      this.blocked = true;
    }
  }

  takeRecentEvents() {
    const events = this.recent.filter(isRecent).map(({ event }) => event);
    this.recent = [];
    return events;
  }
}

const isRecent = ({ until }) => until > performance.now();

// An action whose name has a second word says what it is for, and so does no harm if repeated.
const isAnswer = ([verb, name]) => verb === "act" && name.includes(" ");
