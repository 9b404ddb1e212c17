"""The Methods' Rank trees, as they stand for one Character and one viewer."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from django.utils.text import capfirst

from campaigns.engine.projection.buttons import Button, does
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.derived.d20.unlocks import Eligibility, for_sale, paid_for, skill_of, unsupported
from characters.in_play.d20.state import downtime_of, sheet_of
from characters.models.d20 import Unlock
from characters.sheets.picks import Pick
from characters.unlocks.legality import in_confidence
from characters.unlocks.unlocking import abilities_to_give
from rules.cards import EntryCard
from rules.models.d20 import Method, Skill
from rules.resolvers.d20.methods import SkillKind
from rules.text import fold

Stage = Unlock.Stage
TAGS: dict[str, str] = {Stage.KNOWN: "Known", Stage.PICKED: "Picked", Stage.PLANNED: "Planned"}


@dataclass(frozen=True)
class Tree:
    id: str
    card: EntryCard
    ranks: tuple[tuple[int, tuple[Pick, ...]], ...]
    held: int
    planned: int


class Trees:
    """Somebody who only looks on is shown the Skills that are held, and nothing else."""

    def __init__(self, state: TableState, viewer: Viewer, member: CastMember) -> None:
        self.state, self.viewer, self.member = state, viewer, member
        self.sheet = sheet = sheet_of(state, member)
        self.building = member.character.building
        self.acts = viewer.acts_for(member)
        self.plans = member.is_lead and member.in_play and in_confidence(viewer, member)
        self.picking = self.building or not member.is_lead or bool(downtime_of(state, member))
        self.eligibility = Eligibility(sheet)
        shown = sheet.dossier.unlocks if self.plans else paid_for(sheet)
        self.stages = {skill_of(sheet, each): each.stage for each in shown}
        lacking = unsupported(sheet, paid_for(sheet)) if self.building else {}
        self.lacks = {skill_of(sheet, each): lacks for each, lacks in lacking.items()}

    def methods(self) -> tuple[Tree, ...]:
        skills: dict[Method, list[Skill]] = defaultdict(list)
        offered = for_sale(self.state.library) if self.acts else ()
        for skill in sorted({*offered, *self.stages}, key=_order):
            if skill.method:
                skills[skill.method].append(skill)
        # What is picked or planned never reorders the page, or it would move under a thumb.
        known = {skill.method for skill, stage in self.stages.items() if stage == Stage.KNOWN}
        first = known if self.member.is_lead and not self.building else set()
        methods = sorted(skills, key=lambda each: (each not in first, fold(each.name), each.pk))
        return tuple(self._tree(method, skills[method]) for method in methods)

    def abilities(self) -> tuple[Pick, ...]:
        """The Abilities that a Director has given. A Director also sees those they could give."""
        offered = abilities_to_give(self.state) if self.viewer.is_director else ()
        skills = sorted({*offered, *self.stages}, key=_order)
        return tuple(self._pick(skill) for skill in skills if skill.is_ability)

    def _tree(self, method: Method, skills: list[Skill]) -> Tree:
        ranks = tuple(
            (rank, tuple(map(self._pick, group)))
            for rank, group in groupby(skills, lambda skill: skill.rank or 0)
        )
        stages = [self.stages[skill] for skill in skills if skill in self.stages]
        planned = stages.count(Stage.PLANNED)
        card = self.state.library.labelled_card(method)
        return Tree(f"method-{method.pk}", card, ranks, len(stages) - planned, planned)

    def _pick(self, skill: Skill) -> Pick:
        stage = self.stages.get(skill, "")
        held = stage in (Stage.KNOWN, Stage.PICKED)
        lock = self._lock(skill, held)
        button, *more = self._giving_up(skill, stage) if held else self._getting(skill, stage, lock)
        kind = SkillKind(skill.kind).label
        # Only a Director's list of Abilities needs labels to tell namesakes apart.
        library, is_offered_alone = self.state.library, skill.is_ability and self.viewer.is_director
        return Pick(
            id=f"skill-{skill.pk}",
            card=library.labelled_card(skill) if is_offered_alone else library.card(skill),
            summary=kind if skill.is_ability else f"{kind} · {skill.xp_cost} XP",
            tag="" if self.building else TAGS.get(stage, ""),
            held=held,
            lock=f"{capfirst(lock)}." if lock else "",
            button=button,
            more=tuple(filter(None, more)),
        )

    def _lock(self, skill: Skill, held: bool) -> str:
        if held:
            return f"needs {self.lacks[skill]}" if skill in self.lacks else ""
        return self.eligibility.lock(skill) if self.member.is_lead and not skill.is_ability else ""

    def _giving_up(self, skill: Skill, stage: str) -> list[Button | None]:
        """The button beside the Skill, then the rarer ones."""
        if self.acts and (self.building or stage == Stage.PICKED or not self.member.is_lead):
            return [self._does("Drop", "drop_skill", skill)]
        return [None, self._overruling("Take it away", "drop_skill", skill)]

    def _getting(self, skill: Skill, stage: str, lock: str) -> list[Button | None]:
        plan = None
        if stage == Stage.PLANNED:
            plan = self._does("Unplan", "unplan_skill", skill, css="btn btn-link")
        elif self.plans and not skill.is_ability:
            plan = self._does("Plan", "plan_skill", skill, css="btn btn-link")
        if self.picking and not lock and not (skill.is_ability and self.member.is_lead):
            return [self._does("Unlock" if self.member.is_lead else "Give", "unlock", skill), plan]
        return [plan, self._overruling("Give it now", "unlock", skill)]

    def _overruling(self, label: str, command: str, skill: Skill) -> Button | None:
        return self._does(label, command, skill) if self.viewer.is_director else None

    def _does(self, label: str, command: str, skill: Skill, css: str = "btn") -> Button:
        return does(label, command, css=css, member=self.member.pk, skill=skill.pk)


def _order(skill: Skill) -> tuple[int, str, int]:
    return skill.rank or 0, fold(skill.name), skill.pk
