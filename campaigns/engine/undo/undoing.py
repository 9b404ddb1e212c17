"""What undo needs to know from a ruleset, to take back an action while later ones stay."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable

from campaigns.engine.leads import living_leads
from campaigns.engine.names import label
from campaigns.engine.registry import OnePerRuleset
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import (
    Appearance,
    Card,
    CastMember,
    Handout,
)
from characters.models import Recorded

# By how much each limit is exceeded. A limit that is met may be left out, or be 0 or less.
Excess = dict[str, int]


class Undoing(ABC):
    # The row of someone's part in a fight. An action that changes it is a move in that fight.
    fighter: type[Recorded]
    # The marks of lines that only hand something out, and depend on nothing about the receiver.
    gifts: frozenset[str]
    # The commands that finish an action, and yet can be taken back by themselves.
    sequels: frozenset[str]
    # The sequels in which the Director rules on a roll. Undo takes back just the ruling.
    rulings: frozenset[str]

    @abstractmethod
    def footing(self, state: TableState, member: CastMember) -> Hashable:
        """What any action by or on the member depends on. If it differs, the action must go too."""

    def odds(self, state: TableState, member: CastMember) -> Hashable:
        """As `footing`, for what the member's rolls also depend on."""
        return None

    @abstractmethod
    def position(self, state: TableState, member: CastMember) -> Hashable:
        """As `footing`, for a move in a fight: whose turn it is, and where the member stands."""

    @abstractmethod
    def fights_of(self, state: TableState, member: CastMember) -> list[int | None]:
        """For each place that they have in a fight, prepared or not, that fight's id."""

    @abstractmethod
    def possible_reasons(self, state: TableState, member: CastMember) -> set[tuple[str, Hashable]]:
        """Whatever a result may name among its reasons: each name, with what it stands for."""

    @abstractmethod
    def excess(self, state: TableState, member: CastMember) -> Excess:
        """The ruleset's limits on one Character."""

    @abstractmethod
    def strays(self, state: TableState) -> int:
        """How many fights, and the like, have outlasted their Scene."""

    @abstractmethod
    def tidy(self, play: Play) -> None:
        """The part of `after_action` that only clears up, without moving play on."""

    @abstractmethod
    def vitals(self, state: TableState, member: CastMember) -> str:
        """The numbers that earlier lines may now give wrongly, such as “HP 7/10”."""

    def excesses(self, state: TableState, members: Iterable[int]) -> Counter[Hashable]:
        found: Counter[Hashable] = Counter()
        found["handouts showing"] = sum(each.showing for each in state.rows(Handout)) - 1
        found["strays"] = self.strays(state)
        for member in state.among(CastMember, set(members)):
            limits = _shared_excess(state, member) | self.excess(state, member)
            places = Counter(self.fights_of(state, member))
            limits["places in a fight"] = max(places.values(), default=0) - 1
            found.update({(member.pk, name): over for name, over in limits.items()})
        return +found


UNDOINGS: OnePerRuleset[Undoing] = OnePerRuleset()


def _shared_excess(state: TableState, member: CastMember) -> Excess:
    scenes = {scene.pk for scene in state.scenes}
    parts = [row for row in state.rows(Appearance) if row.member_id == member.pk]
    scene, cards = state.scene_of(member), state.rows(Card)
    in_sight = [each for each in state.cast_of(scene) if not each.hidden] if scene else []
    labels = [label(each.shown_name) for each in in_sight]
    leads = living_leads(state, member.seat_id) if member.seat_id else []
    own_cards = [card for card in cards if card.member_id == member.pk]
    return {
        "Scenes": sum(part.scene_id in scenes for part in parts) - 1,
        "namesakes": labels.count(label(member.shown_name)) - 1,
        "Leads of one Player": len(leads) - 1,
        "cards for the dead": len(own_cards) if member.character.perished else 0,
    }
