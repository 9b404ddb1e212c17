"""The rows that a trigger sets off, as changes for the table to carry out.

Costs, limits and ranges are the table's to check, as is the rule that what a row causes sets off
nothing further.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from rules.resolvers.d20.gear import Distance
from rules.resolvers.effects.ifs import If, Situation
from rules.resolvers.effects.rows import EffectRow
from rules.resolvers.effects.sources import Source, live_rows
from rules.resolvers.effects.terms import ATTACKS, MID_ATTACK, USES, Lasts, To, When
from rules.resolvers.effects.verbs.base import ModifierVerb, Verb
from rules.resolvers.effects.verbs.d20 import D20Holder, OfferCue


@dataclass(frozen=True)
class Lasting:
    """Leave this Source on the target, in place of any with its key.

    Its one row is stored and loaded as a condition's.
    """

    source: Source


@dataclass(frozen=True)
class ThisAttack:
    """Count this among the target's Sources until the attack under way is settled."""

    source: Source


FiredChange = Verb | Lasting | ThisAttack


@dataclass(frozen=True)
class Fired:
    """A row that was set off. It does nothing if `to` finds nobody, such as no attacker."""

    source: Source
    change: FiredChange
    to: To
    within: Distance | None
    lasts: Lasts
    when: When


def offered_cues(sources: Iterable[Source], when: When, situation: Situation) -> tuple[Source, ...]:
    """The Cues that this moment allows. To use one, `fire` it alone with `using` its key."""

    def offers(source: Source, row: EffectRow) -> bool:
        return (
            source.holder is D20Holder.CUE and row.when is when and _holds(source, row, situation)
        )

    return tuple({source.key: source for source, _, _ in live_rows(sources, offers)}.values())


def fire(sources: Iterable[Source], when: When, situation: Situation) -> tuple[Fired, ...]:
    """In the order written. An Action, a Cue or an item's use fires only while it is being used."""

    def fires(source: Source, row: EffectRow) -> bool:
        return (
            row.when is when
            and not isinstance(row.do, OfferCue)
            and _is_called_on(source, when, situation)
            and _holds(source, row, situation)
        )

    return tuple(
        Fired(source, _change(source, index, row), row.to, row.within, row.lasts, when)
        for source, index, row in live_rows(sources, fires)
    )


def after_roll(
    sources: Collection[Source], situation: Situation, *, kept: int, succeeded: bool
) -> tuple[Fired, ...]:
    """All that the roller's own dice set off. A Snag succeeds, as does winning a Contest."""
    rolled = replace(situation, kept=kept, succeeded=succeeded)
    moments = [When.ON_SUCCESS if succeeded else When.ON_MISHAP]
    if succeeded and situation.roll in ATTACKS:
        moments.append(When.I_HIT)
    moments.append(When.AFTER_ROLL)
    return tuple(each for when in moments for each in fire(sources, when, rolled))


def _is_called_on(source: Source, when: When, situation: Situation) -> bool:
    if when not in USES and source.holder is not D20Holder.CUE:
        return True
    if source.holder is D20Holder.TWEAK:
        return situation.using is not None and source.item == situation.item
    return source.key == situation.using and source.item in (None, situation.item)


def _holds(source: Source, row: EffectRow, situation: Situation) -> bool:
    """A lasting modifier's IF is about later rolls, so it does not hold back its trigger."""
    lasting = isinstance(row.do, ModifierVerb) and row.when not in MID_ATTACK
    return lasting or source.meets(row, situation)


def _change(source: Source, index: int, row: EffectRow) -> FiredChange:
    if not isinstance(row.do, ModifierVerb):
        return row.do
    mid_attack = row.when in MID_ATTACK
    left = Source(
        key=f"{source.key}#{index}",
        name=source.name,
        rows=(EffectRow(When.ALWAYS, row.do, If() if mid_attack else row.only_if),),
        holder=source.holder.of_what_lasts,
        next_roll=row.lasts is Lasts.NEXT_ROLL,
    )
    return ThisAttack(left) if mid_attack else Lasting(left)
