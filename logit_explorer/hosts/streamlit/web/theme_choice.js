// Streamlit stores the theme that was chosen in its menu for one address alone: the one that the
// tab was loaded at. This hands it to every page, so that a reload elsewhere keeps it.

const keyFor = (address) => `stActiveTheme-${address.pathname}-v2`;

export function spreadTheme(loadedAt, pages) {
  try {
    const choice = localStorage.getItem(keyFor(new URL(loadedAt)));
    if (!choice) return;
    for (const page of ["./", ...pages]) {
      localStorage.setItem(keyFor(new URL(page, loadedAt)), choice);
    }
  } catch {
    // A browser that blocks storage keeps no theme.
  }
}
