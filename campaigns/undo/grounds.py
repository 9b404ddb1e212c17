"""The ways in which an action builds on an earlier one, besides changing the same column."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Model, UniqueConstraint

from campaigns.cast.names import stem
from campaigns.log.lines import TURN, search_text
from campaigns.models import CastMember, Scene
from campaigns.runner.recorder import Key
from campaigns.undo.counts import BuiltOn
from campaigns.undo.timeline import MEMBER, Fork, Step, Timeline
from characters.models import ActiveCondition, Recorded
from rules.resolvers.effects.terms import BY_TURNS
from rules.text import fold


def members_at_risk(fork: Fork, step: Step) -> set[int]:
    """The cast members whom it might take past a limit, since deriving a sheet is dear."""
    ids = fork.was.member_ids
    given = {ids[pk] for change in step.changes for pk in change["characters"] if pk in ids}
    touched = step.about | given | _owners(fork, step.altered)
    differing = fork.differing()
    only_counts = all(fork.differs(key) <= fork.carried(key).keys() for key in differing)
    return touched & _owners(fork, differing) if only_counts else touched


def _owners(fork: Fork, keys: Iterable[Key]) -> set[int]:
    rows = (row for key in keys for row in (key, *fork.was.parents(key)))
    return {pk for label, pk in rows if label == MEMBER}


def check_before(fork: Fork, step: Step) -> None:
    if any(fold(name) in step.event.text for name in _withdrawn_names(fork)):
        raise BuiltOn
    if any(_lasts_a_turn(fork, key) for key in fork.differing()) and _passes_the_turn(step):
        raise BuiltOn
    for pk in step.about:
        was, without = fork.was.member(pk), fork.without.member(pk)
        if was and (without is None or _rests_on(fork, step, was, without)):
            raise BuiltOn


def _lasts_a_turn(fork: Fork, key: Key) -> bool:
    """A condition that is back, and that would outstay a turn which passed while it was gone."""
    row = fork.without.rows[key]
    return isinstance(row, ActiveCondition) and not row.archived and row.lasts in BY_TURNS


def _passes_the_turn(step: Step) -> bool:
    marked = any(line.mark == TURN for line in step.lines)
    return marked or any("passing" in change for change in step.changes)


def _withdrawn_names(fork: Fork) -> Iterator[str]:
    """What is taken back must leave the Players' story, later lines that repeat it too."""
    for key in fork.differing():
        was, without = fork.was.rows[key], fork.without.rows[key]
        if isinstance(was, Scene) and was.title != without.title:
            yield was.title
        for label, pk in (key, *fork.was.parents(key)):
            one, other = fork.was.member(pk), fork.without.member(pk)
            if label == MEMBER and one and other and _is_more_secret(other, than=one):
                yield one.shown_name


def _is_more_secret(member: CastMember, *, than: CastMember) -> bool:
    if than.hidden or member.is_lead:
        return False
    return member.hidden or stem(member.shown_name) != stem(than.shown_name)


def _rests_on(fork: Fork, step: Step, was: CastMember, without: CastMember) -> bool:
    undoing, one, other = fork.undoing, fork.was.state, fork.without.state
    if was.opened and not without.opened and step.event.facts:
        return True  # Its lines give their numbers.
    if (was.in_play, undoing.footing(one, was)) != (
        without.in_play,
        undoing.footing(other, without),
    ):
        return True
    is_a_move = any(label == undoing.fighter._meta.label_lower for label, _ in step.altered)
    if is_a_move and undoing.position(one, was) != undoing.position(other, without):
        return True
    # Every result names what went into it, so one that names none of these did not use them.
    lost = undoing.means(one, was) ^ undoing.means(other, without)
    return any(name and fold(name) in search_text(step.lines) for name, _ in lost)


def check_after(fork: Fork, step: Step) -> None:
    differing = [key for key in fork.differing() if fork.without.has(key)]
    for key in (*step.altered, *differing):
        if _loose_ends(fork.without, key) - _loose_ends(fork.was, key):
            raise BuiltOn
    places = {place: key for key in differing for place in _places(fork.without.rows[key])}
    for key in step.altered if places else ():
        if any(places.get(place, key) != key for place in _places(fork.without.rows[key])):
            raise BuiltOn


def _loose_ends(timeline: Timeline, key: Key) -> set[Key]:
    """The rows that it points to, and that are not there."""
    parents = timeline.parents(key) if timeline.has(key) else ()
    return {parent for parent in parents if not timeline.has(parent)}


def _places(row: Model) -> Iterator[tuple[Any, ...]]:
    """Where the database has room for only one such row."""
    for rule in row._meta.constraints if isinstance(row, Recorded) else ():
        if isinstance(rule, UniqueConstraint) and rule.condition:
            wanted: Any = rule.condition.children
            values = [row.serializable_value(name) for name in rule.fields]
            if None not in values and all(getattr(row, name) == value for name, value in wanted):
                yield rule.name, *values
