from django.db.models import Q, QuerySet

from campaigns.engine.kinds import Stored, characters_at, of_characters, of_open_scenes, through
from campaigns.models.d20 import Loot, PreparedLoot, PropReach
from characters.models.d20 import Item, Prop, Tweak


def _items(rows: QuerySet, table: int) -> QuerySet:
    lying = Loot.objects.filter(campaign=table).values("item")
    return rows.filter(Q(character__in=characters_at(table)) | Q(pk__in=lying))


def _tweaks(rows: QuerySet, table: int) -> QuerySet:
    return rows.filter(item__in=_items(Item.objects.all(), table))


KINDS = [
    Stored(Item, loaded=_items),
    Stored(Tweak, loaded=_tweaks),
    Stored(Loot, loaded=through("campaign", bringing="scene")),
    # Each brings its item, which no command for the table's own items can then reach.
    Stored(PreparedLoot, loaded=through("prepared__campaign", bringing="item")),
    Stored(Prop, loaded=of_characters),
    Stored(PropReach, loaded=of_open_scenes),
]
