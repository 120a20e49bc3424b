// A lesson in an iframe. Its address stays as the author wrote it, so a reload starts it afresh.

import { html } from "../../../web/dom.js";
import { Socket } from "../../../web/socket.js";
import { framedStage } from "../../bare/web/framed.js";

export default function ({ name, language, lessons, complaint, frame, labels, socket, plotly }) {
  const address = ({ page, query }) =>
    `${lessons.includes(page) ? "./" : "../"}${page}?v=2&lang=${language}&${query}`;
  const transport = new Socket(new URL(socket, location.href), {
    accept: (frame) => stage.channel.accept(frame),
    reopened: () => stage.channel.reopened(),
    reachable: (yes) => stage.setReachable(yes),
    refused: () => {},
  });
  const leave = (destination) => location.assign(address(destination));
  const stage = framedStage({ name, transport, plotly, address, leave }, labels);
  if (complaint) {
    stage.root.before(html("p", { class: "le-message warning", role: "alert", text: complaint }));
  }
  stage.show(frame);
  transport.connect(`${name} ${language}`);
}
