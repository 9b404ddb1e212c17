"""What a reader may see of the timeline."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Dated, WorldDate
from campaigns.models.journal import Audience
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.relations.ends import End, might_be, subjects_at
from campaigns.world.timeline.order import dates_of


def entries_for(viewer: Viewer) -> QuerySet[Dated]:
    """Of any table. It agrees with `subjects_at`, so that the database can count and page."""
    page = Q(note__binned=False, note__audience__in=[Audience.SHARED, Audience.DIRECTORS])
    seen = Q(scene__archived=False)
    if viewer.is_director:
        return Dated.objects.filter(
            seen | page | Q(prepared__archived=False) | Q(member__archived=False)
        )
    seen |= page & (Q(note__audience=Audience.SHARED) | _as_they_are("note__member"))
    return Dated.objects.filter(seen | _as_they_are("member"))


def _as_they_are(member: str) -> Q:
    """A Character's date is never shown under a false name."""
    return Q(**{f"{member}__archived": False, f"{member}__hidden": False, f"{member}__alias": ""})


def dates_for(table_id: int, viewer: Viewer) -> QuerySet[WorldDate]:
    dates = dates_of(table_id)
    if viewer.is_director:
        return dates
    return dates.filter(Exists(entries_for(viewer).filter(date=OuterRef("pk"))))


def end_of(entry: Dated) -> End:
    return End(entry.note_id, entry.member_id)


def entries_of(names: Names, subject: Subject) -> list[Dated]:
    """There are two only if a page and a Character were each dated before they became one."""
    entries = list(Dated.objects.filter(might_be([subject])).select_related("date"))
    at = subjects_at(names, [*map(end_of, entries)])
    return [entry for entry in entries if at.get(end_of(entry)) == subject]
