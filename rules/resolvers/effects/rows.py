"""A row: WHEN trigger, IF conditions, DO effect, TO whom, FOR how long."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.resolvers.d20.gear import Distance
from rules.resolvers.effects.fields import Field, FieldKind, declared
from rules.resolvers.effects.ifs import If
from rules.resolvers.effects.terms import Lasts, To, When
from rules.resolvers.effects.verbs.base import Verb
from rules.resolvers.effects.verbs.common import Remind


@dataclass(frozen=True)
class EffectRow:
    when: When
    do: Verb
    only_if: If = field(default_factory=If)
    to: To = To.SELF
    within: Distance | None = None
    lasts: Lasts = Lasts.INSTANT


@dataclass(frozen=True)
class Reference:
    kind: FieldKind  # SKILL or CONDITION
    uuid: str
    row: int  # Counted from 1, as errors count.


def references(rows: Iterable[EffectRow]) -> tuple[Reference, ...]:
    return tuple(
        Reference(each.kind, getattr(row.do, each.name), number)
        for number, row in enumerate(rows, 1)
        for each in _reference_fields(row)
    )


def without_reminders(rows: Iterable[EffectRow]) -> tuple[EffectRow, ...]:
    """For Players, where the rows are not theirs to choose: a reminder is for the Director."""
    return tuple(row for row in rows if not isinstance(row.do, Remind))


def remap(rows: Iterable[EffectRow], uuids: Mapping[str, str]) -> tuple[EffectRow, ...]:
    """Point references at other UUIDs. Those not in the mapping stay."""

    def remapped(row: EffectRow) -> EffectRow:
        old = {each.name: getattr(row.do, each.name) for each in _reference_fields(row)}
        new = {name: uuids.get(uuid, uuid) for name, uuid in old.items()}
        return replace(row, do=replace(row.do, **new))

    return tuple(remapped(row) for row in rows)


def _reference_fields(row: EffectRow) -> list[Field]:
    return [
        each
        for each in declared(type(row.do))
        if each.kind in (FieldKind.SKILL, FieldKind.CONDITION)
    ]
