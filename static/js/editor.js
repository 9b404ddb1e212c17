// The one editor. Every `<textarea data-writing>` grows with its text, and suggests names after @ or [[.
// `data-writing="directors"` or "note" marks a text that Players will not read as it is typed.
// An `<input data-names-box>` holds one name, without brackets.
const editor = (() => {
  const address = document.currentScript.dataset.names;
  const MOST = 6;
  const FRESH_MS = 10000;
  // A text this long fills its box, and laying it out again at each letter would be felt.
  const LONG = 10000;
  const BEGUN = /(?:\[\[|(?<![A-Za-z0-9])@)((?:[^\s\[\]@][^\n\[\]@]{0,40})?)$/;
  const make = (tag, values) => Object.assign(document.createElement(tag), values);
  const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/’/g, "'").toLowerCase();
  const isBox = (element) => element.matches?.("textarea[data-writing], [data-names-box]");
  const isName = () => "namesBox" in box.dataset;
  const list = make("div", { id: "mention-list", role: "listbox", ariaLabel: "Names", hidden: true });
  // The server's answers, by what was asked.
  const known = new Map();
  let asking = false;
  let measured;
  let box;
  let offered = [];
  let chosen = 0;
  let wanted = false;

  const begun = () => (isName() ? [box.value, box.value.trim().slice(0, 100)] : box.value.slice(Math.max(0, box.selectionEnd - 50), box.selectionEnd).match(BEGUN));

  // One question at a time. What is typed meanwhile is asked next.
  async function ask(url) {
    if (asking) return;
    asking = true;
    const answer = await fetch(url, { signal: AbortSignal.timeout(FRESH_MS) }).then((response) => response.json()).catch(() => null);
    asking = false;
    if (!answer) return;
    known.set(url, answer.names);
    setTimeout(() => known.delete(url), FRESH_MS);
    if (wanted) suggest(box);
  }

  // Until the server has answered, its answer to fewer letters is narrowed down.
  function names([whole, typed]) {
    const isPicture = whole[0] === "[" && box.value[box.selectionEnd - whole.length - 1] === "!";
    const query = { own: box.dataset.writing || isName() ? "on" : "", pictures: isPicture ? "on" : "", one: isName() ? "on" : "" };
    const url = (length) => `${address}?${new URLSearchParams({ ...query, q: typed.slice(0, length) })}`;
    let length = typed.length;
    if (known.has(url(length))) return known.get(url(length));
    ask(url(length));
    while (length && !known.has(url(length))) length--;
    return (known.get(url(length)) ?? []).filter((name) => fold(`${name.label}\n${name.also}`).includes(fold(typed)));
  }

  function suggest(target) {
    box = target;
    const found = begun();
    if (!found || box !== document.activeElement) return close();
    wanted = true;
    const best = names(found).slice(0, MOST);
    if (JSON.stringify(best) !== JSON.stringify(offered)) offer(best);
    place();
  }

  function close() {
    wanted = measured = false;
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

  // How far down its box the line being typed ends.
  function depth() {
    const { font, padding } = getComputedStyle(box);
    const copy = make("div", { className: "measuring", textContent: box.value.slice(0, box.selectionEnd) });
    Object.assign(copy.style, { font, padding, width: `${box.clientWidth}px` });
    document.body.append(copy);
    const height = copy.offsetHeight;
    copy.remove();
    return height;
  }

  // Under the line being typed, or over it where the screen's end or a phone's keyboard is in the way.
  function place() {
    if (list.hidden) return;
    if (!measured || box.value.length < LONG) measured = isName() ? Infinity : depth();
    const edges = box.getBoundingClientRect();
    const under = Math.min(edges.bottom, edges.top + measured - box.scrollTop);
    const fits = under + list.offsetHeight < visualViewport.offsetTop + visualViewport.height;
    const over = (isName() ? edges.top : under - (parseFloat(getComputedStyle(box).lineHeight) || 24) - 14) - list.offsetHeight;
    list.style.top = `${fits || over < 0 ? under : over}px`;
    list.style.left = `${Math.max(0, Math.min(edges.left, innerWidth - list.offsetWidth))}px`;
  }

  // execCommand is the one way to type for someone that keeps their Undo. It is very slow on many lines.
  function type(into, text) {
    into.focus();
    if (text.length < LONG && document.execCommand("insertText", false, text)) return;
    into.setRangeText(text, into.selectionStart, into.selectionEnd, "end");
    into.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function insert({ label }) {
    const found = begun();
    if (!found) return close();
    if (isName()) {
      box.select();
      type(box, label);
      return close();
    }
    const end = box.selectionEnd;
    box.setSelectionRange(end - found[0].length, box.value.startsWith("]]", end) ? end + 2 : end);
    type(box, `[[${label}]]`);
  }

  function grow(target) {
    target.dir = "auto";
    if (target.type !== "textarea") return;
    if (target.value.length > LONG) return (target.style.height = "100dvh");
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
    // In a box for one name, Tab only moves on, and Enter on a whole name sends the form.
    else if (isName() && (event.key === "Tab" || (event.key === "Enter" && box.value === offered[chosen].label))) return close();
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
    type(box, /[A-Za-z0-9]/.test(box.value[box.selectionStart - 1] ?? "") ? " @" : "@");
  });

  return { type };
})();
