// A roll from a text or the desk is shown beside its button, unless the story is in sight.
(() => {
  const ROLLS = /\/do\/roll_(dice|table|desk_table)\//;
  // A page without the story hears nothing of a line that is revealed or taken back.
  const AGAIN_MS = 5000;
  const result = Object.assign(document.createElement("output"), { className: "rolled no-print" });
  let tapped, anchor, address, html;

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-closes-result]")) {
      close();
      tapped?.focus();
    }
    // The dialog for real dice rolls for the button that opened it.
    else if (!target.closest("#dialog, #notices, .rolled")) tapped = target.closest(".roll, .formula-button, .desk-table button");
  }, true);

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    const sequence = ctx.response.headers.get("Proscenium-Sequence");
    if (!sequence) return;
    const { action } = ctx.request;
    if (ROLLS.test(action) && tapped && !storyShows()) {
      anchor = tapped.closest(".rolls, .desk-item, table, p, ul, ol");
      address = `${action.split("/do/")[0]}/rolled/?sequence=${sequence}`;
      result.replaceChildren();
      html = "";
      place();
    }
    refresh();
  });

  // On a phone the story's end, where the roll will land, may be scrolled away or covered.
  function storyShows() {
    const story = document.getElementById("story");
    if (!story) return false;
    const { left, width, bottom } = story.getBoundingClientRect();
    const inFront = document.elementFromPoint(left + width / 2, bottom - 10);
    return story.contains(tapped) || story.contains(inFront);
  }

  // A live update of the panel drops the result, which the server knows nothing of.
  function place() {
    if (!anchor?.isConnected) return;
    if (anchor.matches("li")) anchor.append(result);
    else anchor.after(result);
  }
  document.addEventListener("htmx:sse:after:message", () => address && !result.isConnected && place());

  function close() {
    address = null;
    result.remove();
  }

  async function refresh() {
    const asked = address;
    if (!asked || document.hidden) return;
    const response = await fetch(asked).catch(() => null);
    const text = response?.ok ? await response.text() : html;
    if (asked !== address || !response?.ok) return;
    if (!text) return close();
    if (text === html) return;
    const isNew = !html;
    result.innerHTML = html = text;
    htmx.process(result);
    if (isNew) result.scrollIntoView({ block: "nearest" });
  }
  setInterval(refresh, AGAIN_MS);
})();
