from django.db.models import Q, QuerySet

from campaigns.engine.kinds import Secret, Stored
from campaigns.engine.marks import MemberId
from campaigns.engine.undo import counts
from campaigns.models import DeskItem, Scene
from rules.typed_json import Number


def _in_play(items: QuerySet, table: int) -> QuerySet:
    """The items of open Scenes, and all that are unused. A union lets each half use an index."""
    open_scenes = Scene.objects.filter(campaign=table, ended=False)
    live = items.filter(scene__in=open_scenes).values("pk")
    unused = items.filter(campaign=table, used=False).values("pk")
    return items.filter(Q(pk__in=live) | Q(pk__in=unused))


DESK_ITEMS = Stored(
    DeskItem,
    Secret(),
    loaded=_in_play,
    piecemeal=True,
    carried={"found_by": counts.listed, "used": counts.latest, "position": counts.latest},
    holds={"found_by": list[MemberId], "roll": dict[str, str | bool | Number]},
)
