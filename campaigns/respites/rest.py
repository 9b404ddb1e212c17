"""Rest, for one Character or for the whole party at once."""

from collections.abc import Collection

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowsField, ids
from campaigns.engine.runner.forms import Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.respites.party import PartyForm, recover, set_off_together
from campaigns.respites.preview import Forecast, rehearse
from characters.derived.d20.recovery import REST_HEALS, take_rest
from characters.in_play.acting import must_be_up
from characters.in_play.d20.board import Board
from characters.in_play.d20.state import sheet_of
from rules.resolvers.effects import When
from rules.resolvers.wording import listed


class RestForm(PartyForm):
    heading = "Rest"
    lede = f"An hour somewhere safe: 1 EP removes up to {REST_HEALS} Damage and restores all SP."
    preface = "campaigns/respites/rest.html"
    submits = (Submit("Rest"),)

    members = RowsField(choices.playable, label="Who Rests", missing=choices.NOT_YOURS)

    def forecasts(self) -> list[Forecast]:
        return preview_rest(self.state.campaign.pk, self.viewer, ids(self["members"].value()))


def preview_rest(table_id: int, viewer: Viewer, chosen: Collection[str]) -> list[Forecast]:
    def choose(state: TableState) -> list[CastMember]:
        playable = (each for each in state.members if each.in_play and viewer.acts_for(each))
        return [member for member in playable if str(member.pk) in chosen]

    return rehearse(table_id, viewer, choose, _rest_those_who_can)


@command(RestForm)
def rest(play: Play, *, members: list[CastMember]) -> None:
    for member in members:
        in_a_fight = Board.of(play.state, member)
        play.rule(not in_a_fight, "A Rest takes an hour, and a fight is on.", member)
        if not play.seat.is_director:  # A Director may let a Dropped Character Rest.
            must_be_up(play, member)
    if any(sheet_of(play.state, member).ep.left for member in members):
        _rest_those_who_can(play, members)
        return
    names = listed(member.shown_name for member in members)
    play.rule(False, f"With no EP left, a Rest gives {names} nothing. A Respite restores EP.")
    _rest(play, members)


def _rest_those_who_can(play: Play, members: list[CastMember]) -> None:
    """Whoever has no EP gets nothing at all: not even a share in a companion's effects."""
    exhausted = [member for member in members if not sheet_of(play.state, member).ep.left]
    _rest(play, [member for member in members if member not in exhausted])
    for member in exhausted:
        play.log(Line(member.shown_name, "cannot Rest", kind=LineKind.RECOVERY), about=[member])
        why = Line(member.shown_name, "has no EP left, and gains nothing", minor=True)
        play.log(why, about=[member], secret=not member.is_open)


def _rest(play: Play, members: list[CastMember]) -> None:
    for member in members:
        recover(play, member, "Rests", take_rest)
    set_off_together(play, members, When.REST)
