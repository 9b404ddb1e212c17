// Keeps the keyboard's place while the page changes around it.
(() => {
  const dialog = document.getElementById("dialog");
  const notices = document.getElementById("notices");
  // The last control to have the focus, outside the dialog and the notices.
  let place;

  // A morph may turn one button into another, so a control is known by what it says and does.
  function meaning(control) {
    const address = control.getAttribute("hx-post") ?? control.getAttribute("hx-get") ?? "";
    const words = control.matches("button") ? (control.ariaLabel ?? control.firstChild?.textContent) : "";
    return control.id || [control.tagName, control.name, control.href, address.split("?")[0], words].join();
  }

  function idsAround(element) {
    const around = element.parentElement.closest("[id]:not(main)");
    return around ? [around.id, ...idsAround(around)] : [];
  }

  document.addEventListener("focusin", ({ target }) => {
    if (target.closest("dialog, #notices")) return;
    // As a dialog closes, the browser goes back to its opener, whatever that has become.
    if (target !== place?.control) place = { control: target, meant: meaning(target), ids: idsAround(target) };
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("dialog, #notices") && target !== document.activeElement) place = null;
  });

  function takes(element) {
    element?.focus({ preventScroll: true });
    return element === document.activeElement;
  }

  // Not on another button, which a second press of Enter would set off.
  function restOn(region) {
    if (region && !region.hasAttribute("tabindex")) region.tabIndex = -1;
    return takes(region);
  }

  function restore() {
    if (!place || dialog.open || notices.contains(document.activeElement)) return;
    const { control, meant, ids } = place;
    if (control.isConnected && meaning(control) === meant && control.checkVisibility?.() !== false && takes(control)) return;
    const regions = ids.map((id) => document.getElementById(id));
    const twins = [...(regions[0]?.querySelectorAll(control.tagName) ?? [])].filter((each) => meaning(each) === meant);
    if (twins.length === 1 && takes(twins[0])) return;
    const otherwise = [".asks-me", "#panel-dock", "main"].map((selector) => document.querySelector(selector));
    [...regions, ...otherwise].some(restOn);
  }

  document.addEventListener("htmx:sse:after:message", restore);
  document.addEventListener("htmx:after:settle", ({ target }) => target.closest?.("#story") && restore());
  dialog.addEventListener("close", restore);

  // A notice that offers something, such as "Do it anyway", would be a page of Tabs away.
  new MutationObserver(() => {
    const offers = notices.querySelector("button:not([data-dismiss])");
    if (offers && document.activeElement.matches("button:focus-visible")) notices.querySelector("[data-dismiss]").focus();
    else if (document.activeElement === document.body) restore();
  }).observe(notices, { childList: true });
})();
