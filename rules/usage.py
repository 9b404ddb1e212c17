"""Which Characters an entry touches, and which tables a Pack reaches.

The apps that know them register a finder when ready.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.models import Entry, Pack
from rules.models.pack import Visitor


@dataclass(frozen=True, order=True)
class AffectedCharacter:
    campaign: str
    character: str


# A finder names only those Characters whom the asking user may know about.
Finder = Callable[[Entry, Visitor], Iterable[AffectedCharacter]]
_finders: list[Finder] = []


def register(finder: Finder) -> Finder:
    if finder not in _finders:
        _finders.append(finder)
    return finder


def touched_by(entry: Entry, user: Visitor) -> list[AffectedCharacter]:
    return sorted({each for finder in _finders for each in finder(entry, user)})


@dataclass(frozen=True)
class DirectedCampaign:
    """A campaign that the asking user directs."""

    name: str
    url: str
    has_pack: bool


VenueFinder = Callable[[Pack, Visitor], Iterable[DirectedCampaign]]
_venue_finders: set[VenueFinder] = set()


def register_venues(finder: VenueFinder) -> VenueFinder:
    _venue_finders.add(finder)
    return finder


def venues(pack: Pack, user: Visitor) -> list[DirectedCampaign]:
    return [each for finder in _venue_finders for each in finder(pack, user)]
