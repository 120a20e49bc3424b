// Carries events to Python and frames back. A request holds the last confirmed state and every
// event since, so it gives the same frame over the socket or through Streamlit, once or twice.

const STALLED_MS = 5000;
const REFUSED = 1008;

export class Channel {
  pending = [];
  failures = 0;

  constructor(path, onFrame, onRefused) {
    this.url = new URL(path, location.href);
    this.url.protocol = this.url.protocol.replace("http", "ws");
    this.onFrame = onFrame;
    this.onRefused = onRefused;
  }

  get open() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  connect(token) {
    this.close();
    const socket = (this.socket = new WebSocket(this.url));
    socket.onopen = () => {
      socket.send(token);
      this.flush();
    };
    socket.onmessage = ({ data }) => {
      this.landed();
      this.failures = 0;
      this.accept(JSON.parse(data));
      this.flush();
    };
    socket.onclose = ({ code }) => {
      if (code === REFUSED) this.onRefused();
      this.retry = setTimeout(
        () => this.connect(token),
        Math.min(100 * 2 ** this.failures++, 3000),
      );
    };
    this.reconnect = () => this.connect(token);
  }

  close() {
    clearTimeout(this.retry);
    this.landed();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  push(event) {
    const [verb, name] = event;
    const last = this.pending.at(-1)?.event;
    // Only the newest position of a moving thing matters.
    if (["drag", "slide"].includes(verb) && last?.[0] === verb && last[1] === name) {
      this.pending.pop();
    }
    this.pending.push({ seq: ++this.seq, event });
    this.flush();
  }

  request() {
    const events = this.pending.map(({ event }) => event);
    return JSON.stringify({ seq: this.seq, state: this.state, events });
  }

  flush() {
    if (this.inFlight || !this.pending.length || !this.open) return;
    this.inFlight = setTimeout(this.reconnect, STALLED_MS);
    this.socket.send(this.request());
  }

  landed() {
    clearTimeout(this.inFlight);
    this.inFlight = null;
  }

  // A late frame never replaces a newer one.
  accept(frame) {
    if (frame.seq > this.confirmed) this.adopt(frame);
  }

  adopt(frame) {
    this.confirmed = frame.seq;
    this.seq = Math.max(this.seq ?? 0, frame.seq);
    this.state = frame.state;
    this.pending = this.pending.filter(({ seq }) => seq > frame.seq);
    this.onFrame(frame);
  }
}
