"""Adding, moving, revealing and removing pins, and placing the party."""

from typing import Any

from django import forms

from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.fields import TickField, holds_no_secret
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.models import Map, Pin
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.picking import SubjectField, SubjectForm
from campaigns.world.maps.fields import MapField, PercentField, PinField
from campaigns.world.maps.sight import subject_of
from campaigns.world.maps.telling import announce_pin, note_pin, take_back_lines
from campaigns.world.relations.ends import End, end_at
from rules import limits

NOTHING = "Give the pin a page or a label."


class PlaceForm(CommandForm):
    short_fields = ("x", "y")

    x = PercentField(label="Across (%)", initial=50)
    y = PercentField(label="Down (%)", initial=50)


class PinForm(SubjectForm):
    target = SubjectField(label="Links to", required=False, help_text="A page or a Character.")
    label = forms.CharField(
        max_length=100,
        required=False,
        validators=[holds_no_secret],
        help_text="Blank for the page's name. Players read it even if the page is secret.",
    )


class AddPinForm(PlaceForm, PinForm):
    heading = "A new pin"
    submits = (Submit("Keep it secret"), Submit("Reveal it now", "now", "on", style=""))
    more_fields = ("x", "y")
    more_label = "Where exactly?"

    map = MapField()
    now = TickField()


@command(AddPinForm, director_only=True)
def add_pin(play: Play, *, map: Map, target: Subject | None, now: bool, **columns: Any) -> None:
    if not (target or columns["label"]):
        raise Refusal(NOTHING)
    if Pin.objects.filter(map=map, is_party=False).count() >= limits.PINS:
        raise Refusal(f"A map holds {limits.PINS} pins. Put the rest on the map of a part of it.")
    pin = play.create(Pin(map=map, **_leading_to(play, target), **columns))
    if now:
        reveal_pin(play, pin=pin)
    else:
        note_pin(play, pin, "adds")


def _leading_to(play: Play, subject: Subject | None) -> dict[str, Any]:
    """Its columns, under the names of today."""
    end = end_at(Names(play.state, play.viewer), subject) if subject else End(None, None)
    return end._asdict()


class OnePinForm(CommandForm):
    heading = "This pin"

    pin = PinField()


class EditPinForm(PinForm, OnePinForm, EditForm):
    heading = "Edit the pin"

    def current(self) -> dict[str, Any]:
        pin = self.row("pin")
        subject = subject_of(self.state, self.viewer, pin)
        return {"target": self.names.label(subject) if subject else "", "label": pin.label}

    def clean_target(self) -> str:
        """As it is typed, which is how an edit is told from what was there."""
        subject = self.cleaned_data["target"]
        return self.names.label(subject) if subject else ""


@command(EditPinForm, director_only=True)
def edit_pin(play: Play, *, pin: Pin, edits: dict[str, Any]) -> None:
    if pin.is_party:
        raise Refusal("The party's marker can only be moved or removed.")
    if not edits:
        return
    subject = Names(play.state, play.viewer).find(typed) if (typed := edits.get("target")) else None
    leads = _leading_to(play, subject) if "target" in edits else {}
    play.update(pin, label=edits.get("label", pin.label), **leads)
    if not (pin.label or pin.note_id or pin.member_id):
        raise Refusal(NOTHING)
    if pin.revealed:
        take_back_lines(play, [pin])
        _bring_out(play, pin)
    else:
        note_pin(play, pin, "changes")


class MovePinForm(PlaceForm, OnePinForm):
    heading = "Move the pin"


@command(MovePinForm, director_only=True)
def move_pin(play: Play, *, pin: Pin, x: float, y: float) -> None:
    if (x, y) != (pin.x, pin.y):
        play.reset(pin, x=x, y=y)
        note_pin(play, pin, "moves")


class PlacePartyForm(PlaceForm):
    heading = "Place the party"

    map = MapField()


@command(PlacePartyForm, director_only=True)
def place_party(play: Play, *, map: Map, x: float, y: float) -> None:
    if marker := Pin.objects.filter(map=map, is_party=True).first():
        move_pin(play, pin=marker, x=x, y=y)
    else:
        note_pin(play, play.create(Pin(map=map, x=x, y=y, is_party=True, revealed=True)), "places")


@command(OnePinForm, director_only=True)
def reveal_pin(play: Play, *, pin: Pin) -> None:
    if pin.revealed:
        raise Stale("That pin has already been revealed.")
    subject = subject_of(play.state, play.viewer, pin)
    play.update(pin, revealed=True, **(_leading_to(play, subject) if subject else {}))
    _bring_out(play, pin)


def _bring_out(play: Play, pin: Pin) -> None:
    """The label is checked even on a secret map, since sharing its page will not check it."""
    warn_of_secret_names(play, pin.label)
    announce_pin(play, pin)


@command(OnePinForm, director_only=True)
def hide_pin(play: Play, *, pin: Pin) -> None:
    if pin.is_party:
        raise Refusal("The party's marker cannot be secret. Remove it instead.")
    if not pin.revealed:
        raise Stale("That pin is already secret.")
    play.update(pin, revealed=False)
    take_back_lines(play, [pin])
    note_pin(play, pin, "hides")


@command(OnePinForm, director_only=True)
def remove_pin(play: Play, *, pin: Pin) -> None:
    take_back_lines(play, [pin])
    note_pin(play, pin, "removes")
    play.archive(pin)
