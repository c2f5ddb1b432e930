// Leaves no page for the browser's next user, or for a DM who now views as a player.

// Some browsers keep even a `no-store` page for the Back button.
addEventListener("pagehide", ({ persisted }) => (document.documentElement.hidden = persisted));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// The page that follows a logout tells the other tabs, and they go to the login page too.
const tabs = new BroadcastChannel("logged-out");
addEventListener("submit", ({ target }) => target.matches("[data-logs-out]") && sessionStorage.setItem("logging-out", "1"));
if (sessionStorage.getItem("logging-out") && !document.querySelector("[data-logs-out]")) tabs.postMessage(null);
sessionStorage.removeItem("logging-out");
tabs.addEventListener("message", () => {
  document.body.replaceChildren();
  location.replace(location.pathname + location.search);
});
