// The outlines of dots, and the points of marks.

// Relative to the dot's centre.
export function outline(shape, radius) {
  const r = Math.round(radius * 10) / 10;
  const d = Math.round(radius * 12.5) / 10;
  if (shape === "diamond") return `m0 ${-d}l${d} ${d}l${-d} ${d}l${-d} ${-d}z`;
  if (shape === "triangle") return `m0 ${-d}l${d} ${d + r}h${-2 * d}z`;
  return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

const known = new WeakMap();

// A mark's points on the plot's grid. They come as steps, each from the point before.
export function pointsOf(mark) {
  if (!known.has(mark)) {
    let [x, y] = [0, 0];
    const points = mark.x.map((across, index) => [(x += across), (y += mark.y[index])]);
    known.set(mark, points);
  }
  return known.get(mark);
}

export function withPoints(mark, points) {
  const moved = { ...mark };
  known.set(moved, points);
  return moved;
}

// The pairs of points between which a line is drawn.
export function* segmentsOf(mark) {
  const points = pointsOf(mark);
  for (let index = 1; index < points.length; index++) {
    if (!mark.breaks.includes(index)) yield [points[index - 1], points[index]];
  }
}

// Hollow dots are a second mark that covers their solid twins, so a drag leaves the many alone.
export function byFill(mark) {
  if (!mark.hollow) return [mark];
  const hollow = pointsOf(mark).filter((_, index) => mark.hollow[index]);
  return [mark, withPoints({ ...mark, fill: "hollow" }, hollow)];
}

export const tenths = (pixels) => Math.round(pixels * 10) / 10;
export const shareOf = ([low, high], value) => (value - low) / (high - low);
export const along = ([low, high], share) => low + share * (high - low);
