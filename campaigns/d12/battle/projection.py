"""A Battle as one viewer sees it."""

import json
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import partial

from campaigns.d12.battle import knowledge
from campaigns.d12.battle.actions import Action, all_of, has_taken, may, to_act, whose
from campaigns.d12.battle.attacks import attack_button
from campaigns.d12.battle.blows import attacks_of, owed
from campaigns.d12.battle.menus import beaten
from campaigns.d12.battle.moves import brief_move_buttons, ways_open
from campaigns.d12.battle.npc_attacks import attack_buttons
from campaigns.d12.battle.prevention import winding_up
from campaigns.d12.battle.tactics import tactic_button
from campaigns.d12.zones.board import Board
from campaigns.d12.zones.drawing import MapView, map_view
from campaigns.engine.mobs import grouped
from campaigns.engine.names import brief, stem
from campaigns.engine.projection.buttons import Button, asks
from campaigns.engine.projection.cards import waits_on
from campaigns.engine.projection.cast import own_lead
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d12 import Side, Zone
from characters.in_play.d12.state import sheet_of
from rules.resolvers.d12.chance import ChanceRoll

TRACKED = (Action.MOVE, Action.TASK, Action.TACTIC, Action.BONUS, Action.ATTACK)


@dataclass(frozen=True)
class TurnView:
    """What a Character whom the viewer plays has left."""

    member: int
    name: str
    acting: bool
    down: bool
    chance: int
    # The dice of a Chance roll that is waiting to be made, and why there are that many.
    dice: int
    why: tuple[str, ...]
    actions: tuple[tuple[str, bool], ...]
    tactics: tuple[Button, ...]
    # Move, Task and Attack, for anyone but a Player's own Character, who has the dock and the map.
    others: tuple[Button, ...]


@dataclass(frozen=True)
class Squad:
    """NPCs who are alike, stand together and have yet to act."""

    id: int
    name: str
    zone: str
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class BattleView:
    id: int
    round: int
    turn: int
    acting: str
    to_act: tuple[str, ...]
    beaten: str
    # Whether the map has nobody on it for the Players to fight.
    empty: bool
    map: MapView
    turns: tuple[TurnView, ...]
    squads: tuple[Squad, ...]


def battle_view(board: Board, viewer: Viewer) -> BattleView:
    battle, loser = board.battle, beaten(board)
    played = [m for m in board.members if m.is_lead and waits_on(board.state, viewer, m)]
    if viewer.is_director:
        played = [member for member in played if member in to_act(board)]
    return BattleView(
        id=battle.pk,
        round=battle.round,
        turn=battle.turn,
        acting=Side(battle.acting).label,
        to_act=tuple(_counted(viewer, kind) for kind in _kinds(viewer, to_act(board))),
        beaten=loser.value if loser else "",
        empty=viewer.is_director and not board.on_side(Side.NPCS),
        map=map_view(board, viewer, partial(_tags, board, viewer), _moves(board, viewer)),
        turns=tuple(_turn(board, viewer, member) for member in played),
        squads=tuple(_squads(board, viewer)) if viewer.is_director else (),
    )


def _kinds(viewer: Viewer, members: list[CastMember]) -> list[list[CastMember]]:
    return grouped(members, lambda member: stem(viewer.name_of(member)))


def _counted(viewer: Viewer, kind: list[CastMember]) -> str:
    name = brief(viewer.name_of(kind[0]))
    return f"{stem(name)} ×{len(kind)}" if len(kind) > 1 else name


def _tags(board: Board, viewer: Viewer, member: CastMember) -> Iterator[str]:
    if viewer.is_director and (chance := board.fighter(member).chance):
        yield f"{chance} Chance"
    yield from (f"Weak: {each.name}" for each in knowledge.openings(board, member))
    if viewer.is_director:
        yield from (f"Owes {name}" for name in board.fighter(member).provoked)


def _moves(board: Board, viewer: Viewer) -> dict[Zone, str]:
    lead = own_lead(board.state, viewer)
    if lead is None or lead.pk not in board.fighters:
        return {}
    fields = all_of(board, [lead])
    return {zone: json.dumps({**fields, "zone": zone.pk}) for zone in ways_open(board, lead)}


def _turn(board: Board, viewer: Viewer, member: CastMember) -> TurnView:
    sheet, others = sheet_of(board.state, member), list[Button]()
    roll, acting = ChanceRoll(sheet.sources), may(board, member, Action.ATTACK)
    if acting and (viewer.is_director or member != own_lead(board.state, viewer)):
        others += brief_move_buttons(board, [member])
        if may(board, member, Action.TASK):
            others.append(asks("Task", "battle_task", **whose(board, member)))
        others.append(attack_button(board, member))
    return TurnView(
        member=member.pk,
        name=member.shown_name,
        acting=acting,
        down=sheet.down,
        chance=board.fighter(member).chance,
        dice=roll.dice if may(board, member, Action.CHANCE) else 0,
        why=roll.reasons,
        actions=tuple((each.label, has_taken(board, member, each)) for each in TRACKED),
        tactics=tuple(tactic_button(board, member, tactic) for tactic in sheet.tactics),
        others=tuple(others),
    )


def _squads(board: Board, viewer: Viewer) -> Iterator[Squad]:
    def likeness(npc: CastMember) -> Hashable:
        place = (board.fighter(npc).zone_id, may(board, npc, Action.MOVE), npc.hidden)
        return stem(npc.character.name), place, attacks_of(board.state, npc), owed(board, npc)

    busy = winding_up(board.state)
    npcs = (m for m in board.members if not (m.is_lead or m.pk in busy))
    for squad in grouped((npc for npc in npcs if may(board, npc, Action.ATTACK)), likeness):
        if buttons := (*attack_buttons(board, squad), *brief_move_buttons(board, squad)):
            name = _counted(viewer, squad) + (" (hidden)" if squad[0].hidden else "")
            yield Squad(squad[0].pk, name, board.zone_of(squad[0]).name, buttons)


@dataclass(frozen=True)
class PreparedView:
    id: int
    name: str
    first: str
    map: MapView


@dataclass(frozen=True)
class PreparedBattles:
    battles: tuple[PreparedView, ...]
    # The Scenes that one could start in, by id and title.
    scenes: tuple[tuple[int, str], ...]


@panel("campaigns/d12/battle/panels/battles.html", "prep")
def _prepared(state: TableState, viewer: Viewer, subject: int) -> PreparedBattles:
    boards = (board for board in Board.all(state) if board.prepared and viewer.is_director)
    views = (
        PreparedView(b.battle.pk, b.battle.name, Side(b.battle.first).label, map_view(b, viewer))
        for b in boards
    )
    free = (scene for scene in state.scenes if not Board.in_scene(state, scene))
    return PreparedBattles(tuple(views), tuple((scene.pk, scene.title) for scene in free))
