// The stream: its state in the masthead, getting it back, and the phone's tabs.
(() => {
  const stream = document.getElementById("stream");
  const light = document.getElementById("connection");
  const title = document.title;
  const SILENCE_MS = 40000; // More than two missed heartbeats.
  const WORDS = { live: "Live", lost: "Reconnecting" };
  let connection, lastSequence, watchdog, grace;

  function show(state) {
    clearTimeout(grace);
    grace = null;
    if (light.dataset.state === state) return;
    light.dataset.state = state;
    light.firstElementChild.textContent = WORDS[state];
  }

  function heard() {
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, SILENCE_MS);
  }

  function reconnect() {
    show("lost");
    connection?.reader?.cancel().catch(() => {});
  }

  stream.addEventListener("htmx:sse:after:connection", (event) => {
    connection = event.detail.connection;
    show("live");
    heard();
  });
  // A reconnection that succeeds at once is not worth a flicker.
  stream.addEventListener("htmx:sse:before:connection", () => {
    grace ??= setTimeout(() => show("lost"), 1200);
  });
  stream.addEventListener("htmx:sse:error", ({ detail }) => {
    if (detail.status === 404) location.reload();
    else show("lost");
  });
  stream.addEventListener("reload", () => location.reload());
  addEventListener("offline", reconnect);
  addEventListener("online", () => connection?.delayCanceller?.());
  // A page brought back by the Back button has a stream that the browser cut.
  addEventListener("pageshow", (event) => event.persisted && reconnect());

  // The extension retries a stream that broke, but not one that never opened or that it gave up.
  function startAgain() {
    if (stream._htmx?.sse) return;
    show("lost");
    setTimeout(() => htmx.trigger(stream, "connect"), 2000);
  }
  stream.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (ctx.response?.status === 404) location.reload();
    else startAgain();
  });
  stream.addEventListener("htmx:sse:close", () => setTimeout(startAgain));
  stream.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (lastSequence) ctx.request.action = ctx.request.action.replace(/after=\d+/, `after=${lastSequence}`);
  });

  // While a finger is down, updates wait, so that no button moves out from under it.
  let pressing = null;
  document.addEventListener("pointerdown", () => {
    pressing = new Promise((resolve) => {
      const lifted = () => setTimeout(resolve, 30);
      document.addEventListener("pointerup", lifted, { once: true });
      document.addEventListener("pointercancel", lifted, { once: true });
      setTimeout(resolve, 1500);
    });
  }, true);

  stream.addEventListener("htmx:sse:before:message", ({ detail }) => {
    heard();
    lastSequence = detail.message.id || lastSequence;
    if (pressing) detail.waitUntil(pressing);
  });

  // Say that a card waits, on the browser's tab and on the phone's.
  function flag() {
    const asked = Boolean(document.querySelector(".asks-me"));
    const acting = Boolean(document.querySelector(".my-turn"));
    document.title = asked ? `● Your card · ${title}` : acting ? `● Your turn · ${title}` : title;
    document.querySelector(".tabs [data-tab=play]")?.classList.toggle("flagged", asked || acting);
    const owed = Boolean(document.querySelector(".loose-end.pressing"));
    document.querySelector(".tabs [data-tab=stage]")?.classList.toggle("flagged", owed);
  }
  stream.addEventListener("htmx:sse:after:message", flag);
  flag();

  for (const tab of document.querySelectorAll(".tabs [data-tab]")) {
    tab.addEventListener("click", () => {
      document.getElementById("table").dataset.tab = tab.dataset.tab;
      document.querySelector(".tabs [aria-current]").removeAttribute("aria-current");
      tab.setAttribute("aria-current", "true");
      // The Story tab hides the Scene, and with it the page's main heading.
      document.getElementById("story-heading").ariaLevel = tab.dataset.tab === "story" ? "1" : null;
    });
    if (tab.dataset.tab === new URLSearchParams(location.search).get("tab")) tab.click();
  }
})();
