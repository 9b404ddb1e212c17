"""A Character's Methods page."""

from dataclasses import dataclass

from campaigns.engine.projection.cast import readable_member
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from characters.derived.d20.recovery import picks
from characters.derived.d20.sheet import Sheet, Stat
from characters.derived.d20.unlocks import paid_for, planned, skill_of, unsupported
from characters.in_play.d20.state import downtime_of, sheet_of
from characters.sheets.picks import Pick
from characters.unlocks.trees import Tree, Trees


@dataclass(frozen=True)
class UnlockPlan:
    # Each Skill's name, price, and what it needs that is neither held nor planned.
    steps: tuple[tuple[str, int, str], ...]
    cost: int
    # XP still to be earned.
    short: int


@dataclass(frozen=True)
class MethodsView:
    member: int
    name: str
    is_lead: bool
    building: bool
    perished: bool
    in_respite: bool
    acts: bool
    directing: bool
    xp: Stat
    picked: tuple[str, ...]
    plan: UnlockPlan | None
    trees: tuple[Tree, ...]
    abilities: tuple[Pick, ...]


@panel("characters/unlocks/panels/methods.html", "methods")
def _methods(state: TableState, viewer: Viewer, subject: int) -> MethodsView | None:
    member = readable_member(state, viewer, subject)
    if member is None:
        return None
    trees, sheet = Trees(state, viewer, member), sheet_of(state, member)
    return MethodsView(
        member=member.pk,
        name=viewer.name_of(member),
        is_lead=member.is_lead,
        building=member.character.building,
        perished=member.character.perished,
        in_respite=bool(downtime_of(state, member)),
        acts=trees.acts,
        directing=viewer.is_director,
        xp=sheet.xp,
        picked=tuple(skill_of(sheet, each).name for each in picks(sheet)),
        plan=_plan(sheet) if trees.plans else None,
        trees=trees.methods(),
        abilities=trees.abilities(),
    )


def _plan(sheet: Sheet) -> UnlockPlan:
    hopes = {each: skill_of(sheet, each) for each in planned(sheet)}
    lacks = unsupported(sheet, hopes, settled=paid_for(sheet))
    steps = tuple((skill.name, skill.xp_cost, lacks.get(row, "")) for row, skill in hopes.items())
    cost = sum(skill.xp_cost for skill in hopes.values())
    return UnlockPlan(steps, cost, max(0, sheet.xp.used + cost - sheet.xp.maximum))
