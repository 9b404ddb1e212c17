// The newest lines of the story show over the sheet for a while, or until they are tapped.
(() => {
  const news = document.getElementById("story");
  const SHOWN_MS = 12000;
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) {
      for (const line of addedNodes) setTimeout(() => line.remove(), SHOWN_MS);
    }
  }).observe(news, { childList: true });
  news.addEventListener("click", ({ target }) => target.closest("button, summary") || news.replaceChildren());
})();

// The sheet's private notes, which save as one types, and its Print button.
(() => {
  const form = document.getElementById("notes");
  const box = document.getElementById("note");
  const status = document.getElementById("note-status");
  const clash = document.getElementById("note-clash");
  const PAUSE_MS = 700;
  const RETRY_MS = 5000;
  // What the server held when this text was begun, and what it holds instead after a clash.
  const { seen } = form.elements;
  let theirs, timer, saving;

  function say(text, failed = false) {
    status.textContent = text;
    status.classList.toggle("rose", failed);
  }

  function saveIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(save, delay);
  }

  async function save() {
    if (saving) return saveIn(PAUSE_MS);
    if (!clash.hidden) return;
    const text = box.value;
    if (text === box.defaultValue) return say("Saved. Only you can read these.");
    drafts.keep(form);
    const body = new URLSearchParams(new FormData(form));
    saving = true;
    try {
      await answered(await fetch(form.action, { method: "POST", body }), text);
    } catch {
      say("Not saved yet: the table did not answer. Trying again.", true);
      saveIn(RETRY_MS);
    }
    saving = false;
  }

  async function answered(response, text) {
    if (response.status === 507) {
      say(await response.text(), true);
      return saveIn(RETRY_MS);
    }
    if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
    if (response.ok) {
      serverHolds(text);
      saveIn(0);
    } else if (response.status === 409) {
      theirs = await response.text();
      clash.querySelector(".quote").textContent = theirs || "(nothing)";
      clash.hidden = false;
      say("Not saved: choose what to keep.", true);
    } else {
      const why = response.status === 422 ? await response.text() : "Reload this page: your typing is kept.";
      say(`Not saved. ${why}`, true);
    }
  }

  function serverHolds(text) {
    seen.value = box.defaultValue = text;
    drafts.forget(form);
    drafts.keep(form);
  }

  box.addEventListener("input", () => {
    // Back to what is saved, as when a draft is thrown away: there is nothing left to clash.
    if (box.value === box.defaultValue) clash.hidden = true;
    if (clash.hidden) say("Saving…");
    saveIn(PAUSE_MS);
  });
  box.addEventListener("change", save);
  // A phone that is put away may never run another timer.
  document.addEventListener("visibilitychange", () => document.hidden && box.value !== box.defaultValue && save());

  clash.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    if (target.value === "both") box.value = `${theirs}\n\n${box.value}`;
    serverHolds(theirs);
    clash.hidden = true;
    save();
  });

  document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
})();
