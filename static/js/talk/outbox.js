// Sends the talk box's lines one at a time, in order, each under a key of its own.
//
// A line leaves the box at once, so that the next can be typed. If it fails, the lines behind it wait
// for a tap. A failed line that is alone goes back into the box, unless something else is there.
const talkOutbox = (() => {
  const form = document.getElementById("talk");
  const box = form.elements.text;
  const list = document.getElementById("outbox");
  const notices = document.getElementById("notices");
  const address = form.getAttribute("action");
  const SLOW_MS = 700;

  let storedAt = draftStore.owner && draftStore.find("outbox");
  // Oldest first. `failed` is "refused", or "unanswered" for a line that may have arrived.
  let lines = storedAt ? draftStore.get(storedAt).lines : [];
  // The refused line that is back in the box. It has left `lines`, but "Do it anyway" may send it.
  let refused;
  let sending = false;
  let slow;
  let afterwards;

  const isInBox = (line) => line.returned && box.value.trimStart().startsWith(line.text);
  const goesAlike = (line) => line.speaker === form.elements.speaker.value && line.to === form.elements.to.value;

  function fill(text) {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function store() {
    if (!draftStore.owner) return;
    if (lines.length) storedAt = draftStore.put("outbox", storedAt, { lines, at: Date.now() });
    else if (storedAt) draftStore.remove(storedAt);
  }

  function row(line) {
    const item = document.getElementById("unsent-line").content.firstElementChild.cloneNode(true);
    const [words, resends, drops] = item.querySelectorAll("textarea, button");
    item.querySelector("p").textContent = `${line.failed ? "Not sent" : "Waiting"}: ${line.label}`;
    Object.assign(words, { value: line.text, readOnly: line.failed !== "refused" });
    words.addEventListener("input", () => {
      line.text = words.value;
      notices.replaceChildren();
      store();
    });
    resends.hidden = !line.failed;
    resends.addEventListener("click", send);
    drops.hidden = sending && line === lines[0];
    drops.addEventListener("click", () => {
      notices.replaceChildren();
      settle(line);
      box.focus();
    });
    return item;
  }

  function draw() {
    const shown = slow === true || lines[0]?.failed ? lines.filter((line) => !isInBox(line)) : [];
    list.hidden = !shown.length;
    list.replaceChildren(...shown.map(row));
  }

  function changed() {
    form.ariaBusy = sending;
    store();
    draw();
  }

  function send() {
    if (lines.length && !sending) {
      const { text, speaker, to, key } = lines[0];
      lines[0].failed = null;
      sending = true;
      slow ||= setTimeout(() => ((slow = true), draw()), SLOW_MS);
      htmx.ajax("POST", address, { source: list, swap: "none", values: { text, speaker, to, own_key: key } });
    }
    changed();
  }

  function settle(line) {
    if (isInBox(line)) fill(box.value.trimStart().slice(line.text.length).trimStart());
    lines = lines.filter((each) => each !== line);
    if (!lines.length) {
      slow = clearTimeout(slow);
      afterwards?.();
      afterwards = null;
    }
    if (lines[0]?.failed) changed();
    else send();
  }

  function fail(line, how) {
    line.failed = how;
    afterwards = null;
    if (lines.length === 1 && !box.value && goesAlike(line)) {
      fill(line.text);
      line.returned = true;
      drafts.sending(form, line.key);
      if (how === "refused") {
        drafts.refuse(form);
        [refused, lines, slow] = [line, [], clearTimeout(slow)];
      }
    }
    changed();
  }

  function answered(ctx, how) {
    const key = ctx?.request.body?.get?.("own_key");
    if (!key) return;
    if (ctx.sourceElement === list) sending = false;
    const line = [...lines, refused].find((each) => each?.key === key);
    if (line && !how) settle(line);
    else if (line && line !== refused) fail(line, how);
    else if (!lines[0]?.failed) send();
  }

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    const { status } = ctx.response;
    answered(ctx, status === 204 ? null : status === 429 || status >= 500 ? "unanswered" : "refused");
  });
  document.addEventListener("htmx:error", ({ detail: { ctx } }) => answered(ctx, "unanswered"));

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { speaker, to } = form.elements;
    // A line that may have arrived goes again under its key, and what follows it is a line of its own.
    const again = lines.find(isInBox);
    // But what follows "/w Ana …" must not be said aloud unasked, so it stays in the box.
    if (again?.text.startsWith("/")) return send();
    const text = box.value.trim().slice(again?.text.length).trim();
    const label = `as ${speaker.selectedOptions[0].text}, ${to.selectedOptions[0].text}`;
    const own = again ? draftStore.token() : drafts.sending(form, draftStore.token());
    if (text) lines.push({ text, speaker: speaker.value, to: to.value, label, key: own });
    // If it has not arrived, it goes to whoever is chosen now: the box may have been set to a whisper.
    if (again) Object.assign(again, { returned: false }, !text && { speaker: speaker.value, to: to.value, label });
    fill("");
    drafts.forget(form);
    send();
  });

  box.addEventListener("input", () => {
    // "Do it anyway" resends what was refused, so it must not outlive an edit.
    if (refused && box.value !== refused.text) {
      refused = null;
      notices.querySelector("form")?.closest(".notice").remove();
    }
    if (lines.length) draw();
  });

  // The last page left these behind.
  for (const line of lines) {
    line.failed ??= line === lines[0] ? "unanswered" : null;
    fetch(`${address}?sent=${line.key}`).then(({ headers }) => headers.has("Proscenium-Repeat") && settle(line), () => {});
  }
  draw();

  return { whenSent: (then) => (sending ? (afterwards = then) : then()) };
})();
