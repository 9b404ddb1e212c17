"""Preventing an Attack by describing it. Play pauses only while somebody could.

The card holds the Attack's name, which only the GM's face of it shows.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from campaigns.d12.battle import tactics
from campaigns.d12.battle.actions import names
from campaigns.d12.battle.blows import Blow
from campaigns.d12.battle.effects import carry_out
from campaigns.engine.cards.dealing import CardField, deal, settle
from campaigns.engine.lines import Line
from campaigns.engine.projection.cards import Face, card_kind, waits_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.in_play.d12.marks import Mark
from characters.in_play.d12.state import sheet_of
from rules.models.d12 import Tactic
from rules.resolvers.d12 import moments
from rules.resolvers.d12.terms import Reach

WIND_UP = "wind_up"


def _cards(state: TableState) -> list[Card]:
    return [card for card in state.rows(Card) if card.kind == WIND_UP]


def winding_up(state: TableState) -> set[int]:
    return {pk for card in _cards(state) for pk in card.facts["attackers"]}


def _stoppable(blow: Blow, member: CastMember, tactic: Tactic) -> CastMember | None:
    """The attacker whom this Tactic would stop."""
    reached = blow.board.enemies(member, Reach(tactic.reach))
    return next((npc for npc in blow.attackers if npc in reached), None)


def _offers(blow: Blow, answered: list[int]) -> Iterator[tuple[CastMember, Tactic]]:
    board = blow.board
    for member in board.members:
        for tactic in () if member.pk in answered else sheet_of(board.state, member).tactics:
            if (
                tactics.prevents(board.state, tactic)
                and not any(tactics.bars(board, member, tactic, off_turn=True))
                and _stoppable(blow, member, tactic)
            ):
                yield member, tactic


def wind_up(play: Play, blow: Blow) -> None:
    if not any(_offers(blow, [])):
        blow.land(play)
        return
    facts = {"title": "Attack", **blow.facts(), "answered": [], "guesses": []}
    deal(play, WIND_UP, blow.attackers[0], facts, withdrawable=False, action=play.action)
    what = "wind up" if blow.attackers[1:] else "winds up"
    play.log(Line(names(blow.attackers), what, blow.attack.tell), about=blow.attackers)


def carry_on(play: Play) -> None:
    """An Attack lands once nobody is left to guess, whatever has brought that about."""
    for card in _cards(play.state):
        blow = Blow.read(play.state, card.facts)
        if blow is None:
            play.archive(card)
        elif not (_guesses(card, blow) or any(_offers(blow, card.facts["answered"]))):
            play.archive(card)
            blow.land(play)


def _guesses(card: Card, blow: Blow) -> list[dict[str, Any]]:
    """Those that await a verdict, from anyone who is still in the Battle."""
    return [each for each in card.facts["guesses"] if each["member"] in blow.board.fighters]


def _answering(play: Play, card: Card) -> Blow:
    """Each answer is part of the Attack, so that one undo takes it all back."""
    blow = Blow.read(play.state, card.facts)
    assert blow, "`carry_on` clears a card that nobody stands behind."
    play.action, play.scene = card.action or play.action, blow.board.scene
    return blow


class GuessForm(CommandForm):
    heading = "Describe the Attack"

    card = CardField(WIND_UP)
    member = RowField(choices.playable, missing=choices.NOT_YOURS)
    guess = forms.CharField(label="What is coming?", max_length=300, required=False)
    tactic = RowField(tactics.known_tactics, missing=tactics.NOT_THEIRS, required=False)

    def draw(self) -> None:
        card, member = self.row("card"), self.row("member")
        blow = Blow.read(self.state, card.facts)
        offers = _offers(blow, card.facts["answered"]) if blow else ()
        uses = (Submit(t.name, "tactic", str(t.pk)) for who, t in offers if who == member)
        self.submits = (*uses, Submit("Let it come", style=""))


@command(GuessForm)
def guess_attack(
    play: Play, *, card: Card, member: CastMember, tactic: Tactic | None, guess: str
) -> None:
    """With no Tactic they let it come. The cost is paid whether the guess is right or wrong."""
    blow, name = _answering(play, card), member.shown_name
    open_to = [each for who, each in _offers(blow, card.facts["answered"]) if who == member]
    if not open_to or (tactic and tactic not in open_to):
        raise Stale(f"{name} cannot answer this Attack that way, or already has.")
    guesses = card.facts["guesses"]
    if tactic:
        price = tactics.pay(play, blow.board, member, tactic)
        guesses = [*guesses, {"member": member.pk, "tactic": tactic.pk, "text": guess}]
        play.log(Line(name, f"uses {tactic.name}", guess, details=price), about=[member])
    else:
        play.log(Line(name, "lets it come", minor=True), about=[member])
    answered = [*card.facts["answered"], member.pk]
    play.update(card, facts=card.facts | {"answered": answered, "guesses": guesses})


class JudgeForm(CommandForm):
    heading = "Was the Attack accurately described?"
    submits = (Submit("Right", "right", "on"), Submit("Wrong", style=""))

    card = CardField(WIND_UP)
    member = RowField(choices.anyone, missing=choices.NOT_IN_CAST)
    right = TickField()


@command(JudgeForm, director_only=True)
def judge_guess(play: Play, *, card: Card, member: CastMember, right: bool) -> None:
    blow, waiting = _answering(play, card), card.facts["guesses"]
    guess = next((each for each in waiting if each["member"] == member.pk), None)
    if guess is None:
        raise Stale("That guess has already been judged.")
    play.update(card, facts=card.facts | {"guesses": [g for g in waiting if g is not guess]})
    if right:
        _prevent(play, card, blow, member, play.state.library.get(Tactic, guess["tactic"]))
    else:
        play.log(Line(member.shown_name, "guesses wrong"), about=[member])


def _prevent(play: Play, card: Card, blow: Blow, member: CastMember, tactic: Tactic) -> None:
    """One guess stops one attacker. Naming the Attack ends the guessing, so the rest then land."""
    npc = _stoppable(blow, member, tactic) or blow.attackers[0]
    what = f"prevents {npc.shown_name}'s {blow.attack.name}"
    line = Line(member.shown_name, what, blow.attack.description, mark=Mark.PREVENTED)
    play.log(line, about=[member, npc])
    blow.use_up(play, npc)
    carry_out(play, blow.board, member, moments.on_use(play.state.library.source(tactic)), [npc])
    if rest := [each for each in blow.attackers if each != npc]:
        everyone = {"answered": list(blow.board.fighters)}
        facts = card.facts | replace(blow, attackers=rest).facts() | everyone
        play.update(card, member_id=rest[0].pk, facts=facts)
    else:
        play.archive(card)


class LandForm(CommandForm):
    heading = "Let the Attack land"
    submits = (Submit("Let it land"),)

    card = CardField(WIND_UP)


@command(LandForm, director_only=True)
def land_attack(play: Play, *, card: Card) -> None:
    blow = _answering(play, card)
    play.rule(not _guesses(card, blow), "A guess is waiting to be judged.")
    settle(play, card)
    blow.land(play)


@dataclass(frozen=True)
class Opportunity:
    """What one Character could prevent it with."""

    member: int
    name: str
    asks_me: bool
    # Each Tactic's id, name and cost.
    tactics: tuple[tuple[int, str, int], ...]


@dataclass(frozen=True)
class Guess:
    member: int
    name: str
    text: str


@dataclass(frozen=True)
class WindUpCard:
    title: str
    tell: str
    waiting_on: tuple[str, ...]
    opportunities: tuple[Opportunity, ...]
    guesses: tuple[Guess, ...]
    # For the GM alone.
    truth: str = ""
    description: str = ""


@card_kind(WIND_UP)
def _face(card: Card, state: TableState, viewer: Viewer) -> Face | None:
    blow = Blow.read(state, card.facts)
    if blow is None:
        return None
    offers: dict[CastMember, list[tuple[int, str, int]]] = {}
    for member, tactic in _offers(blow, card.facts["answered"]):
        offers.setdefault(member, []).append((tactic.pk, tactic.name, tactic.cost))
    body = WindUpCard(
        title=f"{names(blow.attackers)} {'wind' if blow.attackers[1:] else 'winds'} up",
        tell=blow.attack.tell,
        waiting_on=tuple(member.shown_name for member in offers),
        opportunities=tuple(
            Opportunity(
                member.pk, member.shown_name, waits_on(state, viewer, member), tuple(theirs)
            )
            for member, theirs in offers.items()
            if viewer.acts_for(member)
        ),
        guesses=tuple(
            Guess(each["member"], state.member(each["member"]).shown_name, each["text"])
            for each in _guesses(card, blow)
        ),
    )
    if viewer.is_director:
        body = replace(body, truth=blow.attack.name, description=blow.attack.description)
    asks_me = any(each.asks_me for each in body.opportunities) or bool(body.truth and body.guesses)
    return Face("campaigns/d12/cards/wind_up.html", body, asks_me)
