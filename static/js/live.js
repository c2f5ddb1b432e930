// Listens to the campaign's stream, fires `changed` on <body>, and says when it cannot.
import { catchUp, clear } from "./refresh.js";

const banner = document.getElementById("connection");
const address = banner.dataset.stream;

// The server beats every 10 s.
const SILENCE = 25_000;
const RETRY = 3_000;
const FINAL = ["removed", "logged-out"];

let source, heardAt, revision, retrying;

function show(state) {
  if (banner.dataset.state === state) return;
  if (state === "gone" || FINAL.includes(state)) clear();
  banner.dataset.state = state;
  for (const line of banner.children) line.hidden = line.dataset.when !== state;
}

function disconnect() {
  clearTimeout(retrying);
  source?.close();
  source = null;
}

// A browser allows six connections to one site, so a hidden tab must not hold one.
function connect() {
  disconnect();
  if (document.hidden) return;
  let answered = false;
  heardAt = Date.now();
  source = new EventSource(address);

  function hear({ type, data }) {
    answered = true;
    heardAt = Date.now();
    if (type === "changed") revision = data;
    if (banner.dataset.state !== "gone") show("live");
    catchUp(revision);
  }

  source.addEventListener("changed", hear);
  source.addEventListener("beat", hear);
  source.addEventListener("error", ({ target }) => {
    if (target.readyState === EventSource.CLOSED) return giveUpOrRetry();
    // The browser tries again by itself. A stream that merely ended is no news yet.
    if (!answered) show("offline");
    answered = false;
  });
}

// An EventSource does not tell why it was turned away.
async function standing() {
  try {
    const signal = AbortSignal.timeout(SILENCE);
    const { ok, type, status } = await fetch(address, { method: "HEAD", redirect: "manual", signal });
    if (type === "opaqueredirect") return "logged-out";
    return ok ? "live" : ({ 404: "removed", 507: "disk-full" }[status] ?? "offline");
  } catch {
    return "offline";
  }
}

async function giveUpOrRetry() {
  disconnect();
  const state = await standing();
  if (source) return;
  show(state === "live" ? "offline" : state);
  if (!FINAL.includes(state)) retrying = setTimeout(connect, RETRY);
}

// The page could not be fetched again: the fault is either the viewer's standing or the page's own.
document.addEventListener("refresh:refused", async () => {
  const state = await standing();
  if (FINAL.includes(state)) disconnect();
  show(state === "live" ? "gone" : state);
});
document.addEventListener("refresh:failed", () => {
  if (FINAL.includes(banner.dataset.state)) return;
  disconnect();
  show("offline");
  retrying = setTimeout(connect, RETRY);
});
document.addEventListener("refresh:done", () => banner.dataset.state === "gone" && show("live"));

// By the clock, because timers stand still while a device sleeps.
setInterval(() => {
  if (!source || Date.now() - heardAt < SILENCE) return;
  show("offline");
  connect();
}, 1_000);

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", connect);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
// They may have logged in again in another window.
addEventListener("focus", () => source || connect());
connect();
