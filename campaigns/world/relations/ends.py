"""One end of a relation, and who each reader takes it for."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db.models import Q

from campaigns.engine.runner.refusals import Refusal
from campaigns.models import CastMember, Note, Relation
from campaigns.models.journal import Audience
from campaigns.world.journal.mentions import Names, Subject, public_name
from campaigns.world.journal.picking import subjects_of

ROLES = ("source", "target")


class End(NamedTuple):
    """A page, a Character, or a Character with their page."""

    note_id: int | None
    member_id: int | None
    # What Players called the Character when they were told. It is blank if they were told nothing.
    known_as: str = ""

    @classmethod
    def of(cls, relation: Relation, role: str) -> "End":
        return cls(*(getattr(relation, f"{role}_{name}") for name in cls._fields))

    def columns(self, role: str) -> dict[str, Any]:
        return {f"{role}_{name}": value for name, value in self._asdict().items()}


def ends_of(relation: Relation) -> list[End]:
    return [End.of(relation, role) for role in ROLES]


def is_private(subject: Subject) -> bool:
    return isinstance(subject, Note) and subject.audience == Audience.PRIVATE


def must_not_be_private(subject: Subject) -> None:
    """Every Director reads a command's Event, so none may name a private page."""
    if isinstance(subject, Note) and is_private(subject):
        raise Refusal(f"Only you can read “{subject.title}”. Give it other readers first.")


def end_at(names: Names, subject: Subject) -> End:
    """Players take a disguised NPC and their page for two, so the end is told as one of them."""
    must_not_be_private(subject)
    note_id, member_id = subjects_of(names, subject)
    if isinstance(subject, Note):
        return End(note_id, member_id)
    if subject.hidden or not subject.alias:
        return End(note_id, member_id, public_name(subject))
    page = names.page_of(subject)
    if page and page.audience == Audience.SHARED:
        return End(note_id, member_id)
    return End(None, member_id, subject.alias)


def subjects_at(names: Names, ends: Collection[End]) -> dict[End, Subject]:
    """Who is at each end for this reader, leaving out the ends that they may not see."""
    notes = names.notes({end.note_id for end in ends if end.note_id})
    ids = {end.member_id for end in ends} | {note.member_id for note in notes.values()}
    members = {each.pk: each for each in names.state.among(CastMember, [*filter(None, ids)])}
    found: dict[End, Subject] = {}
    for end in ends:
        member = members.get(end.member_id or 0)
        if member and (names.viewer.is_director or is_recognised(member, end.known_as)):
            found[end] = member
        elif end.note_id and (page := names.subject(end.note_id)) and not is_private(page):
            found[end] = page
    return found


def is_recognised(member: CastMember, known_as: str) -> bool:
    """What was told of somebody under one name must not show under another that is false."""
    return not member.hidden and member.alias in ("", known_as)


def might_be(subjects: Collection[Subject], prefixes: Iterable[str] = ("",)) -> Q:
    """Narrows a query to the ends that may be these. `subjects_at` says whether they are."""
    member_ids = [each.pk for each in subjects if isinstance(each, CastMember)]
    note_ids = [each.pk for each in subjects if isinstance(each, Note)]
    if member_ids:
        note_ids += Note.objects.filter(member__in=member_ids).values_list("pk", flat=True)
    found = Q()
    for prefix in prefixes:
        found |= Q(**{f"{prefix}note__in": note_ids}) | Q(**{f"{prefix}member__in": member_ids})
    return found
