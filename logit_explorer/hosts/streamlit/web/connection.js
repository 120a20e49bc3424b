// Follows Streamlit's own connection to the server.

const STATE = "data-test-connection-state";

// Calls `restored` whenever the connection is back, until the signal is aborted.
export function watchConnection(restored, signal) {
  const app = document.querySelector(`[${STATE}]`);
  const dialogs = new MutationObserver(closeErrorDialog);
  const states = new MutationObserver(() => {
    if (app.getAttribute(STATE) === "CONNECTED") {
      dialogs.disconnect();
      restored();
    } else dialogs.observe(document.body, { childList: true, subtree: true });
  });
  states.observe(app, { attributeFilter: [STATE] });
  signal.addEventListener("abort", () => {
    states.disconnect();
    dialogs.disconnect();
  });
}

// It is in English and covers the page, and the stage has already said the same.
function closeErrorDialog() {
  if (!document.querySelector(".le-offline:not([hidden])")) return;
  const dialog = document.querySelector("[data-testid=stDialog]");
  if (dialog?.textContent.includes("Connection error")) dialog.querySelector("button")?.click();
}
