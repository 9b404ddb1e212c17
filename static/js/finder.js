// The quick finder: results as one types, the arrow keys and Enter. find.js fetches this on first use.
const finder = document.getElementById("finder");
const box = finder.querySelector("input");
const list = document.getElementById("finder-hits");
const status = finder.querySelector("[role=status]");
const PAUSE_MS = 120;
const PATIENCE_MS = 15000;
let timer;
let asking;
// What the list answers, and whether Enter is waiting for it to catch up with the box.
let listed = null;
let entered = finder.hasAttribute("data-entered");

const options = () => [...list.querySelectorAll("[role=option]")];
const chosen = () => list.querySelector("[aria-selected=true]");

function choose(option) {
  for (const each of options()) each.setAttribute("aria-selected", each === option);
  box.setAttribute("aria-activedescendant", option?.id ?? "");
  option?.scrollIntoView({ block: "nearest" });
}

function show(html, words) {
  list.innerHTML = html;
  htmx.process(list);
  status.textContent = words;
  box.setAttribute("aria-expanded", options().length > 0);
  choose(options()[0]);
}

async function search() {
  clearTimeout(timer);
  asking?.abort();
  const typed = box.value.trim();
  const mine = (asking = new AbortController());
  const patience = setTimeout(() => mine.abort(), PATIENCE_MS);
  const html = typed && (await answer(typed, mine.signal).catch(() => null));
  clearTimeout(patience);
  if (mine !== asking) return;
  listed = html === null ? null : typed;
  if (html === null) show("", "The table did not answer. Check your connection, and press Enter to try again.");
  else show(html, typed && !html.trim() ? "Nothing has all of those words." : "");
  if (entered && finder.open) chosen()?.click();
  entered = false;
}

async function answer(q, signal) {
  const response = await fetch(`${finder.dataset.results}?${new URLSearchParams({ q })}`, { signal });
  return response.ok && !response.redirected ? response.text() : null;
}

finder.addEventListener("input", () => {
  entered = false;
  listed = null;
  asking?.abort();
  asking = null;
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE_MS);
});

box.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing || event.keyCode === 229 || !(step || event.key === "Enter")) return;
  event.preventDefault();
  const all = options();
  if (step) return choose(all.at((all.indexOf(chosen()) + step) % all.length));
  if (listed === box.value.trim()) return chosen()?.click();
  entered = true;
  search();
});

// A link to another place on this page loads nothing, and Back may bring this page back as it is.
list.addEventListener("click", ({ target }) => target.closest("a") && finder.close());

search();
