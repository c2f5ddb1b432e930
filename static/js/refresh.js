// Fetches the page again on `changed`: one request at a time, and at a moment that harms nothing.
import { empty, morph, unsaved } from "./morph.js";

const main = document.getElementById("main");
const on = (name, handler) => addEventListener(name, handler, true);
const tell = (name, detail) => htmx.trigger(document.body, name, detail);
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

const BACKGROUND = "Tenday-Background";
const PAUSE = 250;
const PATIENCE = 20_000;

// Moments to sit out: a press until its click, the viewer's own request, and leaving the page.

const sending = new Set();
let pressedUntil = 0;
let leavingUntil = 0;
const pressing = () => performance.now() < pressedUntil;
const busy = () => pressing() || sending.size > 0 || performance.now() < leavingUntil;

// Each has a limit, as a menu can swallow the release and a download never leaves.
on("pointerdown", () => (pressedUntil = performance.now() + 5_000));
on("pointerup", () => (pressedUntil = performance.now() + 100));
on("pointercancel", () => (pressedUntil = 0));
on("beforeunload", () => (leavingUntil = performance.now() + 2_000));
on("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "get") return;
  sending.add(xhr);
  xhr.addEventListener("loadend", () => sending.delete(xhr));
  setTimeout(() => sending.delete(xhr), 5_000);
});

async function sitOut(condition) {
  while (condition()) await sleep(25);
}

// Other people's changes

let shown = main.dataset.revision; // what <main> is a picture of; null once it has been cleared
let heard = shown; // the latest that the stream has told of
let due = false;
let catchingUp = false;
let fetching = null;

/** Fire `changed` soon, unless that has been done for this revision. A burst fires it once. */
export async function catchUp(revision) {
  due ||= revision !== heard || shown === null;
  heard = revision;
  if (catchingUp) return;
  catchingUp = true;
  while (due) {
    await sitOut(() => fetching || busy());
    due = false;
    tell("changed", { background: true });
    await sleep(PAUSE);
  }
  catchingUp = false;
}

// The stream is opened anew, and its first word makes up for the fetch that failed.
function tryAgain() {
  heard = null;
  tell("refresh:failed");
}

// Whatever listens for `changed` through htmx keeps the same manners.

const unasked = (config) => config?.triggeringEvent?.detail?.background;

on("htmx:configRequest", ({ detail }) => unasked(detail) && (detail.headers[BACKGROUND] = "1"));
on("htmx:sendError", ({ detail }) => unasked(detail.requestConfig) && tryAgain());
on("htmx:beforeOnLoad", (event) => {
  const { requestConfig, xhr } = event.detail;
  if (!unasked(requestConfig) || xhr.status === 204) return;
  if (xhr.status !== 200 || xhr.getResponseHeader("HX-Redirect")) {
    event.preventDefault();
    if (xhr.status >= 500) tryAgain();
  } else if (pressing()) {
    event.preventDefault();
    due = true;
    catchUp(heard);
  }
});

// What has been hidden or deleted leaves the screen.

const dialog = document.getElementById("dialog");
const panel = document.getElementById("panel");
const REFUSED = [403, 404];

const closePanel = () => unsaved(panel).length || dialog.close();

/** Take the page off the screen. It is asked for again whenever the stream speaks. */
export function clear() {
  shown = null;
  empty(main);
  closePanel();
  document.title = "Tenday";
}

// The page behind a panel may stay open to its viewer when what the panel shows does not.
let panelAddress = null;

on("htmx:afterSwap", ({ detail: { target, requestConfig, xhr } }) => {
  if (target === panel) panelAddress = requestConfig.verb === "get" ? xhr.responseURL : null;
});

async function checkPanel() {
  const address = dialog.open && panelAddress;
  if (!address) return;
  const asking = fetch(address, { method: "HEAD", headers: { [BACKGROUND]: "1" }, redirect: "manual" });
  // The page's own fetch reports a lost connection.
  const response = await asking.catch(() => null);
  if (REFUSED.includes(response?.status) && address === panelAddress && !sending.size) closePanel();
}

// Fetching

document.body.addEventListener("changed", async ({ detail }) => {
  const background = Boolean(detail?.background);
  if (background && shown === heard) return;
  if (background) checkPanel();
  fetching?.abort();
  const request = (fetching = new AbortController());
  const timer = setTimeout(() => request.abort(), PATIENCE);
  main.ariaBusy = background ? null : "true";
  try {
    await refresh(background, request.signal);
  } catch (error) {
    if (fetching !== request) return;
    if (!["TypeError", "AbortError"].includes(error.name)) throw error;
    tryAgain();
  } finally {
    clearTimeout(timer);
    if (fetching === request) fetching = main.ariaBusy = null;
  }
});

const staticVersion = (page) => page.querySelector("link[rel=icon]").getAttribute("href");

async function refresh(background, signal) {
  const here = location.pathname + location.search;
  // No GET can repeat the answer to a POST, so only what surrounds it follows the campaign.
  const elsewhere = background && main.dataset.surroundings;
  const headers = background ? { [BACKGROUND]: "1" } : {};
  const response = await fetch(elsewhere || here, { headers, signal, cache: "no-store", redirect: "manual" });
  if (response.type === "opaqueredirect" && !background) return location.assign(here);
  if (response.status >= 500) throw new TypeError(response.statusText);
  if (!response.ok) return tell("refresh:refused");

  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // Loading it anew also runs its scripts, which after an upgrade are not the ones running here.
  const isUpgraded = !elsewhere && staticVersion(page) !== staticVersion(document) && !document.querySelector("dialog[open]");
  if ((shown === null || isUpgraded) && !unsaved(document.body).length) return location.replace(elsewhere || here);

  // This parser runs no scripts, so it has taken <noscript> at its word.
  for (const fallback of page.querySelectorAll("noscript")) fallback.replaceChildren();
  await sitOut(background ? busy : pressing);
  signal.throwIfAborted();
  shown = page.getElementById("main").dataset.revision;
  document.getElementById("toasts").append(...page.getElementById("toasts").children);
  if (!elsewhere) document.title = page.title;
  morph(page, document.querySelectorAll(`#today, [data-live]${elsewhere ? "" : ", #main"}`));
}
