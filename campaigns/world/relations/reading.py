"""The relations that a reader may see: those that are known, and whose ends they see too."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.state import TableState
from campaigns.models import Relation
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.sections import names_for
from campaigns.world.relations.ends import ROLES, ends_of, might_be, subjects_at
from rules.text import fold

_PREFIXES = [f"{role}_" for role in ROLES]


@dataclass(frozen=True)
class Tie:
    """A relation, with its ends as one reader knows them."""

    row: Relation
    source: Subject
    target: Subject

    def other(self, subject: Subject) -> Subject:
        return self.target if self.source == subject else self.source

    def sentence(self, names: Names) -> str:
        told = f"{names.name(self.source)} {self.row.words} {names.name(self.target)}"
        return f"{told}, and the other way round" if self.row.mutual else told


def stored_for(viewer: Viewer) -> QuerySet[Relation]:
    """Of any table. They are not in the state, where every roll would pay for them."""
    return Relation.objects.all() if viewer.is_director else Relation.objects.filter(secret=False)


def ties(names: Names, relations: Iterable[Relation]) -> list[Tie]:
    seen = filter(names.viewer.sees_row, relations)
    ends = {row: ends_of(row) for row in seen}
    at = subjects_at(names, {end for pair in ends.values() for end in pair})
    return [
        Tie(row, at[source], at[target])
        for row, (source, target) in ends.items()
        if source in at and target in at
    ]


def tie_of(names: Names, relation: Relation) -> Tie | None:
    return next(iter(ties(names, [relation])), None)


def ties_at(names: Names, subjects: Collection[Subject]) -> list[Tie]:
    """In order of what is read. The order of making would show what had been prepared."""
    rows = stored_for(names.viewer).filter(might_be(subjects, _PREFIXES))
    wanted = set(subjects)
    found = (tie for tie in ties(names, rows) if {tie.source, tie.target} & wanted)

    def as_read(tie: Tie) -> tuple[object, ...]:
        ends = (fold(names.name(each)) for each in (tie.source, tie.target))
        return tie.source not in wanted and not tie.row.mutual, fold(tie.row.words), *ends

    return sorted(found, key=as_read)


def ties_between(names: Names, one: Subject, other: Subject) -> list[Tie]:
    rows = stored_for(names.viewer).filter(*(might_be([each], _PREFIXES) for each in (one, other)))
    return [tie for tie in ties(names, rows) if {tie.source, tie.target} == {one, other}]


def for_players(state: TableState) -> Names:
    return names_for(state, AUDIENCE)


def may_change(viewer: Viewer, relation: Relation) -> bool:
    return viewer.is_director or relation.keeper_id == viewer.seat_id
