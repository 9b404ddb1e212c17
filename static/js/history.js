// Looking back. These pages are not redrawn by the stream, so they answer for their own buttons.
(() => {
  const page = document.querySelector("[data-reloads]");

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    const { status, headers } = ctx.response;
    if (!page || status !== 204 || headers.has("HX-Redirect")) return;
    const star = ctx.sourceElement.closest(".star");
    if (!star) return location.reload();
    const values = JSON.parse(star.getAttribute("hx-vals"));
    star.setAttribute("aria-pressed", values.starred);
    star.setAttribute("hx-vals", JSON.stringify({ ...values, starred: !values.starred }));
  });

  // The stream puts here the number of a line that was edited or unsaid. Talk in a fight has no id.
  const reworded = document.getElementById("reworded");
  document.addEventListener("htmx:sse:after:message", () => {
    const number = reworded?.textContent;
    if (!number) return;
    reworded.textContent = "";
    if (document.querySelector(`#event-${number}, [href$="#event-${number}"], .fight-told .speech`)) location.reload();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-print]")) print();
  });

  // A permanent link works without its fragment too.
  const focus = page?.dataset.focus;
  const moment = document.getElementById(`event-${focus}`) ?? document.getElementById(`scene-at-${focus}`);
  moment?.classList.add("pointed-at");
  addEventListener("load", () => moment?.scrollIntoView({ block: "center" }));
})();
