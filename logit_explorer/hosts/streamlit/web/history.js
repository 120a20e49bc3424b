// Keeps one history entry for each page visited, holding that page's latest link.
// Streamlit would add an entry for every drag, so that Back replayed them all.

export const ADDRESS_CHANGED = "le-address";

const pushState = history.pushState.bind(history);
let atLastGesture;

for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => (atLastGesture = new URL(location.href)), { capture: true });
}

export function writeQuery(query) {
  history.pushState(history.state, "", location.pathname + (query && `?${query}`));
}

history.pushState = (state, title, url) => {
  if (new URL(url, location.href).pathname === location.pathname) {
    history.replaceState(state, title, url);
  } else {
    // On a change of page, Streamlit first puts the new page's query on the old page's entry.
    if (atLastGesture?.pathname === location.pathname) {
      history.replaceState(state, title, atLastGesture);
    }
    atLastGesture = null;
    pushState(state, title, url);
  }
  dispatchEvent(new Event(ADDRESS_CHANGED));
};
