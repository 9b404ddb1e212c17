// A `![[picture]]` has one address for everyone, so no update says that it was revealed or taken back.
// After one that may have done so, ask.
(() => {
  const MAY_CHANGE = /hx-target="#(panel-(showing|scenes|handouts)|event-\d+)"/;
  const PAUSE_MS = 1000;
  const tags = new Map();
  let timer;

  const pictures = () => [...document.querySelectorAll("img.embed")];
  const addressOf = (picture) => picture.src.split("&v=")[0];

  function show() {
    for (const picture of pictures()) {
      const address = addressOf(picture);
      const latest = `${address}&v=${tags.get(address)}`;
      if (tags.has(address) && picture.src !== latest) picture.src = latest;
    }
  }

  async function ask() {
    timer = null;
    for (const address of new Set(pictures().filter((each) => each.naturalWidth).map(addressOf))) {
      const response = await fetch(address, { method: "HEAD" }).catch(() => null);
      if (response?.ok) tags.set(address, response.headers.get("ETag")?.replace(/\D/g, ""));
    }
    show();
  }

  document.addEventListener("htmx:sse:after:message", ({ detail: { message } }) => {
    show();
    if (MAY_CHANGE.test(message.data)) timer ??= setTimeout(ask, PAUSE_MS);
  });
})();
