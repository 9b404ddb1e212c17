"""How far an export or an import has got."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.core.management import BaseCommand


@dataclass(frozen=True)
class Progress:
    doing: str
    percent: int


def reported(
    work: Iterable[None], size: int, doing: str, start: int, end: int
) -> Iterator[Progress]:
    """Do work of about `size` steps, and tell of each percent from `start` to `end` once."""
    last = None
    for done, _ in enumerate(work):
        percent = start + (end - start) * min(done, size) // max(size, 1)
        if percent != last:
            yield Progress(doing, last := percent)


def show(steps: Iterable[Progress], command: BaseCommand) -> None:
    """Take every step. A terminal sees them on one line, which is wiped at the end."""
    for step in steps:
        overwrite(f"{step.percent:3}% {step.doing}", command)
    overwrite("", command)


def overwrite(line: str, command: BaseCommand) -> None:
    if command.stderr.isatty():
        command.stderr.write(line.ljust(35), str, "\r")
