// A handout that its reader has folded stays so from page to page, until it is shown afresh.
(() => {
  const panel = document.getElementById("panel-showing");
  if (!panel) return;
  const KEY = "folded handout";
  const current = () => panel.querySelector("details");
  let shown = current()?.id;
  if (shown && sessionStorage.getItem(KEY) === shown) current().open = false;
  else sessionStorage.removeItem(KEY);

  panel.addEventListener("toggle", ({ target }) => sessionStorage.setItem(KEY, target.open ? "" : target.id), true);

  // A phone's Story tab has no stage, so it shows a new handout until the reader moves on.
  document.querySelector(".tabs")?.addEventListener("click", () => panel.classList.remove("just-shown"));

  new MutationObserver(() => {
    if (current()?.id === shown) return;
    shown = current()?.id;
    sessionStorage.removeItem(KEY);
    if (!shown) return;
    current().open = true;
    panel.classList.add("just-shown");
    if (!document.activeElement.matches("input, textarea")) panel.scrollIntoView({ block: "nearest" });
  }).observe(panel, { childList: true, subtree: true, attributeFilter: ["id"] });
})();
