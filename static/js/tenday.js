// Conveniences on top of pages that work without them.
const dialog = document.getElementById("dialog");
const panel = document.getElementById("panel");
const on = (name, handler, capture = false) => document.addEventListener(name, handler, capture);

// The panel

on("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== panel) return;
  if (!dialog.open) dialog.showModal();
  (panel.querySelector("[aria-invalid=true]") ?? panel.querySelector("[autofocus]"))?.focus();
});
on("finished", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || panel.replaceChildren());
dialog.addEventListener("input", () => panel.firstElementChild?.setAttribute("data-typed", ""));
dialog.addEventListener("mousedown", ({ target }) => {
  if (target === dialog && !panel.querySelector("[data-typed]")) dialog.close();
});
document.querySelector("main [aria-invalid=true]")?.focus();

// A fast answer can put a fresh form under the second click of a double click.
on(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("button[type=submit], [hx-get]:not(main, form)")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// Failures

const FAILURES = {
  403: "That was refused. Reload the page: your login or your role may have changed.",
  404: "That is no longer there. Reload the page.",
};

function complain(text) {
  const note = Object.assign(document.createElement("p"), { textContent: text, role: "alert" });
  note.className = dialog.open ? "notice error" : "toast error";
  if (dialog.open) panel.querySelector(":scope > .notice.error")?.remove();
  (dialog.open ? panel : document.getElementById("toasts")).append(note);
  note.scrollIntoView({ block: "nearest" });
}

on("htmx:responseError", ({ detail }) =>
  complain(FAILURES[detail.xhr.status] ?? "The server could not do that. Try again."),
);
on("htmx:sendError", () => complain("The server cannot be reached. Check the connection and try again."));
on("animationend", ({ target, animationName }) => animationName === "toast" && target.remove());

// Filtering as you type: <input data-filter="ID"> hides the [data-words] rows of #ID that miss.

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function filter(input) {
  const list = document.getElementById(input.dataset.filter);
  const words = plain(input.value).split(/\s+/);
  for (const row of list.querySelectorAll("[data-words]")) {
    row.hidden = !words.every((word) => plain(row.dataset.words).includes(word));
  }
  list.classList.toggle("filtered", input.value.trim() !== "");
}

on("input", ({ target }) => target.dataset.filter && filter(target));

// What was unfolded or filtered stays so when the page fetches itself again.

let unfolded = [];
on("htmx:beforeSwap", () => {
  unfolded = [...document.querySelectorAll("details[id][open]")].map(({ id }) => id);
});
on("htmx:afterSwap", () => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  document.querySelectorAll("[data-filter]").forEach(filter);
});

// <button data-copy="ID"> copies the field #ID.

on("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard is only offered over HTTPS and on loopback; elsewhere the text stays selected.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  button.textContent = "Copied";
});

// <button data-sets="ID" value="10"> is a usual answer for the field #ID.

function markUsualAnswers() {
  for (const button of document.querySelectorAll("[data-sets]")) {
    button.ariaPressed = document.getElementById(button.dataset.sets).value === button.value;
  }
}

on("click", ({ target }) => {
  const button = target.closest("[data-sets]");
  if (!button) return;
  const field = document.getElementById(button.dataset.sets);
  field.value = button.value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
on("input", markUsualAnswers);
on("htmx:load", markUsualAnswers);
