// Small helpers that touch the page only where something changed.

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, attributes, children) {
  node.append(...children);
  return set(node, attributes);
}

// `text` is the node's text, `on…` is a listener, and null or false removes an attribute.
export function set(node, attributes) {
  const known = (node.known ??= {});
  for (const name in attributes) {
    const value = attributes[name];
    if (known[name] === value) continue;
    known[name] = value;
    if (name === "text") write(node, value);
    else if (name.startsWith("on")) node[name] = value;
    else if (value === null || value === undefined || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  return node;
}

// A new text node would make the browser test every `:has` rule of every ancestor again.
function write(node, text) {
  const only = node.firstChild === node.lastChild ? node.firstChild : null;
  if (text && only instanceof Text) only.data = text;
  else node.textContent = text;
}

// Give `parent` one child for each item. Children keep their identity, and so their focus.
export function sync(parent, items, keyOf, create, update) {
  const old = parent.byKey ?? new Map();
  const next = new Map(items.map((item, index) => [keyOf(item, index), item]));
  for (const [key, node] of old) if (!next.has(key)) discard(node);
  let place = parent.firstChild;
  for (const [key, item] of next) {
    const node = old.get(key) ?? create(item);
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
    next.set(key, node);
    update(node, item);
  }
  parent.byKey = next;
}

export const byPlace = (_, index) => index;

export const clamp = (value, [low, high]) => Math.min(Math.max(value, low), high);

// Removes a node, and lets each plot or chart in it free what it holds.
export function discard(node) {
  for (const inner of [node, ...node.querySelectorAll("[data-plot]")]) inner.free?.();
  node.remove();
}

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
let lastTap;

// Whether a click is the second of a double-click. Not every phone counts taps in `detail`.
export function isSecondClick(event) {
  if (event.detail > 1) return true;
  if (!event.detail || !matchMedia("(pointer: coarse)").matches) return false;
  const before = lastTap;
  lastTap = event;
  if (!before || event.timeStamp - before.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) < DOUBLE_TAP_PX;
}
