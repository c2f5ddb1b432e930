// What the parts of a ProseArea share: finding each other, writing, and asking the server.

/** The parts of the ProseArea that holds `element`, or null. */
export function areaOf(element) {
  const root = element.closest?.(".prose-area");
  if (!root) return null;
  const box = root.querySelector("textarea");
  const part = (name) => document.getElementById(`${box.id}-${name}`);
  return { root, box, part };
}

/** Type `text` over a range, so that the browser's own undo takes it back. */
export function type(box, text, start = box.selectionStart, end = box.selectionEnd) {
  box.focus();
  box.setSelectionRange(start, end);
  if (!document.execCommand("insertText", false, text)) replace(box, text, start, end, "end");
}

/** Change a range and leave the focus and the caret where they are. */
export function replace(box, text, start, end, caret = "preserve") {
  box.setRangeText(text, start, end, caret);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

export function complain({ part }, message) {
  part("faults").append(Object.assign(document.createElement("p"), { textContent: message }));
}

const EXPIRED = "Your login has expired. Log in again in another tab: what you typed is still here.";
const FAILURES = {
  0: EXPIRED,
  403: "That was refused. Your login or your role may have changed.",
  413: "That is too large.",
  507: "The server’s disk is full. Tell the site’s owner.",
};

/** Like `fetch`, but whatever goes wrong is thrown in words for the writer. */
export async function ask(url, { fields, accept = "application/json" } = {}) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  // The server queues multipart bodies with the uploads, and a preview should not wait there.
  const body = fields && (Object.values(fields).some((value) => value instanceof File) ? new FormData() : new URLSearchParams());
  for (const [name, value] of Object.entries(fields ?? {})) body.append(name, value);
  const request = { method: body ? "POST" : "GET", body, redirect: "manual", headers: { Accept: accept, "X-CSRFToken": token } };
  const response = await fetch(url, request).catch(() => {
    throw new Error("The server cannot be reached. Check the connection and try again.");
  });
  if (!response.ok) throw new Error(FAILURES[response.status] ?? "The server could not do that. Try again.");
  return response;
}
