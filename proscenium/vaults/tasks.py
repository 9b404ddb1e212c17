"""The slow parts. Each leaves its result in its job's folder, and is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import lru_cache

from django.core.management import CommandError
from django_tasks import task

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.refusals import Refusal
from campaigns.models import Seat
from campaigns.world.vault import importing
from campaigns.world.vault.exporting import export_vault
from campaigns.world.vault.pages import Tell
from proscenium import disk
from proscenium.archives import printable
from proscenium.backups import folder
from proscenium.tasks import progress
from proscenium.vaults.jobs import EXPORT, IMPORT, Job

ZIP = "vault.zip"


@contextmanager
def explained() -> Iterator[None]:
    """A task and a command both fail with a CommandError's message."""
    try:
        yield
    except Refusal as refusal:
        raise CommandError(printable(str(refusal))) from None
    except Exception as error:
        if disk.is_full(error):
            raise CommandError(disk.FULL) from error
        raise


def once_each(tell: Tell) -> Tell:
    """Progress is told for every note, and changes a hundred times."""
    return lru_cache(maxsize=1)(tell)


@contextmanager
def _working(seat_id: int, name: str, kind: str) -> Iterator[tuple[Seat, Job]]:
    seat = Seat.objects.filter(pk=seat_id, removed=False).first()
    if seat is None or Job.of(seat, kind).name != name:
        Job(name).discard()
        raise CommandError("The seat that asked for it has changed.")
    with folder.in_use(), explained():
        yield seat, Job(name)


@task
def preview_import(seat_id: int, name: str) -> None:
    with _working(seat_id, name, IMPORT) as (seat, job):
        tell = once_each(lambda doing, percent: progress.tell(doing, min(100, 4 * percent)))
        report = importing.preview(
            seat, Viewer.of(seat), job.file(ZIP), replaces=lambda _: False, tell=tell
        )
        job.record("preview", asdict(report))


@task
def finish_import(seat_id: int, name: str, chosen: list[str]) -> None:
    with _working(seat_id, name, IMPORT) as (seat, job):
        if not job.recall("report"):
            report = importing.import_vault(
                seat,
                Viewer.of(seat),
                job.file(ZIP),
                replaces=lambda question: question.token in chosen,
                tell=once_each(progress.tell),
            )
            job.record("report", asdict(report))
        job.file(ZIP).unlink(missing_ok=True)


@task
def make_export(seat_id: int, name: str) -> None:
    with _working(seat_id, name, EXPORT) as (seat, job), job.file(ZIP).open("wb") as file:
        notes = export_vault(seat.campaign_id, Viewer.of(seat), file, once_each(progress.tell))
        job.record("report", {"notes": notes, "size": file.tell()})
