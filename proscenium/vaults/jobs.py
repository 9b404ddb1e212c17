"""A seat's one import or export: a folder for its files, and the task that last worked on them."""

import json
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.crypto import salted_hmac
from django_tasks import TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from campaigns.models import Campaign, Seat
from proscenium.tasks import progress
from proscenium.tasks.results import why_it_failed
from rules import limits

IMPORT, EXPORT = "import", "export"
_KEPT_SECONDS = {IMPORT: limits.VAULT_UPLOAD_HOURS * 3600, EXPORT: limits.VAULT_EXPORT_MINUTES * 60}


@dataclass(frozen=True)
class Job:
    name: str

    @classmethod
    def of(cls, seat: Seat, kind: str) -> "Job":
        """Whoever holds the seat next, or views as it, finds none."""
        holder = (seat.pk, seat.user_id, seat.link_hash, seat.is_director, seat.sealed_at)
        mark = salted_hmac(__name__, repr((*holder, bool(seat.previewer)))).hexdigest()
        return cls(f"{seat.campaign_id}-{kind}-{mark}")

    @property
    def folder(self) -> Path:
        return _every_job() / self.name

    def file(self, name: str) -> Path:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.folder / name

    def recall(self, name: str) -> Any:
        with suppress(OSError, ValueError):
            return json.loads((self.folder / f"{name}.json").read_text("utf-8"))
        return None

    def record(self, name: str, value: Any) -> None:
        self.file(f"{name}.json").write_text(json.dumps(value), "utf-8")

    def start(self, task: Task, seat: Seat, *arguments: Any) -> None:
        """Call it under the table's lock, so that a double tap starts one task."""
        self.record("task", str(task.enqueue(seat.pk, self.name, *arguments).id))

    @cached_property
    def run(self) -> DBTaskResult | None:
        return DBTaskResult.objects.filter(pk=self.recall("task")).first()

    @property
    def under_way(self) -> tuple[str, int] | None:
        """What its task is doing, and how far it has got."""
        if not self.run or self.run.finished_at:
            return None
        is_running = self.run.status == TaskResultStatus.RUNNING
        return progress.read() if is_running else ("Waiting to start", 0)

    @property
    def failure(self) -> str:
        failed = self.run and self.run.status == TaskResultStatus.FAILED
        return why_it_failed(self.run) if self.run and failed else ""

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def sweep(**signal: Any) -> None:
    """These files are full of secrets, and an export goes on holding what is later taken back."""
    for folder in _every_job().glob("[0-9]*-*port-*"):
        with suppress(OSError, ValueError, KeyError):
            table_id, kind, _ = folder.name.split("-")
            touched = max(each.stat().st_mtime for each in [folder, *folder.iterdir()])
            is_old = time.time() - touched > _KEPT_SECONDS[kind]
            job = Job(folder.name)
            if (is_old or not Campaign.objects.filter(pk=table_id).exists()) and not job.under_way:
                job.discard()


def _every_job() -> Path:
    return Path(settings.DATA_DIR, "vaults")
