// Sending commands: keys, the dialog, and what to say when one is refused or lost.
(() => {
  const dialog = document.getElementById("dialog");
  const notices = document.getElementById("notices");
  const DOUBLE_TAP_MS = 400;
  const UPLOAD_MS = 10 * 60 * 1000; // A phone's photo on a poor connection.

  // One key for each distinct request, kept until the server has given a definite answer. So a
  // retry or a double tap acts once, and doing the same thing again later acts again.
  const keys = new Map();
  // The keys of commands that may or may not have happened.
  const inDoubt = new Set();
  // The command last refused, which "Do it anyway" sends again.
  let refused;
  const isCommand = (ctx) => ctx.request.method === "POST" && ctx.request.action.includes("/do/");

  function ownValues(values) {
    const body = new FormData();
    for (const [name, value] of Object.entries(values)) body.set(name, value);
    return body;
  }

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (!isCommand(ctx)) return;
    if (ctx.earlier) {
      // As it was, since the page may have moved on to another turn or card.
      const { fingerprint, typed, sent, request } = ctx.earlier;
      Object.assign(ctx, { fingerprint, typed, sent });
      Object.assign(ctx.request, { body: sent, timeout: request.timeout });
      return;
    }
    // A lone button that happens to sit in a dialog's form sends only its own values.
    if (ctx.vals) ctx.request.body = ownValues(ctx.vals);
    ctx.request.body.delete("key");
    // A live update may fold the box for real dice, and what it holds must not be sent unseen.
    if (ctx.sourceElement.querySelector(".real-dice:not([open])")) ctx.request.body.delete("dice");
    const fields = [...ctx.request.body];
    const files = fields.map(([, value]) => value).filter((value) => value.size);
    if (files.length) ctx.request.timeout = UPLOAD_MS;
    const whichFiles = files.map((file) => [file.name, file.size, file.lastModified]);
    ctx.fingerprint = ctx.request.action + JSON.stringify([fields, whichFiles]);
    ctx.typed = notices.contains(ctx.sourceElement) ? refused?.typed : typedIn(ctx.sourceElement);
    const key = keys.get(ctx.fingerprint) ?? draftStore.token();
    keys.set(ctx.fingerprint, ctx.typed ? drafts.sending(ctx.typed.form, key) : key);
    ctx.request.body.set("key", keys.get(ctx.fingerprint));
    ctx.sent = ctx.request.body;
  });

  function typedIn(form) {
    if (!form.matches("form")) return null;
    const box = form.matches("[data-clears]") ? form.elements.text : null;
    return { form, box, text: box?.value };
  }

  // No server can fill in a file's box, so a refusal would come back without the picture.
  htmx.onLoad((root) => {
    for (const input of root.querySelectorAll("[data-refused] [type=file]:not(.is-invalid)")) {
      const file = refused?.sent.get(input.name);
      if (!file?.size) continue;
      const chosen = new DataTransfer();
      chosen.items.add(file);
      input.files = chosen.files;
      input.form.querySelector(`[data-asks-for="${input.name}"]`)?.setAttribute("hidden", "");
      drafts.keep(input.form);
    }
  });

  // The second tap of a double tap may land on whatever the first one brought under the finger.
  let lastTapSent = false;
  document.addEventListener("click", (event) => {
    const sends = Boolean(event.target.closest("[hx-post] button, button[hx-post]"));
    if (event.detail > 1 && lastTapSent) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTapSent = sends;
    }
  }, true);

  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    const { status, headers } = ctx.response;
    if (ctx.sourceElement.id === "stream") return status === 429 && notLive(ctx.text);
    if (status >= 400 && !headers.has("Proscenium-Refusal")) {
      event.preventDefault(); // An error page must not be swapped into a panel.
      failed(ctx, failure(ctx), status === 429 || status >= 500);
    } else if (isCommand(ctx)) {
      const key = ctx.sent.get("key");
      setTimeout(() => keys.get(ctx.fingerprint) === key && keys.delete(ctx.fingerprint), DOUBLE_TAP_MS);
      const doubted = inDoubt.delete(key) || ctx.typed?.form.querySelector(".draft-notice");
      if (status === 204) succeeded(ctx);
      else turnedDown(ctx);
      if (doubted && headers.has("Proscenium-Repeat")) {
        notify("That had already gone through, so it was not done again.").dataset.outlastsDialog = "";
      }
    }
  });

  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (!ctx || ctx.sourceElement.id === "stream") return;
    const promise = isCommand(ctx) ? ": it will not happen twice" : "";
    failed(ctx, `The table did not answer. Check your connection and try again${promise}.`, true);
  });

  function failure({ response: { status, headers }, text }) {
    const explained = [413, 429, 507].includes(status) && headers.get("Content-Type")?.startsWith("text/plain");
    if (explained) return text;
    if (status === 403) return "Your sign-in changed in another tab. Reload this page: your typing is kept.";
    if (status === 404) return "That is gone, or you no longer have a seat here. Reload this page.";
    if (status === 400 || status === 413) return "That was too large for the table to take.";
    if (status === 503) return "The table's database is not answering. Try again in a moment: it will not happen twice.";
    return "The server could not do that. Try again: it will not happen twice.";
  }

  // A retry waits for a tap. One that fired by itself could land long after the moment had passed.
  function failed(ctx, text, mayPass) {
    if (!mayPass || !isCommand(ctx)) return notify(text);
    inDoubt.add(ctx.sent.get("key"));
    const again = button("Try again", "btn");
    if (ctx.request.body instanceof FormData) again.setAttribute("hx-encoding", "multipart/form-data");
    again.addEventListener("click", () => {
      const where = ctx.target?.isConnected ? { target: ctx.target, swap: ctx.swap } : { swap: "none" };
      htmx.ajax("POST", ctx.request.action, { source: again, earlier: ctx, ...where });
    });
    notify(text, again);
  }

  // The stream keeps asking, and the reason is given once.
  let streamNotice;
  function notLive(text) {
    streamNotice ??= notify(text);
  }
  document.addEventListener("htmx:sse:after:connection", () => {
    streamNotice?.remove();
    streamNotice = null;
  });

  function turnedDown(ctx) {
    refused = ctx;
    if (drafts.has(ctx.typed?.form)) drafts.refuse(ctx.typed.form);
  }

  function succeeded(ctx) {
    const source = ctx.sourceElement;
    const overruled = notices.contains(source);
    notices.replaceChildren();
    if (overruled || dialog.contains(source)) dialog.close();
    if (!ctx.typed) return;
    const { form, box, text } = ctx.typed;
    drafts.forget(form);
    // These dice are spent, even if an undo or a tie brings the same card back.
    for (const dice of form.querySelectorAll(".real-dice input")) dice.value = "";
    // Whatever was typed while the message travelled stays in the box.
    if (box?.value.startsWith(text)) box.value = box.value.slice(text.length);
    box?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function button(textContent, className) {
    return Object.assign(document.createElement("button"), { type: "button", className, textContent });
  }

  function notify(text, ...buttons) {
    const notice = Object.assign(document.createElement("div"), { className: "notice inline" });
    const words = Object.assign(document.createElement("span"), { className: "grow", textContent: text });
    const dismiss = button("Dismiss", "btn btn-link");
    dismiss.dataset.dismiss = "";
    notice.append(words, ...buttons, dismiss);
    notices.replaceChildren(notice);
    return notice;
  }

  // Nothing outside an open dialog can be pressed, so the notices move into it.
  document.addEventListener("htmx:after:settle", ({ target }) => {
    if (target !== dialog) return;
    notices.replaceChildren();
    dialog.append(notices);
    if (!dialog.open) dialog.showModal();
    // Where typing is optional, raising a phone's keyboard would only hide the choices.
    const first = dialog.querySelector(".is-invalid") ?? dialog.querySelector("[data-takes-focus] .fields :is(input, select, textarea)");
    (first ?? dialog.querySelector("[data-close]"))?.focus();
  });
  dialog.addEventListener("close", () => {
    notices.replaceChildren(...notices.querySelectorAll("[data-outlasts-dialog]"));
    document.body.append(notices);
  });
  // "Do it anyway" resends what was refused, so it must not outlive an edit.
  document.addEventListener("input", ({ target }) => {
    const edited = target.form === refused?.typed?.form && notices.querySelector("form");
    if (!notices.contains(target) && (edited || dialog.contains(target))) notices.replaceChildren();
  });

  // A recap or a handout may be an evening's writing, and whoever closes it should know that it is unsent.
  let written = false;
  dialog.addEventListener("input", ({ target }) => (written ||= target.matches("textarea")));
  dialog.addEventListener("close", () => (written = false));
  dialog.addEventListener("cancel", (event) => {
    if (!written || event.target !== dialog) return;
    event.preventDefault();
    written = false;
    notify("What you wrote is not saved yet. Escape again keeps it for later, and Cancel throws it away.");
  });

  // A reload closes the dialog, and its draft would seem to be lost. Phones say only that a page is hidden.
  document.addEventListener("visibilitychange", () => {
    const form = dialog.open && dialog.querySelector("[data-opened]");
    draftStore.leaveOpen(drafts.has(form) ? { address: form.dataset.opened, heading: dialog.querySelector("h2").textContent } : null);
  });
  const left = draftStore.leftOpen();
  if (left && draftStore.find(left.address)) {
    const open = button("Open it", "btn");
    open.addEventListener("click", () => htmx.ajax("GET", left.address, { source: open, target: dialog }));
    notify(`Your draft of “${left.heading}” is kept.`, open);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-close]")) dialog.close();
    if (target.closest("[data-dismiss]")) target.closest(".notice").remove();
  });

  // Folding the box away takes the dice back.
  document.addEventListener("toggle", ({ target }) => {
    if (!target.matches(".real-dice")) return;
    const input = target.querySelector("input");
    if (target.open) input.focus();
    else input.value = "";
  }, true);
})();
