from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaigns.world.vault import importing
from campaigns.world.vault.report import Question, Report
from proscenium.archives import printable
from proscenium.backups import folder
from proscenium.vaults.console import as_the_directors, telling
from proscenium.vaults.tasks import explained
from rules.management.console import prepare


class Command(BaseCommand):
    help = "Add a folder or zip of Markdown notes to a campaign's World, for its Directors only."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("id", metavar="ID", help="the number in its address, /tables/ID/")
        add("path", type=Path, metavar="PATH", help="an Obsidian vault, or a zip of one")
        add("--preview", action="store_true", help="say what would happen, and change nothing")
        add("--replace", action="store_true", help="also update pages that were edited here")
        add("--shared", action="store_true", help="also update pages that the Players can read")

    def handle(self, *args: Any, id: str, path: Path, preview: bool, **options: Any) -> None:
        def replaces(question: Question) -> bool:
            edit_may_go = options["replace"] or not question.edited
            players_may_read = options["shared"] and not question.warning
            return bool(edit_may_go and (players_may_read or not question.shared))

        with folder.in_use():
            prepare(self)
            seat, viewer = as_the_directors(str(id))
            with explained(), telling(self) as tell:
                act = importing.preview if preview else importing.import_vault
                report = act(seat, viewer, path, replaces=replaces, tell=tell)
        head = "A preview, which changed nothing" if preview else f"Imported into {seat.campaign}"
        for line in (f"{head}: {_counts(report)}.", *_lists(report)):
            self.stdout.write(printable(line))


def _counts(report: Report) -> str:
    counts = {
        "new pages": len(report.new),
        "updated": len(report.changed),
        "unchanged": report.unchanged,
        "kept as they are here": len(report.questions),
        "new pictures": report.pictures,
    }
    return ", ".join(f"{count:,} {what}" for what, count in counts.items())


def _lists(report: Report) -> Iterator[str]:
    kept = [f"{each.path}: {_why(each)}" for each in report.questions]
    for heading, lines in ({"Kept as they are here": kept} | report.remarks).items():
        if lines:
            yield f"{heading}:"
            yield from (f"  {line}" for line in lines)


def _why(question: Question) -> str:
    if question.warning:
        return f"It is shared. {question.warning} Import it in the browser to send it anyway."
    reasons = {"edited here (--replace)": question.edited, "shared (--shared)": question.shared}
    return " and ".join(reason for reason, holds in reasons.items() if holds)
