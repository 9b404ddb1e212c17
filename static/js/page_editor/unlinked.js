// Names that the World knows, and that stand unlinked in a page's text, are offered as buttons.
import { boxOf, eachEditor, post, say } from "./asking.js";

const PAUSE_MS = 900;
const MOST_SHOWN = 12;
// A long text is sent less often: a further millisecond for this many characters.
const CHARACTERS_A_MS = 100;

eachEditor((root) => {
  const box = boxOf(root);
  const offers = root.querySelector("[data-unlinked]");
  const hint = offers.firstChild;
  // The text that was last asked about, and its names. Each has `places`: [start, end, link].
  let [asked, names] = ["", []];
  let timer;
  let linking = false;

  async function refresh() {
    const text = box.value;
    if (text === asked) return;
    const body = new FormData();
    body.set("text", text);
    const answer = await (await post(root, root.dataset.finds, body)).json();
    if (box.value !== text) return;
    [asked, names] = [text, answer.names];
    draw();
  }

  function button(words, about, wanted) {
    const made = Object.assign(document.createElement("button"), { type: "button", className: "btn", onclick: () => link(wanted) });
    made.append(Object.assign(document.createElement("bdi"), { textContent: words }));
    if (about) made.append(" ", Object.assign(document.createElement("span"), { className: "dim", textContent: about }));
    return made;
  }

  function draw() {
    const about = ({ places, secret }) => [places.length > 1 && `×${places.length}`, secret && "secret"].filter(Boolean).join(" ");
    const each = names.slice(0, MOST_SHOWN).map((name) => button(`Link ${name.label}`, about(name), ({ label }) => label === name.label));
    const all = names.length > 1 ? [button(`Link all ${names.length}`, "", () => true)] : [];
    offers.replaceChildren(...(names.length ? [...all, ...each] : [hint]));
  }

  // As one edit, which one Undo takes back. Typing since the last answer has moved the places.
  async function link(wanted) {
    if (linking) return;
    linking = true;
    try {
      await refresh();
      const places = box.value === asked ? names.filter(wanted).flatMap((name) => name.places).sort(([a], [b]) => a - b) : [];
      if (places.length) replace(places);
      await refresh();
    } catch (error) {
      say(root, error.message, { failed: true });
    }
    linking = false;
  }

  function replace(places) {
    const parts = places.map(([start, , linked], at) => asked.slice(places[at - 1]?.[1] ?? start, start) + linked);
    box.focus({ preventScroll: true });
    box.setSelectionRange(places[0][0], places.at(-1)[1]);
    editor.type(box, parts.join(""));
  }

  // These are only offers, so one that fails says nothing.
  function later() {
    clearTimeout(timer);
    timer = setTimeout(() => root.isConnected && refresh().catch(() => null), PAUSE_MS + box.value.length / CHARACTERS_A_MS);
  }

  box.addEventListener("input", later);
  // The second tap of a double tap would land on the next name.
  offers.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  later();
});
