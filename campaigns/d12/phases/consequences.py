"""Tension: the GM declares consequences, which stay pinned until each is averted or suffered."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Max

from campaigns.d12.phases.changing import set_phase
from campaigns.d12.tasks.lapsing import can_avert, consequence_field
from campaigns.d12.tasks.targets import TARGET_SUBMITS, TargetField
from campaigns.engine.lines import Line
from campaigns.engine.projection.buttons import Button
from campaigns.engine.projection.cast import own_lead
from campaigns.engine.projection.log import matching
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.runner.choices import open_scenes
from campaigns.engine.runner.fields import ProseField, RowField, TickField, holds_no_secret
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Clock, Scene, Thread
from campaigns.models.d12 import Consequence
from campaigns.scenes.commands import ENDED
from campaigns.story.clocks.ticking import OffersATick, tick, tick_offers
from campaigns.story.threads.keeping import NewThreadForm, keep_thread
from campaigns.story.threads.sides import PARTY
from characters.in_play.d12.marks import Mark
from characters.in_play.d12.state import phase_of, sheet_of
from rules.resolvers.d12.terms import Phase

LONGEST = 200
MOST_AT_ONCE = 6


def _scene_of(state: TableState, consequence: Consequence) -> Scene | None:
    return next((scene for scene in state.scenes if scene.pk == consequence.scene_id), None)


def _threatened(state: TableState, scene: Scene | None) -> list[CastMember]:
    return [lead for lead in state.leads if scene and state.scene_of(lead) == scene]


class TensionForm(CommandForm):
    heading = "Begin Tension"
    submits_label = "How hard is it to avert?"
    submits = (*TARGET_SUBMITS, Submit("It depends on what they try", style="spans"))

    scene = RowField(open_scenes, missing=ENDED)
    consequences = ProseField(
        label="What threatens them?", help_text="One consequence a line. Everyone sees them."
    )
    target = TargetField(required=False)

    def prepare(self) -> None:
        if phase_of(self.state, self.row("scene")) is Phase.TENSION:
            self.heading = "Declare a consequence"

    def clean_consequences(self) -> list[str]:
        lines = [line.strip() for line in self.cleaned_data["consequences"].splitlines()]
        texts = list(dict.fromkeys(filter(None, lines)))
        if len(texts) > MOST_AT_ONCE:
            raise forms.ValidationError(f"Declare at most {MOST_AT_ONCE} at once.")
        if any(len(text) > LONGEST for text in texts):
            raise forms.ValidationError(f"Keep each line within {LONGEST} characters.")
        return texts


@command(TensionForm, director_only=True)
def begin_tension(play: Play, *, scene: Scene, consequences: list[str], target: int | None) -> None:
    """In a Scene that is already tense, it adds to what is pinned."""
    pinned = [each for each in play.state.rows(Consequence) if each.scene_id == scene.pk]
    play.rule(consequences or pinned, "Tension begins with a threat: declare a consequence.")
    set_phase(play, scene, Phase.TENSION)
    details = (f"Target {target} to avert it.",) if target else ()
    for text in consequences:
        play.create(Consequence(scene=scene, text=text, target=target))
        line = Line(
            play.seat.name, "declares a consequence", text, details=details, mark=Mark.THREAT
        )
        play.log(line, about=_threatened(play.state, scene))


class SettleForm(OffersATick):
    heading = "Averted or suffered?"
    submits_label = "It was"
    submits = (
        Submit("Averted", "outcome", Mark.AVERTED),
        Submit("Suffered", "outcome", Mark.SUFFERED),
    )

    consequence = consequence_field()
    outcome = forms.ChoiceField(choices=[(each.value, each.label) for each in submits])


@command(SettleForm, director_only=True)
def settle_consequence(
    play: Play, *, consequence: Consequence, outcome: str, clock: Clock | None
) -> None:
    play.scene = scene = _scene_of(play.state, consequence)
    play.archive(consequence)
    threatened = _threatened(play.state, scene)
    play.log(Line(f"{outcome.capitalize()}:", consequence.text, mark=outcome), about=threatened)
    if clock:
        tick(play, clock)


class KeepConsequenceForm(NewThreadForm):
    consequence = consequence_field()

    def guesses(self) -> dict[str, Any]:
        consequence = self.row("consequence")
        threatened = _threatened(self.state, _scene_of(self.state, consequence))
        owing = threatened[0].pk if len(threatened) == 1 else PARTY
        return {"text": consequence.text, "kind": Thread.Kind.GOAL, "owing": owing}


@command(KeepConsequenceForm, director_only=True)
def keep_consequence(play: Play, *, consequence: Consequence, **thread: Any) -> None:
    """It stays pinned. The thread begins at the line that last gave its words."""
    telling = play.campaign.events.filter(
        matching(AUDIENCE, consequence.text),
        scene=consequence.scene_id,
        command__in=(begin_tension.__name__, edit_consequence.__name__),
    )
    keep_thread(play, sequence=telling.aggregate(last=Max("sequence"))["last"], **thread)


class EditConsequenceForm(EditForm):
    heading = "Edit this consequence"
    submits = (Submit("Save"), Submit("Unpin it: neither happens", "unpin", "on", style=""))

    consequence = consequence_field()
    text = forms.CharField(
        label="What threatens them?", max_length=LONGEST, validators=[holds_no_secret]
    )
    target = TargetField(label="Target to avert it", required=False)
    unpin = TickField()

    def current(self) -> dict[str, Any]:
        consequence = self.row("consequence")
        return {"text": consequence.text, "target": consequence.target}


@command(EditConsequenceForm, director_only=True)
def edit_consequence(
    play: Play, *, consequence: Consequence, edits: dict[str, Any], unpin: bool
) -> None:
    play.scene = _scene_of(play.state, consequence)
    if unpin:
        play.archive(consequence)
        play.log(Line(play.seat.name, "unpins a consequence", quote=consequence.text))
    elif edits:
        play.update(consequence, **edits)
        details = (f"Target {consequence.target} to avert it.",) if consequence.target else ()
        play.log(Line(play.seat.name, "changes a consequence", consequence.text, details=details))


@dataclass(frozen=True)
class Pin:
    id: int
    text: str
    target: int | None
    # Its Scene's title, when the party is split.
    where: str
    # The viewer's Character, if they can try to avert it now.
    averter: int | None
    ticks: tuple[Button, ...]


@dataclass(frozen=True)
class Pins:
    directing: bool
    pins: tuple[Pin, ...]


@panel("campaigns/d12/phases/panels/consequences.html", "frame")
def _consequences(state: TableState, viewer: Viewer, subject: int) -> Pins:
    lead = own_lead(state, viewer)
    lead = lead if lead and not sheet_of(state, lead).down else None

    def pin(consequence: Consequence) -> Pin:
        scene = _scene_of(state, consequence)
        averter = lead.pk if lead and can_avert(state, lead, consequence) else None
        where = scene.title if scene and len(state.scenes) > 1 else ""
        suffered = {"consequence": consequence.pk, "outcome": Mark.SUFFERED.value}
        ticks = tick_offers(state, viewer, "Suffered, and tick", "settle_consequence", **suffered)
        return Pin(consequence.pk, consequence.text, consequence.target, where, averter, ticks)

    return Pins(viewer.is_director, tuple(map(pin, state.rows(Consequence))))
