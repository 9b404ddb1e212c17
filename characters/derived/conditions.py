"""Conditions and use limits: leaving them on a Character, and ending them on time."""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from characters.derived.health import Health
from characters.derived.writer import Writer
from characters.models import ActiveCondition, Character, Tally
from characters.models.conditions import CONDITION_COLUMNS
from rules.library import Library
from rules.models import EffectEntry
from rules.resolvers.effects import Holder, Lasts, Source, dump, load
from rules.resolvers.effects.terms import BY_TURNS
from rules.resolvers.periods import Period

Affliction = EffectEntry | Source
# Added to the key of the part of a condition that outlasts the rest. Both are removed together.
LATE = "#late"

# The end of each period, with the durations and shorter periods that end with it.
_ENDS: dict[Period, set[Lasts]] = {
    Period.ROUND: set(),
    Period.FIGHT: {*BY_TURNS, Lasts.FIGHT, Lasts.BATTLE},
    Period.SCENE: {*BY_TURNS, Lasts.FIGHT, Lasts.BATTLE, Lasts.SCENE},
    Period.REST: {*BY_TURNS, Lasts.FIGHT, Lasts.REST},
    Period.RESPITE: set(Lasts) - {Lasts.REMOVED},
}
_RENEWS: dict[Period, set[Period]] = {
    Period.ROUND: {Period.ROUND},
    Period.FIGHT: {Period.ROUND, Period.FIGHT},
    Period.SCENE: {Period.ROUND, Period.FIGHT, Period.SCENE},
    Period.REST: {Period.ROUND, Period.FIGHT, Period.REST},
    Period.RESPITE: set(Period),
}


class HasConditions(Protocol):
    @property
    def conditions(self) -> Sequence[ActiveCondition]: ...

    @property
    def tallies(self) -> Sequence[Tally]: ...


class Sheet(Protocol):
    """All that is needed here of any ruleset's sheet."""

    @property
    def character(self) -> Character: ...

    @property
    def dossier(self) -> HasConditions: ...

    @property
    def conditions(self) -> Sequence[Source]:
        """A Source for each of `dossier.conditions`, in the same order."""

    @property
    def down(self) -> bool: ...

    @property
    def health(self) -> Health: ...


def apply_condition(
    writer: Writer,
    sheet: Sheet,
    what: Affliction,
    *,
    lasts: Lasts,
    caused_by: Character | None = None,
) -> None:
    """Applying the same condition again replaces it: conditions do not stack."""
    remove_conditions(writer, sheet, keys={what.key})
    active = ActiveCondition(character=sheet.character, key=what.key, lasts=lasts.value)
    active.caused_by = caused_by
    if isinstance(what, Source):
        active.name, active.effects = what.name[:200], dump(what.rows)
    else:
        setattr(active, CONDITION_COLUMNS[type(what)], what.pk)
    writer.create(active)


def entry_of(active: ActiveCondition, library: Library) -> EffectEntry | None:
    """None if it is not a Pack's condition, but a lasting row of some effect."""
    for model, column in CONDITION_COLUMNS.items():
        if pk := getattr(active, column):
            return library.get(model, pk)
    return None


def condition_source(active: ActiveCondition, library: Library, holder: Holder) -> Source:
    if entry := entry_of(active, library):
        return library.source(entry)
    next_roll = active.lasts == Lasts.NEXT_ROLL
    return Source(
        active.key, active.name, load(active.effects, holder), holder, next_roll=next_roll
    )


def remove_conditions(writer: Writer, sheet: Sheet, *, keys: Collection[str]) -> bool:
    parts = {key + part for key in keys for part in ("", LATE)}
    ending = [active for active in sheet.dossier.conditions if active.key in parts]
    for active in ending:
        writer.archive(active)
    return bool(ending)


def begin_turn(writer: Writer, caused: Iterable[ActiveCondition]) -> None:
    """`caused` are the conditions caused by the Characters whose turn is beginning."""
    for active in caused:
        if active.lasts == Lasts.NEXT_TURN:
            writer.archive(active)
        elif active.lasts == Lasts.THROUGH:
            writer.reset(active, lasts=Lasts.THIS_TURN.value)


def end_turn(writer: Writer, borne: Iterable[ActiveCondition]) -> None:
    for active in borne:
        if active.lasts == Lasts.THIS_TURN:
            writer.archive(active)


def count_use(writer: Writer, sheet: Sheet, source: Source, period: Period) -> None:
    tally = next((each for each in sheet.dossier.tallies if each.key == source.key), None)
    if tally:
        writer.update(tally, count=tally.count + 1)
    else:
        writer.create(Tally(character=sheet.character, key=source.key, period=period.value))


def end_period(writer: Writer, sheet: Sheet, period: Period) -> None:
    for active in sheet.dossier.conditions:
        if active.lasts in _ENDS[period]:
            writer.archive(active)
    for tally in sheet.dossier.tallies:
        if tally.period in _RENEWS[period]:
            writer.archive(tally)
    writer.note_end(sheet.character, period)
