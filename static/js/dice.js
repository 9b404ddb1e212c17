// The dice tray's keys, which write a formula, and the button that chooses a whole party to roll.
(() => {
  // What the keys can write. Whatever follows it, such as a label, is left as it is.
  const WRITTEN = /^(?:[-+]?(?:\d*d(?:\d+|%)!?(?:[kd][hl]\d*)?|\d+)| +(?=[-+])|[-+] +)*/i;
  const DICE = /(\d*)(d(?:\d+|%))(!?)((?:[kd][hl]\d*)?)(?!.*d[\d%])/;
  const BONUS = /(?:^|[-+])\d+$/;
  const signed = (amount) => (amount ? `${amount > 0 ? "+" : ""}${amount}` : "");

  function pressed(formula, key) {
    const bonus = Number(formula.match(BONUS)?.[0] ?? 0);
    const dice = formula.replace(BONUS, "");
    if (key.plus) return dice + signed(bonus + Number(key.plus));
    const [last, typedCount, die, explodes, keep] = dice.match(DICE) ?? [];
    const count = Number(typedCount || 1);
    const changed = (term) => dice.replace(DICE, term) + signed(bonus);
    if (key.die === die && last && !dice.endsWith(`-${last}`)) return changed(`${count + 1}${die}${explodes}${keep}`);
    if (key.die) return `${dice}${dice && "+"}${key.die}${signed(bonus)}`;
    if (!last) return formula;
    if (!key.keep) return changed(`${typedCount}${die}${explodes ? "" : "!"}${keep}`);
    // Each tap keeps one more, until all are kept. A lone die gets a second to choose from.
    const kept = keep.startsWith(key.keep) ? Number(keep.slice(2) || 1) + 1 : 1;
    const thrown = Math.max(count, 2);
    return changed(`${thrown}${die}${explodes}${kept < thrown ? key.keep + kept : ""}`);
  }

  function write(key) {
    const box = key.form.elements.formula;
    const typed = box.value.trim();
    const [formula] = typed.match(WRITTEN);
    const rest = typed.slice(formula.length);
    const written = pressed(formula.replaceAll(" ", "").toLowerCase(), key.dataset);
    box.value = "clear" in key.dataset ? "" : written + (formula || !rest ? rest : ` ${rest}`);
    key.form.querySelector("output").textContent = box.value;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Among the Leads it chooses just these. NPCs stay as they were.
  function choose(button) {
    const [wanted, leads] = [button.dataset.chooses, button.dataset.among].map((ids) => ids.split(","));
    const boxes = [...button.form.querySelectorAll("[name=members]")].filter((box) => leads.includes(box.value));
    for (const box of boxes) box.checked = wanted.includes(box.value);
    boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const key = target.closest(".tray button");
    if (key) write(key);
    if (target.matches("[data-chooses]")) choose(target);
  });
})();
