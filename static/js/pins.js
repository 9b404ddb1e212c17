// Whatever else sticks to the top of a page, or is scrolled to, keeps clear of the consequences.
(() => {
  const pins = document.getElementById("panel-consequences");
  new ResizeObserver(() => {
    const height = getComputedStyle(pins).position === "sticky" ? pins.offsetHeight : 0;
    document.documentElement.style.setProperty("--pinned", `${height}px`);
  }).observe(pins);
})();
