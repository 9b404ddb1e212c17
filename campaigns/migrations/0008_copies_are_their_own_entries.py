"""A copy used to keep its original's UUID. Each gets its own, and whatever meant it follows."""

from collections import defaultdict
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.db import migrations
from django.db.models import JSONField, Q

# What this shares with the app is copied, so that a later change there cannot alter it.
NAMESPACE = UUID("6f1d5c0e-8a43-4b7e-9d52-70c3a1e4b9f8")
# For each Pack of a table, by id and in order of name: every old UUID of it, with the new one.
Moves = dict[int, dict[str, str]]


def set_copies_apart(apps: Any, schema_editor: Any) -> None:
    kinds = list(apps.get_app_config("rules").get_models())
    moves: dict[int, dict[str, str]] = defaultdict(dict)
    copiers: set[int] = set()
    for model in kinds:
        if hasattr(model, "copied_from"):
            copiers |= _set_apart(model, moves)
    for pack in apps.get_model("rules", "Pack").objects.filter(pk__in=copiers):
        for model in kinds:
            if columns := _json_columns(model):
                owner = "npc__pack" if hasattr(model, "npc") else "pack"
                _repoint(model.objects.filter(**{owner: pack}), columns, {pack.pk: moves[pack.pk]})
        pack.revision = uuid4()
        pack.save(update_fields=["revision"])
    choices = apps.get_model("campaigns", "PackChoice")._base_manager
    tables = choices.filter(pack__in=copiers).values("campaign")
    for campaign in apps.get_model("campaigns", "Campaign").objects.filter(pk__in=tables):
        chosen = Q(pk__in=choices.filter(campaign=campaign).values("pack")) | Q(is_starter=True)
        packs = apps.get_model("rules", "Pack").objects.filter(chosen, ruleset=campaign.ruleset)
        in_order = sorted(packs, key=lambda pack: pack.name)
        _follow_at_table(apps, campaign, {pack.pk: moves[pack.pk] for pack in in_order})


def _set_apart(model: Any, moves: dict[int, dict[str, str]]) -> set[int]:
    """The original is a starter's, or else the oldest. Returns the Packs that had copies."""
    originals: dict[UUID, UUID] = {}
    copiers = set()
    entries = model.objects.order_by("-pack__is_starter", "pk")
    for pk, old, pack_id, pack, is_starter in list(
        entries.values_list("pk", "uuid", "pack", "pack__uuid", "pack__is_starter")
    ):
        new = old
        if originals.setdefault(old, pack) != pack and not is_starter:
            new = uuid5(NAMESPACE, f"own:{pack}:{pack}:{old}")
            entries.filter(pk=pk).update(uuid=new, copied_from=old)
            copiers.add(pack_id)
        moves[pack_id][str(old)] = str(new)
    return copiers


def _follow_at_table(apps: Any, campaign: Any, moves: Moves) -> None:
    """Archived rows and undo's record too, so that taking something back brings no old UUID."""

    def rows(label: str, *having: Q, **where: Any) -> Any:
        return apps.get_model(label)._base_manager.filter(*having, **where)

    cast = rows("campaigns.CastMember", campaign=campaign).values("character")
    loot = rows("campaigns.Loot", campaign=campaign).values("item")
    prepared = rows("campaigns.PreparedLoot", prepared__campaign=campaign).values("item")
    items = rows("characters.Item", Q(character__in=cast) | Q(pk__in=loot) | Q(pk__in=prepared))
    for found in (
        items,
        rows("characters.Tweak", item__in=items),
        rows("characters.Baggage", character__in=cast),
        rows("characters.ActiveCondition", character__in=cast),
        rows("characters.D12Stats", character__in=cast),
    ):
        _repoint(found, _json_columns(found.model), moves)
    _repoint(rows("campaigns.Card", campaign=campaign), ["facts"], moves)
    _repoint(rows("campaigns.Event", campaign=campaign), ["changes"], moves)


def _repoint(rows: Any, columns: list[str], moves: Moves) -> None:
    """An effect written at the table means the entry of the first Pack that had its UUID."""
    first = {old: new for uuids in reversed(list(moves.values())) for old, new in uuids.items()}
    for column in columns:
        stored = rows.values_list("pk", column).iterator()
        changed = [(pk, new) for pk, old in stored if (new := _repointed(old, first, moves)) != old]
        for pk, value in changed:
            rows.filter(pk=pk).update(**{column: value})


def _repointed(value: Any, uuids: dict[str, str], moves: Moves) -> Any:
    if isinstance(value, list):
        return [_repointed(each, uuids, moves) for each in value]
    if not isinstance(value, dict):
        return uuids.get(value, value)
    if isinstance(pack := value.get("pack"), int):  # An NPC's effects mean its own Pack's.
        uuids = {**uuids, **moves.get(pack, {})}
    return {key: _repointed(each, uuids, moves) for key, each in value.items()}


def _json_columns(model: Any) -> list[str]:
    return [field.name for field in model._meta.fields if isinstance(field, JSONField)]


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_recurring_foes"),
        ("characters", "0001_initial"),
        ("rules", "0003_copied_from"),
    ]

    operations = [migrations.RunPython(set_copies_apart, migrations.RunPython.noop)]
