from collections.abc import Hashable
from dataclasses import dataclass

from campaigns.prep.scenes import prepared_scenes, roles_in, whole_cast_of
from campaigns.projection.panels import panel
from campaigns.projection.viewer import Viewer
from campaigns.state import TableState


@dataclass(frozen=True)
class RoleView:
    id: int
    name: str
    lurks: bool


@dataclass(frozen=True)
class PreparedView:
    id: int
    title: str
    description: str
    cast: tuple[RoleView, ...]
    # For the ruleset's own part.
    extras: Hashable


@panel("prepared_scenes", "prep")
def _prepared(state: TableState, viewer: Viewer, subject: int) -> tuple[PreparedView, ...]:
    return tuple(
        PreparedView(
            id=prepared.pk,
            title=title,
            description=prepared.description,
            cast=tuple(
                RoleView(member.pk, viewer.name_of(member), entrance.lurks)
                for member, entrance in whole_cast_of(state, prepared).items()
                if member in roles_in(state, prepared)
            ),
            extras=state.ruleset.prepared(state, viewer, prepared),
        )
        for prepared, title in prepared_scenes(state, viewer)
    )
