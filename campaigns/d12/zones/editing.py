"""The GM edits a map's Zones and links, prepared or in play."""

from typing import Any

from django import forms

from campaigns.d12.zones import making
from campaigns.d12.zones.board import Board
from campaigns.d12.zones.making import note
from campaigns.d12.zones.placing import put_in
from campaigns.engine.lines import Line
from campaigns.engine.runner.fields import RowField, RowsField, TickField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.models.d12 import Battle, Zone
from rules.resolvers.wording import listed

ELSEWHERE = "That Zone is not on this map."


def _links_field() -> RowsField:
    return RowsField(making.zones, label="Linked to", required=False, missing=ELSEWHERE)


def _linked(board: Board, zone: Zone) -> tuple[str, ...]:
    names = [each.name for each in board.map.neighbours(zone)]
    return (f"Linked to {listed(names) if names else 'no other Zone'}.",)


class AddZoneForm(CommandForm):
    heading = "Add a Zone"
    submits = (Submit("Add it"),)

    battle = RowField(making.battles, missing=making.OVER)
    name = forms.CharField(max_length=making.LONGEST_NAME)
    links = _links_field()

    def prepare(self) -> None:
        self.zones = Board(self.state, self.row("battle")).zones
        self.narrow("links", self.zones)
        self.initial["links"] = [zone.pk for zone in self.chosen("links") or self.zones[-1:]]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        making.check_names([*(zone.name for zone in self.zones), name])
        return name


@command(AddZoneForm, director_only=True)
def add_zone(play: Play, *, battle: Battle, name: str, links: list[Zone]) -> None:
    board, zone = Board(play.state, battle), play.create(Zone(battle=battle, name=name))
    making.relink(play, board, zone, links)
    line = Line(name, "is added to the map", details=_linked(board, zone), minor=True, chore=True)
    note(play, board, line)


class EditZoneForm(EditForm):
    preface = "campaigns/d12/zones/zone_tools.html"
    takes_focus = False

    zone = making.zone_field()
    name = forms.CharField(max_length=making.LONGEST_NAME)
    links = _links_field()
    entrance = TickField(label="The Players' Characters arrive here")

    def prepare(self) -> None:
        zone = self.row("zone")
        self.heading, self.zone_id, self.battle_id = zone.name, zone.pk, zone.battle_id
        self.board = Board.around(self.state, zone)
        self.others = [each for each in self.board.zones if each != zone]
        self.narrow("links", self.others)
        if not self.others:
            del self.fields["links"]
        if zone == self.board.entrance:
            del self.fields["entrance"]

    def current(self) -> dict[str, Any]:
        zone = self.row("zone")
        return {"name": zone.name, "links": self.board.map.neighbours(zone), "entrance": False}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        making.check_names([*(zone.name for zone in self.others), name])
        return name


@command(EditZoneForm, director_only=True)
def edit_zone(play: Play, *, zone: Zone, edits: dict[str, Any]) -> None:
    board, was = Board.around(play.state, zone), zone.name
    if "name" in edits:
        play.update(zone, name=edits["name"])
        note(play, board, Line(was, f"is now called {zone.name}", minor=True, chore=True))
    if "links" in edits:
        making.relink(play, board, zone, edits["links"])
        line = Line(zone.name, "changes", details=_linked(board, zone), minor=True, chore=True)
        note(play, board, line)
    if edits.get("entrance"):
        for each in board.zones:
            play.update(each, entrance=each == zone)
        note(play, board, Line(zone.name, "is where Characters arrive", minor=True, chore=True))


class RemoveZoneForm(CommandForm):
    heading = "Remove this Zone"
    lede = "Anyone in it goes to a linked Zone."
    submits = (Submit("Remove it", style="btn-danger"),)

    zone = making.zone_field()


@command(RemoveZoneForm, director_only=True)
def remove_zone(play: Play, *, zone: Zone) -> None:
    board = Board.around(play.state, zone)
    refuges = board.map.neighbours(zone) or [each for each in board.zones if each != zone]
    if not refuges:
        raise Refusal("A map needs at least one Zone.")
    note(play, board, Line(zone.name, "is gone from the map", minor=True, chore=True))
    put_in(play, board, board.members_in(zone), refuges[0])
    making.relink(play, board, zone, [])
    play.archive(zone)
