// Keeps what is typed in any form that posts, until it is saved or thrown away. A new form needs nothing.
//
// A draft is the whole form, so its audience and its `seen` come back with its words. It belongs to
// the seat, or to the account where there is no seat. `data-draft="off"` leaves out a form or a
// control, `data-draft="on"` takes in a hidden field, and `data-discards` marks a Cancel link.
//
// A form whose script adds rows joins as that script loads:
//
//   drafts.join(form, (values, fill, was) => { add the rows that `values` names; fill(values); redraw });
//
// `values` is {name: [value, …]} for every named control, hidden ones too, and `was` is the same
// from before the typing. `fill` sets the controls that exist, and fires no events. The draft is taken
// at each `input` or `change`; after a change that fires neither, call `drafts.keep(form)`.
const drafts = (() => {
  const { same, isBox } = formValues;
  // For each form: its `name`, what it `was` before any typing, and its `draft`, stored under `key`.
  const states = new WeakMap();
  const joined = new WeakMap();
  let answersAPost = "posted" in document.querySelector("meta[name=drafts]").dataset;
  let filling = false;

  const addressOf = (form) => new URL(form.getAttribute("hx-post") ?? form.getAttribute("action") ?? "", location);
  const isCommand = (form) => addressOf(form).pathname.includes("/do/");
  const controls = (form) => formValues.controls(form, joined.has(form));
  const read = (form) => formValues.read(controls(form));
  const untouched = (form) => (joined.has(form) ? read(form) : formValues.read(controls(form), formValues.drawn));
  const has = (form) => Boolean(states.get(form)?.draft);
  const drafted = () => [...document.forms].filter((form) => has(form) && !form.closest("dialog:not([open])"));

  function isKept(form) {
    return draftStore.owner && form.matches("[method=post], [hx-post]") && !form.matches("[data-draft=off]") && !form.querySelector("[type=password]");
  }

  // A dialog is known by the address that opened it, a card's form by its card, and a page's by its address.
  function nameOf(form) {
    if (form.dataset.opened) return form.dataset.opened;
    const address = addressOf(form);
    address.searchParams.delete("_changelist_filters");
    const targets = form.matches("[hx-post]") ? [...form.querySelectorAll("[type=hidden]:not([name=csrfmiddlewaretoken])")] : [];
    const which = form.getAttribute("id") ?? controls(form).find(isBox)?.name;
    return [address.pathname, address.search, which, ...targets.map((each) => each.value)].join();
  }

  // Choices alone are no draft: last time's targets must not be waiting in the next roll.
  function hasTyping(form, values, was) {
    if (joined.has(form)) return !same(values, was);
    return controls(form).some((control) => isBox(control) && !same(values[control.name], was[control.name]));
  }

  function store(form, draft) {
    const state = states.get(form);
    state.draft = { ...draft, at: Date.now() };
    state.key = draftStore.put(state.name, state.key, state.draft);
    // After Back, the browser would put these words into a newer page, beside a newer `seen`.
    form.setAttribute("autocomplete", "off");
  }

  function keep(form) {
    const state = states.get(form);
    if (!state) return;
    const values = read(form);
    if (!hasTyping(form, values, state.was)) return drop(state);
    const { sent, refused } = same(values, state.draft?.values) ? state.draft : {};
    const file = [...form.querySelectorAll("[type=file]")].some((each) => each.value);
    state.typedHere = true;
    store(form, { values, was: state.was, sent, refused, file: file || state.lostFile });
  }

  function drop(state) {
    if (state.key) draftStore.remove(state.key);
    state.notice?.remove();
    state.draft = state.key = state.notice = state.typedHere = state.lostFile = undefined;
  }

  function forget(form) {
    const state = states.get(form);
    if (!state) return;
    drop(state);
    state.was = untouched(form);
  }

  function discard(form) {
    const { fresh } = states.get(form);
    drop(states.get(form));
    if (joined.has(form)) return location.replace(location.pathname + location.search);
    // The talk box stays on its listener, as it does after sending.
    show(form, form.matches("[data-clears]") ? { text: fresh.text } : fresh);
    forget(form);
  }

  // The same draft goes out under the same key, even from a later page, so it acts once.
  function sending(form, key) {
    keep(form);
    const draft = states.get(form)?.draft;
    if (draft) store(form, { ...draft, sent: draft.sent ?? key, refused: false });
    return draft?.sent ?? key;
  }

  function refuse(form) {
    if (has(form)) states.get(form).draft.refused = true;
    keep(form);
  }

  function show(form, values, was) {
    filling = true;
    try {
      if (joined.has(form)) return joined.get(form)(values, (some) => formValues.fill(controls(form), some), was);
      formValues.show(controls(form), values);
    } finally {
      filling = false;
    }
  }

  function restore(form, draft) {
    const state = states.get(form);
    const values = { ...draft.values };
    // A box that was left alone shows what is saved now. So does a choice in a dialog that edits,
    // since saving it writes only what was changed.
    const edits = form.matches("[hx-post]") && "seen" in values;
    const follows = (control) => isBox(control) || (edits && control.name !== "seen");
    const following = joined.has(form) ? [] : controls(form).filter(follows);
    for (const name of new Set(following.map((control) => control.name))) {
      if (same(values[name], draft.was[name])) delete values[name];
      else state.was[name] = draft.was[name];
    }
    show(form, values, draft.was);
    // If its words are what is saved now, they arrived after all.
    if (!answersAPost && !hasTyping(form, read(form), state.fresh)) return joined.has(form) ? forget(form) : discard(form);
    state.lostFile = draft.file;
    store(form, { ...draft, values: read(form), was: state.was });
    const doubt = draft.sent && !draft.refused && "It may have gone through already.";
    announce(form, [doubt, draft.file && "Choose its file again.", ...overtaken(form, values, draft.was)]);
    if (draft.sent && isCommand(form)) dropIfDone(form, draft.sent);
  }

  // Only some forms carry a `seen` for the server to check, so the notice says this for all.
  function overtaken(form, values, was) {
    const { fresh } = states.get(form);
    const moved = ({ name, type }) => type !== "hidden" && name in values && !same(fresh[name], was[name]) && !same(fresh[name], values[name]);
    const found = joined.has(form) ? [] : controls(form).filter(moved);
    const shorten = (text) => (text.length > 200 ? `${text.slice(0, 200)}…` : text);
    return new Set(found.map((control) => {
      const label = control.closest("fieldset")?.querySelector("legend") ?? control.labels[0];
      const now = isBox(control) ? `, to “${shorten(fresh[control.name][0])}”` : "";
      return `${label ? `“${label.textContent.replace("*", "").trim()}”` : "It"} has changed since you wrote this${now}.`;
    }));
  }

  async function dropIfDone(form, key) {
    const answer = await fetch(`${addressOf(form).pathname}?sent=${key}`).catch(() => null);
    if (!answer?.headers.has("Proscenium-Repeat") || states.get(form).draft?.sent !== key) return;
    discard(form);
  }

  function announce(form, warnings) {
    const state = states.get(form);
    const words = ["Your draft is back.", ...warnings].filter(Boolean).join(" ");
    state.notice?.remove();
    state.notice = Object.assign(document.createElement("section"), { className: "draft-notice no-print", role: "alert" });
    const away = Object.assign(document.createElement("button"), { type: "button", className: "btn btn-link", textContent: "Throw it away" });
    away.addEventListener("click", () => {
      discard(form);
      controls(form).find(isBox)?.focus();
    });
    state.notice.append(Object.assign(document.createElement("span"), { textContent: words }), away);
    form.prepend(state.notice);
  }

  function track(form) {
    const name = nameOf(form);
    const known = states.get(form);
    if (known?.name === name) return mend(form, known);
    const key = draftStore.find(name);
    const draft = key && draftStore.get(key);
    const state = { name, key, fresh: untouched(form), was: untouched(form) };
    states.set(form, state);
    if (!draft) return;
    const refused = form.matches("[hx-post]") ? "refused" in form.dataset : answersAPost && draft.sent;
    if (!refused) return restore(form, draft);
    // The server sent the typing back, perhaps merged with someone else's: that is the draft now.
    Object.assign(state, { draft, was: draft.was });
    refuse(form);
  }

  // A live update may take away a notice, or the option that was chosen.
  function mend(form, { draft, notice }) {
    if (notice && !notice.isConnected) form.prepend(notice);
    if (draft && !joined.has(form)) show(form, draft.values);
  }

  // Another tab has changed this draft. One that only shows it follows, and one that was typed in keeps its own.
  function follow(form, before, now) {
    const state = states.get(form);
    if (same(now?.values, state.draft.values)) return (state.draft = now);
    if (!now && (before?.sent || !state.typedHere)) return discard(form);
    if (state.typedHere) {
      state.key = undefined;
      keep(form);
    } else if (!joined.has(form)) {
      state.draft = now;
      show(form, now.values);
    }
  }

  draftStore.sweep();
  htmx.onLoad((root) => {
    [root.closest("form"), ...root.querySelectorAll("form")].filter((form) => form && isKept(form)).forEach(track);
    answersAPost = false;
  });
  // On the window, so that a form's own scripts have had their say.
  for (const type of ["input", "change"]) addEventListener(type, ({ target }) => filling || keep(target.closest?.("form")));

  document.addEventListener("submit", ({ target: form }) => {
    if (form.matches("[hx-post]") || !states.has(form)) return;
    const key = sending(form, draftStore.token());
    // Only a draft asks for a receipt. Nothing would delete the cookie of a form that had none.
    const fields = { draft: has(form) ? key : "", ...(isCommand(form) && { key }) };
    for (const [name, value] of Object.entries(fields)) {
      const field = form.elements[name] ?? form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name }));
      field.value = value;
    }
  });
  document.addEventListener("click", ({ target }) => {
    const cancel = target.closest("[data-discards]");
    if (cancel) forget(cancel.closest("form") ?? cancel.closest("dialog")?.querySelector("form"));
  });

  addEventListener("storage", ({ key, oldValue, newValue }) => {
    const form = drafted().find((each) => states.get(each).key === key);
    if (form) follow(form, draftStore.parse(oldValue), draftStore.parse(newValue));
  });
  // A page that Back brings out of the browser's memory has missed all that happened since.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    draftStore.sweep();
    for (const form of drafted()) follow(form, states.get(form).draft, draftStore.get(states.get(form).key));
  });
  addEventListener("beforeunload", (event) => {
    if (draftStore.atRisk() && !drafted().some((form) => states.get(form).draft.sent)) event.preventDefault();
  });

  return { join: (form, restorer) => joined.set(form, restorer), has, keep, forget, sending, refuse };
})();
