// The card of one link. `link_cards.js` says when to show it.
const LEAVING_MS = 300;
const PATIENCE_MS = 4000;
const GAP = 6;
const card = Object.assign(document.createElement("div"), { id: "link-card", role: "group", ariaLabel: "About this link" });
let link, styled, timer;

export const isFor = (other) => link === other;

function loadStyle(href) {
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(sheet);
  return new Promise((loaded, failed) => Object.assign(sheet, { onload: loaded, onerror: failed }));
}

// It is asked for each time, since what the reader may know can change. False if it cannot be had.
export async function show(wanted, address, stylesheet, byTap) {
  if (link === wanted) return true;
  hide();
  link = wanted;
  let html;
  try {
    const asked = fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
    const [response] = await Promise.all([asked, (styled ??= loadStyle(stylesheet))]);
    html = response.ok && (await response.text());
  } catch {
    styled = null;
  }
  if (link !== wanted) return true;
  if (!html) {
    hide();
    return false;
  }
  if (byTap || link.matches(":hover, :focus")) draw(html);
  else hide();
  return true;
}

function draw(html) {
  card.innerHTML = html;
  const open = card.querySelector("a");
  open.href = link.href;
  // At a Director's table it opens on the desk, as the link would.
  open.toggleAttribute("data-opens", Boolean(link.closest("#table")));
  // Outside an open dialog nothing can be pressed, and inside a panel an update would remove it.
  (link.closest("dialog, main") ?? document.body).append(card);
  link.setAttribute("aria-describedby", "link-card-words");
  place();
}

function place() {
  if (!card.isConnected) return;
  const lines = [...link.getClientRects()];
  const [first, last] = [lines[0], lines.at(-1)];
  if (!last || last.bottom < 0 || first.top > innerHeight) return hide();
  const over = first.top - GAP - card.offsetHeight;
  const fits = last.bottom + GAP + card.offsetHeight < innerHeight;
  card.style.top = `${fits || over < 0 ? last.bottom + GAP : over}px`;
  card.style.left = `${Math.max(GAP, Math.min(last.left, innerWidth - card.offsetWidth - GAP))}px`;
}

function hide() {
  clearTimeout(timer);
  link?.removeAttribute("aria-describedby");
  link = null;
  card.remove();
}

const isOurs = (element) => link?.contains(element) || card.contains(element);

// The pointer has time to cross from the link to the card.
document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "touch" || !link) return;
  clearTimeout(timer);
  if (!isOurs(target)) timer = setTimeout(hide, LEAVING_MS);
});
document.addEventListener("pointerdown", ({ target }) => isOurs(target) || hide());
document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && !isOurs(target) && hide());
document.addEventListener("click", ({ target }) => isOurs(target) && target.closest("a") && setTimeout(hide));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !card.isConnected) return;
  event.preventDefault(); // It closes the card, and not the dialog around it.
  hide();
}, true);
document.addEventListener("scroll", place, true);
document.addEventListener("htmx:after:settle", place);
addEventListener("resize", place);
addEventListener("pagehide", hide);
