"""Moving Characters between Scenes."""

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.rulesets import Entrance
from campaigns.engine.runner.play import Play
from campaigns.models import Appearance, CastMember, Scene
from campaigns.scenes.cast import sight
from campaigns.scenes.cast.numbering import tell_apart
from characters.builder.leads import when_lead_is_ready


def bring_on(play: Play, scene: Scene, members: list[CastMember]) -> None:
    _move_to(play, scene, members)
    tell_apart(play, scene, members)


@when_lead_is_ready
def _join_the_only_scene(play: Play, lead: CastMember) -> None:
    if len(play.state.scenes) == 1 and not play.state.scene_of(lead):
        bring_on(play, play.state.scenes[0], [lead])


def _move_to(play: Play, scene: Scene, members: list[CastMember]) -> None:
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
    sight.show(play, [member for member in members if member.in_the_wings])


def bring_on_prepared(play: Play, scene: Scene, cast: dict[CastMember, Entrance]) -> None:
    """Bring on a prepared cast. Those marked to lurk, or already hiding here, stay hidden."""
    present = play.state.cast_of(scene)
    hiding = [each for each in cast if cast[each].lurks or (each.hidden and each in present)]
    sight.put_out_of_sight(play, hiding)
    bring_on_as(play, scene, {member: cast[member].alias for member in cast})
    # In the order that they were made, which is how the prep numbered them.
    sight.show(play, play.state.among(CastMember, [each.pk for each in cast if each not in hiding]))


def bring_on_as(play: Play, scene: Scene, aliases: dict[CastMember, str]) -> None:
    """Bring them on under aliases. A blank alias changes nothing. Some may be here already."""
    disguised = [member for member in aliases if aliases[member]]
    in_sight = [member for member in disguised if not member.hidden]
    for member in disguised:
        play.update(member, alias=aliases[member])
        sight.note_typed(play, member, member.alias)
    arriving = [each for each in aliases if play.state.scene_of(each) != scene]
    _move_to(play, scene, arriving)
    sight.name_anew(play, in_sight)
    tell_apart(play, scene, arriving)


def take_off(play: Play, scene: Scene, members: list[CastMember]) -> None:
    leaving = {member.pk for member in members}
    for appearance in play.state.appearances(scene):
        if appearance.member_id in leaving:
            member = play.state.member(appearance.member_id)
            play.state.ruleset.leave_scene(play, member)
            play.archive(appearance)
            if not member.hidden:
                play.update(member, last_left=scene)


def close_scene(play: Play, scene: Scene) -> None:
    play.state.ruleset.end_fight(play, scene)
    who, what = f"Scene {scene.number}", f"ends: {scene.title}"
    play.log(Line(who, what, kind=LineKind.SCENE_ENDS, scene_number=scene.number))
    for member in play.state.cast_of(scene):
        play.state.ruleset.leave_scene(play, member)
    play.update(scene, ended=True)
