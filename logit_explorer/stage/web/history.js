// Keeps one history entry for each page visited, holding that page's latest link.
// Streamlit would add an entry for every drag, so that Back replayed them all.

const pushState = history.pushState.bind(history);
const ON_THE_WAY_OUT_MS = 1000;
let replaced;

history.pushState = (state, title, url) => {
  const next = new URL(url, location.href);
  if (next.pathname === location.pathname) {
    replaced = { href: location.href, time: performance.now() };
    history.replaceState(state, title, url);
    return;
  }
  // On a change of page Streamlit first puts the new page's query on the old page's entry.
  const justNow = performance.now() - replaced?.time < ON_THE_WAY_OUT_MS;
  if (justNow && next.search === location.search) history.replaceState(state, title, replaced.href);
  replaced = null;
  pushState(state, title, url);
};
