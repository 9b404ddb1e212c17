// A browser cuts a paste short at `maxlength`, and says nothing. Here the text is kept, and counted.
(() => {
  const SHOWN_FROM = 0.9;
  // By box. A live update puts the attribute back, and takes the counter away.
  const limits = new WeakMap();
  const counters = new WeakMap();

  function lift(box) {
    if (!box.hasAttribute?.("maxlength")) return;
    limits.set(box, box.maxLength);
    box.removeAttribute("maxlength");
  }

  // As the server counts: an emoji or a line break is one, and spaces at the ends are dropped.
  const lengthOf = (box) => [...("keepsSpaces" in box.dataset ? box.value : box.value.trim())].length;

  function count(box) {
    lift(box);
    if (!limits.has(box)) return;
    const [length, most] = [lengthOf(box), limits.get(box)];
    const over = length > most ? `${(length - most).toLocaleString("en")} too many` : "";
    const words = `${length.toLocaleString("en")} of ${most.toLocaleString("en")} characters${over && `: ${over}`}`;
    box.setCustomValidity(over && words);
    if (length < most * SHOWN_FROM) return counters.get(box)?.remove();
    if (!counters.has(box)) counters.set(box, document.createElement("output"));
    const counter = counters.get(box);
    // Read out only once it matters, not at every letter.
    Object.assign(counter, { className: `length${over && " rose"}`, ariaLive: over ? "polite" : "off", textContent: words });
    if (!counter.isConnected) box.after(counter);
  }

  for (const type of ["focusin", "beforeinput", "drop"]) document.addEventListener(type, ({ target }) => lift(target), true);
  document.addEventListener("input", ({ target }) => count(target));
  htmx.onLoad((root) => root.querySelectorAll("input, textarea").forEach(count));
})();
