"""Move and Interact, the Director's placing of fighters, and effects that move them."""

from typing import Any

from django import forms

from campaigns.engine.lines import Line
from campaigns.engine.mobs import grouped
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import Chips, RowField, TermField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d20.board import Board, Gaps
from characters.in_play.d20.carry_out import D20Effect, leave_to_director
from characters.in_play.d20.spending import TurnField, same_turn, spend, turn_of
from characters.in_play.effects import carries_out
from rules.resolvers.d20.gear import Distance
from rules.resolvers.d20.ground import ACTIONS_A_TURN, LENGTHS, Ground
from rules.resolvers.effects.verbs import d20 as verbs
from rules.typed_json import to_json


def board_for(state: TableState, *members: CastMember) -> Board:
    board = Board.of(state, members[0])
    if board is None or not all(map(board.has, members)):
        raise Stale("Distance is kept only between those in the same Stage Play.")
    return board


def redraw(play: Play, board: Board, ground: Ground) -> None:
    for member_id, combatant in board.combatants.items():
        play.update(combatant, cluster=ground.clusters[member_id])
    gaps = sorted((*pair, far) for pair, far in ground.gaps.items())
    play.update(board.fight, gaps=to_json(gaps, Gaps))


def step(play: Play, mover: CastMember, other: CastMember, steps: int, *, minor: bool) -> None:
    board = board_for(play.state, mover, other)
    before, ground = board.ground, board.ground.stepped(mover.pk, other.pk, steps)
    if ground == before:
        return
    redraw(play, board, ground)
    now = ground.between(mover.pk, other.pk)
    if now is Distance.MELEE:
        what = f"closes to Melee with {other.shown_name}"
    else:
        what = f"moves {'away from' if steps > 0 else 'toward'} {other.shown_name}: {now.label}"
    play.log(Line(mover.shown_name, what, minor=minor), about=[mover, other])


@carries_out(verbs.Move)
def _moved_by_effect(change: verbs.Move, effect: D20Effect) -> None:
    board = Board.of(effect.play.state, effect.holder)
    if board is None or not board.has(effect.target):
        leave_to_director(effect.play, effect.holder, effect.fired)
        return
    pair = (effect.holder, effect.target)
    mover, other = pair if change.way.moves_me else pair[::-1]
    toward = change.way in (verbs.Way.APPROACH, verbs.Way.PULL)
    step(effect.play, mover, other, -change.amount if toward else change.amount, minor=True)


class ActionForm(CommandForm):
    """One of a Character's Actions, aimed at the turn that the screen showed."""

    member = RowField(choices.playable, missing=choices.NOT_YOURS)
    turn = TurnField()

    def prepare(self) -> None:
        self.initial["turn"] = turn_of(self.state, self.row("member"))

    def arguments(self) -> dict[str, Any]:
        same_turn(self.state, self.cleaned_data["member"], self.cleaned_data.pop("turn"))
        return self.cleaned_data


class MoveForm(ActionForm):
    submits_label = "One step of Distance"

    toward = RowField(choices.whole_cast, required=False, missing=choices.NOT_IN_CAST)
    away = RowField(choices.whole_cast, required=False, missing=choices.NOT_IN_CAST)

    def draw(self) -> None:
        member = self.row("member")
        board = board_for(self.state, member)
        self.heading = f"{self.viewer.name_of(member)} moves"
        self.submits = tuple(self._steps(board, member))
        if not self.submits:
            self.lede = "There is nobody else on the stage to move toward or away from."

    def _steps(self, board: Board, member: CastMember) -> list[Submit]:
        ground, steps = board.ground, []
        others = [each for each in board.members if each != member and self.viewer.sees(each)]
        for group in grouped(others, lambda each: ground.clusters[each.pk]):
            names = ", ".join(map(self.viewer.name_of, group))
            now = ground.between(member.pk, group[0].pk)
            for way, change, style in (("toward", -1, "btn-primary"), ("away", 1, "")):
                if Distance.MELEE <= now + change <= Distance.DISTANT:
                    label = f"To {names}" if change < 0 else f"Away from {names}"
                    hint = f"{now.label} → {Distance(now + change).label}"
                    steps.append(Submit(label, way, str(group[0].pk), hint, style))
        return sorted(steps, key=lambda each: each.name == "away")


