"""The attack card: its face, and the commands that move a waiting volley on."""

from dataclasses import dataclass, replace

from django import forms

from campaigns.d20.attacks.strikes import UNSEEN, AttackFacts, Volley
from campaigns.d20.attacks.volleys import VolleyInProgress
from campaigns.d20.attacks.windows import answers_to, cue_cards
from campaigns.d20.rolls.called import NO_TWIST, Option, option_of
from campaigns.d20.rolls.modifiers import TickView
from campaigns.engine.cards.dealing import CardField
from campaigns.engine.facts import ticked_on
from campaigns.engine.lines import Line
from campaigns.engine.projection.cards import Face, card_kind, waits_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import DiceField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from rules.resolvers.wording import crowd, listed

MOVED_ON = "That attack has moved on."


def _resume(play: Play, card: Card, *stages: str) -> VolleyInProgress:
    in_progress = VolleyInProgress.resume(play, card)
    if in_progress.volley.stage not in stages:
        raise Stale(MOVED_ON)
    play.action = card.action or play.action
    return in_progress


def _with_ticks(volley: Volley, card: Card) -> Volley:
    first = volley.strikes[0]
    first.ticked = list(ticked_on(card).get(first.attacker, ()))
    return volley


class AttackCardForm(CommandForm):
    heading = "This attack"
    submits = (Submit("Go on"),)

    card = CardField(AttackFacts)


class RollAttackForm(AttackCardForm):
    dice = DiceField()
    twist = TickField(label="Take the Twist")


@command(RollAttackForm)
def roll_attack(play: Play, *, card: Card, dice: tuple[int, ...], twist: bool) -> None:
    in_progress = _resume(play, card, "aiming")
    for strike in _with_ticks(in_progress.volley, card).strikes:
        play.must_play(play.state.member(strike.attacker))
    if twist and not in_progress.volley.twist_offered:
        raise Refusal("The Director has not offered a Twist on this attack.")
    in_progress.roll(dice, twist=twist)


@command(AttackCardForm, director_only=True)
def twist_attack(play: Play, *, card: Card) -> None:
    in_progress = _resume(play, card, "aiming")
    if in_progress.volley.twist_offered:
        raise Stale("A Twist is already on offer, and a roll gets only one.")
    if not _with_ticks(in_progress.volley, card).can_twist:
        raise Refusal(NO_TWIST)
    in_progress.volley.twist_offered = True
    in_progress.wait("aiming")
    member = play.state.member(card.member_id)
    play.log(Line(play.seat.name, f"offers {member.shown_name} a Twist"), about=[member])


class ResolveForm(AttackCardForm):
    # One card waits at several stages, so the answer says which stage it is for.
    stage = forms.CharField(required=False, widget=forms.HiddenInput)


@command(ResolveForm, director_only=True)
def resolve_attack(play: Play, *, card: Card, stage: str) -> None:
    """Stop waiting for Cues, or let held hits land on the Dropped after all."""
    stages = [each for each in ("declared", "rolled", "held") if stage in ("", each)]
    in_progress = _resume(play, card, *stages)
    for cue in cue_cards(play.state, card):
        play.archive(cue)
    if in_progress.volley.stage == "held":
        in_progress.volley.fallen = []
        in_progress.apply()
    else:
        in_progress.go_on()


@command(AttackCardForm, director_only=True)
def call_off_attack(play: Play, *, card: Card) -> None:
    """What was spent stays spent; undo is the way to a refund."""
    in_progress = _resume(play, card, "declared", "aiming", "rolled", "held")
    play.archive(card)
    rest = "the rest of " if in_progress.volley.stage == "held" else ""
    member = play.state.member(card.member_id)
    play.log(Line(play.seat.name, f"calls off {rest}the attack", minor=True), about=[member])


@dataclass(frozen=True)
class AttackCard:
    title: str
    stage: str
    directing: bool
    # The Leads whose Cues it waits on. An NPC's are not mentioned.
    waiting_on: str = ""
    # The rest is only for whoever rolls.
    pool: int = 0
    options: tuple[Option, ...] = ()
    reasons: tuple[str, ...] = ()
    ticks: tuple[TickView, ...] = ()
    can_offer_twist: bool = False


def _names(state: TableState, viewer: Viewer, ids: list[int]) -> str:
    members: list[CastMember] = [*map(state.member, dict.fromkeys(ids))]
    seen = [viewer.name_of(member) for member in members if viewer.sees(member)]
    return crowd(seen or [UNSEEN])


@card_kind(AttackFacts)
def _face(card: Card, state: TableState, viewer: Viewer) -> Face | None:
    volley, attacker = Volley.on(state, card), state.member(card.member_id)
    if not volley.strikes:
        return None
    attackers = _names(state, viewer, [strike.attacker for strike in volley.strikes])
    targets = _names(state, viewer, [pk for strike in volley.strikes for pk in strike.targets])
    holders = [state.member(each.member_id) for each in answers_to(state, card)]
    waiting = [viewer.name_of(each) for each in holders if each.is_lead or viewer.is_director]
    body = AttackCard(f"{attackers} against {targets}", volley.stage, viewer.is_director)
    body = replace(body, waiting_on=listed(waiting) if waiting else "")
    asks_me = volley.stage == "held" and viewer.is_director
    if volley.stage == "aiming" and viewer.acts_for(attacker):
        body = _aiming(body, _with_ticks(volley, card), card)
        asks_me = waits_on(state, viewer, attacker)
    elif not viewer.is_director and any(map(viewer.plays, holders)):
        return None  # Their Cue card already shows the attack.
    return Face("campaigns/d20/cards/attack.html", body, asks_me, can_withdraw=False)


def _aiming(body: AttackCard, volley: Volley, card: Card) -> AttackCard:
    """The odds are those against the first target."""
    strike = volley.strikes[0]
    attempts = [
        strike.attempt(strike.targets[0], raise_minimum=volley.raise_minimum, twist=twist)
        for twist in ((False, True) if volley.twist_offered else (False,))
    ]
    bonuses = AttackFacts.on(card).rollers.get(strike.attacker)
    return replace(
        body,
        pool=sum(each.pool for each in volley.strikes),
        options=tuple(map(option_of, attempts)),
        reasons=tuple(attempts[0].reasons()),
        ticks=bonuses.boxes(strike.attacker, strike.ticked) if bonuses else (),
        can_offer_twist=body.directing and volley.can_twist and not volley.twist_offered,
    )
