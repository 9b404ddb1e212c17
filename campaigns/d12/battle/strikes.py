"""What any Attack comes to, a Character's or an NPC's."""

from collections import Counter
from collections.abc import Iterable

from campaigns.d12.cast.harm import hurt
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d12.state import sheet_of
from rules.resolvers.d12.attacks import attack_harm, attack_total
from rules.resolvers.effects import Figure
from rules.resolvers.wording import listed

MOST_LISTED = 6


def total_of(state: TableState, member: CastMember) -> Figure[int]:
    sheet = sheet_of(state, member)
    return attack_total(sheet.presence.value, sheet.sources)


def splits(total: int, shares: Iterable[int]) -> str:
    parts = list(shares)
    if len(parts) > MOST_LISTED:
        sizes = sorted(Counter(parts).items(), reverse=True)
        return f"Attack {total} splits into {listed(f'{size} ×{count}' for size, count in sizes)}."
    return f"Attack {total}" + (f" splits {'/'.join(map(str, parts))}." if len(parts) > 1 else ".")


def strike(play: Play, attacker: CastMember, target: CastMember, share: int) -> None:
    """One share of any Attack, after what raises and lowers it."""
    sources = (sheet_of(play.state, each).sources for each in (attacker, target))
    harm = attack_harm(share, *sources)
    reasons = (f"Struck for {share}.", *harm.reasons) if harm.reasons else ()
    hurt(play, target, harm.value, reasons=reasons)