@command(MoveForm)
def move(
    play: Play, *, member: CastMember, toward: CastMember | None, away: CastMember | None
) -> None:
    other = toward or away
    if other is None or other == member or (toward and away):
        raise Refusal("Choose one other Character to move toward or away from.")
    now = board_for(play.state, member, other).ground.between(member.pk, other.pk)
    if now is (Distance.MELEE if toward else Distance.DISTANT):
        raise Stale(f"{member.shown_name} and {other.shown_name} are already at {now.label}.")
    spend(play, member)
    step(play, member, other, -1 if toward else 1, minor=False)


class PlaceForm(CommandForm):
    lede = "This costs no Action."
    submits_label = "At what Distance?"
    submits = tuple(
        Submit(each.label, "distance", each.name.lower(), LENGTHS[each]) for each in Distance
    )
    takes_focus = False

    member = RowField(choices.whole_cast, missing=choices.NOT_IN_CAST)
    other = RowField(choices.whole_cast, label="From", widget=Chips, missing=choices.NOT_IN_CAST)
    together = TickField(label="Take along everyone in Melee with them")
    distance = TermField(Distance)

    def prepare(self) -> None:
        member = self.row("member")
        self.heading = f"Place {member.character.name}"
        self.narrow("other", [m for m in board_for(self.state, member).members if m != member])


@command(PlaceForm, director_only=True)
def place(
    play: Play, *, member: CastMember, other: CastMember, together: bool, distance: Distance
) -> None:
    board = board_for(play.state, member, other)
    put = board.ground.spaced if together else board.ground.placed
    redraw(play, board, put(member.pk, other.pk, distance))
    line = Line(member.shown_name, f"and {other.shown_name} are now {distance.label}", minor=True)
    play.log(line, about=[member, other])


class InteractForm(ActionForm):
    heading = "Interact"
    submits = (Submit("Spend an Action"),)

    text = forms.CharField(label="With what, and how? (optional)", max_length=200, required=False)


@command(InteractForm)
def interact(play: Play, *, member: CastMember, text: str) -> None:
    spend(play, member)
    play.log(Line(member.shown_name, "interacts with the world", quote=text), about=[member])


class HoldForm(ActionForm):
    heading = "Do no more this turn"
    submits = (Submit("I am done"),)


@command(HoldForm)
def hold(play: Play, *, member: CastMember) -> None:
    """Actions are never banked, so this only tells the table not to wait."""
    board = board_for(play.state, member)
    if not board.actions_left(member):
        raise Stale(f"{member.shown_name} has no Action left to give up.")
    play.update(board.combatants[member.pk], actions_used=ACTIONS_A_TURN)
    line = Line(member.shown_name, "is done for this turn", minor=True, chore=True)
    play.log(line, about=[member])


class GiveBackForm(ActionForm):
    heading = "Give back an Action or the Cue"
    submits = (Submit("An Action"), Submit("The Cue", "cue", "on"))

    cue = TickField()


@command(GiveBackForm, director_only=True)
def give_back(play: Play, *, member: CastMember, cue: bool) -> None:
    combatant = board_for(play.state, member).combatants[member.pk]
    if not (combatant.cue_used if cue else combatant.actions_used):
        raise Stale(f"{member.shown_name} has not spent that.")
    if cue:
        play.update(combatant, cue_used=False)
    else:
        play.update(combatant, actions_used=min(combatant.actions_used, ACTIONS_A_TURN) - 1)
    what = f"is given back {'the Cue' if cue else 'an Action'}"
    play.log(Line(member.shown_name, what, minor=True, chore=True), about=[member])
