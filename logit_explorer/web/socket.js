// A transport over a WebSocket. The server sends each frame as its changes from the one before.

const REFUSED = 1008;
const QUIET_MS = 600; // After this long with no word from the server, it is pinged.
const OVERDUE_MS = 1100; // A ping, or a new connection, that takes longer is reported.
const STALLED_MS = 5000; // And after this long, the socket is given up for a new one.

export class Socket {
  failures = 0;
  timers = {};

  // The listener has `accept(frame)`, `reopened()`, `reachable(yes)` and `refused()`.
  constructor(url, listener) {
    this.url = new URL(url);
    this.url.protocol = this.url.protocol.replace("http", "ws");
    this.listener = listener;
  }

  get open() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  send(text) {
    this.socket.send(text);
  }

  connect(token) {
    this.drop();
    this.token = token;
    this.frame = null;
    const socket = (this.socket = new WebSocket(this.url));
    this.expectWord();
    socket.onopen = () => {
      socket.send(token);
      socket.send("ping");
      this.listener.reopened();
    };
    socket.onmessage = ({ data }) => this.hear(data);
    socket.onclose = ({ code }) => {
      if (code === REFUSED) this.listener.refused();
      this.expectWord();
      const delay = Math.min(100 * 2 ** this.failures++, 3000);
      this.after("retry", delay, () => this.connect(this.token));
    };
  }

  hear(text) {
    this.failures = 0;
    this.cancel("overdue", "stalled");
    this.after("quiet", QUIET_MS, () => this.ping());
    this.listener.reachable(true);
    if (text === "pong") return;
    this.frame = patched(this.frame, JSON.parse(text));
    this.listener.accept(this.frame);
  }

  ping() {
    if (document.hidden) this.after("quiet", QUIET_MS, () => this.ping());
    else if (this.open) {
      this.send("ping");
      this.expectWord();
    }
  }

  expectWord() {
    if (!this.timers.overdue)
      this.after("overdue", OVERDUE_MS, () => this.listener.reachable(false));
    this.after("stalled", STALLED_MS, () => this.connect(this.token));
  }

  close() {
    this.drop();
    this.cancel("overdue");
  }

  drop() {
    this.cancel("retry", "quiet", "stalled");
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  after(name, delay, action) {
    clearTimeout(this.timers[name]);
    this.timers[name] = setTimeout(action, delay);
  }

  cancel(...names) {
    for (const name of names) this.timers[name] = clearTimeout(this.timers[name]);
  }
}

// The reverse of `changes` in render/wire.py. What has not changed stays the same object.
function patched(old, changes) {
  if ("=" in changes) return changes["="];
  if ("+" in changes) return changes["+"].map((added, index) => (old[index] ?? 0) + added);
  if ("&" in changes) return patched(old.split("&"), changes["&"]).join("&");
  if ("~" in changes) {
    const [start, between, end] = changes["~"];
    return old.slice(0, start) + between + old.slice(old.length - end);
  }
  const value = Array.isArray(old) ? [...old] : { ...old };
  for (const key in changes) value[key] = patched(old[key], changes[key]);
  return value;
}
