"""A Scene's handouts. The desk only points to each, and `scenes/handouts/` shows it."""

from typing import Any

from campaigns.engine.projection.buttons import asks, does
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowsField
from campaigns.engine.runner.forms import Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.models import DeskItem, Handout, Scene, Seat
from campaigns.models.desk import DeskKind
from campaigns.scenes.desk import places
from campaigns.scenes.desk.forms import PlaceForm
from campaigns.scenes.desk.kinds import Face, desk_kind
from campaigns.scenes.desk.places import Place
from campaigns.scenes.handouts.commands import GONE, HandoutForm, add_handout, handouts_to_show
from campaigns.scenes.handouts.projection import handout_view
from rules.resolvers.wording import listed


class PickHandoutsForm(PlaceForm):
    heading = "A handout for this Scene"
    preface = "campaigns/scenes/desk/new_handout.html"
    submits: tuple[Submit, ...] = (Submit("Put it on the desk"),)
    takes_focus = False

    handouts = RowsField(handouts_to_show, label="Or pick from those that you have", missing=GONE)

    def draw(self) -> None:
        if not self.state.rows(Handout):
            del self.fields["handouts"]
            self.submits = ()


@command(PickHandoutsForm, director_only=True)
def pick_handouts(play: Play, *, place: Place, handouts: list[Handout]) -> None:
    there = {item.handout_id for item in places.items_in(play.state, place)}
    for handout in handouts:
        if handout.pk in there:
            raise Stale(f"{handout.title} is already on that desk.")
        places.add(play, place, DeskKind.HANDOUT, handout=handout)
    log_prep(play, f"lays out {listed([each.title for each in handouts])} for {place.title}")


class MakeHandoutForm(HandoutForm, PlaceForm):
    heading = "A new handout for this Scene"
    submits = (Submit("Put it on the desk"),)


@command(MakeHandoutForm, director_only=True)
def make_desk_handout(play: Play, *, place: Place, **handout: Any) -> None:
    places.check_room(play.state, place)  # First, so that a refusal leaves no picture behind.
    add_handout(play, now=False, players=[], **handout)
    places.add(play, place, DeskKind.HANDOUT, handout=play.state.rows(Handout)[-1])


@desk_kind(
    DeskKind.HANDOUT,
    "campaigns/scenes/desk/items/handout.html",
    add_label="Handout",
    add="pick_handouts",
)
def _handout(state: TableState, viewer: Viewer, item: DeskItem) -> Face | None:
    """It may be shown from anywhere, so whether it was used is asked of the handout itself."""
    handout = state.find(Handout, item.handout_id)
    if handout is None or (handout.is_out and not places.place_of(state, item)):
        return None
    menu = (
        *(
            does(f"Only to {seat.name}", "show_handout", "", handout=handout.pk, players=seat.pk)
            for seat in _yet_to_see(state, item, handout)
        ),
        asks("Show to chosen Players…", "show_handout", "", handout=handout.pk),
        asks("Edit", "edit_handout", "", handout=handout.pk),
    )
    return Face(handout.title, handout_view(state, viewer, handout), menu)


def _yet_to_see(state: TableState, item: DeskItem, handout: Handout) -> list[Seat]:
    if handout.revealed or not isinstance(places.place_of(state, item), Scene):
        return []
    players = (seat for seat in state.seats if not seat.is_director)
    return [seat for seat in players if seat.pk not in handout.revealed_to]
