"""What would be skipped if a turn ended now, so that the GM can be asked first.

The turn cannot simply wait for a hidden NPC: the Players would see it stall.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.d12.battle.actions import Action, has_taken, may, take, to_act
from campaigns.d12.battle.blows import attack_named
from campaigns.d12.battle.moves import ways_open
from campaigns.d12.battle.prevention import winding_up
from campaigns.d12.zones.board import Board
from campaigns.engine.runner.cautions import cautioning
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from campaigns.models.d12 import Side
from characters.in_play.d12.state import sheet_of
from rules.resolvers.d12.terms import Reach
from rules.resolvers.wording import listed


def hidden_to_act(board: Board) -> list[CastMember]:
    """Hidden fighters yet to act in the NPCs' turn. Hidden allies of the Players act then too."""
    hidden = (each for each in board.members if each.hidden and board.battle.acting == Side.NPCS)
    return [each for each in hidden if may(board, each, Action.ATTACK)]


def ambushed(board: Board) -> bool:
    """Whether an NPC has attacked from hiding. The turn then waits for the GM, in case of more."""
    sprung = any(has_taken(board, each, Action.AMBUSH) for each in board.members)
    return sprung and board.battle.acting == Side.NPCS


def owes_chance(board: Board, member: CastMember) -> bool:
    """Whether they have yet to roll Chance, and have a Tactic to spend it on."""
    return bool(sheet_of(board.state, member).tactics) and may(board, member, Action.CHANCE)


def unanswered(board: Board, npc: CastMember) -> Iterator[str]:
    """A warning if the NPC could still make a provoked Attack this turn, perhaps after a Move."""
    if not (board.fighter(npc).provoked and may(board, npc, Action.ATTACK)):
        return
    places = [board.zone_of(npc), *ways_open(board, npc)]
    manned = {board.zone_of(each) for each in board.enemies(npc, Reach.ANYWHERE)}
    for name in board.fighter(npc).provoked:
        attack = attack_named(board.state, npc, name)
        if attack and any(manned.intersection(board.map.within(z, attack.reach)) for z in places):
            yield f"{npc.character.name} has yet to answer with {name}."
            return


def unseen_turns(board: Board) -> Iterator[str]:
    if hidden := hidden_to_act(board):
        names = listed(each.character.name for each in hidden)
        yield f"This ends the NPCs' turn. Hidden, and yet to act: {names}."


def skipped(board: Board) -> Iterator[str]:
    """Warnings of what would be skipped by ending the whole side's turn."""
    if unrolled := [each.shown_name for each in to_act(board) if owes_chance(board, each)]:
        yield f"Yet to roll Chance: {listed(unrolled)}."
    busy = winding_up(board.state)
    for member in board.members:
        yield from () if member.pk in busy else unanswered(board, member)
    yield from unseen_turns(board)


@contextmanager
def ending_turns(
    play: Play, board: Board, members: list[CastMember], *cautions: str
) -> Iterator[None]:
    """If this ends the side's turn, warn the GM now of any hidden NPCs who have not acted.

    It cannot wait until the turn passes: that may happen in a Player's answer to the wind-up.
    """
    busy, waiting = winding_up(play.state), to_act(board)
    last = {each for each in waiting if each.pk not in busy} == set(members)
    passes = last and board.standing(Side.PLAYERS) and not ambushed(board)
    with cautioning(play, [*cautions, *(unseen_turns(board) if passes else ())]):
        yield
    for member in hidden_to_act(board) if passes else ():
        take(play, board, member, Action.ATTACK)
