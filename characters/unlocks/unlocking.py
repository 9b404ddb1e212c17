"""Unlocking a Skill, giving one up, and planning for later."""

from collections.abc import Iterator

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import confide
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.derived.d20.unlocks import Eligibility, for_sale, unlock_of
from characters.in_play.d20.marks import Mark
from characters.in_play.d20.state import downtime_of, sheet_of
from characters.models.d20 import Unlock
from characters.unlocks.legality import in_confidence, staying_legal
from rules.models.d20 import Skill

Stage = Unlock.Stage
planners = choices.members(lambda viewer, member: member.is_lead and in_confidence(viewer, member))


def abilities_to_give(state: TableState) -> list[Skill]:
    return [each for each in state.library.offered(Skill) if each.is_ability]


def _on_offer(state: TableState, viewer: Viewer) -> Iterator[tuple[Skill, str]]:
    """Players are offered no Ability: some are an NPC's secret."""
    extras = abilities_to_give(state) if viewer.is_director else ()
    return ((skill, skill.name) for skill in (*for_sale(state.library), *extras))


def _any_skill(state: TableState, viewer: Viewer) -> Iterator[tuple[Skill, str]]:
    return ((skill, "") for skill in state.library.all(Skill))


class UnlockForm(CommandForm):
    heading = "Unlock this Skill"
    submits = (Submit("Unlock"),)

    member = RowField(choices.editable, missing=choices.NOT_YOURS)
    skill = RowField(_on_offer, missing=choices.NOT_OFFERED)


@command(UnlockForm)
def unlock(play: Play, *, member: CastMember, skill: Skill) -> None:
    """It works at once in the builder or by a Director's hand, and otherwise after the Respite."""
    sheet, character = sheet_of(play.state, member), member.character
    row = unlock_of(sheet, skill)
    if row and row.stage != Stage.PLANNED:
        raise Stale(f"{member.shown_name} already has {skill}.")
    in_respite = bool(downtime_of(play.state, member)) and member.is_lead
    if member.is_lead:
        play.rule(not character.perished, f"{character.name} has perished.")
        play.rule(character.building or in_respite, "Skills are unlocked in a Respite.")
        lock = Eligibility(sheet).lock(skill)
        play.rule(not lock, f"{skill} {lock}.")
    stage = Stage.PICKED if in_respite else Stage.KNOWN
    price = skill.xp_cost if member.is_lead and not skill.is_ability else 0
    if row:
        play.update(row, stage=stage, xp_paid=price)
    else:
        play.create(Unlock(character=character, skill_id=skill.pk, stage=stage, xp_paid=price))
    paid = f" for {price} XP" if price else ""
    if in_respite:
        _tell(play, member, f"picks {skill}{paid}", minor=True)
    else:
        _tell(play, member, f"unlocks {skill}{paid}", mark=Mark.UNLOCK)


class DropSkillForm(UnlockForm):
    heading = "Give up this Skill"
    submits = (Submit("Give it up"),)

    skill = RowField(_any_skill)


@command(DropSkillForm)
def drop_skill(play: Play, *, member: CastMember, skill: Skill) -> None:
    """The XP that was paid comes back, whatever the Skill costs today."""
    row = unlock_of(sheet_of(play.state, member), skill)
    if row is None or row.stage == Stage.PLANNED:
        raise Stale(f"{member.shown_name} has not unlocked that Skill.")
    settled = member.is_lead and row.stage == Stage.KNOWN and not member.character.building
    play.rule(not settled, f"{skill} is known for good. Only this Respite's picks can be changed.")
    with staying_legal(play, member):
        play.archive(row)
    refund = f", and has {row.xp_paid} XP back" if row.xp_paid else ""
    _tell(play, member, f"gives up {skill}{refund}", minor=not settled)


def _tell(play: Play, member: CastMember, what: str, minor: bool = False, mark: str = "") -> None:
    if member.character.building:
        confide(play, member, what)
    elif member.is_lead:
        play.log(Line(member.shown_name, what, minor=minor, chore=minor, mark=mark), about=[member])
    else:
        line = Line(member.character.name, what, minor=True, chore=True)
        play.log(line, about=[member], secret=True)


class PlanForm(UnlockForm):
    heading = "Plan for this Skill"
    submits = (Submit("Plan"),)

    member = RowField(planners, missing="A plan is for the Lead's own Player to make.")


@command(PlanForm)
def plan_skill(play: Play, *, member: CastMember, skill: Skill) -> None:
    if unlock_of(sheet_of(play.state, member), skill):
        raise Stale(f"{skill} is already planned or unlocked.")
    play.rule(not skill.is_ability, f"{skill} is an Ability, which cannot be bought.")
    play.create(Unlock(character=member.character, skill_id=skill.pk, stage=Stage.PLANNED))
    confide(play, member, f"plans for {skill}")


class UnplanForm(PlanForm):
    heading = "Take this Skill out of the plan"
    submits = (Submit("Take it out"),)

    skill = RowField(_any_skill)


@command(UnplanForm)
def unplan_skill(play: Play, *, member: CastMember, skill: Skill) -> None:
    row = unlock_of(sheet_of(play.state, member), skill)
    if row is None or row.stage != Stage.PLANNED:
        raise Stale("That Skill is not in the plan.")
    play.archive(row)
    confide(play, member, f"no longer plans for {skill}")
