"""What a tap on a character in a Battle offers, and the dock while there is one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.d12.battle import knowledge, tactics
from campaigns.d12.battle.actions import Action, may, to_act, whose
from campaigns.d12.battle.attacks import attack_button
from campaigns.d12.battle.moves import move_buttons
from campaigns.d12.battle.npc_attacks import attack_buttons
from campaigns.d12.battle.npc_file import NpcFile, npc_file
from campaigns.d12.battle.skipping import hidden_to_act
from campaigns.d12.battle.turns import unsettled
from campaigns.d12.phases.changing import harmed_in
from campaigns.d12.zones.board import OPPOSED, Board
from campaigns.engine.projection.buttons import GOLD, Button, Menu, asks, does
from campaigns.engine.projection.cards import waits_on
from campaigns.engine.projection.cast import MemberView, member_view
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import CastMember
from campaigns.models.d12 import Side
from characters.in_play.d12.state import sheet_of

MUTED = "btn muted"


@dataclass(frozen=True)
class CloseUp:
    """The details at the head of a fighter's menu."""

    member: MemberView
    zone: str
    why: tuple[str, ...]
    file: NpcFile | None
    # What the GM seldom needs, folded away.
    tools: tuple[Button, ...]


def fighter_menu(board: Board, viewer: Viewer, member: CastMember, usual: Menu) -> Menu:
    state, buttons = board.state, list[Button]()
    if not board.prepared:
        buttons += _own_turn(board, viewer, member) if viewer.acts_for(member) else ()
        buttons += _against(board, viewer, member)
    buttons += _hiding(board, member) if viewer.is_director else ()
    close_up = CloseUp(
        member_view(state, viewer, member),
        board.zone_of(member).name,
        sheet_of(state, member).presence.reasons if viewer.sees_numbers(member) else (),
        npc_file(state, viewer, member),
        tuple(_tools(board, member)) if viewer.is_director else (),
    )
    template = "campaigns/d12/battle/fighter.html"
    return Menu(usual.heading, (*buttons, *usual.buttons), template=template, view=close_up)


def _own_turn(board: Board, viewer: Viewer, member: CastMember) -> Iterator[Button]:
    """The GM is offered what the rules forbid as well, and is asked before it is done."""

    def offered(action: Action) -> bool:
        return viewer.is_director or may(board, member, action)

    if member.is_lead and offered(Action.CHANCE):
        yield asks("Roll Chance", "roll_chance", **whose(board, member))
    yield from move_buttons(board, member)
    for tactic in sheet_of(board.state, member).tactics:
        yield tactics.tactic_button(board, member, tactic)
    if offered(Action.TASK):
        yield asks("Try a Task", "battle_task", **whose(board, member))
    if member.is_lead and offered(Action.ATTACK):
        yield attack_button(board, member)
    yield from attack_buttons(board, [member], every=True)
    if not member.is_lead and may(board, member, Action.ATTACK):
        yield does("No Attack", "attack", waive="on", **whose(board, member))


def _against(board: Board, viewer: Viewer, target: CastMember) -> Iterator[Button]:
    """What the viewer's own Characters could do to the one tapped."""
    doers = [m for m in to_act(board) if m.is_lead and waits_on(board.state, viewer, m)]
    for doer in [] if target.hidden else [each for each in doers if each != target]:
        if may(board, doer, Action.TASK):
            label, hint = f"{doer.shown_name}'s Task", "against them"
            if knowledge.openings(board, target):
                hint += " or a Weakness"
            yield asks(label, "battle_task", hint=hint, against=target.pk, **whose(board, doer))
        if len(doers) == 1:
            yield from tactics.aimed_at(board, doer, target)


def _on(board: Board, member: CastMember) -> dict[str, Any]:
    """A button's fields. They name the Battle, since an NPC may be on several maps."""
    return {"member": member.pk, "battle": board.battle.pk}


def _hiding(board: Board, member: CastMember) -> Iterator[Button]:
    if not member.is_lead:
        unseen = board.fighter(member).lurks if board.prepared else member.hidden
        label = "Show to the Players" if unseen else "Hide from the Players"
        yield does(label, "hide_on_map", **_on(board, member), hidden="" if unseen else "on")


def _tools(board: Board, member: CastMember) -> Iterator[Button]:
    if len(board.zones) > 1:
        yield asks("Put in any Zone", "put_anywhere", **_on(board, member))
    if member.is_lead:
        yield asks("Advantage or disadvantage", "give_edge", members=member.pk)
        yield asks("Set Chance", "set_chance", member=member.pk)
    else:
        yield asks("Presence and name", "edit_character", member=member.pk)
    yield asks("Change side", "change_side", **_on(board, member))
    yield does("Take off the map", "leave_map", **_on(board, member))


def players_dock(board: Board, lead: CastMember) -> Iterator[Button]:
    """The same two buttons all Battle long, so that neither moves under a thumb."""
    fields = whose(board, lead)
    yield asks("Task", "battle_task", "btn" if may(board, lead, Action.TASK) else MUTED, **fields)
    if may(board, lead, Action.ATTACK):
        placed = board.enemies(lead) or not may(board, lead, Action.MOVE)
        is_next = placed and not may(board, lead, Action.CHANCE)
        yield attack_button(board, lead, GOLD if is_next else "btn")
    else:
        yield does("Attack", "attack", MUTED, **fields)


def gms_dock(board: Board) -> Iterator[Button]:
    battle, scene = board.battle, board.scene
    assert scene
    if beaten(board):
        how = asks if harmed_in(board.state, scene) else does
        yield how("End the Battle", "begin_calm", GOLD, scene=scene.pk)
    idle = not (to_act(board) or hidden_to_act(board) or unsettled(board) or beaten(board))
    label = f"End {Side(battle.acting).label}' turn"
    yield does(label, "end_turn", GOLD if idle else "btn", battle=battle.pk, turn=battle.turn)


def beaten(board: Board) -> Side | None:
    """The side whose every fighter in sight is Out."""
    for side in OPPOSED.values():
        if not board.standing(side) and not all(each.hidden for each in board.on_side(side)):
            return side
    return None
