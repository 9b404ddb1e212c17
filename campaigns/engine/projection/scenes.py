"""The open Scenes, as one viewer sees them."""

from collections.abc import Hashable
from dataclasses import dataclass

from campaigns.engine.projection.cast import MemberView, member_views
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Scene
from campaigns.models.backdrop import WithBackdrop
from campaigns.models.journal import Audience
from rules.art.backdrops.terms import Backdrop

# A description of up to this many characters is always shown whole.
SHORT = 140


@dataclass(frozen=True)
class PlaceLink:
    id: int
    title: str
    shared: bool


def place_link(state: TableState, viewer: Viewer, scene: WithBackdrop) -> PlaceLink | None:
    """A Scene is public, but where it is set is only for those who may read that page."""
    if (page := state.place_of(scene)) is None:
        return None
    shared = page.audience == Audience.SHARED
    is_theirs = viewer.is_director and page.audience == Audience.DIRECTORS
    return PlaceLink(page.pk, page.title, shared) if shared or is_theirs else None


@dataclass(frozen=True)
class SceneView:
    id: int
    number: int
    title: str
    description: str
    backdrop: Backdrop
    place: PlaceLink | None
    # The members whom `staging` does not draw, such as onlookers at a fight.
    cast: tuple[MemberView, ...]
    staging: Hashable
    caption: str
    fighting: bool

    @property
    def has_npcs(self) -> bool:
        return any(not member.is_lead for member in self.cast)

    @property
    def sides(self) -> tuple[list[MemberView], list[MemberView]]:
        """The Leads, who stand to the left, and the NPCs."""
        leads = [member for member in self.cast if member.is_lead]
        return leads, [member for member in self.cast if not member.is_lead]

    @property
    def folds(self) -> bool:
        """Whether the description is cut short until it is opened."""
        return self.fighting or len(self.description) > SHORT or "\n" in self.description.strip()


def scene_views(state: TableState, viewer: Viewer) -> tuple[SceneView, ...]:
    """The viewer's own Scene comes first when the party is split."""

    def elsewhere(scene: Scene) -> bool:
        return not any(map(viewer.plays, state.cast_of(scene)))

    return tuple(_scene(state, viewer, scene) for scene in sorted(state.scenes, key=elsewhere))


def _scene(state: TableState, viewer: Viewer, scene: Scene) -> SceneView:
    staging = state.ruleset.staging(state, viewer, scene)
    cast = [member for member in state.cast_of(scene) if member.pk not in staging.placed]
    return SceneView(
        id=scene.pk,
        number=scene.number,
        title=scene.title,
        description=viewer.reads(scene.description),
        backdrop=scene.backdrop,
        place=place_link(state, viewer, scene),
        cast=member_views(state, viewer, cast),
        staging=staging.view,
        caption=staging.caption,
        fighting=bool(staging.placed),
    )
