"""Passing the turn, and ending the fight."""

from campaigns.d20.attacks.windows import CueFacts
from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from campaigns.models.d20 import Fight, Party
from characters.derived.conditions import begin_turn, end_period, end_turn
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.board import Board, is_out
from characters.in_play.d20.carry_out import set_off
from characters.in_play.d20.state import sheet_of
from characters.models import ActiveCondition
from rules.resolvers.effects import When
from rules.resolvers.periods import Period


def pass_turn(play: Play, board: Board) -> None:
    """On to the next party that can act.

    A hidden party never holds the turn by itself, as Players would see play stall. It goes In
    Action alongside the next party that they can see.
    """
    parties, last = board.parties, board.current
    for party in parties:
        play.update(party, in_action=False)
    for member in board.members:
        lapse_cues(play, member)
        end_turn(play, play.state.rows_of(member, ActiveCondition))
    start = parties.index(last) + 1 if last else len(parties)
    next_round, current = board.fight.round, None
    for step in range(start, start + len(parties)):
        party = parties[step % len(parties)]
        if step == len(parties):
            next_round += 1
        _end_what_lasted_a_turn(play, board, party)
        if all(is_out(play.state, member) for member in board.members_of(party)):
            continue
        unseen = board.acts_unseen(party)
        _begin(play, board, party, next_round)
        if not unseen:
            current = party
            break
    play.update(board.fight, round=next_round, turn=board.fight.turn + 1, current=current)


def lapse_cues(play: Play, member: CastMember) -> None:
    for card in CueFacts.cards(play.state):
        if card.member_id == member.pk and not CueFacts.on(card).attack:
            play.archive(card)


def _end_what_lasted_a_turn(play: Play, board: Board, party: Party) -> None:
    """A condition ends on the turn of whoever caused it, or if they are absent, its bearer's."""
    fighting = {member.character_id for member in board.members}
    due = {member.character_id for member in board.members_of(party)}
    for active in play.state.rows(ActiveCondition):
        whose = active.caused_by_id if active.caused_by_id in fighting else active.character_id
        if whose in due:
            begin_turn(play, [active])


def _begin(play: Play, board: Board, party: Party, round_number: int) -> None:
    """Everyone is refreshed, the Dropped too, so that one revived now has this turn's Actions."""
    members = board.members_of(party)
    play.update(party, in_action=True)
    line = Line(f"Round {round_number}", f"· {party.name} In Action", kind=LineKind.TURN)
    play.log(line, secret=board.acts_unseen(party))
    for member in members:
        play.reset(board.combatants[member.pk], actions_used=0, cue_used=False)
        end_period(play, sheet_of(play.state, member), Period.ROUND)
    for member in members:
        if not sheet_of(play.state, member).down:
            set_off(play, member, When.TURN_START, Aims())


def leave_fight(play: Play, board: Board, member: CastMember) -> None:
    lapse_cues(play, member)
    if not board.prepared:
        end_period(play, sheet_of(play.state, member), Period.FIGHT)
    play.archive(board.combatants[member.pk])


def close_fight(play: Play, board: Board) -> None:
    scene = board.scene
    for member in play.state.cast_of(scene) if scene else ():
        end_period(play, sheet_of(play.state, member), Period.FIGHT)  # Onlookers too.
    for member in board.members:
        leave_fight(play, board, member)
    for row in (*board.combatants.values(), *board.parties, board.fight):
        play.archive(row)


def call_off(play: Play, board: Board, *, scene_number: int = 0) -> None:
    details = (f"In Scene {scene_number}.",) if scene_number else ()
    what = f"ends in round {board.fight.round}"
    ends = Line(
        "Stage Play", what, details=details, kind=LineKind.FIGHT_ENDS, scene_number=scene_number
    )
    play.log(ends)
    close_fight(play, board)


def keep_fights_whole(play: Play) -> None:
    """Whatever took someone away, a fight holds only those in its Scene and never stalls."""
    for fight in play.state.rows(Fight):
        board = Board(play.state, fight)
        scene = board.scene
        present = board.members if board.prepared else scene and play.state.cast_of(scene)
        _drop_absent(play, board, present or [])
        if not board.prepared:
            _keep_turning(play, board)
        for party in board.parties:
            if not (board.members_of(party) or (board.prepared and party.for_leads)):
                play.archive(party)
            elif not (board.prepared or board.is_hidden(party)):
                play.update(party, seen=True)


def _drop_absent(play: Play, board: Board, present: list[CastMember]) -> None:
    for member in board.members:
        if member not in present:
            leave_fight(play, board, member)
    in_cast = {member.pk for member in board.members}
    for member_id, combatant in board.combatants.items():
        if member_id not in in_cast:
            play.archive(combatant)


def _keep_turning(play: Play, board: Board) -> None:
    current = board.current
    if not board.members:
        # Name the Scene, since the action that emptied the fight may be logged under another.
        call_off(play, board, scene_number=board.scene.number if board.scene else 0)
    elif current and board.is_hidden(current):  # An empty party counts as hidden.
        pass_turn(play, board)
        play.update(current, in_action=True)
