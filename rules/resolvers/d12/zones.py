"""A Battle's map: Zones, and the links that a Move follows."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from rules.resolvers.d12.terms import Reach

Z = TypeVar("Z", bound=Hashable)


class ZoneMap(Generic[Z]):
    """Zones are ids or names. Links go both ways, and answers keep the Zones' order."""

    def __init__(self, zones: Sequence[Z], links: Iterable[tuple[Z, Z]]) -> None:
        self.zones = tuple(zones)
        self._links = {frozenset(link) for link in links}
        if any(len(link) != 2 or not link <= set(zones) for link in self._links):
            raise ValueError("A link joins two different Zones of the map.")

    @property
    def links(self) -> list[tuple[Z, Z]]:
        return [
            (here, there)
            for index, here in enumerate(self.zones)
            for there in self.zones[index + 1 :]
            if self.linked(here, there)
        ]

    def linked(self, here: Z, there: Z) -> bool:
        return frozenset((here, there)) in self._links

    def neighbours(self, here: Z) -> list[Z]:
        return [zone for zone in self.zones if self.linked(here, zone)]

    def reaches(self, here: Z, there: Z, reach: Reach) -> bool:
        if here == there or reach is Reach.ANYWHERE:
            return True
        return reach is Reach.LINKED and self.linked(here, there)

    def within(self, here: Z, reach: Reach) -> list[Z]:
        return [zone for zone in self.zones if self.reaches(here, zone, reach)]
