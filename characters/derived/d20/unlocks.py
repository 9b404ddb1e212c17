"""Which Skills a Character may unlock, and why not the others."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from characters.derived.d20.sheet import Sheet
from characters.models.d20 import Unlock
from rules.checks.d20.tree import node_of
from rules.library import Library
from rules.models.d20 import Skill
from rules.resolvers.d20.methods import shortfall
from rules.resolvers.d20.terms import Prowess, Talent
from rules.resolvers.wording import listed


def paid_for(sheet: Sheet) -> list[Unlock]:
    """Known, or picked in this Respite."""
    return [each for each in sheet.dossier.unlocks if each.stage != Unlock.Stage.PLANNED]


def planned(sheet: Sheet) -> list[Unlock]:
    return [each for each in sheet.dossier.unlocks if each.stage == Unlock.Stage.PLANNED]


def unlock_of(sheet: Sheet, skill: Skill) -> Unlock | None:
    return next((each for each in sheet.dossier.unlocks if each.skill_id == skill.pk), None)


def skill_of(sheet: Sheet, unlock: Unlock) -> Skill:
    return sheet.library.get(Skill, unlock.skill_id)


def for_sale(library: Library) -> list[Skill]:
    """The Skills on offer in Methods that are on offer."""
    return [each for each in library.all(Skill) if _is_for_sale(library, each)]


def _is_for_sale(library: Library, skill: Skill) -> bool:
    return library.offers(skill) and not skill.is_ability


class Eligibility:
    """What could be unlocked if these unlocks already worked, so that one pick can open another."""

    def __init__(self, sheet: Sheet, unlocks: Iterable[Unlock] | None = None) -> None:
        working = [
            each
            if each.stage == Unlock.Stage.KNOWN
            else Unlock(skill_id=each.skill_id, xp_paid=each.xp_paid)
            for each in (paid_for(sheet) if unlocks is None else unlocks)
        ]
        self.sheet = sheet
        if working != list(sheet.dossier.unlocks):
            self.sheet = Sheet(replace(sheet.dossier, unlocks=working), sheet.library)
        # Only what was unlocked opens a Rank. What was granted does not.
        self._unlocked = [skill_of(sheet, each) for each in working]
        self._has = {known.entry for known in self.sheet.skills}

    def has_unlocked(self, skill: Skill) -> bool:
        return skill in self._unlocked

    def unmet(self, skill: Skill) -> Iterator[str]:
        """Its Rank and prerequisites that are missing, each worded to follow "needs"."""
        fellows = (
            node_of(each, ()) for each in self._unlocked if each.method_id == skill.method_id
        )
        label = self.sheet.library.label
        if skill.method and skill.rank and not node_of(skill, ()).rank_is_open(fellows):
            yield f"a Rank {skill.rank - 1} Skill of {label(skill.method)}"
        for each in skill.requires_skills.all():
            if each not in self._has:
                # An Ability is not labelled: that would reveal a namesake, perhaps an NPC's.
                yield each.name if each.is_ability else label(each)
        if skill.requires_prowess:
            talent, needed = Talent(skill.requires_talent), Prowess(skill.requires_prowess)
            if self.sheet.talents[talent].value < needed:
                yield f"{needed.label} {talent.label}"
        if (species := skill.requires_species) and species != self.sheet.species:
            yield f"the Species {label(species)}"

    def lock(self, skill: Skill) -> str:
        """Why the Skill cannot be unlocked, worded to follow its name. Empty if it can."""
        if skill.is_ability:
            return "is an Ability, which is granted and never bought"
        if self.has_unlocked(skill):
            return "is already unlocked"
        unmet, left = list(self.unmet(skill)), self.sheet.xp.left
        needs = [listed(unmet)] if unmet else []
        if skill.xp_cost > left:
            needs.append(shortfall(skill.xp_cost, left))
        return "; ".join(f"needs {each}" for each in needs)

    def can_spend(self) -> bool:
        left, library = self.sheet.xp.left, self.sheet.library
        skills = (each for each in library.all(Skill) if left and each.xp_cost <= left)
        return any(_is_for_sale(library, each) and not self.lock(each) for each in skills)


def unsupported(
    sheet: Sheet, unlocks: Iterable[Unlock], settled: Iterable[Unlock] = ()
) -> dict[Unlock, str]:
    """The unlocks whose prerequisites cannot be met in any order, and what each lacks."""
    reached, pending = list(settled), list(unlocks)
    while True:
        standing = Eligibility(sheet, reached)
        lacks = {each: list(standing.unmet(skill_of(sheet, each))) for each in pending}
        if all(lacks.values()):
            return {each: listed(missing) for each, missing in lacks.items()}
        reached += [each for each in pending if not lacks[each]]
        pending = [each for each in pending if lacks[each]]


def faults(sheet: Sheet) -> dict[str, str]:
    """What is against the rules in a Lead's Skills as they stand, keyed by what is at fault."""
    found = {}
    for unlock, lacks in unsupported(sheet, paid_for(sheet)).items():
        skill = skill_of(sheet, unlock)
        found[skill.key] = f"{skill} needs {lacks}."
    if (xp := sheet.xp).used > xp.maximum:
        found["xp"] = f"The Skills cost {xp.used} XP, and there are only {xp.maximum}."
    return found
