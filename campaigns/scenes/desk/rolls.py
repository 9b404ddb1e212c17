"""Rolls that are ready to call, with each Lead's odds. The ruleset says what such a roll holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django import forms

from campaigns.engine.projection.buttons import does
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.rulesets import Ruleset
from campaigns.engine.runner import choices
from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.fields import Chips, RowField, TickField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.models import CastMember, DeskItem, Scene
from campaigns.models.desk import DeskKind
from campaigns.scenes.desk import places
from campaigns.scenes.desk.forms import ItemField, PlaceForm
from campaigns.scenes.desk.kinds import Face, desk_kind
from campaigns.scenes.desk.places import Place
from characters.in_play.rollers import leads_to_call
from rules.resolvers.wording import percent


class RollFields(CommandForm):
    text = forms.CharField(label="To do what? (optional)", max_length=200, required=False)
    secret = TickField(label="Call it in secret")

    def prepare(self) -> None:
        own = self.state.ruleset.ready_rolls.fields()
        self.fields.update(own)
        self.order_fields([*own, "text", "secret"])


@cache
def _fields(ruleset: Ruleset) -> dict[str, forms.Field]:
    """Made once, since the desk reads each of its rolls whenever a sheet changes."""
    return ruleset.ready_rolls.fields()


def _to_store(state: TableState, values: Mapping[str, Any]) -> dict[str, Any]:
    """As a form would send them, so that the same fields can read them again."""
    fields = _fields(state.ruleset)
    return {name: field.prepare_value(values[name]) for name, field in fields.items()} | {
        "secret": values["secret"]
    }


def _stored(state: TableState, item: DeskItem) -> dict[str, Any]:
    fields = _fields(state.ruleset)
    return {name: field.clean(item.roll.get(name)) for name, field in fields.items()} | {
        "secret": bool(item.roll.get("secret"))
    }


class PrepareRollForm(RollFields, PlaceForm):
    heading = "A roll, ready to call"
    submits = (Submit("Put it on the desk"),)


@command(PrepareRollForm, director_only=True)
def prepare_roll(play: Play, *, place: Place, text: str, **roll: Any) -> None:
    title = play.state.ruleset.ready_rolls.title(roll)
    places.add(play, place, DeskKind.ROLL, text=text, roll=_to_store(play.state, roll))
    log_prep(play, f"prepares {title} for {place.title}")


class EditRollForm(RollFields, EditForm):
    heading = "Edit the roll"

    item = ItemField(DeskKind.ROLL)

    def current(self) -> dict[str, Any]:
        item = self.row("item")
        return {"text": item.text, **_stored(self.state, item)}


@command(EditRollForm, director_only=True)
def edit_roll(play: Play, *, item: DeskItem, edits: dict[str, Any]) -> None:
    roll = _stored(play.state, item) | edits
    title = play.state.ruleset.ready_rolls.title(roll)
    play.update(item, text=edits.get("text", item.text), roll=_to_store(play.state, roll))
    if play.changes:
        log_prep(play, f"changes {title} on the desk")


class CallReadyRollForm(CommandForm):
    heading = "Call the roll"
    submits = (Submit("Call"),)

    item = ItemField(DeskKind.ROLL)
    member = RowField(
        choices.leads,
        label="Who rolls",
        blank="All in the Scene",
        missing=choices.NOT_IN_CAST,
        widget=Chips,
    )
    again = TickField(label="Even if it has been called before")


@command(CallReadyRollForm, director_only=True)
def call_ready_roll(play: Play, *, item: DeskItem, member: CastMember | None, again: bool) -> None:
    scene = places.place_of(play.state, item)
    if not isinstance(scene, Scene):
        raise Stale("That roll's Scene is not being played.")
    if item.used and not again:
        raise Stale("That roll has already been called.")
    if not (members := [member] if member else leads_to_call(play.state, scene)):
        raise Refusal(f"No {play.state.ruleset.lead} in {scene.title} can roll.")
    roll = _stored(play.state, item)
    if not roll["secret"]:
        warn_of_secret_names(play, item.text)
    places.use(play, item)
    play.state.ruleset.ready_rolls.call(play, members, roll, item.text)


@dataclass(frozen=True)
class RollView:
    reason: str
    notes: tuple[str, ...]
    # Each Lead's name, and their chance as their card will give it.
    odds: tuple[tuple[str, str], ...]


@desk_kind(
    DeskKind.ROLL,
    "campaigns/scenes/desk/items/roll.html",
    add_label="Ready roll",
    add="prepare_roll",
    edit="edit_roll",
)
def _roll(state: TableState, viewer: Viewer, item: DeskItem) -> Face | None:
    rolls, place = state.ruleset.ready_rolls, places.place_of(state, item)
    try:
        roll = _stored(state, item)
        title = rolls.title(roll)
    except (forms.ValidationError, Refusal):
        return None  # It came from a campaign file that was edited by hand.
    scene = place if isinstance(place, Scene) else None
    leads = leads_to_call(state, scene) if place else []
    odds = tuple(
        (viewer.name_of(lead), percent(rolls.odds(state, lead, roll, scene))) for lead in leads
    )
    notes = (rolls.note(state, roll, scene), "In secret" if roll["secret"] else "")
    sent: dict[str, Any] = {"item": item.pk, "again": item.used}
    menu = tuple(
        does(f"Call only {viewer.name_of(lead)}", "call_ready_roll", "", member=lead.pk, **sent)
        for lead in (leads if scene else ())
    )
    return Face(title, RollView(item.text, tuple(filter(None, notes)), odds), menu)
