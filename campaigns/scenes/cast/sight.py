"""NPCs coming into the Players' sight, and leaving it. Nothing else may change `hidden`."""

from collections.abc import Iterable

from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember, PreparedRole
from campaigns.scenes.cast.numbering import (
    number_for_players,
    renumber_secret_names,
    with_own_number,
)


def show(play: Play, members: Iterable[CastMember]) -> None:
    """Reveal NPCs. This may renumber them, so write their names in a log line only afterwards."""
    unseen = [member for member in members if member.hidden]
    for member in unseen:
        play.update(member, hidden=False, in_the_wings=False)
    name_anew(play, unseen)


def name_anew(play: Play, members: list[CastMember]) -> None:
    """The Players are about to learn a name for each: an alias, or the true one."""
    if members:
        number_for_players(play, members)
        renumber_secret_names(play, members)
        play.state.ruleset.after_showing(play, members)


def hide(play: Play, members: Iterable[CastMember]) -> None:
    """Hide NPCs until a Director shows them, even if a Scene that is already prepared has them."""
    for member in members:
        put_out_of_sight(play, [member])
        if _lurk_in_prep(play, member):
            what = "is now marked to stay hidden in your prep"
            play.log(Line(member.character.name, what, minor=True, chore=True), secret=True)


def _lurk_in_prep(play: Play, member: CastMember) -> bool:
    roles = [r for r in play.state.rows(PreparedRole) if r.member_id == member.pk and not r.lurks]
    for role in roles:
        play.update(role, lurks=True)
    return play.state.ruleset.lurk(play, member) or bool(roles)


def put_out_of_sight(play: Play, members: Iterable[CastMember]) -> None:
    """Hide NPCs for now. Prep is unchanged: one who lurks here may be meant to enter later."""
    for member in members:
        scene = play.state.scene_of(member)
        if scene and not member.hidden and member.shown_name not in scene.lost_from_sight:
            play.update(scene, lost_from_sight=[*scene.lost_from_sight, member.shown_name])
        play.update(member, hidden=True, in_the_wings=False)


def note_typed(play: Play, member: CastMember, *names: str) -> None:
    """A number that the Director typed stays as it is when the Players learn the name."""
    own = dict.fromkeys([*member.numbered_by_hand, *with_own_number(*names)])
    play.update(member, numbered_by_hand=list(own))
