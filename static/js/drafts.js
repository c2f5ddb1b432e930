// Keeps what is typed into the journal's editor in this browser, until the server has it.

const PREFIX = "draft ";
const KEPT_FOR = 30 * 24 * 60 * 60 * 1000;
const shelf = document.querySelector("meta[name=draft-shelf]").content;
const mine = `${PREFIX}${shelf} `;
const slot = mine + location.pathname + location.search;
const form = document.getElementById("page-form");

// A browser may refuse storage altogether, or have run out of it.
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

const read = (key) => attempt(() => JSON.parse(localStorage.getItem(key)));
const store = (key, draft) => attempt(() => localStorage.setItem(key, JSON.stringify(draft)) ?? true);
const drop = (key) => attempt(() => localStorage.removeItem(key));
const keys = (start) => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(start))) ?? [];
const when = ({ at }) => new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

function tidy() {
  const saved = document.cookie.match(/(?:^|; )saved_draft=([^;]+)/)?.[1];
  document.cookie = "saved_draft=; path=/; max-age=0; samesite=lax";
  for (const key of keys(PREFIX)) {
    const draft = read(key);
    if (!draft?.fields || draft.fields.once[0] === saved || Date.now() - draft.at > KEPT_FOR) drop(key);
  }
}

// The editor

const WRITTEN = ["title", "kind", "day", "text", "dm_text"];
const READERS = ["visibility", "readers"];
// A draft goes back with the version that it began from, so that later changes are merged.
const BOOKKEEPING = ["once", "seen", "drafted_at"];

function fields(names = [...WRITTEN, ...READERS, ...BOOKKEEPING]) {
  const data = new FormData(form);
  const present = names.filter((name) => form.elements.namedItem(name));
  return Object.fromEntries(present.map((name) => [name, data.getAll(name)]));
}

const content = () => JSON.stringify(fields([...WRITTEN, ...READERS]));

function fill(values, names) {
  for (const field of form.elements) {
    const value = names.includes(field.name) && values[field.name];
    if (!value) continue;
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = value.includes(field.value);
    else field.value = value[0];
  }
}

function edit() {
  // The browser's own memory of a form is for whoever presses Back.
  form.autocomplete = "off";
  const pristine = "unsaved" in form.dataset ? null : content();
  const changed = () => content() !== pristine;
  const state = document.getElementById("draft-state");

  function keep() {
    const needed = changed();
    if (!needed) drop(slot);
    const kept = needed && store(slot, { at: Date.now(), fields: fields() });
    state.hidden = !needed;
    state.textContent = kept ? "Draft kept on this device" : "This browser cannot keep a draft";
    // With a draft in hand, there is no need to ask before the page is left.
    form.toggleAttribute("data-typed", needed && !kept);
  }

  function restore(draft) {
    fill(draft.fields, "rescue" in form.dataset ? WRITTEN : [...WRITTEN, ...READERS]);
    if (!changed()) return drop(slot);
    fill(draft.fields, BOOKKEEPING);
    const notice = document.getElementById("draft-restored");
    notice.querySelector("time").textContent = when(draft);
    form.hidden = notice.hidden = false;
    if (form.elements.dm_text?.value) document.getElementById("dm-part").open = true;
    // The date's reading and the boxes' heights follow what is typed.
    for (const name of WRITTEN) form.elements.namedItem(name)?.dispatchEvent(new Event("input"));
  }

  if (!pristine) keep();
  else if (read(slot)) restore(read(slot));

  addEventListener("input", ({ target }) => target.form === form && keep());
  form.addEventListener("submit", keep);
  form.addEventListener("click", (event) => {
    const control = event.target.closest("[data-discard]");
    if (!control) return;
    if (changed()) {
      if (!confirm("Discard what you have typed?")) return event.preventDefault();
      drop(slot);
    }
    form.removeAttribute("data-typed");
    if (!control.href) location.reload();
  });
}

// The index

function list(section) {
  const rows = keys(mine).map((key) => {
    const draft = read(key);
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const row = make("li");
    row.append(
      make("a", { className: "grow", href: key.slice(mine.length), textContent: draft.fields.title[0].trim() || "Untitled" }),
      make("span", { className: "muted small", textContent: when(draft) }),
    );
    return row;
  });
  section.querySelector("ul").replaceChildren(...rows);
  section.hidden = rows.length === 0;
}

if (shelf) {
  tidy();
  if (form) edit();
  const section = document.getElementById("drafts");
  if (section) addEventListener("pageshow", () => list(section));
}
