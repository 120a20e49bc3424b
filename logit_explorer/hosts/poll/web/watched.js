// A stage whose scene also changes by itself, as a room does. The server then sends a frame unasked.

import { set } from "../../../web/dom.js";
import { Socket } from "../../../web/socket.js";
import { Stage } from "../../../web/stage.js";

const nothing = () => {};

export class WatchedStage extends Stage {
  reachable = true;
  heedsKeys = false;

  // `url` names the room, so that a proxy can send all who share it to one server.
  constructor(parent, url, host) {
    const transport = new Socket(url, {
      accept: (frame) => this.hear(frame),
      reopened: () => this.reopened(),
      reachable: (yes) => this.setReachable((this.reachable = yes)),
      refused: nothing,
    });
    const idle = { began: nothing, finished: nothing, completed: nothing, leave: nothing };
    super(parent, { name: "poll", transport, ...idle, ...host });
    // Until its first frame it shows nothing, and so nothing that a double-click could press.
    this.channel.state = "";
    this.guide.draw(null);
    set(this.root, { "data-flowing": true });
  }

  hear(frame) {
    this.host.heard?.(frame);
    if (frame.seq === this.channel.confirmed) this.channel.adopt(frame);
    else this.channel.accept(frame);
  }

  // The room may have moved on meanwhile.
  reopened() {
    this.channel.seq++;
    this.channel.reopened();
  }

  destroy() {
    this.host.transport.close();
    super.destroy();
  }
}
