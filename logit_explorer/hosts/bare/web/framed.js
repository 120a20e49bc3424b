// The stage alone on a page. The host need only say how it differs from one that does nothing.

import { Stage } from "../../../web/stage.js";

const nothing = () => {};

export function framedStage(host, labels) {
  const main = document.body.appendChild(document.createElement("main"));
  main.className = "le-framed";
  const idle = { began: nothing, finished: nothing, completed: nothing, leave: nothing };
  const stage = new Stage(main, { ...idle, ...host });
  stage.setLabels(labels);
  return stage;
}
