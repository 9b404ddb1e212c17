// A link to a page or a Character shows a card on hover, on focus, or at a first tap.
// This only notices that. `link_card.js` and its stylesheet are fetched for the first card.
(() => {
  const { card: script, cardStyle, cardAddress } = document.currentScript.dataset;
  const HOVER_MS = 350;
  let pointer, timer, card;

  // The query that asks for its card.
  function askedBy(link) {
    const { pathname, searchParams } = new URL(link.href);
    const [, shelf, id] = pathname.match(/\/(cast|journal)\/(\d+)\/$/) ?? [];
    if (id) return { key: `${shelf === "cast" ? "member" : "note"}:${id}` };
    const name = searchParams.get(pathname.endsWith("/link/") ? "name" : "title");
    return name && { name };
  }

  function linkAt({ target }) {
    const link = target.closest?.("a.name-link:not(:has(img))");
    return link && askedBy(link) && link;
  }

  async function show(link, byTap) {
    card ??= await import(script).catch(() => null);
    const shown = await card?.show(link, `${cardAddress}?${new URLSearchParams(askedBy(link))}`, cardStyle, byTap);
    if (byTap && !shown) link.click();
  }

  document.addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);
  document.addEventListener("keydown", () => (pointer = ""), true);
  document.addEventListener("pointerover", (event) => {
    const link = event.pointerType !== "touch" && linkAt(event);
    clearTimeout(timer);
    if (link) timer = setTimeout(() => link.matches(":hover") && show(link), HOVER_MS);
  });
  document.addEventListener("focusin", (event) => !pointer && linkAt(event) && show(event.target));
  // Captured, so that nothing else acts on a first tap. On a Director's desk a tap is as quick as a card.
  document.addEventListener("click", (event) => {
    const link = event.isTrusted && pointer === "touch" && linkAt(event);
    clearTimeout(timer);
    if (!link || card?.isFor(link) || link.closest("#table:has(#desk-open)")) return;
    event.preventDefault();
    event.stopPropagation();
    show(link, true);
  }, true);
})();
