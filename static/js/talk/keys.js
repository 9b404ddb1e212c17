// The keys of the talk box, and of the dialog that edits a line.

// Safari ends a composition before the keydown of the Enter that ended it, and gives that key 229.
const isComposing = (event) => event.isComposing || event.keyCode === 229;

(() => {
  const form = document.getElementById("talk");
  const box = form.elements.text;
  const KEYBOARD_PX = 140;

  // A keyboard on the screen has no Shift+Enter, so there Enter makes a line and the button sends.
  // No browser says that one is up, but it takes a good part of the window's height.
  const tallest = new Map();
  function keyboardIsUp() {
    const height = visualViewport.height * visualViewport.scale;
    tallest.set(innerWidth, Math.max(height, innerHeight, tallest.get(innerWidth) ?? 0));
    return matchMedia("(pointer: coarse)").matches && height < tallest.get(innerWidth) - KEYBOARD_PX;
  }
  keyboardIsUp();
  visualViewport.addEventListener("resize", () => {
    if (keyboardIsUp() && document.activeElement === box) box.scrollIntoView({ block: "nearest" });
  });
  form.querySelector(".talk-send").addEventListener("mousedown", (event) => event.preventDefault());

  // On the window, so that a list of suggestions has had the key first.
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!target.matches?.("[data-enter-sends]") || event.defaultPrevented || isComposing(event)) return;
    if (event.shiftKey || event.altKey) return;
    if (key === "Enter" && !keyboardIsUp()) {
      event.preventDefault();
      if (!event.repeat) target.form.requestSubmit();
    } else if (key === "ArrowUp" && target === box && !box.value && !event.repeat) {
      event.preventDefault();
      talkOutbox.whenSent(() => htmx.ajax("GET", form.dataset.lastLine, { source: box, target: "#dialog", swap: "innerHTML" }));
    }
  });
  // An edit goes on from the end of the line.
  htmx.onLoad((root) => {
    for (const each of root.querySelectorAll("dialog [data-enter-sends]")) each.selectionStart = each.value.length;
  });
})();
