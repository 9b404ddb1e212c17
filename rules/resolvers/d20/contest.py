"""Contest rolls: two Characters, highest die wins, ties are rolled again."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.resolvers.d20.modifiers import Dial, Modifier, pool_size, total
from rules.resolvers.d20.terms import SIDES, Prowess

# A Contest has no Challenge and no Fate target to turn.
_DIALS = {Dial.SET_PROWESS, Dial.PROWESS, Dial.DICE, Dial.RANK_DROPS, Dial.COMPLICATIONS}


@dataclass(frozen=True)
class Contender:
    prowess: Prowess
    modifiers: tuple[Modifier, ...] = ()

    @property
    def pool(self) -> int:
        return pool_size(self.prowess, self.modifiers)

    def complications(self, *, won: bool) -> int:
        """With no Challenge there is no Prowess check; a winner under a rank drop takes one."""
        from_drop = 1 if won and total(self.modifiers, Dial.RANK_DROPS) > 0 else 0
        return max(0, from_drop + total(self.modifiers, Dial.COMPLICATIONS))

    def reasons(self) -> tuple[str, ...]:
        return tuple(each.reason for each in self.modifiers if each.dial in _DIALS)


def winner(first: Sequence[int], second: Sequence[int]) -> int | None:
    """0 for the first side, 1 for the second, None for a tie."""
    if max(first) == max(second):
        return None
    return 0 if max(first) > max(second) else 1


def contest_odds(pool: int, other_pool: int) -> Fraction:
    """The chance that `pool` dice beat `other_pool` in the end, ties being rolled again."""
    wins, losses = _ways_to_win(pool, other_pool), _ways_to_win(other_pool, pool)
    return Fraction(wins, wins + losses)


def _ways_to_win(pool: int, other_pool: int) -> int:
    return sum(
        (best**pool - (best - 1) ** pool) * (best - 1) ** other_pool for best in range(1, SIDES + 1)
    )
