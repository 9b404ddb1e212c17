"""A copy used to keep its original's UUID. Each gets its own, and whatever meant it follows."""

from collections import defaultdict
from typing import Any
from uuid import UUID, uuid4

from django.db import migrations
from django.db.models import JSONField, Q

from campaigns.portable.references import Moves, repoint
from rules.identity import own_uuid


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
                repoint(model.objects.filter(**{owner: pack}), columns, {pack.pk: moves[pack.pk]})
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
            new = own_uuid(old, pack=pack, file=pack)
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
        repoint(found, _json_columns(found.model), moves)
    repoint(rows("campaigns.Card", campaign=campaign), ["facts"], moves)
    repoint(rows("campaigns.Event", campaign=campaign), ["changes"], moves)


def _json_columns(model: Any) -> list[str]:
    return [field.name for field in model._meta.fields if isinstance(field, JSONField)]


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_recurring_foes"),
        ("rules", "0003_copied_from"),
    ]

    operations = [migrations.RunPython(set_copies_apart, migrations.RunPython.noop)]
