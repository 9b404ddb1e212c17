// The note editor: suggestions after @ or [[.
(() => {
  const form = document.getElementById("note-editor");
  const box = form.elements.text;
  const list = document.getElementById("mention-list");
  const MOST = 12;
  const BEGUN = /(?:\[\[|(?<![A-Za-z0-9])@)((?:[^\s\[\]@][^\n\[\]@]{0,40})?)$/;
  const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/’/g, "'").toLowerCase();
  const names = JSON.parse(document.getElementById("mentionable").textContent)
    .map(([label, isNote]) => ({ label, isNote, folded: fold(label) }));
  let offered = [];
  let chosen = 0;

  const begun = () => box.value.slice(0, box.selectionStart).match(BEGUN);

  function suggest() {
    const typed = begun()?.[1];
    if (typed === undefined) return offer([]);
    const wanted = fold(typed);
    const later = (name) => Number(!name.folded.startsWith(wanted));
    offer(names.filter((name) => name.folded.includes(wanted)).sort((a, b) => later(a) - later(b)).slice(0, MOST));
  }

  function offer(found) {
    offered = found;
    list.replaceChildren(...found.map(option));
    list.hidden = !found.length;
    if (found.length) choose(0);
    else box.removeAttribute("aria-activedescendant");
  }

  function option(name, index) {
    const button = Object.assign(document.createElement("span"), { id: `mention-${index}`, className: "btn", role: "option" });
    button.append(name.label);
    if (name.isNote) button.append(Object.assign(document.createElement("span"), { className: "dim", textContent: "note" }));
    button.addEventListener("click", () => insert(name));
    return button;
  }

  function choose(index) {
    chosen = (index + offered.length) % offered.length;
    [...list.children].forEach((each, at) => each.setAttribute("aria-selected", at === chosen));
    box.setAttribute("aria-activedescendant", `mention-${chosen}`);
    list.scrollLeft = list.children[chosen].offsetLeft - list.offsetLeft - 40;
  }

  // execCommand is the one way to type for someone that keeps their Undo.
  function type(text) {
    box.focus();
    if (!document.execCommand("insertText", false, text)) box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    suggest();
  }

  function insert({ label }) {
    const found = begun();
    if (!found) return offer([]);
    const end = box.selectionStart;
    box.setSelectionRange(found.index, box.value.startsWith("]]", end) ? end + 2 : end);
    type(`[[${label}]]`);
  }

  box.addEventListener("input", suggest);
  box.addEventListener("click", suggest);
  box.addEventListener("keydown", (event) => {
    if (!offered.length || event.isComposing) return;
    if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Enter" || event.key === "Tab") insert(offered[chosen]);
    else if (event.key === "Escape") offer([]);
    else return /^(Arrow|Home|End)/.test(event.key) && offer([]);
    event.preventDefault();
  });
  // Pressing a suggestion must not take the focus, or a phone's keyboard would close.
  list.parentElement.addEventListener("mousedown", (event) => event.preventDefault());
  document.getElementById("mention").addEventListener("click", () => type(/[A-Za-z0-9]/.test(box.value[box.selectionStart - 1] ?? "") ? " @" : "@"));
})();
