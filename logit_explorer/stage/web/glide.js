// Moves the picture from one frame to the next, so that the eye can follow a preset or a step.

const DURATION_MS = 550;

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
  const old = earlier.find(({ kind, name }) => kind === "plot" && name === panel.name);
  if (!old || panel.kind !== "plot") return panel;
  const mix = (a, b) => (a === null || b === null ? b : a + (b - a) * share);
  const unused = new Set(old.marks);
  const marks = panel.marks.map((mark) => {
    const twin = [...unused].find(({ kind, style }) => kind === mark.kind && style === mark.style);
    unused.delete(twin);
    if (twin?.x.length !== mark.x.length || mark.x.includes(null)) return mark;
    const [x, y] = ["x", "y"].map((axis) => mark[axis].map((to, i) => mix(twin[axis][i], to)));
    return { ...mark, x, y };
  });
  const handles = panel.handles.map((handle) => {
    const twin = old.handles.find(({ key }) => key === handle.key);
    if (!twin || handle.gain) return handle;
    const [x, y] = ["x", "y"].map((axis) =>
      mix(rescale(twin[axis], old[axis], panel[axis]), handle[axis]),
    );
    return { ...handle, x, y };
  });
  return { ...panel, marks, handles };
}

function rescale(value, [a, b], [c, d]) {
  return c + ((value - a) / (b - a)) * (d - c);
}
