"""A vault arrives in parts, so that no limit on one request's size is a limit on a vault's."""

from typing import Any

from django import forms

from campaigns.engine.runner.acting import off_the_record
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.models import Seat
from proscenium.vaults import tasks
from proscenium.vaults.jobs import IMPORT, Job
from rules import limits

TOO_LARGE = f"That is over {limits.megabytes(limits.VAULT_BYTES)}, the most that a vault may hold."
UNDER_WAY = "Your last import is still under way. Reload this page to see how far it has got."


class PartForm(forms.Form):
    """With only a file, as a browser without scripts sends it, that is the whole zip."""

    file = forms.FileField(
        error_messages={"required": "Choose a zip or a folder.", "empty": "That file is empty."}
    )
    # Chosen by the page, and the same for all of one zip's parts.
    upload = forms.RegexField(r"\A[0-9a-f]{8,32}\Z", required=False)
    offset = forms.IntegerField(min_value=0, required=False)
    more = forms.BooleanField(required=False)


def receive(seat: Seat, *, file: Any, upload: str, offset: int | None, more: bool) -> None:
    """A part that is sent again does no harm. The last one starts the preview."""
    job, offset = Job.of(seat, IMPORT), offset or 0
    if upload and job.recall("upload") == upload:
        return
    if job.under_way:
        raise Stale(UNDER_WAY)
    if offset + file.size > limits.VAULT_BYTES:
        raise Refusal(TOO_LARGE)
    if not offset:
        job.discard()
    part = job.file(f"{upload or 'whole'}.part")
    with part.open("ab") as out:
        if out.tell() < offset:
            raise Stale("Part of the vault was lost on its way, or another tab began. Try again.")
        out.truncate(offset)
        out.writelines(file.chunks())
    if not more:
        with off_the_record(seat):
            if not part.exists():
                raise Stale(UNDER_WAY)
            part.replace(job.file(tasks.ZIP))
            job.start(tasks.preview_import, seat)
        job.record("upload", upload)
