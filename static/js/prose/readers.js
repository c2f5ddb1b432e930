// The editor says who will read the text, and a new handout starts hidden.

const form = document.getElementById("page-form");
const { kind, visibility, seen, chose_readers: chose } = form.elements;
const readers = document.querySelector("#read-by b");
const ticked = (name) => [...form.querySelectorAll(`[name=${name}]:checked`)].map((box) => box.labels[0].textContent.trim());

function update() {
  const isNewHandout = !seen.value && kind.value === "handout";
  if (isNewHandout && visibility.value === "everyone" && chose.value !== "True") visibility.value = "dm";
  const names = visibility.value === "chosen" ? [...ticked("readers"), readers.dataset.also] : ticked("visibility");
  readers.textContent = names.join(", ");
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "visibility") chose.value = "True";
  update();
});
// By then a draft has been put back.
addEventListener("DOMContentLoaded", update);
