// The one editor. Every `<textarea data-writing>` grows with its text, and suggests names after @ or [[.
// `data-writing="directors"` or "note" marks a text that Players will not read as it is typed.
(() => {
  const address = document.currentScript.dataset.names;
  const MOST = 6;
  const FRESH_MS = 10000;
  const BEGUN = /(?:\[\[|(?<![A-Za-z0-9])@)((?:[^\s\[\]@][^\n\[\]@]{0,40})?)$/;
  const make = (tag, values) => Object.assign(document.createElement(tag), values);
  const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/’/g, "'").toLowerCase();
  const isBox = (element) => element.matches?.("textarea[data-writing]");
  const list = make("div", { id: "mention-list", role: "listbox", ariaLabel: "Names", hidden: true });
  // The last answer from each address, and when it was asked for.
  const known = {};
  let box;
  let offered = [];
  let chosen = 0;
  let wanted = false;

  const begun = () => box.value.slice(Math.max(0, box.selectionEnd - 50), box.selectionEnd).match(BEGUN);

  function names() {
    const url = box.dataset.writing ? `${address}?own=on` : address;
    const entry = (known[url] ??= { names: [], at: 0 });
    if (Date.now() - entry.at > FRESH_MS) {
      entry.at = Date.now();
      fetch(url).then((response) => response.json()).then((answer) => {
        entry.names = answer.names.map((name) => ({ ...name, folded: fold(`${name.label}\n${name.also}`) }));
        if (wanted) suggest(box);
      }, () => (entry.at = 0));
    }
    return entry.names;
  }

  function suggest(target) {
    box = target;
    const typed = begun()?.[1];
    if (typed === undefined || box !== document.activeElement) return close();
    wanted = true;
    const sought = fold(typed);
    const later = (name) => Number(!name.folded.startsWith(sought));
    offer(names().filter((name) => name.folded.includes(sought)).sort((a, b) => later(a) - later(b)).slice(0, MOST));
  }

  function close() {
    wanted = false;
    if (offered.length) offer([]);
  }

  function offer(found) {
    offered = found;
    list.replaceChildren(...found.map(option));
    list.hidden = !found.length;
    if (list.hidden) return ["aria-activedescendant", "aria-owns"].forEach((name) => box.removeAttribute(name));
    // Outside an open dialog nothing can be pressed, and inside a panel an update would remove it.
    (box.closest("dialog, main") ?? document.body).append(list);
    box.ariaAutoComplete = "list";
    box.setAttribute("aria-owns", list.id);
    choose(0);
    place();
  }

  function option(name, index) {
    const row = make("div", { id: `mention-${index}`, role: "option", onclick: () => insert(name) });
    row.append(make("bdi", { textContent: name.label }));
    const more = [name.also, name.kind].filter(Boolean).join(" · ");
    if (more) row.append(" ", make("bdi", { className: "dim", textContent: more }));
    return row;
  }

  function choose(index) {
    chosen = (index + offered.length) % offered.length;
    [...list.children].forEach((each, at) => (each.ariaSelected = at === chosen));
    box.setAttribute("aria-activedescendant", `mention-${chosen}`);
  }

  // Under the line being typed, or over it where the screen's end or a phone's keyboard is in the way.
  function place() {
    if (list.hidden) return;
    const { font, padding, lineHeight } = getComputedStyle(box);
    const copy = make("div", { className: "measuring", textContent: box.value.slice(0, box.selectionEnd) });
    Object.assign(copy.style, { font, padding, width: `${box.clientWidth}px` });
    document.body.append(copy);
    const edges = box.getBoundingClientRect();
    const under = Math.min(edges.bottom, edges.top + copy.offsetHeight - box.scrollTop);
    copy.remove();
    const fits = under + list.offsetHeight < visualViewport.offsetTop + visualViewport.height;
    const over = under - (parseFloat(lineHeight) || 24) - 14 - list.offsetHeight;
    list.style.top = `${fits || over < 0 ? under : over}px`;
    list.style.left = `${Math.max(0, Math.min(edges.left, innerWidth - list.offsetWidth))}px`;
  }

  // execCommand is the one way to type for someone that keeps their Undo.
  function type(text) {
    box.focus();
    if (document.execCommand("insertText", false, text)) return;
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function insert({ label }) {
    const found = begun();
    if (!found) return close();
    const end = box.selectionEnd;
    box.setSelectionRange(end - found[0].length, box.value.startsWith("]]", end) ? end + 2 : end);
    type(`[[${label}]]`);
  }

  function grow(target) {
    target.dir = "auto";
    // Its parent keeps its height meanwhile, or the page would jump.
    const around = target.parentElement;
    around.style.minHeight = `${around.offsetHeight}px`;
    target.style.height = "";
    if (target.value && target.scrollHeight > target.clientHeight) {
      target.style.height = `${target.scrollHeight + target.offsetHeight - target.clientHeight}px`;
    }
    around.style.minHeight = "";
  }

  document.addEventListener("input", ({ target }) => {
    if (!isBox(target)) return;
    grow(target);
    if (target === document.activeElement) suggest(target);
  });
  document.addEventListener("focusin", ({ target }) => isBox(target) && grow(target));
  document.addEventListener("focusout", close);
  document.addEventListener("scroll", place, true);
  visualViewport.addEventListener("resize", place);
  // A dialog's boxes have no size until it has opened.
  htmx.onLoad((root) => requestAnimationFrame(() => root.querySelectorAll("textarea[data-writing]").forEach(grow)));

  // Captured, so that whoever sends on Enter finds it already prevented.
  document.addEventListener("keydown", (event) => {
    // Safari ends a composition before its last key arrives, which then has only this code.
    if (event.target !== box || event.isComposing || event.keyCode === 229) return;
    if (!offered.length) return event.key === "Escape" && close();
    if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (["Enter", "Tab"].includes(event.key) && !event.shiftKey) insert(offered[chosen]);
    else if (event.key === "Escape") close();
    else return /^(Arrow|Home|End)/.test(event.key) && close();
    event.preventDefault();
  }, true);

  // Pressing a suggestion must not take the focus, or a phone's keyboard would close.
  document.addEventListener("mousedown", (event) => event.target.closest("#mention-list, [data-mentions]") && event.preventDefault());
  document.addEventListener("click", ({ target }) => {
    if (isBox(target)) return suggest(target);
    if (!target.matches("[data-mentions]")) return;
    box = document.getElementById(target.dataset.mentions);
    type(/[A-Za-z0-9]/.test(box.value[box.selectionStart - 1] ?? "") ? " @" : "@");
  });
})();
