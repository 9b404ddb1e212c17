// A page's preview takes the place of its text, and follows the other boxes as they change.
import { boxOf, eachEditor, post, say } from "./asking.js";

eachEditor((root) => {
  const pane = root.querySelector("[data-preview]");
  const buttons = [...root.querySelectorAll("[data-shows]")];
  let pressed;
  let turn = 0;

  function lay(showing) {
    for (const each of buttons) each.ariaPressed = each === pressed;
    for (const each of root.querySelectorAll("[data-writes]")) each.hidden = showing;
    pane.hidden = root.querySelector("[data-stops]").hidden = !showing;
  }

  function write() {
    turn++;
    pressed = null;
    lay(false);
    pane.replaceChildren();
  }

  async function draw() {
    const mine = ++turn;
    const body = new FormData(root.closest("form"));
    body.set("as_players", pressed.dataset.shows);
    body.delete("seen");
    say(root, "Drawing the preview…");
    try {
      const html = await (await post(root, root.dataset.previews, body)).text();
      if (mine !== turn) return;
      pane.innerHTML = html;
      say(root, "");
      lay(true);
    } catch (error) {
      if (mine !== turn) return;
      write();
      say(root, `No preview. ${error.message}`, { failed: true });
    }
  }

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-shows], [data-stops]");
    if (!button) return;
    if (button === pressed || !buttons.includes(button)) {
      write();
      say(root, "");
      return boxOf(root).focus();
    }
    pressed = button;
    lay(!pane.hidden);
    draw();
  });
  root.addEventListener("change", () => pressed && draw());
  // A browser cannot point at a fault in a box that is hidden.
  root.addEventListener("invalid", write, true);
});
