"""What a card holds. Each kind of card has a subclass of `Facts`, beside the code that deals it."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from campaigns.engine.marks import ByMember, SourceKey
from campaigns.engine.state import TableState
from campaigns.models import Card
from rules.typed_json import UNLESS_BLANK, SeatId, from_json

# A Card's `ticked`.
Ticked = ByMember[list[SourceKey]]


@dataclass(frozen=True, kw_only=True)
class Facts:
    """Stored cards must still load, so never rename a field, and give a new one a default."""

    # The name that its cards are stored under.
    kind: ClassVar[str]

    # What the story calls the card.
    title: str
    # Whoever dealt it, if they may withdraw it.
    started_by: Annotated[SeatId | None, UNLESS_BLANK] = None

    @classmethod
    def on(cls, card: Card) -> Self:
        """Read a card's facts. Called on a base class, it reads only that class's fields."""
        return from_json(cls, card.facts)

    @classmethod
    def cards(cls, state: TableState) -> list[Card]:
        """The waiting cards of this kind."""
        return state.cards(cls.kind)


def ticked_on(card: Card) -> Ticked:
    return from_json(Ticked, card.ticked)
