from django.db.models import Q, QuerySet

from campaigns.engine.kinds import Secret, Stored
from campaigns.engine.marks import MemberId
from campaigns.engine.undo import counts
from campaigns.models import DeskItem, PreparedScene, Scene
from rules.typed_json import Number


def _in_play(items: QuerySet, table: int) -> QuerySet:
    """Those of open and prepared Scenes, and those left over. Each subquery has an index."""
    spent = Q(handout__revealed=True) | Q(handout__archived=True)
    wanted = Q()
    for some in (
        items.filter(scene__in=Scene.objects.filter(campaign=table, ended=False)),
        items.filter(prepared__in=PreparedScene.objects.filter(campaign=table)),
        items.filter(~spent, campaign=table, used=False),
    ):
        wanted |= Q(pk__in=some.values("pk"))
    return items.filter(wanted)


DESK_ITEMS = Stored(
    DeskItem,
    Secret(veils=["used"]),
    loaded=_in_play,
    piecemeal=True,
    searched=["heading", "text"],
    carried={"found_by": counts.listed, "used": counts.latest, "position": counts.latest},
    holds={"found_by": list[MemberId], "roll": dict[str, str | bool | Number]},
)
