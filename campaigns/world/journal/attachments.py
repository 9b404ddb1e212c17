"""Who may see a picture that is embedded in pages."""

from django.db.models import Count, Q, QuerySet

from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Attachment, Mention
from campaigns.world.journal.directory import Directory
from campaigns.world.journal.revelations import told_to
from campaigns.world.journal.secrets import Body
from campaigns.world.journal.stored_links import key_for, numbers_in

# Enough for the map of a city.
LONGEST_SIDE = 4096


def usable(table_id: int, viewer: Viewer) -> QuerySet[Attachment]:
    """Those that the viewer has without reading any page: their own, and a Director's vault's."""
    own = viewer.private("author", "saved_at")
    rows = Attachment.objects.filter(campaign=table_id)
    return rows.filter(own | Q(author=None) if viewer.is_director else own)


def seen_by(names: Directory, file: str) -> bool:
    rows = Attachment.objects.filter(campaign=names.table_id, picture=file)
    return bool(file) and any(_may_see(names, each) for each in rows)


def called(names: Directory, typed: str) -> Attachment | None:
    """The newest with this name that the viewer may see."""
    rows = Attachment.objects.filter(campaign=names.table_id, key=key_for(typed)).order_by("-pk")
    return next((each for each in rows if _may_see(names, each)), None)


def shared_keys(table_id: int) -> set[str]:
    """Those that several pictures have, as when two seats each paste an image.png."""
    keys = Attachment.objects.filter(campaign=table_id).values("key").annotate(rows=Count("pk"))
    return set(keys.filter(rows__gt=1).values_list("key", flat=True))


def _may_see(names: Directory, attachment: Attachment) -> bool:
    viewer = names.viewer
    if usable(names.table_id, viewer).filter(pk=attachment.pk).exists():
        return True
    for mention in Mention.objects.filter(attachment=attachment):
        parts = [each.text for each in told_to(viewer).filter(note=mention.note_id)]
        if note := names.pages.filter(pk=mention.note_id).first():
            parts += Body.of(note).read_by(viewer).parts
        if mention.number in numbers_in(parts):
            return True
    return False
