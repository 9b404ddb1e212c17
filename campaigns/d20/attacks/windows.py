"""Cue windows: who may answer a moment of play, and the one card that asks each of them."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass

from campaigns.d20.attacks.strikes import basic_profile, called
from campaigns.engine.cards.dealing import deal
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.in_play.d20.areas import in_area
from characters.in_play.d20.board import allies_of, is_out, within
from characters.in_play.d20.costs import Usage, objections, usages
from characters.in_play.d20.state import sheet_of
from rules.resolvers.d20.gear import DamageType, Distance, Reach
from rules.resolvers.effects import RollKind, Situation, When, offered_cues
from rules.resolvers.effects.usable import Aim
from rules.resolvers.effects.verbs.d20 import FreeAttack

_FOR_ALLIES = {
    When.ATTACKED: When.ALLY_ATTACKED,
    When.HIT: When.ALLY_HIT,
    When.MISSED: When.ALLY_MISSED,
    When.DAMAGED: When.ALLY_DAMAGED,
    When.DROPPED: When.ALLY_DROPPED,
}


@dataclass(frozen=True)
class Incident:
    """Something that happens to one Character, and that they or an ally might answer."""

    when: When
    subject: CastMember
    attacker: CastMember | None
    situation: Situation
    # How it reads on the card, after the attacker's name if there is one.
    words: str
    damage: int = 0


@dataclass(frozen=True)
class Offer:
    """One Cue against one incident. Plain values, as it is kept on a card."""

    cue: str
    when: str
    subject: int
    attacker: int | None
    roll: str | None
    reach: str | None
    damage_type: str | None
    words: str
    damage: int = 0

    @property
    def situation(self) -> Situation:
        return Situation(
            roll=RollKind(self.roll) if self.roll else None,
            reach=Reach(self.reach) if self.reach else None,
            damage_type=DamageType(self.damage_type) if self.damage_type else None,
            using=self.cue,
        )

    def usage(self, state: TableState, holder: CastMember) -> Usage | None:
        """The Cue, if its holder could use it now, and to some purpose."""
        cast = {member.pk: member for member in state.members}
        usage = next((u for u in usages(sheet_of(state, holder)) if u.source.key == self.cue), None)
        if usage is None or self.subject not in cast or any(objections(state, holder, usage)):
            return None
        if not within(state, holder, cast[self.subject], usage.usable.range):
            return None
        if not self.targets(state, holder, usage):
            return None
        rows = [row for row in usage.usable.rows if row.when == self.when]
        if all(isinstance(row.do, FreeAttack) for row in rows):
            attacker = cast.get(self.attacker or 0)
            return usage if attacker and can_strike_back(state, holder, attacker) else None
        return usage

    def targets(self, state: TableState, holder: CastMember, usage: Usage) -> list[CastMember]:
        """Nobody is chosen in the moment: an enemy is the attacker, and an ally the one beset."""
        aim, cast = usage.usable.target, {member.pk: member for member in state.members}
        if aim is Aim.SELF:
            return [holder]
        if not aim.is_chosen:
            area = in_area(state, holder, usage)
            return area if holder.hidden or not all(each.hidden for each in area) else []
        if aim is Aim.ALLY or (aim is Aim.ANYONE and not self.attacker and not usage.attacks):
            return [cast[self.subject]]
        attacker = cast.get(self.attacker or 0)
        if attacker is None or is_out(state, attacker):
            return []
        return [attacker] if within(state, holder, attacker, usage.usable.range) else []


def can_strike_back(state: TableState, member: CastMember, target: CastMember) -> bool:
    reach = Distance(basic_profile(state, member).range)
    return not sheet_of(state, target).down and within(state, member, target, reach)


def _offers(state: TableState, incident: Incident) -> Iterator[tuple[CastMember, Offer]]:
    allies = [ally for ally in allies_of(state, incident.subject) if ally != incident.attacker]
    # To answer for someone hidden would give them away.
    allies = [ally for ally in allies if ally.hidden or not incident.subject.hidden]
    askers = [
        (incident.subject, incident.when),
        *((ally, _FOR_ALLIES[incident.when]) for ally in allies),
    ]
    seen = incident.situation
    words = f"{called(incident.attacker)} {incident.words}" if incident.attacker else incident.words
    for holder, when in askers:
        for cue in offered_cues(sheet_of(state, holder).sources, when, seen):
            offer = Offer(
                cue=cue.key,
                when=when.value,
                subject=incident.subject.pk,
                attacker=incident.attacker.pk if incident.attacker else None,
                roll=seen.roll and seen.roll.value,
                reach=seen.reach and seen.reach.value,
                damage_type=seen.damage_type and seen.damage_type.value,
                words=words,
                damage=incident.damage,
            )
            if offer.usage(state, holder):
                yield holder, offer


def offers_for(state: TableState, incidents: Iterable[Incident]) -> dict[CastMember, list[Offer]]:
    """However many incidents a volley has, each holder is asked once."""
    offers: dict[CastMember, list[Offer]] = {}
    for incident in incidents:
        for holder, offer in _offers(state, incident):
            offers.setdefault(holder, []).append(offer)
    return offers


def open_window(play: Play, offers: dict[CastMember, list[Offer]], attack: Card | None) -> None:
    """With no attack card nothing waits on the answer, and the offer lapses with the turn."""
    for holder, choices in offers.items():
        facts = {"title": "Cue", "attack": attack and attack.pk, "offers": [*map(asdict, choices)]}
        secret = not holder.is_lead
        deal(play, "cue", holder, facts, secret=secret, action=play.action, withdrawable=False)


def open_offers(state: TableState, card: Card) -> dict[int, tuple[Offer, Usage]]:
    """Those on a Cue card that can still be taken, by their place on it."""
    holder = state.member(card.member_id)
    offers = enumerate(Offer(**each) for each in card.facts["offers"])
    return {n: (offer, usage) for n, offer in offers if (usage := offer.usage(state, holder))}


def cue_cards(state: TableState, attack: Card) -> list[Card]:
    return [c for c in state.rows(Card) if c.kind == "cue" and c.facts["attack"] == attack.pk]


def answers_to(state: TableState, attack: Card) -> list[Card]:
    """What an attack waits on: Cues on offer, and the rolls of those that were taken."""
    rolls = [c for c in state.rows(Card) if c.kind in ("talent", "contest", "fate")]
    return cue_cards(state, attack) + [card for card in rolls if card.action == attack.action]
