// What a short window would otherwise hide at the table.
(() => {
  const table = document.getElementById("table");
  const wings = table.querySelector(".wings");
  const below = document.getElementById("below");
  const story = document.getElementById("story");
  const dock = document.getElementById("panel-dock");
  const sectionOf = (button) => document.getElementById(button.getAttribute("aria-controls"));

  // The foot of the left column names those of its sections that are below the fold.
  function nameWhatIsBelow() {
    const fold = wings.getBoundingClientRect().bottom;
    const buttons = [...below.children];
    for (const button of buttons) {
      const { top, bottom, height } = sectionOf(button).getBoundingClientRect();
      button.hidden = !height || Math.min(bottom, top + 100) <= fold + 1;
    }
    below.hidden = buttons.every((button) => button.hidden);
  }

  // A phone's Play tab drops older lines until the newest is clear of the dock.
  function fitLatestLines() {
    delete story.dataset.latest;
    if (table.dataset.tab !== "play" || getComputedStyle(dock).position !== "sticky") return;
    const fold = () => dock.getBoundingClientRect().top - table.scrollTop;
    for (const count of [2, 1]) {
      const { top, bottom } = story.getBoundingClientRect();
      if (top < fold() && bottom > fold()) story.dataset.latest = count;
    }
  }

  function update() {
    nameWhatIsBelow();
    fitLatestLines();
  }
  const soon = () => requestAnimationFrame(update);

  below.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    sectionOf(target).focus({ preventScroll: true });
    sectionOf(target).scrollIntoView({ block: "start" });
  });
  wings.addEventListener("scroll", nameWhatIsBelow, { passive: true });
  wings.addEventListener("toggle", ({ target }) => target.open && target.querySelector(".menu-items")?.scrollIntoView({ block: "nearest" }), true);
  document.addEventListener("htmx:sse:after:message", soon);
  const sizes = new ResizeObserver(soon);
  for (const each of [table, table.querySelector(".stage")]) sizes.observe(each);
})();
