// Fields that depend on one another, as rules/admin/forms.py describes them in data attributes.
// A scope is an entry's form, or a form within it: a Method's Skill, an NPC's Attack or Weakness.

export const scopeOf = (element) => element.closest(".inline-form, #entry");
export const nameIn = (scope, control) => control.name.slice(scope.dataset.prefix ? scope.dataset.prefix.length + 1 : 0);
export const controlsOf = (scope, selector = "[name]") => [...scope.querySelectorAll(selector)].filter((each) => scopeOf(each) === scope);
export const control = (scope, name) => controlsOf(scope).find((each) => nameIn(scope, each) === name);
export const isDeleted = (scope) => control(scope, "DELETE").checked;

// A row's key becomes its uuid. `crypto.randomUUID` is missing on plain HTTP.
const newKey = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export function addBlankForm(list, key = newKey()) {
  const pattern = list.querySelector("template");
  pattern.insertAdjacentHTML("beforebegin", pattern.innerHTML.replaceAll("__prefix__", key));
  return pattern.previousElementSibling;
}

// Returns whether any value changed, since one change can call for another.
function followUsual(scope, price) {
  const [name, usual] = JSON.parse(price.dataset.usual);
  const now = String(usual[control(scope, name).value]);
  const follows = price.value === price.usual && price.value !== now;
  if (follows) price.value = now;
  price.usual = now;
  return follows;
}

// A field that does not apply is hidden and made neutral, and gets its value back with its place.
function followRelevance(scope, input) {
  const [name, values] = JSON.parse(input.dataset.askedIf);
  const answer = control(scope, name).value;
  const asked = values ? values.includes(answer) : answer !== "";
  const { neutral } = input.dataset;
  const before = input.value;
  if (input.asked && !asked) [input.kept, input.value] = [input.value, neutral];
  if (input.asked === false && asked && input.kept && input.kept !== neutral) input.value = input.kept;
  input.asked = asked;
  input.closest(".field").hidden = !asked && input.value === neutral;
  return input.value !== before;
}

export function settle(scope) {
  const changed = [
    ...controlsOf(scope, "[data-usual]").map((each) => followUsual(scope, each)),
    ...controlsOf(scope, "[data-asked-if]").map((each) => followRelevance(scope, each)),
  ];
  if (changed.includes(true)) return settle(scope);
  const kind = control(scope, "kind");
  if (kind) scope.querySelector("effect-editor").setAttribute("holder", kind.value);
  const aim = control(scope, "target");
  if (aim) scope.querySelector("effect-editor").setAttribute("aim", aim.value);
}

// Takes the values as they stand, so that none follows another or is made neutral.
export function settleAfresh(scope) {
  for (const each of controlsOf(scope)) each.usual = each.asked = undefined;
  settle(scope);
}

// A list of several is shown as removable chips and a dropdown, which works by touch.
export function drawPicker(select) {
  const choose = (option, selected) => {
    option.selected = selected;
    drawPicker(select);
    select.picker.querySelector("select").focus();
    select.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const offered = [...select.options].filter((option) => !option.hidden);
  const chips = offered.filter((option) => option.selected).map((option) => {
    const chip = Object.assign(document.createElement("button"), { type: "button", className: "btn", textContent: `${option.text} ✕` });
    chip.ariaLabel = `Remove ${option.text}`;
    chip.onclick = () => choose(option, false);
    return chip;
  });
  const rest = offered.filter((option) => !option.selected);
  const adder = document.createElement("select");
  adder.append(new Option(offered.length ? "Add…" : "None in this Pack yet"), ...rest.map((option) => new Option(option.text)));
  adder.onchange = () => choose(rest[adder.selectedIndex - 1], true);
  if (!select.picker) {
    select.picker = Object.assign(document.createElement("div"), { className: "inline" });
    select.hidden = true;
    select.after(select.picker);
    select.closest(".field").querySelector("label").htmlFor = `${select.id}_adder`;
  }
  adder.id = `${select.id}_adder`;
  select.picker.replaceChildren(...chips, adder);
}

export function offerOnly(root, pack) {
  for (const option of root.querySelectorAll("option[data-pack]")) {
    option.hidden = option.disabled = option.dataset.pack !== pack;
    if (option.hidden) option.selected = false;
  }
  root.querySelectorAll("select[multiple]").forEach(drawPicker);
}
