"""Ordering a desk's items, carrying them to another Scene, and removing them."""

from django import forms

from campaigns.engine.runner.choices import open_scenes, prepared_scenes
from campaigns.engine.runner.fields import HiddenTick, RowsField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.models import DeskItem
from campaigns.models.desk import DeskKind
from campaigns.scenes.desk import places
from campaigns.scenes.desk.forms import GONE, ItemField, PlaceForm, items
from campaigns.scenes.desk.kinds import KINDS
from campaigns.scenes.desk.places import Place
from campaigns.scenes.desk.projection import WORDS, item_views
from rules.resolvers.wording import counted


def _named(play: Play, some: list[DeskItem]) -> str:
    first = some[0]
    face = KINDS.at(play.campaign)[first.kind].project(play.state, play.viewer, first)
    return f"“{face.label}”" if face and len(some) == 1 else counted(len(some), "thing")


class ShiftForm(CommandForm):
    heading = "Move it on the desk"
    submits = (Submit("Up", "way", "up"), Submit("Down", "way", "down"))

    item = ItemField()
    way = forms.ChoiceField(choices=[("up", "Up"), ("down", "Down")])


@command(ShiftForm, director_only=True)
def shift_desk_item(play: Play, *, item: DeskItem, way: str) -> None:
    """It changes places with its neighbour in the same column."""
    place = places.place_of(play.state, item)
    drawn = item_views(play.state, play.viewer, place) if place else ()
    column = [each.id for each in drawn if (each.kind in WORDS) == (item.kind in WORDS)]
    if item.pk not in column:
        raise Stale(GONE)
    beside = column.index(item.pk) + (-1 if way == "up" else 1)
    if not 0 <= beside < len(column):
        raise Stale(f"That is already {'first' if way == 'up' else 'last'}.")
    (other,) = play.state.among(DeskItem, [column[beside]])
    swapped = {item: other, other: item}
    for position, each in enumerate(places.items_in(play.state, place), start=1):
        play.update(swapped.get(each, each), position=position)
    log_prep(play, f"moves {_named(play, [item])} {way} the desk")


class ItemsForm(CommandForm):
    heading = "Remove from the desk"
    submits: tuple[Submit, ...] = (Submit("Remove"),)

    items = RowsField(items(), missing=GONE, widget=forms.MultipleHiddenInput)
    # Sent from the list of what is left over, which another Director may have dealt with.
    left_over = TickField(widget=HiddenTick)

    def clean(self) -> None:
        named = self.cleaned_data.get("items", [])
        were_left_over = self.cleaned_data.pop("left_over", False)
        if were_left_over and any(places.place_of(self.state, item) for item in named):
            raise Stale("That has already been carried to a Scene.")


@command(ItemsForm, director_only=True)
def remove_desk_items(play: Play, *, items: list[DeskItem]) -> None:
    log_prep(play, f"removes {_named(play, items)} from the desk")
    for item in items:
        play.archive(item)


class CarryForm(ItemsForm, PlaceForm):
    heading = "Carry to a Scene"
    preface = "campaigns/scenes/desk/destinations.html"
    submits = ()
    takes_focus = False

    def draw(self) -> None:
        named = self.chosen("items")
        here = {places.place_of(self.state, item) for item in named}
        self.ids = ",".join(str(item.pk) for item in named)
        self.live, self.up_next = (
            [(row.pk, title) for row, title in among(self.state, self.viewer) if row not in here]
            for among in (open_scenes, prepared_scenes)
        )


@command(CarryForm, director_only=True)
def carry_over(play: Play, *, items: list[DeskItem], place: Place) -> None:
    for item in items:
        if places.place_of(play.state, item) == place:
            raise Stale(f"That is already in {place.title}.")
        if item.used and item.kind != DeskKind.TEXT:
            raise Stale("That has already been used.")
    places.move(play, items, place)
    log_prep(play, f"carries {_named(play, items)} to {place.title}")
