"""What `import_notes` and `export_notes` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.core.management import BaseCommand

from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Seat
from campaigns.world.vault.pages import Tell
from proscenium.campaign_files.choosing import first_director
from proscenium.campaign_files.progress import overwrite
from proscenium.vaults.tasks import once_each


def as_the_directors(table_id: str) -> tuple[Seat, Viewer]:
    """The host is not that Director, so reads as one who views as them: nothing private."""
    seat = first_director(table_id)
    return seat, replace(Viewer.of(seat), previewer=seat.pk)


@contextmanager
def telling(command: BaseCommand) -> Iterator[Tell]:
    try:
        yield once_each(lambda doing, percent: overwrite(f"{percent:3}% {doing}", command))
    finally:
        overwrite("", command)
