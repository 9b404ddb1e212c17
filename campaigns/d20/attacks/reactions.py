"""What answers Damage: Traits that fire, and Cues that are offered."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from campaigns.d20.attacks.strikes import called
from campaigns.d20.attacks.windows import Incident, offers_for, open_window
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from characters.in_play.d20 import vitals
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.board import allies_of
from characters.in_play.d20.carry_out import D20Effect, set_off
from characters.in_play.d20.state import sheet_of
from characters.in_play.effects import carries_out
from rules.resolvers.effects import Fired, Situation, When
from rules.resolvers.effects.verbs import d20 as verbs


def hurt(
    play: Play,
    member: CastMember,
    amount: int,
    situation: Situation,
    attacker: CastMember | None = None,
    *,
    felled: set[CastMember] | None = None,
    **how: Any,
) -> list[Incident]:
    """Deal Damage, and return the incidents to react to. The parts of one hit share `felled`."""
    was_down, felled = sheet_of(play.state, member).down, set() if felled is None else felled
    if was_down and member in felled:
        return []
    taken = vitals.wound(play, member, amount, situation, **how)
    if taken and sheet_of(play.state, member).down:
        felled.add(member)
    if was_down or not taken:
        return []
    name = called(member)
    words = f"deals {name} {taken} Damage" if attacker else f"{name} takes {taken} Damage"
    incidents = [Incident(When.DAMAGED, member, attacker, situation, words, taken)]
    if sheet_of(play.state, member).down:
        words = f"fells {name}" if attacker else f"{name} falls"
        incidents.append(Incident(When.DROPPED, member, attacker, situation, words))
    return incidents


def fire_traits(play: Play, incidents: Iterable[Incident]) -> None:
    """Give it all of one action's incidents, so that each row fires only once."""
    mourners: dict[CastMember, Incident] = {}
    fired: defaultdict[CastMember, list[Fired]] = defaultdict(list)
    for incident in incidents:
        if incident.when is When.DROPPED or not sheet_of(play.state, incident.subject).down:
            aims, done = Aims(attacker=incident.attacker), fired[incident.subject]
            done += set_off(
                play, incident.subject, incident.when, aims, incident.situation, but_for=done
            )
        if incident.when is When.DROPPED:
            mourners = dict.fromkeys(allies_of(play.state, incident.subject), incident) | mourners
    for ally, incident in mourners.items():
        if ally != incident.attacker and not sheet_of(play.state, ally).down:
            set_off(
                play,
                ally,
                When.ALLY_DROPPED,
                Aims(attacker=incident.attacker, ally=incident.subject),
            )


def offer_cues(play: Play, incidents: Iterable[Incident]) -> None:
    open_window(play, offers_for(play.state, incidents), None)


def answer(play: Play, incidents: list[Incident]) -> None:
    fire_traits(play, incidents)
    offer_cues(play, incidents)


@carries_out(verbs.DealDamage)
def _damage(change: verbs.DealDamage, effect: D20Effect) -> None:
    attacker = effect.holder if effect.holder != effect.target else None
    situation = Situation(damage_type=change.damage_type)
    how: dict[str, Any] = {"cause": effect.cause, "felled": effect.aims.felled}
    incidents = hurt(effect.play, effect.target, change.amount, situation, attacker, **how)
    if effect.is_an_action:
        answer(effect.play, incidents)
