"""What acting costs in Stage Play. Outside it, nothing here costs anything."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from django import forms
from typing_extensions import TypedDict

from campaigns.engine.marks import MemberId
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d20.board import Board
from characters.in_play.d20.ids import ItemId, SkillId
from characters.in_play.d20.state import sheet_of
from rules.typed_json import NONE_AS_EMPTY, to_json


def objections(state: TableState, member: CastMember, *, cue: bool = False) -> Iterator[str]:
    """Why this Character cannot take an Action now, or use a Cue."""
    name, sheet, board = member.shown_name, sheet_of(state, member), Board.of(state, member)
    if sheet.down:
        yield f"{name} is {sheet.health.label} and cannot act."
    elif board is None:
        return
    elif board.in_action(member):
        if not board.actions_left(member):
            yield f"{name} has no Action left this turn."
    elif not cue:
        yield f"{name} is On Cue, and can only use a Cue until their party is In Action."
    elif board.combatants[member.pk].cue_used:
        yield f"{name} has used this round's Cue."


def spend(play: Play, member: CastMember, *, cue: bool = False) -> None:
    """An Action, or this round's Cue. In Action, a Cue costs an Action instead."""
    for reason in objections(play.state, member, cue=cue):
        play.rule(False, reason, member)
    if board := Board.of(play.state, member):
        combatant = board.combatants[member.pk]
        if cue and not board.in_action(member):
            play.update(combatant, cue_used=True)
        else:
            play.update(combatant, actions_used=combatant.actions_used + 1)


class AttackFields(TypedDict, total=False):
    """What the commands that attack are sent."""

    member: MemberId
    members: MemberId
    target: MemberId
    targets: list[MemberId]
    weapon: ItemId
    item: ItemId | None
    skill: SkillId | None
    aim_first: str


@dataclass(frozen=True)
class Again:
    command: str
    label: str
    fields: AttackFields


# A Combatant's `again`.
LastAttack = Annotated[Again | None, NONE_AS_EMPTY]


def remember(
    play: Play,
    member: CastMember,
    command: str,
    label: str,
    fields: AttackFields,
    *,
    by_card: bool,
) -> None:
    """Keep an attack's fields, so that "Again" can send them in one tap.

    Real dice and ticked boxes cannot be reused. With `by_card`, the repeat asks for them on a card.
    """
    if board := Board.of(play.state, member):
        fields = {**fields, "aim_first": "on"} if by_card else fields
        play.update(board.combatants[member.pk], again=to_json(Again(command, label, fields)))


class TurnField(forms.IntegerField):
    """The turn that the screen showed. A script may leave it out."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)


def turn_of(state: TableState, member: CastMember) -> int | None:
    board = Board.of(state, member)
    return board.fight.turn if board else None


def same_turn(state: TableState, member: CastMember, turn: int | None) -> None:
    if turn is not None and turn != turn_of(state, member):
        raise Stale("That turn is over. Look at the stage again, and choose afresh.")
