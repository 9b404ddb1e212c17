"""The one importer. It saves all of a Plan or none of it.

SQLite has one writer, so every table waits for this transaction: it holds little but bulk writes.
"""

from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Q

from rules.checks import PEOPLE, check_people, check_withdrawn
from rules.files.documents import Document, FileError
from rules.files.plan import Edit, Plan, plan_import
from rules.files.report import Report
from rules.models import Entry, Pack
from rules.signals import announce_change


def import_document(*, document: Document, pack: Pack) -> Report:
    return carry_out(plan_import(document=document, pack=pack))


def rehearse(plan: Plan) -> None:
    """Raise what `carry_out` would. Only the checks on people need the rows to be written."""
    if any(plan.contents.get(model) for model in PEOPLE[plan.report.pack.ruleset]):
        with transaction.atomic():
            carry_out(plan)
            transaction.set_rollback(True)


def carry_out(plan: Plan, *, checked: bool = True) -> Report:
    report, pack = plan.report, plan.report.pack
    if not (report.is_new or report.added or report.changed):
        return report
    with transaction.atomic():
        if _changed_meanwhile(pack):
            raise FileError(f"“{pack}” was changed while the file was being read. Try again.")
        pack.save()
        for entry in plan.retiring:
            entry.save(update_fields=["retired"])
        # Kind by kind, so that what an entry points to is saved before it.
        kinds = {kind: [e for e in plan.edits if e.draft.model is kind] for kind in plan.contents}
        for model, edits in kinds.items():
            _save(model, edits)
        for model, edits in kinds.items():
            for link in model._meta.many_to_many:
                _link(link, edits)
            for name in model.PARTS:
                _replace_parts(model._meta.get_field(name), edits)
        if checked:
            plan.refuse(check_people(pack))
            report.notes += map(str, check_withdrawn(pack))
        announce_change(pack)
    return report


def _changed_meanwhile(pack: Pack) -> bool:
    if pack.pk is None:
        same = Q(uuid=pack.uuid) | Q(name=pack.name, is_starter=pack.is_starter)
        return Pack.objects.filter(same, owner=pack.owner_id).exists()
    return not Pack.objects.select_for_update().filter(pk=pack.pk, revision=pack.revision).first()


def _save(model: type[Entry], edits: list[Edit]) -> None:
    manager = model._default_manager
    for edit in edits:
        if edit.old_name != edit.entry.name:  # Frees the name, in case two entries swap theirs.
            manager.filter(pk=edit.entry.pk).update(name=str(uuid4()))
    # An upsert is many times quicker than `bulk_update`, and renews the search column.
    manager.bulk_create(
        (edit.entry for edit in edits if not edit.is_new),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[each.name for each in model._meta.fields if not each.primary_key],
    )
    manager.bulk_create(edit.entry for edit in edits if edit.is_new)


def _replace_parts(relation: Any, edits: list[Edit]) -> None:
    """A part keeps the uuid of its namesake, so that a page open on it can still be saved."""
    parts, whole = relation.related_model.objects, relation.field.name
    old = parts.filter(**{f"{whole}__in": [edit.entry for edit in edits]})
    uuids = {(pk, name): uuid for pk, name, uuid in old.values_list(whole, "name", "uuid")}
    old.delete()
    for edit in edits:
        for part in edit.many[relation.name]:
            part.uuid = uuids.get((edit.entry.pk, part.name), part.uuid)
    parts.bulk_create(part for edit in edits for part in edit.many[relation.name])


def _link(link: Any, edits: list[Edit]) -> None:
    pairs = link.remote_field.through
    mine, theirs = link.m2m_column_name(), link.m2m_reverse_name()
    edits = [edit for edit in edits if link.name in edit.many]
    pairs.objects.filter(**{f"{mine}__in": [e.entry.pk for e in edits if not e.is_new]}).delete()
    pairs.objects.bulk_create(
        pairs(**{mine: edit.entry.pk, theirs: other.pk})
        for edit in edits
        for other in edit.many[link.name]
    )
