// Keeps the pop-up for waiting rolls within reach, and off whatever is being typed.

const calls = document.getElementById("calls");
const fold = document.getElementById("calls-fold");
const answered = document.getElementById("calls-answered");
const dialog = document.getElementById("dialog");

const TYPED_INTO = "textarea, input:not([type=checkbox], [type=radio])";
const RESULT_STAYS = 15_000;
const PUT_OFF = "calls-put-off";

const isOpen = () => fold.getAttribute("aria-expanded") === "true";
const setFolded = (folded) => fold.setAttribute("aria-expanded", !folded);

// Hidden, not removed: a link that has left the page could no longer open its panel.
function dismiss() {
  for (const result of answered.children) result.hidden = true;
}

function coversTyping() {
  const field = document.activeElement;
  if (!field.matches(TYPED_INTO) || calls.contains(field)) return false;
  const [a, b] = [calls, field].map((element) => element.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

// It moves to the other edge of the window, and folds up if that is not enough.
function giveWay() {
  if (!coversTyping()) return;
  calls.classList.toggle("across");
  if (!coversTyping()) return;
  setFolded(true);
  if (coversTyping()) calls.classList.toggle("across");
}

// Everything outside a modal dialog is inert, so the pop-up goes inside while one is open.
// Whoever opens one has seen what waits and chosen something else, so it folds until they are done.
let foldedForDialog = false;
new MutationObserver(() => {
  (dialog.open ? dialog : document.body).append(calls);
  if (foldedForDialog) setFolded(false);
  foldedForDialog = dialog.open && isOpen();
  if (foldedForDialog) setFolded(true);
  if (dialog.open) dismiss();
  calls.classList.remove("across");
  giveWay();
}).observe(dialog, { attributeFilter: ["open"] });

const seen = new Set();
let putAway;

function announce() {
  calls.classList.toggle("waiting", Boolean(calls.querySelector(".prompt")));
  const news = [...calls.querySelectorAll(".prompt")].filter(({ id }) => !seen.has(id));
  for (const { id } of news) seen.add(id);
  if (!news.length) return;
  const putOff = sessionStorage.getItem(PUT_OFF)?.split(" ") ?? [];
  const isOld = news.every(({ id }) => putOff.includes(id));
  setFolded(isOld);
  if (isOld) return;
  calls.classList.remove("across");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

calls.addEventListener("htmx:afterSettle", ({ target }) => {
  // Options outlast a fresh list, whose odds know nothing of them.
  for (const odds of target.querySelectorAll(".prompt [hx-trigger*=revisit]")) {
    if (odds.closest(".prompt").querySelector("[open]")) htmx.trigger(odds, "revisit");
  }
  if (target.matches(".prompt")) target.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
  announce();
  giveWay();
});
answered.addEventListener("htmx:oobAfterSwap", () => {
  clearTimeout(putAway);
  putAway = setTimeout(() => answered.matches(":hover, :focus-within") || answered.replaceChildren(), RESULT_STAYS);
});
answered.addEventListener("click", ({ target }) => target.closest("[data-dismiss]") && dismiss());
// “Later” holds from page to page, until another roll is called.
fold.addEventListener("click", () => {
  const later = isOpen();
  setFolded(later);
  sessionStorage.setItem(PUT_OFF, later ? [...seen].join(" ") : "");
});
document.addEventListener("focusin", giveWay);
document.addEventListener("input", giveWay);

// <button data-ticks="NAME" value="1 2"> ticks those boxes of its form, and clears the others.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-ticks]");
  if (!button) return;
  for (const box of button.form.querySelectorAll(`[name="${button.dataset.ticks}"]`)) {
    box.checked = button.value.split(" ").includes(box.value);
  }
  for (const name of ["input", "change"]) button.dispatchEvent(new Event(name, { bubbles: true }));
});
