// What the parts of a page's editor share.

export const editorOf = (element) => element.closest?.("[data-page-editor]");
export const boxOf = (root, name = "text") => root.querySelector(`[name=${name}]`);

// Now, and in each dialog that brings an editor.
export function eachEditor(start) {
  const started = new WeakSet();
  const look = () => document.querySelectorAll("[data-page-editor]").forEach((root) => started.has(root) || (started.add(root), start(root)));
  htmx.onLoad(look);
  look();
}

export function say(root, words, { beside = "text", failed = false } = {}) {
  Object.assign(root.querySelector(`[data-says=${beside}]`), { textContent: words, className: failed ? "rose" : "dim" });
}

// The answer to a POST. Anything else throws an Error whose message names the cause.
export async function post(root, address, body) {
  const headers = { "X-CSRFToken": root.closest("form").elements.csrfmiddlewaretoken.value };
  const response = await fetch(address, { method: "POST", headers, body }).catch(() => {
    throw new Error("The table did not answer. Check your connection and try again.");
  });
  if (response.ok) return response;
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) throw new Error((await response.text()).trim());
  if (response.status === 413) throw new Error("That was too large for the table to take.");
  throw new Error(response.status < 500 ? "Your seat or your sign-in has changed. Reload this page: your typing is kept." : "The server could not do that. Try again.");
}
