from collections.abc import Iterator

from campaigns.d12.zones.board import Board
from campaigns.engine.kinds import (
    PUBLIC,
    Secret,
    Stored,
    of_characters,
    of_open_scenes,
    of_table,
    through,
)
from campaigns.engine.state import TableState
from campaigns.engine.undo import counts
from campaigns.models.d12 import Battle, Consequence, Discovery, Fighter, ScenePhase, Zone, ZoneLink
from characters.models.d12 import D12Stats, KnownSkill, KnownTactic
from rules.resolvers.d12.npcs import Profile


def _chance(now: int, before: int, after: int) -> int:
    """Undo Chance by the difference, but not from or to 0: what is left may be a new roll's."""
    if 0 in (before, after):
        raise counts.BuiltOn
    return counts.owned(now, before, after)


def _zones_in_sight(state: TableState) -> Iterator[str]:
    return (zone.name for board in Board.all(state) if board.scene for zone in board.zones)


KINDS = [
    Stored(ScenePhase, PUBLIC, loaded=of_open_scenes),
    Stored(Consequence, PUBLIC, loaded=through("scene__campaign")),
    Stored(Battle, Secret(reveals_others=["scene_id"]), loaded=of_table, piecemeal=True),
    Stored(
        Zone,
        Secret(),
        loaded=through("battle__campaign"),
        piecemeal=True,
        names_shown=_zones_in_sight,
    ),
    Stored(ZoneLink, Secret(), loaded=through("one__battle__campaign")),
    Stored(
        Fighter,
        Secret(),
        loaded=through("member__campaign"),
        piecemeal=True,
        carried={
            "chance": _chance,
            "extra_moves": counts.owned,
            "taken": counts.listed,
            "exploited": counts.listed,
        },
        holds=dict.fromkeys(("taken", "exploited", "provoked"), list[str]),
    ),
    Stored(
        Discovery,
        Secret(reveals_others=["archived"]),
        loaded=through("member__campaign"),
        piles_up_under="member_id",
    ),
    Stored(
        D12Stats,
        Secret(),
        loaded=of_characters,
        piecemeal=True,
        carried={"harm": counts.used},
        holds={"profile": Profile},
    ),
    Stored(KnownSkill, PUBLIC, loaded=of_characters),
    Stored(KnownTactic, PUBLIC, loaded=of_characters),
]
