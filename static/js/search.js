// Opens the search from any page, and moves through its hits with the arrow keys.
const finder = document.getElementById("finder");
const panel = document.getElementById("dialog");
const byId = (id) => document.getElementById(id);

function open() {
  // The search's own page has a box already.
  const onPage = !panel.open && byId("search-words");
  if (!onPage) {
    // Opened again, it comes above a panel that one of its hits opened.
    finder.close();
    finder.showModal();
  }
  const box = onPage || byId("finder-words");
  box.focus();
  box.select();
  // What was found last time may have changed since.
  if (!onPage && box.value) htmx.trigger(box.form, "input");
}

byId("to-search").addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open();
});

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.isComposing) return;
  const typing = event.target.closest("textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])");
  const wanted = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing;
  if (!wanted) return;
  event.preventDefault();
  open();
});

// Closing

byId("finder-close").addEventListener("click", () => finder.close());
finder.addEventListener("mousedown", ({ target, detail: clicks }) => target === finder && clicks === 1 && finder.close());
document.addEventListener("finished", () => finder.close());
addEventListener("pagehide", () => finder.close());

// A panel that is open may hold someone's typing, so a hit leaves for its own page instead.
finder.addEventListener("click", (event) => panel.open && event.target.closest("[hx-target='#panel']") && event.stopPropagation(), true);

// A toast would lie behind the dialog.
for (const name of ["htmx:sendError", "htmx:responseError"]) {
  finder.addEventListener(name, (event) => {
    event.stopPropagation();
    byId("finder-results").innerHTML = '<p class="notice error" role="alert">That got no answer. Check the connection and try again.</p>';
  });
}

// Keys. The focus itself moves, so Enter and a screen reader treat a hit as the link that it is.

document.addEventListener("keydown", (event) => {
  const scope = event.target.closest(".finder, .search-page");
  if (!scope || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const box = scope.querySelector("[name=q]");
  const stops = [box, ...scope.querySelectorAll("[data-hit]")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops.at((Math.max(stops.indexOf(event.target), 0) + step) % stops.length).focus();
  } else if (event.key === "Escape" && scope === finder) {
    // A search field would take the first press to empty itself.
    event.preventDefault();
    finder.close();
  } else if (event.target.matches("[data-hit]") && /^([^/]|Backspace)$/.test(event.key)) {
    box.focus();
  }
});

// Hits that arrive late replace the one that has the focus.
document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
  const scope = target.closest(".finder, .search-page");
  if (scope && document.activeElement === document.body) scope.querySelector("[data-hit]")?.focus();
});
