"""The one place where a ruleset meets the table."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from django import forms

from campaigns.engine.registry import OnePerRuleset
from campaigns.models import Campaign, CastMember, PreparedScene, Scene
from characters.derived.conditions import Sheet
from characters.derived.health import Health
from rules.reference.terms import HouseRule
from rules.resolvers.terms import Term
from rules.resolvers.wording import signed
from rules.rulesets import RulesetKey

if TYPE_CHECKING:
    from campaigns.engine.projection.buttons import Button, Menu
    from campaigns.engine.projection.viewer import Viewer
    from campaigns.engine.runner.play import Play
    from campaigns.engine.state import TableState


@dataclass(frozen=True)
class Standing:
    """How a Character is doing, as one viewer may know it."""

    health: Health
    down: bool
    conditions: tuple[str, ...]
    # Whatever else the ruleset's own templates show.
    figures: Hashable
    # The share of their health that is left, if the viewer may know it and it has a limit.
    left: float | None

    @property
    def ring(self) -> int:
        """The health to draw, out of 100. Without numbers it says no more than `health` does."""
        if self.down:
            return 0
        if self.left is None:
            return {Health.HURT: 70, Health.BADLY_HURT: 30}.get(self.health, 100)
        return round(100 * self.left)


@dataclass(frozen=True)
class Staging:
    """What the rules make of a Scene, as one viewer may know it."""

    # For the ruleset's own templates: a fight, a phase.
    view: Hashable = None
    # Shown beside the Scene's number.
    caption: str = ""
    # The cast members whom that view draws, and who need no place among the onlookers.
    placed: frozenset[int] = frozenset()


@dataclass(frozen=True)
class LedgerEntry:
    name: str
    # The sequence number of the Event that brought it about, or 0.
    since: int = 0
    detail: str = ""
    amount: int = 0
    balance: int = 0

    @property
    def change(self) -> str:
        return signed(self.amount)


@dataclass(frozen=True)
class Ledger:
    """Something that a Character has gathered, for their story."""

    title: str
    entries: tuple[LedgerEntry, ...]
    empty: str = ""
    # Whether its entries have amounts that add up.
    counts: bool = False


@dataclass(frozen=True)
class Entrance:
    """How an NPC who is waiting in the prep is to come on."""

    lurks: bool = False
    alias: str = ""


# The cleaned values of `ReadyRolls.fields`, and `secret`.
ReadyRoll = Mapping[str, Any]


class ReadyRolls(ABC):
    """The ruleset's called roll, as the desk keeps it. `scene` is None until its Scene is live."""

    @abstractmethod
    def fields(self) -> dict[str, forms.Field]:
        """What a Director chooses in preparing one."""

    @abstractmethod
    def title(self, roll: ReadyRoll) -> str:
        """Refuses a roll that could never be called."""

    @abstractmethod
    def note(self, state: "TableState", roll: ReadyRoll, scene: Scene | None) -> str:
        """A word or two beside the title, or blank."""

    @abstractmethod
    def odds(
        self, state: "TableState", member: CastMember, roll: ReadyRoll, scene: Scene | None
    ) -> Fraction:
        """The chance that their card will show."""

    @abstractmethod
    def call(
        self, play: "Play", members: list[CastMember], roll: ReadyRoll, reason: str
    ) -> None: ...


class Parts:
    """`{% include ruleset.parts.tile %}` draws `campaigns/<key>/parts/tile.html`."""

    def __init__(self, key: str) -> None:
        self._key = key

    def __getitem__(self, name: str) -> str:
        return f"campaigns/{self._key}/parts/{name}.html"


