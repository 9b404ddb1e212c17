"""Cue windows: who may answer a moment of play, and the one card that asks each of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaigns.d20.attacks.strikes import basic_profile, called
from campaigns.d20.rolls.modifiers import RollFacts
from campaigns.engine.cards.dealing import deal
from campaigns.engine.facts import Facts
from campaigns.engine.marks import CardId, MemberId, SourceKey
from campaigns.engine.projection.cards import FACTS
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.in_play.d20.areas import in_area
from characters.in_play.d20.board import allies_of, is_out, within
from characters.in_play.d20.costs import Usage, objections, usages
from characters.in_play.d20.state import sheet_of
from rules.resolvers.d20.gear import DamageType, Reach
from rules.resolvers.effects import RollKind, Situation, When, offered_cues
from rules.resolvers.effects.d20.usable import Aim
from rules.resolvers.effects.verbs.d20 import FreeAttack
from rules.typed_json import Number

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
    """One Cue against one incident."""

    cue: SourceKey
    when: When
    subject: MemberId
    attacker: MemberId | None
    roll: RollKind | None
    reach: Reach | None
    damage_type: DamageType | None
    words: str
    damage: Number = 0

    @property
    def situation(self) -> Situation:
        return Situation(self.roll, reach=self.reach, damage_type=self.damage_type, using=self.cue)

    def usage(self, state: TableState, holder: CastMember) -> Usage | None:
        """The Cue, if its holder could use it now, and to some purpose."""
        subject = state.find(CastMember, self.subject)
        usage = next((u for u in usages(sheet_of(state, holder)) if u.source.key == self.cue), None)
        if usage is None or subject is None or any(objections(state, holder, usage)):
            return None
        if not within(state, holder, subject, usage.usable.range):
            return None
        if not self.targets(state, holder, usage):
            return None
        rows = [row for row in usage.usable.rows if row.when == self.when]
        if all(isinstance(row.do, FreeAttack) for row in rows):
            attacker = state.find(CastMember, self.attacker)
            return usage if attacker and can_strike_back(state, holder, attacker) else None
        return usage

    def targets(self, state: TableState, holder: CastMember, usage: Usage) -> list[CastMember]:
        """A Cue asks for no target: "an enemy" is the attacker, and "an ally" the one attacked."""
        aim = usage.usable.target
        if aim is Aim.SELF:
            return [holder]
        if not aim.is_chosen:
            area = in_area(state, holder, usage)
            return area if holder.hidden or not all(each.hidden for each in area) else []
        if aim is Aim.ALLY or (aim is Aim.ANYONE and not self.attacker and not usage.attacks):
            return [state.member(self.subject)]
        attacker = state.find(CastMember, self.attacker)
        if attacker is None or is_out(state, attacker):
            return []
        return [attacker] if within(state, holder, attacker, usage.usable.range) else []


@dataclass(frozen=True, kw_only=True)
class CueFacts(Facts):
    kind = "cue"

    # The card that waits on the answer, if any does.
    attack: CardId | None
    offers: list[Offer]


def can_strike_back(state: TableState, member: CastMember, target: CastMember) -> bool:
    reach = basic_profile(state, member).range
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
                when=when,
                subject=incident.subject.pk,
                attacker=incident.attacker.pk if incident.attacker else None,
                roll=seen.roll,
                reach=seen.reach,
                damage_type=seen.damage_type,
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
        facts = CueFacts(title="Cue", attack=attack.pk if attack else None, offers=choices)
        secret = not holder.is_lead
        deal(play, holder, facts, secret=secret, action=play.action, withdrawable=False)


def open_offers(state: TableState, card: Card) -> dict[int, tuple[Offer, Usage]]:
    """Those on a Cue card that can still be taken, by their place on it."""
    holder = state.member(card.member_id)
    offers = enumerate(CueFacts.on(card).offers)
    return {n: (offer, usage) for n, offer in offers if (usage := offer.usage(state, holder))}


def cue_cards(state: TableState, attack: Card) -> list[Card]:
    return [card for card in CueFacts.cards(state) if CueFacts.on(card).attack == attack.pk]


def attack_of(state: TableState, cue: Card) -> Card | None:
    attack = CueFacts.on(cue).attack
    return next((card for card in state.rows(Card) if card.pk == attack), None)


def answers_to(state: TableState, attack: Card) -> list[Card]:
    """What an attack waits on: Cues on offer, and the rolls of those that were taken."""
    kinds = FACTS.at(state.campaign)
    rolls = [card for card in state.rows(Card) if issubclass(kinds[card.kind], RollFacts)]
    return cue_cards(state, attack) + [card for card in rolls if card.action == attack.action]
