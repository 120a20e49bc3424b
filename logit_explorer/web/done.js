// Which lessons this browser has been through. A key for each, so that tabs cannot clash.

export const DONE_CHANGED = "le-done-changed";

const keyFor = (lesson) => `logit-explorer.done.${lesson}`;

export function markDone(lesson) {
  if (isDone(lesson)) return;
  try {
    localStorage.setItem(keyFor(lesson), "1");
    dispatchEvent(new Event(DONE_CHANGED));
  } catch {
    // A browser that stores nothing shows no marks.
  }
}

export function isDone(lesson) {
  try {
    return localStorage.getItem(keyFor(lesson)) === "1";
  } catch {
    return false;
  }
}