class Ruleset(ABC):
    key: RulesetKey
    # What the game is like, for whoever is choosing one.
    pitch: str
    # The book's words for whoever runs the game, and for a Player's Character.
    director: str
    lead: str
    # All the Leads together: "Ash joins the Leads".
    party: str
    # For the history: the book's word for a fight, and the marks that the ruleset's lines carry.
    fight = "Fight"
    marks: tuple[Term, ...] = ()
    # The marks left out of highlights, and those that mean someone fell, for a fight's summary.
    routine_marks: frozenset[Term] = frozenset()
    felling_marks: frozenset[Term] = frozenset()
    # On a line about two Characters, these mean that something changed hands.
    trading_marks: frozenset[Term] = frozenset()
    # What a Throw's `talent` is, for the dice statistics.
    rolled_with = "kind of roll"
    ready_rolls: ReadyRolls

    @property
    def parts(self) -> Parts:
        return Parts(self.key.value)

    def departures(self, campaign: Campaign) -> list[HouseRule]:
        """Where this campaign's house rules differ from the reference."""
        return []

    @abstractmethod
    def sheet(self, state: "TableState", member: CastMember) -> Sheet: ...

    @abstractmethod
    def new_npc(
        self, play: "Play", template: Any, values: dict[str, Any], **cast: Any
    ) -> CastMember:
        """`values` override the template's, if any. `cast` holds the CastMember's columns."""

    @abstractmethod
    def standing(self, state: "TableState", viewer: "Viewer", member: CastMember) -> Standing: ...

    @abstractmethod
    def staging(self, state: "TableState", viewer: "Viewer", scene: Scene) -> Staging: ...

    @abstractmethod
    def caption(self, state: "TableState", member: CastMember) -> str:
        """What kind of Character this is, for the head of the sheet."""

    @abstractmethod
    def menu(
        self,
        state: "TableState",
        viewer: "Viewer",
        name: str,
        member: CastMember | None,
        fight: int | None,
    ) -> "Menu | None":
        """None if this viewer has no such menu. `fight` is the id of a prepared one, if any."""

    @abstractmethod
    def end_fight(self, play: "Play", scene: Scene) -> None:
        """The Scene is about to end, and any fight in it ends first."""

    @abstractmethod
    def leave_scene(self, play: "Play", member: CastMember) -> None:
        """The Scene is over for this Character."""

    @abstractmethod
    def leave_cast(self, play: "Play", member: CastMember) -> None:
        """Archive the ruleset's rows that would otherwise point to someone who has gone."""

    def prepared(self, state: "TableState", viewer: "Viewer", prepared: PreparedScene) -> Hashable:
        """What the ruleset adds to a prepared Scene, for its part `prepared_scene`, if anything."""
        return None

    def prepared_cast(
        self, state: "TableState", prepared: PreparedScene
    ) -> dict[CastMember, Entrance]:
        """The members of a prepared Scene's fight, who enter along with the Scene's other cast."""
        return {}

    @abstractmethod
    def lurk(self, play: "Play", member: CastMember) -> bool:
        """Keep the member hidden in every prepared fight. Returns whether one would show them."""

    def start_prepared(self, play: "Play", prepared: PreparedScene, scene: Scene) -> None:
        """The Scene has just begun, with its cast. Bring on whatever the ruleset added."""
        return None

    def discard_prepared(self, play: "Play", prepared: PreparedScene) -> None:
        """Archive or set free whatever the ruleset added."""
        return None

    @abstractmethod
    def after_action(self, play: "Play") -> None:
        """What must follow any change to the game, inside its transaction and its Event."""

    def after_pack_edit(self, play: "Play") -> None:
        """A Pack was edited, so any sheet may have changed though none of the table's rows has."""
        self.after_action(play)

    def after_showing(self, play: "Play", members: list[CastMember]) -> None:
        """Players can now see these members, or see them under a new name."""
        return None

    def after_reveal(self, play: "Play", sequence: int) -> None:
        """This Event's secret roll was revealed, so reveal what it caused, like a Complication."""
        return None

    def round_in(self, state: "TableState", scene: Scene) -> int:
        """The round of the Scene's fight, or 0 with none. Every Event asks, so keep it cheap."""
        return 0

    def has_turn(self, state: "TableState", member: CastMember) -> bool:
        """Whether a fight is waiting for this Character to act."""
        return False

    def ledgers(
        self, state: "TableState", viewer: "Viewer", member: CastMember
    ) -> tuple[Ledger, ...]:
        """Asked only for a viewer who may see the Character's numbers."""
        return ()

    def closing_offers(self, state: "TableState") -> "tuple[Button, ...]":
        """What a Director may want to do as a game session ends."""
        return ()


RULESETS: OnePerRuleset[Ruleset] = OnePerRuleset()


def ruleset_of(campaign: Campaign) -> Ruleset:
    return RULESETS.at(campaign)


def all_rulesets() -> list[Ruleset]:
    return list(RULESETS.values())
