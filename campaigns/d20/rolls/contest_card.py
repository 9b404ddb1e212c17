"""How a Contest looks on the table."""

from dataclasses import dataclass

from campaigns.d20.rolls.contest import ContestFacts
from campaigns.d20.rolls.modifiers import TickView
from campaigns.engine.projection.cards import Face, card_kind, members_on, waits_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Card
from rules.resolvers.d20.contest import contest_odds
from rules.resolvers.wording import percent


@dataclass(frozen=True)
class SideView:
    member: int
    name: str
    rolled: bool
    automatic: bool
    asks_me: bool
    # The rest is only for those who may answer. Odds would give away an NPC's Prowess.
    pool: int = 0
    odds: str = ""
    reasons: tuple[str, ...] = ()
    ticks: tuple[TickView, ...] = ()


@dataclass(frozen=True)
class ContestCard:
    title: str
    reason: str
    round: int
    sides: tuple[SideView, ...]


def _side_view(
    card: Card, facts: ContestFacts, state: TableState, viewer: Viewer, n: int
) -> SideView:
    members = members_on(card, state)
    member, side = members[n], facts.sides[n]
    waiting = not (side.dice or side.automatic)
    asks_me = waiting and waits_on(state, viewer, member)
    seen = (member.pk, viewer.name_of(member), bool(side.dice), side.automatic, asks_me)
    if not viewer.acts_for(member):
        return SideView(*seen)
    contender = facts.contender(card, n)
    odds = contest_odds(contender.pool, facts.contender(card, 1 - n).pool)
    shown = percent(odds) if viewer.sees_numbers(members[1 - n]) else ""
    ticks = facts.roller_of(card, n).ticks
    return SideView(*seen, contender.pool, shown, contender.reasons(), ticks)


@card_kind(ContestFacts)
def _face(card: Card, state: TableState, viewer: Viewer) -> Face:
    facts = ContestFacts.on(card)
    sides = tuple(_side_view(card, facts, state, viewer, n) for n in (0, 1))
    body = ContestCard(facts.title, facts.reason, facts.round, sides)
    return Face("campaigns/d20/cards/contest.html", body, any(side.asks_me for side in sides))
