"""Clues, revealed to everyone or to one Lead's Player."""

from dataclasses import dataclass, replace

from django import forms

from campaigns.engine.lines import Line, LineKind, Privacy, SharedMark
from campaigns.engine.projection.buttons import does
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import Chips, RowField, WritingField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.models import CastMember, DeskItem, Scene
from campaigns.models.desk import DeskKind
from campaigns.scenes.desk import places
from campaigns.scenes.desk.forms import ItemField, PlaceForm
from campaigns.scenes.desk.kinds import Face, desk_kind, opening_words
from campaigns.scenes.desk.pasting import one_to_a_line
from campaigns.scenes.desk.places import Place
from campaigns.scenes.desk.words import bring_out
from rules import limits
from rules.resolvers.wording import counted, listed
from rules.secret_text import split


class CluesForm(PlaceForm):
    heading = "Clues"
    lede = "Players learn nothing of a clue until you reveal it, to all or to one."
    submits = (Submit("Put them on the desk"),)

    text = WritingField(
        label="Clues, one to a line", required=True, rows=6, max_length=limits.NOTES
    )

    def clean_text(self) -> list[str]:
        if len(split(self.cleaned_data["text"])[1]) > limits.SECRETS:
            raise forms.ValidationError(f"That has more than {limits.SECRETS} secret comments.")
        clues = one_to_a_line(self.cleaned_data["text"])
        if not clues:
            raise forms.ValidationError("Write at least one clue that Players could read.")
        for number, clue in enumerate(clues, start=1):
            if len(clue) > limits.PROSE:
                raise forms.ValidationError(f"Clue {number} is over {limits.PROSE:,} characters.")
        return clues


@command(CluesForm, director_only=True)
def add_clues(play: Play, *, place: Place, text: list[str]) -> None:
    places.check_room(play.state, place, len(text))
    for clue in text:
        places.add(play, place, DeskKind.CLUE, text=clue)
    log_prep(play, f"prepares {counted(len(text), 'clue')} for {place.title}")


class RevealClueForm(CommandForm):
    heading = "Reveal a clue"
    submits = (Submit("Reveal"),)

    item = ItemField(DeskKind.CLUE)
    member = RowField(
        choices.leads, label="To", blank="Everyone", missing=choices.NOT_IN_CAST, widget=Chips
    )


@command(RevealClueForm, director_only=True)
def reveal_clue(play: Play, *, item: DeskItem, member: CastMember | None) -> None:
    if item.known_to_all:
        raise Stale("Everyone already has that clue.")
    if member and member.pk in item.found_by:
        raise Stale(f"{member.character.name} already has that clue.")
    words = bring_out(play, item)
    line = Line(
        "The party", "finds a clue", words, kind=LineKind.CLUE, mark=SharedMark.CLUE, markdown=True
    )
    if member is None:
        play.update(item, known_to_all=True)
        play.log(line)
        return
    play.update(item, found_by=[*item.found_by, member.pk])
    for seat in play.state.seats:
        if Viewer.of(seat).plays(member):
            play.let_in(seat)
    play.log(replace(line, who=member.shown_name, privacy=Privacy.PRIVATE), about=[member])


@dataclass(frozen=True)
class ClueView:
    text: str
    # Such as "Ash and Bryn".
    found_by: str
    known_to_all: bool


@desk_kind(
    DeskKind.CLUE,
    "campaigns/scenes/desk/items/clue.html",
    add_label="Clues",
    add="add_clues",
    edit="edit_desk_text",
)
def _clue(state: TableState, viewer: Viewer, item: DeskItem) -> Face:
    finders = [viewer.name_of(each) for each in state.among(CastMember, item.found_by)]
    view = ClueView(item.text, listed(finders) if finders else "", item.known_to_all)
    menu = tuple(
        does(f"Only to {viewer.name_of(lead)}", "reveal_clue", "", item=item.pk, member=lead.pk)
        for lead in _yet_to_find(state, item)
    )
    return Face(opening_words(item.text), view, menu)


def _yet_to_find(state: TableState, item: DeskItem) -> list[CastMember]:
    """Those in the clue's Scene come first."""
    scene = places.place_of(state, item)
    if item.known_to_all or not isinstance(scene, Scene):
        return []
    leads = (lead for lead in state.leads if lead.pk not in item.found_by)
    return sorted(leads, key=lambda lead: state.scene_of(lead) != scene)
