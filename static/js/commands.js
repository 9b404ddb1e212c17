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
  // The command that each request carries, and the one that each Try again button would resend.
  const commands = new WeakMap();
  const retries = new WeakMap();
  // The command last refused, which "Do it anyway" sends again.
  let refused;
  const isCommand = (ctx) => ctx.request.method === "POST" && ctx.request.action.includes("/do/");

  function ownValues(source) {
    const body = new FormData();
    const values = JSON.parse(source.getAttribute("hx-vals"));
    for (const [name, value] of Object.entries(values)) body.set(name, value);
    return body;
  }

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (!isCommand(ctx)) return;
    // A retry goes as it was, since the page may have moved on to another turn or card.
    const command = retries.get(ctx.sourceElement) ?? prepare(ctx.sourceElement, ctx.request);
    commands.set(ctx, command);
    ctx.request.body = command.sent;
    if (command.hasFiles) ctx.request.timeout = UPLOAD_MS;
  });

  function prepare(source, { action, body }) {
    // The talk box keeps its lines, and their keys, from one page to the next: they bring an `own_key`.
    // A lone button that happens to sit in a dialog's form sends only its own values.
    const sent = source.hasAttribute("hx-vals") ? ownValues(source) : body;
    sent.delete("key");
    // A live update may fold the box for real dice, and what it holds must not be sent unseen.
    if (source.querySelector(".real-dice:not([open])")) sent.delete("dice");
    const fields = [...sent];
    const files = fields.map(([, value]) => value).filter((value) => value.size);
    const whichFiles = files.map((file) => [file.name, file.size, file.lastModified]);
    const fingerprint = action + JSON.stringify([fields, whichFiles]);
    const form = notices.contains(source) ? refused?.form : source.matches("form") && source;
    const key = sent.get("own_key") ?? keys.get(fingerprint) ?? draftStore.token();
    keys.set(fingerprint, form ? drafts.sending(form, key) : key);
    sent.set("key", keys.get(fingerprint));
    return { sent, fingerprint, form, hasFiles: files.length > 0 };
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
    const sends = Boolean(event.target.closest("[hx-post] button:not(.tray *), button[hx-post], .asks-first"));
    if (event.detail > 1 && lastTapSent) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTapSent = sends;
    }
  }, true);
  // Two taps on Send with typing between them are two lines, however quick.
  document.addEventListener("beforeinput", () => (lastTapSent = false));

  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    const { status, headers } = ctx.response;
    if (ctx.sourceElement.id === "stream") return status === 429 && notLive(ctx.text);
    if (status >= 400 && !headers.has("Proscenium-Refusal")) {
      event.preventDefault(); // An error page must not be swapped into a panel.
      failed(ctx, failure(ctx), status === 429 || status >= 500);
    } else if (isCommand(ctx)) {
      const command = commands.get(ctx);
      const { sent, fingerprint, form } = command;
      const key = sent.get("key");
      setTimeout(() => keys.get(fingerprint) === key && keys.delete(fingerprint), DOUBLE_TAP_MS);
      const doubted = inDoubt.delete(key) || (form && form.querySelector(".draft-notice"));
      if (status === 204) succeeded(ctx.sourceElement, form);
      else turnedDown(command);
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
    const command = commands.get(ctx);
    inDoubt.add(command.sent.get("key"));
    const again = button("Try again", "btn");
    retries.set(again, command);
    if (ctx.request.body instanceof FormData) again.setAttribute("hx-encoding", "multipart/form-data");
    again.addEventListener("click", () => {
      const where = ctx.target?.isConnected ? { target: ctx.target, swap: ctx.swap } : { swap: "none" };
      htmx.ajax("POST", ctx.request.action, { source: again, ...where });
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

  function turnedDown(command) {
    refused = command;
    if (drafts.has(command.form)) drafts.refuse(command.form);
  }

  function succeeded(source, form) {
    const overruled = notices.contains(source);
    notices.replaceChildren();
    if (overruled || dialog.contains(source)) dialog.close();
    if (!form) return;
    drafts.forget(form);
    // These dice are spent, even if an undo or a tie brings the same card back.
    for (const dice of form.querySelectorAll(".real-dice input")) dice.value = "";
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
    const edited = target.form === refused?.form && notices.querySelector("form");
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
