// Offers names under the caret after `[[`. The focus stays in the box, as in a combobox.
import { areaOf, ask, type } from "./editing.js";

const OPEN_LINK = /\[\[([^[\]|\n]{0,200})$/;
const REST_OF_LINK = /^[^[\]|\n]*(?:(?=\|[^[\]\n]*\]\])|(\]\]))/;
const PAUSE = 80;

let asking = null; // the answer that is awaited; any other comes too late

function typedLink(box) {
  const before = box.value.slice(0, box.selectionStart);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const inCode = line.split("`").length % 2 === 0 || before.split(/^ {0,3}```/m).length % 2 === 0;
  return inCode ? undefined : line.match(OPEN_LINK)?.[1];
}

function close({ box, part }) {
  asking = null;
  part("suggestions").hidden = true;
  box.removeAttribute("aria-activedescendant");
  box.removeAttribute("aria-controls");
}

// A textarea does not tell where its caret is, so a copy of its text is laid out to see.
function place(list, box, position) {
  const mirror = Object.assign(document.createElement("div"), { className: "prose-mirror", textContent: box.value.slice(0, position) });
  const mark = mirror.appendChild(Object.assign(document.createElement("span"), { textContent: "[" }));
  const { font, padding } = getComputedStyle(box);
  Object.assign(mirror.style, { font, padding, width: `${box.clientWidth}px` });
  box.after(mirror);
  const below = Math.min(mark.offsetTop + mark.offsetHeight - box.scrollTop, box.offsetHeight);
  list.style.top = `${box.offsetTop + below + 6}px`;
  list.style.left = `${Math.max(0, Math.min(mark.offsetLeft, box.offsetWidth - list.offsetWidth))}px`;
  mirror.remove();
}

function highlight({ box, part }, option) {
  for (const each of part("suggestions").children) each.setAttribute("aria-selected", each === option);
  box.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function show(area, suggestions, typed) {
  const { box, part } = area;
  const list = part("suggestions");
  if (!suggestions.length) return close(area);
  const options = suggestions.map(({ name, note }, index) => {
    const option = Object.assign(document.createElement("div"), { id: `${list.id}-${index}` });
    option.setAttribute("role", "option");
    option.dataset.name = name;
    option.append(name, " ", Object.assign(document.createElement("small"), { textContent: note }));
    return option;
  });
  list.replaceChildren(...options);
  list.hidden = false;
  box.setAttribute("aria-controls", list.id);
  place(list, box, box.selectionStart - typed.length - 2);
  highlight(area, options[0]);
  part("status").textContent = `${options.length} to choose from. Arrows move, Enter links, Escape closes.`;
}

function offer(area) {
  const typed = typedLink(area.box);
  if (typed === undefined) return close(area);
  const answer = (asking = (async () => {
    await new Promise((wake) => setTimeout(wake, PAUSE));
    if (asking !== answer) return;
    // A link can be typed out in full, so a failure here is not worth an interruption.
    const url = `${area.root.dataset.suggestions}?${new URLSearchParams({ typed })}`;
    const { suggestions = [] } = await ask(url).then((response) => response.json(), () => ({}));
    if (asking === answer) show(area, suggestions, typed);
  })());
}

function choose(area, option) {
  const { box, part } = area;
  const typed = typedLink(box);
  if (typed === undefined || part("suggestions").hidden) return;
  const caret = box.selectionStart;
  const [rest = "", closing] = box.value.slice(caret).match(REST_OF_LINK) ?? [];
  const hasLabel = !closing && box.value[caret + rest.length] === "|" && REST_OF_LINK.test(box.value.slice(caret));
  type(box, option.dataset.name + (hasLabel ? "" : "]]"), caret - typed.length, caret + rest.length);
  close(area);
  part("status").textContent = `Linked to ${option.dataset.name}.`;
}

const inBox = (event) => event.target.matches?.(".prose-area textarea") && areaOf(event.target);

document.addEventListener("input", (event) => {
  const area = inBox(event);
  if (area && area.box === document.activeElement) offer(area);
});

document.addEventListener("keydown", async (event) => {
  const area = inBox(event);
  if (!area || event.isComposing) return;
  const list = area.part("suggestions");
  if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) return close(area);
  if (list.hidden || event.shiftKey || event.ctrlKey || event.metaKey) return;
  const current = () => list.querySelector("[aria-selected=true]");
  const keys = {
    ArrowDown: () => highlight(area, current().nextElementSibling ?? list.firstElementChild),
    ArrowUp: () => highlight(area, current().previousElementSibling ?? list.lastElementChild),
    Escape: () => close(area),
    // A quick typist is ahead of the list.
    Enter: () => asking.then(() => choose(area, current())),
    Tab: () => keys.Enter(),
  };
  if (!keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});

// The box keeps the focus, and a phone its keyboard.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".prose-suggestions, .prose-tools button:not([data-tool=preview])")) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const option = event.target.closest(".prose-suggestions [role=option]");
  if (option) choose(areaOf(option), option);
  else if (inBox(event)) close(inBox(event));
});
document.addEventListener("focusout", (event) => inBox(event) && close(inBox(event)));
