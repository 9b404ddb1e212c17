"""Whom a Skill or item reaches when it has no chosen target."""

from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d20.board import Board, allies_of, is_out, within
from characters.in_play.d20.costs import Usage
from rules.resolvers.effects.d20.usable import Aim


def in_area(state: TableState, member: CastMember, usage: Usage) -> list[CastMember]:
    """Everyone whom an area reaches, hidden or not."""
    board, scene = Board.of(state, member), state.scene_of(member)
    around = board.members if board else state.cast_of(scene) if scene else state.leads
    allies, aim = allies_of(state, member), usage.usable.target
    wanted = {
        Aim.ALL_ALLIES: [member, *allies],
        Aim.ALL_ENEMIES: [each for each in around if each != member and each not in allies],
        Aim.EVERYONE: [each for each in around if each != member],
    }.get(aim, [])
    standing = [each for each in wanted if each.in_play and not is_out(state, each)]
    return [each for each in standing if within(state, member, each, usage.usable.range)]
