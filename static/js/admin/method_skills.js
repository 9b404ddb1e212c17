// A Method's Skills, folded under their Ranks.
import { addBlankForm, control, drawPicker, isDeleted } from "./fields.js";

const list = document.getElementById("skills");
export const skills = () => [...document.querySelectorAll(".skill")];
const nameOf = (skill) => control(skill, "name").value.trim() || "New Skill";

export function addSkill(rank) {
  const skill = addBlankForm(list);
  const xp = control(skill, "xp_cost");
  control(skill, "rank").value = rank;
  xp.value = JSON.parse(xp.dataset.usual)[1][rank];
  for (const each of skills()) each.open = each === skill;
  return skill;
}

function summarise(skill) {
  const kind = control(skill, "kind");
  const sp = Number(control(skill, "sp_cost").value);
  const facts = [kind.selectedOptions[0].text, `${control(skill, "xp_cost").value} XP`, sp && `${sp} SP`, control(skill, "retired").checked && "retired"];
  skill.querySelector("summary strong").textContent = nameOf(skill);
  skill.querySelector("summary .dim").textContent = isDeleted(skill) ? "will be deleted" : facts.filter(Boolean).join(" · ");
  skill.classList.toggle("deleted", isDeleted(skill));
}

function place(skill) {
  const section = list.querySelector(`[data-rank="${control(skill, "rank").value}"]`);
  if (skill.parentElement === section) return;
  const focused = skill.contains(document.activeElement) && document.activeElement;
  section.hidden = false;
  section.lastElementChild.before(skill);
  if (focused) focused.focus();
}

// Every Skill on the page, saved or not, can be another's prerequisite.
export function offerSiblings() {
  const siblings = skills().map((skill) => ({ skill, value: skill.dataset.key, name: nameOf(skill), gone: isDeleted(skill) }));
  for (const { skill } of siblings) {
    const select = control(skill, "requires_skills");
    for (const { skill: other, value, name, gone } of siblings) {
      const option = [...select.options].find((each) => each.value === value) ?? select.appendChild(new Option("", value));
      delete option.dataset.pack;
      Object.assign(option, { text: name, hidden: gone || other === skill });
    }
    drawPicker(select);
  }
}

export function arrange(changed) {
  changed.forEach(summarise);
  changed.forEach(place);
  const highest = Math.max(0, ...skills().map((skill) => Number(skill.parentElement.dataset.rank)));
  for (const section of document.querySelectorAll(".rank")) section.hidden = section.dataset.rank > highest + 1;
}
