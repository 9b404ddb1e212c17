// An NPC's Attacks and Weaknesses, each folded under its name.
import { addBlankForm, control, isDeleted } from "./fields.js";

export const parts = (list = "") => [...document.querySelectorAll(`${list} .part`)];
const nameOf = (part) => control(part, "name").value.trim();

export function addPart(list) {
  const part = addBlankForm(list);
  for (const each of parts()) each.open = each === part;
  return part;
}

function gist(part) {
  if (isDeleted(part)) return "will be deleted";
  const provokes = control(part, "provokes");
  if (provokes) return provokes.value && `provokes ${provokes.selectedOptions[0].text}`;
  const harm = control(part, "harm").value;
  return `${harm ? `${harm} Harm` : "Splits its Presence"} · ${control(part, "target").selectedOptions[0].text}`;
}

// A Weakness holds on to its Attack, even while that has no name or is ticked for deleting.
function offerAttacks(select) {
  const chosen = select.value || select.selectedOptions[0]?.dataset.key;
  select.replaceChildren(new Option("None", ""));
  for (const attack of parts("#attacks")) {
    const { key } = attack.dataset;
    const name = isDeleted(attack) ? "" : nameOf(attack);
    if (!name && key !== chosen) continue;
    select.appendChild(new Option(name || "None", name && key, false, key === chosen)).dataset.key = key;
  }
}

export function linkParts() {
  for (const weakness of parts("#weaknesses")) offerAttacks(control(weakness, "provokes"));
  for (const part of parts()) {
    part.querySelector("summary strong").textContent = nameOf(part) || `New ${part.parentElement.dataset.kind}`;
    part.querySelector("summary .dim").textContent = gist(part);
    part.classList.toggle("deleted", isDeleted(part));
  }
}
