"""Adding up the rolls that one viewer may read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from campaigns.engine.index import ROLL
from campaigns.engine.lines import Throw, Tone
from campaigns.engine.projection.viewer import Viewer
from campaigns.history.reading import STANDING, read, tagged
from campaigns.models import Campaign

# A tie counts as neither.
_SUCCEEDED = {Tone.SUCCESS: True, Tone.SUCCESS_AT_A_COST: True, Tone.FAILURE: False}


class Bucket(NamedTuple):
    member: int | None
    talent: str
    typed: bool


@dataclass
class Count:
    # By (sides, face), every die that was thrown, kept or not.
    faces: Counter[tuple[int, int]] = field(default_factory=Counter)
    # The fields below count only rolls that had odds and were won or lost.
    rolls: int = 0
    successes: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, throw: Throw) -> None:
        self.faces.update((throw.sides, face) for face in throw.faces)
        odds = _chance(throw.odds)
        if odds is not None and throw.tone in _SUCCEEDED:
            self.rolls += 1
            self.successes += _SUCCEEDED[throw.tone]
            self.expected += odds
            self.variance += odds * (1 - odds)

    @classmethod
    def total(cls, counts: Iterable["Count"]) -> "Count":
        total = cls()
        for each in counts:
            total.faces += each.faces
            total.rolls += each.rolls
            total.successes += each.successes
            total.expected += each.expected
            total.variance += each.variance
        return total

    @property
    def luck(self) -> str:
        """Chance alone stays within two standard deviations about 19 times in 20."""
        ahead = self.successes - self.expected
        if self.variance < 1:
            return "Too few rolls"
        if ahead**2 <= 4 * self.variance:
            return "As expected"
        return "Lucky" if ahead > 0 else "Unlucky"


@lru_cache(maxsize=1024)
def _chance(odds: str) -> float | None:
    above, _, below = odds.partition("/")
    try:
        chance = Fraction(int(above), int(below or 1))
    except (ValueError, ZeroDivisionError):
        return None
    return float(chance) if 0 <= chance <= 1 else None


def counts_for(campaign: Campaign, viewer: Viewer) -> Mapping[Bucket, Count]:
    """Cached until the next Event, so that changing a filter does not read the log again."""
    return _counts(campaign.pk, campaign.created_at, campaign.sequence, viewer)


@lru_cache(maxsize=16)
def _counts(table_id: int, made: datetime, sequence: int, viewer: Viewer) -> Mapping[Bucket, Count]:
    counts: dict[Bucket, Count] = defaultdict(Count)
    for throw in _throws(table_id, viewer):
        counts[Bucket(throw.member, throw.talent, throw.typed)].add(throw)
    return dict(counts)


def _throws(table_id: int, viewer: Viewer) -> Iterator[Throw]:
    for event in read(table_id, viewer, STANDING & tagged([ROLL])):
        for line in event.lines:
            # A revealed roll is told again, in public, and is counted there.
            if line.is_public or not event.revealed:
                # A formula has no odds, and its dice may have any number of sides.
                yield from (throw for throw in line.throws if not throw.hands)
