// Each class has a shape as well as a colour. Outlines are relative to the dot's centre.

export function outline(style, radius) {
  const r = Math.round(radius * 10) / 10;
  const d = Math.round(radius * 12.5) / 10;
  const roles = style.split(" ");
  if (roles.includes("one")) return `m0 ${-d}l${d} ${d}l${-d} ${d}l${-d} ${-d}z`;
  if (roles.includes("two")) return `m0 ${-d}l${d} ${d + r}h${-2 * d}z`;
  return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}
