"""Whatever has just happened, a Scene in Battle has a map, and everyone in it has one Zone."""

from campaigns.d12.battle.prevention import carry_on
from campaigns.d12.battle.starting import place_newcomers
from campaigns.d12.battle.turns import pass_if_done
from campaigns.d12.battle.weaknesses import ExploitFacts
from campaigns.d12.zones.board import Board
from campaigns.d12.zones.making import erase_map
from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner.play import Play
from campaigns.models import Card
from characters.derived.conditions import end_period
from characters.in_play.d12.state import phase_of, sheet_of
from rules.resolvers.d12.terms import Phase
from rules.resolvers.periods import Period


def keep_battles_whole(play: Play) -> None:
    keep_maps_whole(play)
    carry_on(play)
    for board in Board.all(play.state):
        if board.scene:
            pass_if_done(play, board)


def keep_maps_whole(play: Play) -> None:
    for board in Board.all(play.state):
        if not board.prepared and phase_of(play.state, board.scene) is not Phase.BATTLE:
            close_battle(play, board)
        else:
            _drop_absent(play, board)
    for board in Board.all(play.state):
        if board.scene:
            place_newcomers(play, board, board.scene)
    _drop_stray_exploits(play)


def close_battle(play: Play, board: Board) -> None:
    play.log(Line("The Battle", f"ends in round {board.battle.round}", kind=LineKind.FIGHT_ENDS))
    for member in board.members:
        end_period(play, sheet_of(play.state, member), Period.FIGHT)
    erase_map(play, board)


def _drop_absent(play: Play, board: Board) -> None:
    scene = board.scene
    cast = play.state.cast_of(scene) if scene else board.members
    present = {member.pk for member in cast if member.in_play}
    for member_id, fighter in board.fighters.items():
        if member_id not in present:
            play.archive(fighter)


def _drop_stray_exploits(play: Play) -> None:
    boards = [board for board in Board.all(play.state) if not board.prepared]
    for card in ExploitFacts.cards(play.state):
        if not any(_still_open(board, card) for board in boards):
            play.archive(card)


def _still_open(board: Board, card: Card) -> bool:
    """Both are in this Battle, and nobody has exploited that Weakness meanwhile."""
    npc = board.fighters.get(card.other_id or 0)
    weakness = ExploitFacts.on(card).weakness
    return bool(npc and card.member_id in board.fighters and weakness not in npc.exploited)
