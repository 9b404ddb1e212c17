"""Rounds: each side has one turn, in which its characters act in any order."""

from django import forms

from campaigns.d12.battle.actions import TURN_OVER, Action, has_taken, to_act
from campaigns.d12.battle.blows import WindUpFacts
from campaigns.d12.battle.effects import carry_out
from campaigns.d12.battle.lasting import end_what_lasted_a_turn
from campaigns.d12.battle.skipping import ambushed, skipped, unseen_turns
from campaigns.d12.battle.weaknesses import ExploitFacts
from campaigns.d12.zones import making
from campaigns.d12.zones.board import OPPOSED, Board
from campaigns.d12.zones.making import note
from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner.cautions import cautioning
from campaigns.engine.runner.fields import Chips, RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.models import Card
from campaigns.models.d12 import Battle, Side
from characters.in_play.d12.state import sheet_of
from rules.resolvers.d12 import moments


def unsettled(board: Board) -> list[Card]:
    kinds, cards = (WindUpFacts.kind, ExploitFacts.kind), board.state.rows(Card)
    return [card for card in cards if card.kind in kinds and card.member_id in board.fighters]


def pass_turn(play: Play, board: Board) -> None:
    battle = board.battle
    opening, ended = battle.closing, battle.acting
    side = Side(battle.first) if opening else OPPOSED[battle.acting]
    play.update(
        battle,
        round=battle.round + 1 if opening else battle.round,
        turn=battle.turn + 1,
        acting=side.value,
        closing=not opening,
    )
    for fighter in board.fighters.values():
        if fighter.side == ended:  # A Move that was earned off-turn is kept for the turn to come.
            play.reset(fighter, extra_moves=0)
        if opening:
            play.reset(fighter, taken=[])
    play.scene = board.scene
    line = Line(
        f"Round {battle.round}:", f"the {side.label}' turn", minor=not opening, kind=LineKind.TURN
    )
    play.log(line)
    end_what_lasted_a_turn(play, board, side)
    for member in board.on_side(side):
        # Cleared now and not at the next roll, or a Player could keep a good roll by not rolling.
        play.reset(board.fighter(member), chance=0)
        sheet = sheet_of(play.state, member)
        if not sheet.down:
            carry_out(play, board, member, moments.on_turn_start(sheet.sources))


def pass_if_done(play: Play, board: Board) -> None:
    """With a side beaten, it is for the GM to say whether the Battle goes on."""
    acting = board.battle.acting
    acted = any(has_taken(board, member, Action.ATTACK) for member in board.standing(acting))
    waits = to_act(board) or unsettled(board) or ambushed(board)
    if acted and board.standing(OPPOSED[acting]) and not waits:
        play.round = board.battle.round
        with cautioning(play, unseen_turns(board)), play.marking("passing"):
            pass_turn(play, board)


class BattleForm(CommandForm):
    battle = RowField(making.battles, missing=making.OVER)


class EndTurnForm(BattleForm):
    heading = "End the turn"
    lede = "Any Attack that has not been made is waived."
    submits = (Submit("End the turn"),)

    turn = forms.IntegerField(widget=forms.HiddenInput)


@command(EndTurnForm, director_only=True)
def end_turn(play: Play, *, battle: Battle, turn: int) -> None:
    board = Board(play.state, battle)
    if turn != battle.turn or board.prepared:
        raise Stale(TURN_OVER)
    with cautioning(play, skipped(board)):
        for card in unsettled(board):
            member = play.state.member(card.member_id)
            play.rule(False, "An Attack or a Weakness is still being settled.", member)
            play.archive(card)
    pass_turn(play, board)


class OrderForm(BattleForm):
    heading = "Who acts first?"
    submits_label = "From the next round"
    submits = tuple(Submit(Side(side).label, "first", side, style="") for side in OPPOSED)

    first = forms.ChoiceField(choices=[(side, side) for side in OPPOSED], widget=Chips)


@command(OrderForm, director_only=True)
def set_order(play: Play, *, battle: Battle, first: str) -> None:
    board = Board(play.state, battle)
    play.update(battle, first=first)
    when = "" if board.prepared else " from the next round"
    note(play, board, Line(f"The {Side(first).label}", f"act first{when}", minor=True))
