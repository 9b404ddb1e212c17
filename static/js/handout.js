// A showing handout has room of its own: see handouts.css. One that its reader has folded stays so
// from page to page, until it is shown afresh.
(() => {
  const panel = document.getElementById("panel-showing");
  if (!panel) return;
  const KEY = "folded handouts";
  const all = () => [...panel.querySelectorAll(".showing")];
  const main = document.querySelector("main");

  // On a phone the page scrolls in the room that is left, and must not lose its place.
  function makeRoom() {
    const place = main.scrollTop || scrollY;
    const wanted = Boolean(panel.querySelector(".showing[open]")) && !document.getElementById("panel-handouts");
    if (wanted !== document.body.classList.contains("has-handout")) {
      document.body.classList.toggle("has-handout", wanted);
      main.scrollTop = place;
      scrollTo({ top: place, behavior: "instant" });
    }
    const folded = all().filter((each) => !each.open).map((each) => each.id);
    tryStorage(() => sessionStorage.setItem(KEY, folded));
  }

  function unfold(chosen) {
    for (const each of all()) each.open = each === chosen;
    panel.scrollTop = 0;
  }

  const folded = tryStorage(() => sessionStorage.getItem(KEY))?.split(",") ?? [];
  unfold(all().find((each) => !folded.includes(each.id)));
  makeRoom();

  let known = all().map((each) => each.id);
  new MutationObserver(() => {
    const fresh = all().find((each) => !known.includes(each.id));
    known = all().map((each) => each.id);
    if (fresh) unfold(fresh);
    makeRoom();
  }).observe(panel, { childList: true, subtree: true, attributeFilter: ["id"] });

  panel.addEventListener("toggle", ({ target }) => {
    if (target.matches(".showing[open]")) unfold(target);
    makeRoom();
  }, true);

  document.getElementById("unfold-handout")?.addEventListener("click", ({ target }) => {
    target.closest("details").open = false;
    unfold(all()[0]);
    makeRoom();
    panel.querySelector("summary").focus();
  });

  new ResizeObserver(() => {
    document.body.style.setProperty("--handout-height", `${panel.offsetHeight}px`);
  }).observe(panel);
})();
