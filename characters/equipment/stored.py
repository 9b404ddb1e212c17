from django.db.models import Q, QuerySet

from campaigns.engine.kinds import (
    PUBLIC,
    Secret,
    Stored,
    characters_at,
    of_characters,
    of_open_scenes,
    through,
)
from campaigns.engine.undo import counts
from campaigns.models.d20 import Loot, PreparedLoot, PropReach
from characters.equipment.catalogue import Improvised
from characters.equipment.tweaks.drafts import TweakEffects
from characters.models.d20 import Item, Prop, Tweak


def _items(rows: QuerySet, table: int) -> QuerySet:
    lying = Loot.objects.filter(campaign=table).values("item")
    return rows.filter(Q(character__in=characters_at(table)) | Q(pk__in=lying))


def _tweaks(rows: QuerySet, table: int) -> QuerySet:
    return rows.filter(item__in=_items(Item.objects.all(), table))


KINDS = [
    Stored(
        Item,
        Secret(),
        loaded=_items,
        carried={"uses_spent": counts.used, "since": counts.latest},
        holds={"improvised": Improvised},
    ),
    Stored(
        Tweak,
        Secret(),
        loaded=_tweaks,
        piles_up_under="item_id",
        on_every_sheet=True,
        holds={"tweak_effects": TweakEffects, "temper_effects": TweakEffects},
    ),
    Stored(Loot, PUBLIC, loaded=through("campaign", bringing="scene")),
    # Its item is loaded with it, and is not among the table's items, so no command can reach it.
    Stored(PreparedLoot, Secret(), loaded=through("prepared__campaign", bringing="item")),
    Stored(Prop, PUBLIC, loaded=of_characters),
    Stored(PropReach, PUBLIC, loaded=of_open_scenes),
]
