"""Moving Characters between Scenes."""

from collections.abc import Iterator

from campaigns.log.lines import SCENE_ENDS, Line
from campaigns.models import Appearance, CastMember, Scene
from campaigns.projection.viewer import Viewer
from campaigns.runner.play import Play
from campaigns.state import TableState


def open_scenes(state: TableState, viewer: Viewer) -> Iterator[tuple[Scene, str]]:
    return ((scene, scene.title) for scene in state.scenes)


def bring_on(play: Play, scene: Scene, members: list[CastMember]) -> None:
    """A Scene ends when its last Leads move on, as the book has it."""
    for other in play.state.scenes:
        if other is scene:
            continue
        leads = [
            member for member in play.state.cast_of(other) if member.is_lead and member.in_play
        ]
        if leads and all(lead in members for lead in leads):
            close_scene(play, other)
        else:
            take_off(play, other, members)
    for member in members:
        play.create(Appearance(scene=scene, member=member))


def take_off(play: Play, scene: Scene, members: list[CastMember]) -> None:
    leaving = {member.pk for member in members}
    for appearance in play.state.appearances(scene):
        if appearance.member_id in leaving:
            play.state.ruleset.leave_scene(play, play.state.member(appearance.member_id))
            play.archive(appearance)


def close_scene(play: Play, scene: Scene) -> None:
    play.log(Line(f"Scene {scene.number}", f"ends: {scene.title}", mark=SCENE_ENDS))
    for member in play.state.cast_of(scene):
        play.state.ruleset.leave_scene(play, member)
    play.update(scene, ended=True)
