// Loaded before the first paint, so a light page never flashes dark.
(() => {
  const root = document.documentElement;
  root.dataset.bsTheme = root.dataset.theme = tryStorage(() => localStorage.getItem("theme")) || "dark";

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-switch-theme]")) return;
    const theme = root.dataset.bsTheme === "dark" ? "light" : "dark";
    root.dataset.bsTheme = root.dataset.theme = theme;
    tryStorage(() => localStorage.setItem("theme", theme));
  });
})();
