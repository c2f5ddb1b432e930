// Brings parts of the page up to date in place, and leaves alone whatever the viewer is using.

const on = (name, handler) => document.addEventListener(name, handler, true);
const FIELD = "input, select, textarea";
const isFaulted = (element) => element.matches("form") && element.querySelector(".errorlist, .error[role=alert]");

const toggled = new WeakSet(); // <details> that the viewer has opened or closed
const rewritten = new WeakSet(); // what htmx has filled with something that the page's address lacks
const spent = new WeakSet(); // forms whose one-time key has been used

on("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) toggled.add(summary.parentElement);
});

const acted = (xhr) => /\bchanged\b/.test(xhr.getResponseHeader("HX-Trigger"));

// A preview, the answer to a search, or a form that has grown a row.
on("htmx:beforeSwap", ({ detail: { target, shouldSwap, requestConfig, xhr } }) => {
  const { elt, verb } = requestConfig;
  if (!shouldSwap || acted(xhr) || elt.matches("[hx-replace-url], [hx-push-url]")) return;
  if (verb === "get" || target === elt) rewritten.add(target);
  else if (target.closest("form")) rewritten.add(target.closest("form"));
});

// A form on the page whose answer has opened in the panel is finished there.
let handedOver = null;
document.getElementById("dialog").addEventListener("close", () => (handedOver = null));

on("htmx:beforeOnLoad", ({ detail: { elt, xhr, requestConfig } }) => {
  const sent = elt.closest("form");
  if (!sent || requestConfig.verb === "get") return;
  const form = sent.closest("#panel") ? handedOver : sent;
  handedOver = !acted(xhr) && requestConfig.target.id === "panel" ? form : handedOver;
  if (form && acted(xhr)) spend(form, form === sent && requestConfig.formData);
});

// A box that came empty is emptied at once, but for what was typed while the request was away.
function spend(form, data) {
  const boxes = [...form.querySelectorAll("textarea, [type=text]")].filter((box) => !box.defaultValue);
  for (const box of boxes) {
    const gone = data ? (data.get(box.name) ?? "") : box.value;
    if (box.value.startsWith(gone)) box.value = box.value.slice(gone.length);
  }
  form.toggleAttribute("data-typed", boxes.some((box) => box.value));
  rewritten.delete(form);
  spent.add(form);
}

// A request that failed may yet have acted, so its retry must carry the same key.
on("htmx:sendError", ({ target }) => target.closest("form")?.setAttribute("data-typed", ""));

// A form in use keeps its hidden fields too: they say what its user saw, and a clash is found by them.
function inUse(field) {
  const group = field.form ? [field.form] : [field, ...document.getElementsByName(field.name)];
  const typed = group.some((element) => element.hasAttribute("data-typed"));
  if (spent.has(field.form)) return typed && field.type !== "hidden";
  // The browser's Back button refills a field without an event.
  return typed || (!field.matches("select, [type=radio], [type=checkbox]") && field.value !== field.defaultValue);
}

function beforeNodeMorphed(old, fresh) {
  if (!(old instanceof Element)) return true;
  if (old.hasAttribute("hx-preserve") || rewritten.has(old)) return false;
  if (isFaulted(old) && !spent.has(old)) return false;
  if (!old.matches(FIELD) || old.name !== fresh.name) return true;
  if (old.matches("select:focus") && !spent.has(old.form)) return false;
  if (!inUse(old)) return true;
  if (!old.matches("select")) return false;
  const chosen = [...old.selectedOptions].map(({ value }) => value);
  // Were the choice to vanish, the form would quietly send another.
  if (!chosen.every((value) => [...fresh.options].some((option) => option.value === value))) return false;
  for (const option of fresh.options) option.toggleAttribute("selected", chosen.includes(option.value));
  return true;
}

function beforeAttributeUpdated(name, element, change) {
  if (name === "open") return change === "update" && !toggled.has(element);
  return name !== "data-typed";
}

// Elements are matched by id. One that leads somewhere is known by where, so that a form or a
// button never turns into its neighbour when a list shifts.

const LENT = "lent:";

function lendIds(root) {
  const seen = new Map();
  const lend = (element, name) => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    if (!element.hasAttribute("id")) element.setAttribute("id", `${LENT}${name}:${seen.get(name)}`);
  };
  for (const element of root.querySelectorAll("form, [hx-get], [hx-post]")) {
    const address = ["hx-post", "hx-get", "action"].map((name) => element.getAttribute(name)).find(Boolean);
    lend(element, `${element.localName}:${address?.split("?")[0]}`);
  }
  for (const field of root.querySelectorAll(`:is(${FIELD}, button)[name]`)) {
    const choice = field.matches("button, [type=radio], [type=checkbox]") ? field.value : "";
    lend(field, `${field.closest("form")?.getAttribute("id")}:${field.name}:${choice}`);
  }
}

// Rows that arrive above the window must not move what is being read, or typed into.

function holdScroll() {
  const inView = (element) => {
    const { top, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && top < innerHeight;
  };
  const candidates = [document.querySelector(`main :is(${FIELD}):focus`), ...document.querySelectorAll("main [id]")];
  const anchor = scrollY > 0 && candidates.find((element) => element && inView(element));
  const top = anchor && anchor.getBoundingClientRect().top;
  return () => {
    const moved = anchor && anchor.getClientRects().length ? anchor.getBoundingClientRect().top - top : 0;
    if (Math.abs(moved) >= 1) scrollBy({ top: moved, behavior: "instant" });
  };
}

// A page that its viewer may no longer see

const hasWork = (form) =>
  form.matches("[data-typed]") ||
  isFaulted(form) ||
  [...form.querySelectorAll("textarea")].some((box) => box.value !== box.defaultValue);

/** The forms in `region` that hold something typed and not yet saved. */
export const unsaved = (region) => [...region.querySelectorAll("form")].filter(hasWork);

/** Empty `region`, but for what has been typed there. A later `morph` fills it again. */
export function empty(region) {
  const kept = unsaved(region).map((form) => form.closest("[hx-preserve]") ?? form);
  const prune = (parent) => {
    for (const child of [...parent.childNodes]) {
      if (!kept.some((part) => child.contains(part))) child.remove();
      else if (!kept.includes(child)) prune(child);
    }
  };
  prune(region);
}

/** Make each of `regions` like the element of `page` that has its id. */
export function morph(page, regions) {
  const restoreScroll = holdScroll();
  const focused = document.activeElement;
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    if (!fresh) continue;
    [region, fresh].forEach(lendIds);
    Idiomorph.morph(region, fresh, { callbacks: { beforeNodeMorphed, beforeAttributeUpdated } });
    for (const element of region.querySelectorAll(`[id^="${LENT}"]`)) element.removeAttribute("id");
    for (const form of region.querySelectorAll("form")) spent.delete(form);
    htmx.process(region);
  }
  if (document.activeElement === document.body) focused.focus({ preventScroll: true });
  htmx.trigger(document.body, "refresh:done");
  restoreScroll();
}
