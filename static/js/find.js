// Opens the quick finder. Its box is here at once, so no letter is lost while the rest is fetched.
(() => {
  const link = document.getElementById("find");
  if (!link) return;
  let finder;

  function open(event) {
    event.preventDefault();
    if (!finder) {
      finder = document.body.appendChild(document.getElementById("finder-parts").content.firstElementChild);
      finder.addEventListener("click", ({ target }) => (target === finder || target.closest("button")) && finder.close());
      finder.addEventListener("keydown", ({ key }) => finder.toggleAttribute("data-entered", key === "Enter"));
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: link.dataset.style }));
      import(link.dataset.script).catch(() => {
        finder.querySelector("p").textContent = "The finder did not load. Enter opens the search page.";
        finder.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.value && location.assign(`${link.href}?q=${encodeURIComponent(target.value)}`));
      });
    }
    finder.showModal();
    finder.querySelector("input").select();
    finder.dispatchEvent(new Event("input"));
  }

  link.addEventListener("click", (event) => event.ctrlKey || event.metaKey || event.shiftKey || open(event));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const typing = event.target.closest("input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]");
    // A dialog's box may keep the focus for a moment after it has closed.
    if ((!typing || typing.closest("dialog")) && !document.querySelector("dialog[open]")) open(event);
  });
})();
