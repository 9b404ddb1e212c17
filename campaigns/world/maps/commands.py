"""Giving a page a map, and showing one at the table."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from django import forms
from PIL import Image

from campaigns.engine import pictures
from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.fields import Chips, RowField, holds_no_secret
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.picture_forms import PictureForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.models import Attachment, Map, Note, Pin, ShownMap
from campaigns.world.journal.mentions import Subject
from campaigns.world.journal.picking import SubjectField, SubjectForm, by_key
from campaigns.world.journal.secrets import text_for
from campaigns.world.journal.stored_links import numbers_in
from campaigns.world.maps import sight
from campaigns.world.maps.fields import MapField
from campaigns.world.maps.telling import note_map, take_back_lines, the_map
from campaigns.world.relations.ends import must_not_be_private
from rules import limits


def _pictures_in(note_id: int, viewer: Viewer) -> Iterator[tuple[Attachment, str]]:
    note = Note.objects.get(pk=note_id)
    mentions = note.mentions.filter(number__in=numbers_in([text_for(viewer, note)]))
    rows = Attachment.objects.filter(pk__in=mentions.values("attachment")).order_by("pk")
    return ((row, row.name) for row in rows)


class MapPictureForm(PictureForm):
    longest_side = limits.MAP_SIDE

    attachment = RowField(
        lambda state, viewer: (),
        label="Or a picture in the page",
        blank="None",
        initial="",
        missing="That picture is no longer in the page.",
        widget=Chips,
    )
    alt = forms.CharField(
        label="What the map shows",
        max_length=300,
        required=False,
        validators=[holds_no_secret],
        help_text="Read out to anyone who cannot see it.",
    )

    def offer_pictures_of(self, note: Subject | None) -> None:
        field = self.fields["attachment"]
        assert isinstance(field, RowField)
        found = list(_pictures_in(note.pk, self.viewer)) if isinstance(note, Note) else []
        field.among = lambda state, viewer: found
        field.offer(self.state, self.viewer)
        if not found:
            self.fields["attachment"].widget = forms.HiddenInput()

    def clean(self) -> None:
        super().clean()
        self.not_both("attachment", "picture", "Upload a picture, or choose one: not both.")


def _picture_columns(
    play: Play, picture: bytes | None, chosen: Attachment | None
) -> dict[str, Any]:
    """A picture from the page is copied, so the map outlasts any change to the page."""
    table_id = play.campaign.pk
    if chosen and pictures.exists(table_id, chosen.picture):
        picture = pictures.read(table_id, chosen.picture)
    if not picture:
        raise Refusal("Choose a picture for the map.")
    width, height = Image.open(BytesIO(picture), formats=["WEBP"]).size
    return {"picture": pictures.keep(table_id, picture), "width": width, "height": height}


class AddMapForm(MapPictureForm, SubjectForm):
    heading = "A new map"
    lede = "Whoever can read the page will see its map. Pins stay secret until you reveal them."
    field_order = ["page"]

    page = SubjectField(label="The page of the place")

    def prepare(self) -> None:
        """From a page, the dialog is opened with its key. Elsewhere, its name is typed."""
        page = by_key(self.names, str((self.data if self.is_bound else self.initial).get("page")))
        if page:
            self.fields["page"].widget = forms.HiddenInput()
        self.offer_pictures_of(page)


@command(AddMapForm, director_only=True)
def add_map(
    play: Play, *, page: Subject, picture: bytes | None, attachment: Attachment | None, alt: str
) -> None:
    if not isinstance(page, Note):
        raise Refusal("A map belongs to the page of a place, not to a Character.")
    must_not_be_private(page)
    if sight.map_of(play.state, page.pk):
        raise Refusal("That page has a map already. Change its picture there.")
    if len(play.state.rows(Map)) >= limits.MAPS:
        raise Refusal(f"A campaign holds {limits.MAPS} maps. Remove one first.")
    warn_of_secret_names(play, alt)
    columns = _picture_columns(play, picture, attachment)
    row = play.create(Map(campaign=play.campaign, note=page, alt=alt, **columns))
    note_map(play, row, "adds")


class OneMapForm(CommandForm):
    heading = "This map"

    map = MapField()


class EditMapForm(MapPictureForm, OneMapForm, EditForm):
    heading = "Change the map"
    lede = "Pins keep their places, as shares of the picture's width and height."

    def prepare(self) -> None:
        self.fields["picture"].label = "Another picture"
        self.offer_pictures_of(self.row("map").note)

    def current(self) -> dict[str, Any]:
        return {"alt": self.row("map").alt}


@command(EditMapForm, director_only=True)
def edit_map(
    play: Play,
    *,
    map: Map,
    edits: dict[str, str],
    picture: bytes | None,
    attachment: Attachment | None,
) -> None:
    warn_of_secret_names(play, edits.get("alt", ""), before=map.alt)
    play.update(map, **edits)
    if picture or attachment:
        play.update(map, **_picture_columns(play, picture, attachment))
    if play.changes:
        note_map(play, map, "changes")


@command(OneMapForm, director_only=True)
def remove_map(play: Play, *, map: Map) -> None:
    pins = list(Pin.objects.filter(map=map))
    take_back_lines(play, pins)
    note_map(play, map, "removes")
    shown = [each for each in play.state.rows(ShownMap) if each.map_id == map.pk]
    for row in (*shown, *pins, map):
        play.archive(row)


class ShowMapForm(CommandForm):
    heading = "Show a map"
    lede = "It appears at the table and on the big screen, with the pins that you have revealed."
    submits = (Submit("Show it"),)

    map = MapField(widget=Chips)

    def prepare(self) -> None:
        self.choose_only_one("map")

    def draw(self) -> None:
        if not sight.visible_maps(self.state, self.viewer):
            self.lede = "There are no maps yet. Add one under World → Maps."


@command(ShowMapForm, director_only=True)
def show_map(play: Play, *, map: Map) -> None:
    if map == sight.shown_map(play.state):
        raise Stale("That map is already showing.")
    if insisted := not sight.reads(AUDIENCE, map.note):
        play.warn(
            "The Players cannot read this map's page. While it is showing they will see its "
            "picture and its revealed pins, though not its name."
        )
    _clear_the_table(play)
    play.create(ShownMap(campaign=play.campaign, map=map, insisted=insisted))
    play.log(Line(play.seat.name, f"shows {the_map(AUDIENCE, map)}", minor=True))


class PutAwayMapForm(CommandForm):
    heading = "Put away the map"
    submits = (Submit("Put it away"),)


@command(PutAwayMapForm, director_only=True)
def put_away_map(play: Play) -> None:
    if not play.state.rows(ShownMap):
        raise Stale("The map has already been put away.")
    line = Line(play.seat.name, "puts away the map", minor=True, chore=True)
    play.log(line, secret=not sight.shown_map(play.state))
    _clear_the_table(play)


def _clear_the_table(play: Play) -> None:
    for shown in play.state.rows(ShownMap):
        play.archive(shown)
