// Offers the slash commands as they are typed, and then the names. The server is what reads them.
const talkSlashes = (() => {
  const form = document.getElementById("talk");
  const box = form.elements.text;
  const list = document.getElementById("talk-offers");
  const MOST = 8;
  const COMMANDS = [
    ["/me", "Do something"],
    ["/ooc", "Out of character"],
    ["/w", "Whisper to someone"],
    ["/as", "Speak as someone, once"],
    ["/roll", "Roll dice, like 2d6+1"],
  ];
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  let offers = [];
  let at = 0;
  // Fetched once for each message that asks for a name.
  let names;
  // Set by "someone off stage": the name that is picked becomes the box's speaker.
  let findingSpeaker = false;

  async function offersFor(before) {
    if (!/^\/(?!\/)/.test(before) || /\n|\/(me|r|roll)\s/i.test(before)) return [];
    const [, command] = before.match(/(?:^|\s)(\/\w*)$/) ?? [];
    if (command) {
      const fitting = COMMANDS.filter(([name]) => name.startsWith(command.toLowerCase()));
      return fitting.map(([label, hint]) => ({ label, hint, typed: command, text: `${label} ` }));
    }
    const [, asks, typed] = before.match(/\/(as|w)\s+([^/]{0,60})$/i) ?? [];
    if (!asks) return [];
    names ??= fetch(form.dataset.names).then((answer) => answer.json()).catch(() => (names = null));
    const wanted = ` ${fold(typed.replace(/^["“]/, ""))}`;
    const fitting = ((await names)?.[asks.toLowerCase()] ?? []).filter(([name]) => ` ${fold(name)}`.includes(wanted));
    // Quotes keep the line's first words from being read as more of the name.
    const written = (name) => (/\s/.test(name) && !name.includes('"') ? `"${name}" ` : `${name} `);
    return fitting.slice(0, MOST).map(([label, choice]) => ({ label, choice, typed, text: written(label) }));
  }

  function show(found, selected = 0) {
    [offers, at] = [found, selected];
    list.hidden = !offers.length;
    list.replaceChildren(...offers.map(({ label, hint }, index) => {
      const item = Object.assign(document.createElement("li"), { id: `talk-offer-${index}`, role: "option", ariaSelected: index === at });
      item.append(Object.assign(document.createElement("bdi"), { textContent: label }));
      if (hint) item.append(Object.assign(document.createElement("span"), { className: "dim", textContent: hint }));
      item.addEventListener("click", () => take(offers[index]));
      return item;
    }));
    if (offers.length) {
      box.setAttribute("aria-controls", list.id);
      box.setAttribute("aria-activedescendant", list.children[at].id);
      list.children[at].scrollIntoView({ block: "nearest" });
    } else if (box.getAttribute("aria-controls") === list.id) {
      for (const name of ["aria-controls", "aria-activedescendant"]) box.removeAttribute(name);
    }
  }

  function write(text, start, end) {
    box.focus();
    box.setRangeText(text, start, end, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function take({ label, choice, typed, text }) {
    const caret = box.selectionStart;
    if (!findingSpeaker || !choice) return write(text, caret - typed.length, caret);
    findingSpeaker = false;
    talkChoices.speakAs(choice, label);
    write("", 0, caret + (box.value[caret] === "\n"));
  }

  box.addEventListener("input", async () => {
    const typed = box.value;
    if (!typed) names = null;
    if (!typed.startsWith("/as ")) findingSpeaker = false;
    show([]);
    const found = await offersFor(typed.slice(0, box.selectionStart));
    if (box.value === typed && document.activeElement === box) show(found);
  });
  box.addEventListener("blur", () => show([]));
  box.addEventListener("click", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the focus.

  box.addEventListener("keydown", (event) => {
    if (!offers.length || isComposing(event) || event.shiftKey) return;
    const step = { ArrowDown: 1, ArrowUp: offers.length - 1 }[event.key];
    if (step !== undefined) show(offers, (at + step) % offers.length);
    else if (event.key === "Enter" || event.key === "Tab") take(offers[at]);
    else if (event.key === "Escape") show([]);
    else return /^(Arrow|Home|End)/.test(event.key) && show([]);
    event.preventDefault();
  });

  function findSpeaker() {
    if (box.value) write("\n", 0, 0);
    write("/as ", 0, 0);
    findingSpeaker = true;
  }

  return { findSpeaker };
})();
