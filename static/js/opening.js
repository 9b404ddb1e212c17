// Opening an NPC or a note on the Director's desk, keeping it up to date, and going back.
(() => {
  const page = document.getElementById("desk-open");
  if (!page) return;
  const findButton = document.getElementById("desk-find");
  const { finder, opener, stamper } = findButton.dataset;
  const dialog = document.getElementById("dialog");
  const RECENT = `opened:${draftStore.owner}`;
  const MOST_RECENT = 8;
  // Saving a note is no Event, so the stream brings no word of it.
  const CHECK_MS = 2000;
  const FINDER = "find";
  // What was open before, oldest first: the query that opens each, and how far it was scrolled.
  const trail = [];
  page.setAttribute("hx-sync", "this:queue last");

  const shown = () => document.getElementById("opened");
  const current = () => shown() && (shown().dataset.asked ?? FINDER);
  const recent = () => tryStorage(() => localStorage.getItem(RECENT))?.split(",") ?? [];

  async function open(asked, { back = false, scrolled = 0, place = "" } = {}) {
    const from = { asked: current(), scrolled: page.scrollTop };
    const address = asked === FINDER ? `${finder}?${new URLSearchParams({ recent: recent() })}` : `${opener}?${asked}`;
    await htmx.ajax("GET", address, { source: page, target: page });
    if (!shown()) return;
    if (!back && from.asked && from.asked !== current()) trail.push(from);
    page.toggleAttribute("data-has-back", trail.length > 0);
    page.scrollTop = scrolled;
    const heading = document.getElementById(shown().dataset.place || place);
    if (page.contains(heading)) page.scrollTop = heading.getBoundingClientRect().top - page.getBoundingClientRect().top;
    if (current() === FINDER) return document.getElementById("desk-finding").focus();
    const opened = [...new Set([current(), ...recent()])].filter((each) => /^(member|note)=\d+$/.test(each));
    tryStorage(() => localStorage.setItem(RECENT, opened.slice(0, MOST_RECENT)));
  }

  // The query that opens a link's target on the desk, if it is one of this table's.
  function askedBy({ href, hash }) {
    const { origin, pathname, searchParams } = new URL(href);
    if (origin !== location.origin || !pathname.startsWith(location.pathname)) return null;
    const path = pathname.slice(location.pathname.length);
    const [, shelf, id] = path.match(/^(cast|journal)\/(\d+)\/$/) ?? [];
    if (id) return `${shelf === "cast" ? "member" : "note"}=${id}`;
    if (path === "handouts/") return hash.match(/^#handout-\d+/)?.[0].slice(1).replace("-", "=");
    const name = { "link/": searchParams.get("name"), "journal/new/": searchParams.get("title") }[path];
    return name ? new URLSearchParams({ name, heading: searchParams.get("heading") ?? "" }).toString() : null;
  }

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-back]") && trail.length) {
      const { asked, scrolled } = trail.pop();
      return open(asked, { back: true, scrolled });
    }
    const link = event.target.closest("#table :is(.written a[href], .name-link), a[data-opens]");
    const asked = link && askedBy(link);
    if (!asked || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    dialog.close();
    open(asked, { place: decodeURIComponent(link.hash.slice(1)) });
  });
  findButton.addEventListener("click", () => open(FINDER));

  // Enter takes the first that is found, once the list is that of what has been typed.
  let entered = false;
  function openFirst() {
    const [box, list] = [document.getElementById("desk-finding"), page.querySelector(".found")];
    if (!entered || !list || list.dataset.typed !== box.value.trim()) return;
    entered = false;
    list.querySelector("a")?.click();
  }
  page.addEventListener("keydown", ({ target, key, isComposing }) => {
    if (target.id !== "desk-finding" || isComposing) return;
    entered = key === "Enter";
    if (key === "ArrowDown") page.querySelector(".found a")?.focus();
    openFirst();
  });
  document.addEventListener("htmx:after:settle", openFirst);

  // The Director is about to speak as them, so the keyboard goes back to the talk box or the stage.
  document.addEventListener("speaker-chosen", async ({ detail: { member } }) => {
    if (document.querySelector(`#panel-leads #member-${member}`)) return;
    // On a phone the desk would take the place of the story that is being typed into.
    if (document.activeElement.closest("#talk") && !page.closest(".desk").offsetParent && document.getElementById("talk").offsetParent) return;
    const giveBack = ({ relatedTarget }) => relatedTarget?.offsetParent && relatedTarget.focus({ preventScroll: true });
    page.addEventListener("focus", giveBack);
    await open(`member=${member}`);
    page.removeEventListener("focus", giveBack);
  });

  let checking = false;
  async function check() {
    const { asked, stamp } = shown()?.dataset ?? {};
    if (!stamp || checking || document.hidden || !page.offsetParent) return;
    checking = true;
    const answer = await fetch(stamper, { signal: AbortSignal.timeout(10000) }).catch(() => null);
    const now = answer?.ok ? await answer.text().catch(() => stamp) : stamp;
    checking = false;
    if (now === stamp || current() !== asked || page.matches(".htmx-request")) return;
    await htmx.ajax("GET", `${opener}?${asked}`, { source: shown(), target: shown(), swap: "outerMorph" });
    document.getElementById("desk-tab-open").textContent = page.querySelector("h2").textContent;
  }
  setInterval(check, CHECK_MS);
  document.addEventListener("htmx:sse:after:message", check);
  document.getElementById("desk-tab-open").addEventListener("click", () => setTimeout(check));

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    const { status, headers } = ctx.response;
    if (status !== 204) return;
    if (headers.has("Proscenium-Note")) {
      drafts.forget(ctx.sourceElement);
      dialog.close();
      open(`note=${headers.get("Proscenium-Note")}`);
    } else if (ctx.request.action.includes("/do/start_prepared_scene/")) {
      if (page.closest(".desk").offsetParent) document.getElementById("desk-tab-scene").click();
      document.getElementById("desk-raise").setAttribute("aria-pressed", false);
    }
  });
})();
