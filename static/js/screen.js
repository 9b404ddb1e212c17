// Nobody scrolls a TV, so each column is drawn as large as it can be and still fit.
(() => {
  const SCALES = [1.4, 1.25, 1.1, 1, 0.9, 0.8, 0.7, 0.62, 0.55, 0.5];

  function fit(column, scales) {
    for (const scale of scales) {
      column.style.setProperty("--fit", scale);
      if (column.scrollHeight <= column.clientHeight && column.scrollWidth <= column.clientWidth) return;
    }
  }

  function fitAll() {
    fit(document.getElementById("panel-showing"), SCALES);
    fit(document.querySelector(".stage"), SCALES);
    fit(document.querySelector(".wings"), SCALES.filter((scale) => scale <= 1));
  }

  // Whoever opened the screen must not roll by leaning on its keyboard.
  function disableFormulas() {
    for (const button of document.querySelectorAll(".formula-button:enabled")) button.disabled = true;
  }
  new MutationObserver(disableFormulas).observe(document.body, { childList: true, subtree: true, attributeFilter: ["disabled"] });
  disableFormulas();

  document.getElementById("stream").addEventListener("htmx:sse:after:message", () => requestAnimationFrame(fitAll));
  // A handout's picture takes its room only once it has loaded.
  document.addEventListener("load", fitAll, true);
  addEventListener("resize", fitAll);
  fitAll();
})();
