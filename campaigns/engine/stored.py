"""The kinds that the engine itself reads."""

from collections.abc import Iterator
from typing import Annotated, Any

from django.db.models import Q

from campaigns.engine.facts import Facts, Ticked
from campaigns.engine.index import Tags
from campaigns.engine.kinds import (
    PUBLIC,
    Secret,
    Stored,
    of_characters,
    of_open_scenes,
    of_table,
    through,
)
from campaigns.engine.lines import Lines
from campaigns.engine.marks import Picture, SourceKey
from campaigns.engine.names import stem
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.undo import counts
from campaigns.models import Appearance, Campaign, Card, CastMember, Event, PackChoice, Scene, Seat
from characters.models import ActiveCondition, Character, Tally
from rules.resolvers.effects import Holder
from rules.resolvers.effects.marks import fitting
from rules.typed_json import Number, when_moved


def _npcs_in_sight(state: TableState) -> Iterator[str]:
    return (stem(each.shown_name) for each in state.cast_names if not (each.hidden or each.is_lead))


def _whispers_of_others(me: Viewer) -> Q:
    return Q(for_directors=False) & ~me.private("audience", "created_at")


def _check_condition(effects: object, move: Any) -> object:
    """Each ruleset has its own kind of Holder, and every kind has a CONDITION."""
    fitting(effects, *(holders["CONDITION"] for holders in Holder.__subclasses__()))
    return effects


_ConditionEffects = Annotated[dict[str, Any], when_moved(_check_condition)]

KINDS = [
    # Whatever lets somebody in, or ties the campaign to this install, is left behind.
    Stored(
        Campaign,
        PUBLIC,
        left_behind=["invite", "invite_shown", "screens", "demo", "revision"],
        piecemeal=True,
        outside_undo=[
            *Campaign.PROGRESS,
            "paused",
            "next_game_at",
            "invite_shown",
            "screens",
            "revision",
        ],
    ),
    Stored(
        Seat,
        PUBLIC,
        left_behind=["user_id", "notes_stayed_behind", *Seat.LINK, *Seat.SEAL],
    ),
    Stored(
        Event,
        Secret(veils=["revealed"], private=_whispers_of_others),
        # The undo record is in this release's column names. The key is for one browser's retries.
        left_behind=["changes", "key"],
        holds={"facts": Lines, "secret_facts": Lines, "tags": Tags, "amends": list[Number]},
    ),
    # It needs no `loaded`, because each Character is loaded with its CastMember.
    Stored(
        Character,
        Secret(),
        piecemeal=True,
        carried={
            **dict.fromkeys(("damage", "sp_spent", "ep_spent"), counts.used),
            "scales": counts.owned,
        },
        holds={"portrait": Picture},
    ),
    Stored(
        CastMember,
        Secret(veils=["hidden", "alias", "opened"], open_to_directors=True),
        loaded=through("campaign", bringing="character"),
        piecemeal=True,
        names_shown=_npcs_in_sight,
        holds={"numbered_by_hand": list[str]},
    ),
    # Only its `place_id` is not public. See `projection/scenes.py`.
    Stored(
        Scene,
        PUBLIC,
        loaded=through("campaign", ended=False),
        piecemeal=True,
        carried={"lost_from_sight": counts.listed},
        names_shown=lambda state: (scene.title for scene in state.rows(Scene)),
        holds={"lost_from_sight": list[str], "picture": Picture},
    ),
    Stored(Appearance, Secret(), loaded=of_open_scenes),
    Stored(
        Card,
        Secret(),
        loaded=of_table,
        outside_undo=["ticked"],
        holds={"facts": Facts, "ticked": Ticked},
    ),
    Stored(PackChoice, PUBLIC, loaded=of_table),
    Stored(
        ActiveCondition,
        Secret(),
        loaded=of_characters,
        holds={"key": SourceKey, "effects": _ConditionEffects},
    ),
    Stored(
        Tally,
        Secret(),
        loaded=of_characters,
        carried={"count": counts.used},
        holds={"key": SourceKey},
    ),
]
