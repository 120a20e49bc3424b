// Moves the picture from one frame to the next, so that the eye can follow a preset or a step.

import { spaceBetween } from "./glide3d.js";
import { pointsOf, withPoints } from "./shapes.js";

const DURATION_MS = 700;
const LOOK = ["kind", "colour", "dash", "thin", "faint", "fill", "size", "opacity"];

// Calls `draw` with the panels in between, and returns a function that stops it.
export function glide(from, to, draw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
    draw(to);
    return null;
  }
  const began = performance.now();
  let request;
  const tick = () => {
    const time = Math.min((performance.now() - began) / DURATION_MS, 1);
    const share = 1 - (1 - time) ** 3;
    draw(time < 1 ? to.map((panel) => between(from, panel, share)) : to);
    if (time < 1) request = requestAnimationFrame(tick);
  };
  tick();
  return () => cancelAnimationFrame(request);
}

function between(earlier, panel, share) {
  const old = earlier.find(({ kind, name }) => kind === panel.kind && name === panel.name);
  if (old?.camera && panel.camera) return spaceBetween(old, panel, share);
  if (!old || panel.kind !== "plot") return panel;
  const mix = (from, to) => from + (to - from) * share;
  const mixX = (from, to) => mix(rescale(from, old.x.span, panel.x.span), to);
  const mixY = (from, to) => mix(rescale(from, old.y.span, panel.y.span), to);

  const marks = twins(old.marks, panel.marks, LOOK).map(([twin, mark]) => {
    if (twin?.x.length !== mark.x.length || `${twin.breaks}` !== `${mark.breaks}`) return mark;
    const from = pointsOf(twin);
    const points = pointsOf(mark).map(([x, y], index) => [
      mix(from[index][0], x),
      mix(from[index][1], y),
    ]);
    return withPoints(mark, points);
  });
  const labels = twins(old.labels, panel.labels, ["colour", "anchor", "lift"]).map(
    ([twin, label]) =>
      twin ? { ...label, x: mix(twin.x, label.x), y: mix(twin.y, label.y) } : label,
  );
  const handles = twins(old.handles, panel.handles, ["key"]).map(([twin, handle]) =>
    twin ? { ...handle, x: mixX(twin.x, handle.x), y: mixY(twin.y, handle.y) } : handle,
  );
  const points = twins(old.points, panel.points, ["colour"]).map(([twin, group]) => {
    const members = twins(twin?.members ?? [], group.members, [0]).map(([from, [number, x, y]]) =>
      from ? [number, mixX(from[1], x), mixY(from[2], y)] : [number, x, y],
    );
    return { ...group, members };
  });
  return { ...panel, marks, labels, handles, points };
}

// Each new item, after the first unused old one that is alike in these fields.
function twins(olds, news, fields) {
  const unused = new Set(olds);
  return news.map((item) => {
    const twin = [...unused].find((old) => fields.every((field) => old[field] === item[field]));
    unused.delete(twin);
    return [twin, item];
  });
}

function rescale(value, [a, b], [c, d]) {
  return c + ((value - a) / (b - a)) * (d - c);
}
