// A 3D chart part of the way from one frame to the next.

import { along, shareOf } from "./shapes.js";

const AXES = ["x", "y", "z"];

// `towards` tells the chart that only its marks' places differ from the last that it drew.
export function spaceBetween(old, panel, share) {
  const [was, is] = [old.layout.scene, panel.layout.scene];
  const mix = (from, to) => from + (to - from) * share;
  // An axis may have changed its range, so a mark sets out from where it was on the screen.
  const mixOn = (axis, from, to) => {
    if (typeof from !== "number" || to === null) return to;
    return mix(along(is[`${axis}axis`].range, shareOf(was[`${axis}axis`].range, from)), to);
  };
  const eachAxis = (item, moved) => ({
    ...item,
    ...Object.fromEntries(AXES.map((axis) => [axis, moved(axis)])),
  });

  const traces = panel.traces.map((trace, index) => {
    const twin = old.traces[index];
    if (trace.meta === "hollow") return trace; // Other points are now hollow; none has moved.
    if (twin?.type !== trace.type || twin.mode !== trace.mode || !twin.x.length) return trace;
    if (trace.type === "surface") {
      const mixRow = (row, y) => row.map((height, x) => mixOn("z", twin.z[y]?.[x], height));
      return { ...trace, z: trace.z.map(mixRow) };
    }
    if (isContinued(twin, trace)) {
      const last = Math.round(mix(twin.x.length, trace.x.length)) - 1;
      return eachAxis(trace, (axis) => trace[axis].map((_, at) => trace[axis][Math.min(at, last)]));
    }
    const origins = originsIn(twin, trace, is);
    return eachAxis(trace, (axis) =>
      trace[axis].map((to, at) => mixOn(axis, twin[axis][origins[at]], to)),
    );
  });
  const annotations = is.annotations.map((label, index) =>
    eachAxis(label, (axis) => mixOn(axis, was.annotations[index]?.[axis], label[axis])),
  );
  const layout = { ...panel.layout, scene: { ...is, annotations } };
  const [from, to] = [old.camera.viewpoint, panel.camera.viewpoint];
  const viewpoint = Object.fromEntries(
    Object.keys(to).map((name) => [name, mix(from[name], to[name])]),
  );
  return { ...panel, traces, layout, camera: { ...panel.camera, viewpoint }, towards: panel };
}

// Whether a trace is a path that has gone further, and so should grow along itself.
function isContinued(twin, trace) {
  const startsAlike = (axis) => twin[axis].every((value, at) => value === trace[axis][at]);
  return twin.x.length < trace.x.length && AXES.every(startsAlike);
}

// For each point, the old one from which it sets out. A polygon may have gained or lost corners.
function originsIn(twin, trace, scene) {
  const places = [...trace.x.keys()];
  if (trace.mode === "markers" && twin.x.length === trace.x.length) return places;
  const apart = (axis, from, to) => {
    const [low, high] = scene[`${axis}axis`].range;
    return (twin[axis][from] - trace[axis][to]) / (high - low);
  };
  return places.map((to) => {
    const distances = twin.x.map((_, from) =>
      Math.hypot(...AXES.map((axis) => apart(axis, from, to))),
    );
    return distances.indexOf(Math.min(...distances));
  });
}
