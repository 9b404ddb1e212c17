"""The Packs that ship with the app, as ordinary pack files in rules/starter/."""

from pathlib import Path
from typing import Any
from uuid import uuid4

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from rules.files.documents import FileError
from rules.files.importer import carry_out
from rules.files.pack_json import read_json
from rules.files.plan import make_plan
from rules.identity import steady_uuid
from rules.models import Pack

FOLDER = Path(__file__).resolve().parent.parent / "starter"


def install_starter_packs(*, checked: bool = True) -> list[Pack]:
    """Add each starter Pack, or bring it up to date. An unchanged one costs no write."""
    return [_install(path, checked) for path in sorted(FOLDER.glob("*.json"))]


@transaction.atomic
def _install(path: Path, checked: bool) -> Pack:
    try:
        document = read_json(path.read_text(encoding="utf-8"))
        uuid = document.uuid or steady_uuid(f"starter:{path.stem}")
        pack = Pack.objects.filter(is_starter=True, uuid=uuid).first()
        if pack is None:
            # The host may have imported this file before it shipped. That copy stays theirs.
            Pack.objects.filter(owner=None, uuid=uuid).update(uuid=uuid4())
            pack = Pack(is_starter=True, uuid=uuid, ruleset=document.ruleset.value)
        pack.name, pack.description = document.name or path.stem, document.description
        plan = make_plan(document=document, pack=pack, checked=checked)
        return carry_out(plan, checked=checked).pack
    except FileError as error:
        raise FileError(*(f"{path.name}: {each}" for each in error.messages)) from None


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def after_migrate(**signal: Any) -> None:
    if "plan" not in signal:
        # `flush` sends no plan, and empties a database whose `migrate` checked the same files.
        install_starter_packs(checked=False)
    elif is_migrated():
        install_starter_packs()
