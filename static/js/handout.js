// A handout that its reader has folded stays so from page to page, until it is shown afresh.
(() => {
  const panel = document.getElementById("panel-showing");
  if (!panel) return;
  const KEY = "folded handout";
  const current = () => panel.querySelector("details");
  const remember = (id) => tryStorage(() => sessionStorage.setItem(KEY, id));
  let shown = current()?.id;
  if (shown && tryStorage(() => sessionStorage.getItem(KEY)) === shown) current().open = false;
  else remember("");

  panel.addEventListener("toggle", ({ target }) => remember(target.open ? "" : target.id), true);

  // A phone's Story tab has no stage, so it shows a new handout until the reader moves on.
  document.querySelector(".tabs")?.addEventListener("click", () => panel.classList.remove("just-shown"));

  new MutationObserver(() => {
    if (current()?.id === shown) return;
    shown = current()?.id;
    remember("");
    if (!shown) return;
    current().open = true;
    panel.classList.add("just-shown");
    if (!document.activeElement.matches("input, textarea")) panel.scrollIntoView({ block: "nearest" });
  }).observe(panel, { childList: true, subtree: true, attributeFilter: ["id"] });
})();
