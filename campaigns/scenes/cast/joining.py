"""Bringing on newcomers to the cast."""

from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember, Scene
from campaigns.scenes.cast.casting import bring_on
from campaigns.scenes.cast.numbering import make_way

MOST_AT_ONCE = 50


def enter(play: Play, members: list[CastMember], scene: Scene | None) -> None:
    if scene:
        bring_on(play, scene, members)
    make_way(play, [member for member in members if not member.hidden])
    play.log(_entrance(members, on_stage=bool(scene)), about=members)


def _entrance(members: list[CastMember], *, on_stage: bool) -> Line:
    first, last = members[0].shown_name, members[-1].shown_name
    if len(members) == 1:
        return Line(first, "enters" if on_stage else "joins the cast")
    who = f"{first} {'and' if len(members) == 2 else 'to'} {last}"
    return Line(who, "enter" if on_stage else "join the cast")
