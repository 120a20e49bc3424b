// A button may bring a new layout or a dialog under the pointer. The second click of a double-click
// was meant for the button, so it must not press, tick or select what has come in its place.

let pressed = null; // The button under the first click, if there was one.

function guard(event) {
  const button = event.composedPath().find((node) => node.localName === "button") ?? null;
  if (event.detail === 1 && event.type === "mousedown") pressed = button;
  if (event.detail !== 2 || !pressed || button === pressed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardDoubleClicks() {
  for (const kind of ["mousedown", "click"]) addEventListener(kind, guard, { capture: true });
}
