"""Whatever gives a Character rows, and which of those rows count."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.resolvers.effects.ifs import Situation
from rules.resolvers.effects.rows import EffectRow
from rules.resolvers.effects.terms import PASSIVE, RECOVERY, USES, To, When
from rules.resolvers.effects.verbs.base import Holder, Verb
from rules.resolvers.effects.verbs.d20 import RepairItem

V = TypeVar("V", bound=Verb)
N = TypeVar("N", bound=int)


@dataclass(frozen=True)
class Source:
    """Sources with one key are copies of one thing, and never stack.

    A Tweak or Temper is a Source of its own that repeats its item's `item`, `hands`, `wielded`
    and `broken`. A Temper counts as wielded too if its Tweak works stowed.
    """

    key: str
    name: str
    rows: tuple[EffectRow, ...]
    holder: Holder
    pack: int | None = None  # Where the UUIDs in its rows are to be looked up.
    item: int | None = None
    hands: int = 0
    wielded: bool = False
    broken: bool = False
    is_temper: bool = False
    next_roll: bool = False  # The first roll that it counts in uses it up.

    def is_live(self, row: EffectRow) -> bool:
        """An item that needs hands reacts only while wielded. A broken one can only mend."""
        if isinstance(row.do, RepairItem) and row.to is To.THIS_ITEM:
            return self.broken
        if self.broken:
            return False
        if row.when is When.WIELDED:
            return self.wielded
        if self.is_temper and row.when in RECOVERY:  # Or stowing it for the night would dodge it.
            return True
        return row.when in PASSIVE | USES or self.wielded or not self.hands

    def tick(self, row: EffectRow) -> str:
        """The key of a row's tick box. Rows of one Source with the same words share a box."""
        return f"{self.key}:{row.only_if.applies}"

    def meets(self, row: EffectRow, situation: Situation) -> bool:
        ticked = self.tick(row) in situation.ticked
        return row.only_if.holds(situation, item=self.item, ticked=ticked)


@dataclass(frozen=True)
class Figure(Generic[N]):
    """A number, and one line for each thing that made it so."""

    value: N
    reasons: tuple[str, ...] = ()


def live_rows(
    sources: Iterable[Source], wanted: Callable[[Source, EffectRow], bool]
) -> Iterator[tuple[Source, int, EffectRow]]:
    """Each wanted row once, however many copies of its Source there are."""
    seen = set()
    for source in sources:
        for index, row in enumerate(source.rows):
            # What happens to an item happens to each copy.
            identity = (source.key, index, source.item if row.to is To.THIS_ITEM else None)
            if identity not in seen and source.is_live(row) and wanted(source, row):
                seen.add(identity)
                yield source, index, row


def passives(
    sources: Iterable[Source], verb: type[V], situation: Situation | None = None
) -> Iterator[tuple[Source, V]]:
    """The passive rows of a verb that hold. With no situation, only those without an IF do."""
    now = situation or Situation()
    for source, _, row in live_rows(sources, lambda s, r: r.when in PASSIVE and s.meets(r, now)):
        if isinstance(row.do, verb):
            yield source, row.do
