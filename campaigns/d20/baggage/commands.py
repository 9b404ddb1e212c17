"""A Drop adds its own Baggage (see `cast.vitals`). All else that happens to Baggage is here."""

from collections.abc import Iterator
from typing import Any

from campaigns.d20.baggage import forms
from campaigns.d20.state import downtime_of, sheet_of
from campaigns.log.lines import Line
from campaigns.models import CastMember
from campaigns.projection.buttons import asks
from campaigns.projection.loose_ends import LooseEnd, loose_end
from campaigns.projection.viewer import Viewer
from campaigns.runner.play import Play
from campaigns.runner.refusals import Forbidden, Stale
from campaigns.runner.registry import command
from campaigns.state import TableState
from characters.d20.sources import baggage_source
from characters.models import Baggage
from rules.resolvers.effects import sentence


def _tell(play: Play, baggage: Baggage, what: str, *details: str, mark: str = "") -> None:
    """An NPC's Baggage is in the Director's own words, which may give away anything."""
    member = play.state.owner(baggage.character_id)
    rows = () if baggage.archived else baggage_source(baggage).rows
    does = [sentence(row, play.state.library.names) for row in rows]
    quote = "" if baggage.archived else baggage.description
    line = Line(member.shown_name, what, quote, details=(*does, *details), mark=mark)
    play.log(line, about=[member], secret=not member.is_open)


def _count(play: Play, baggage: Baggage) -> str:
    sheet = sheet_of(play.state, play.state.owner(baggage.character_id))
    return f"Baggage: {len(sheet.dossier.baggage)}."


@command(forms.AddBaggageForm, director_only=True)
def add_baggage(play: Play, *, member: CastMember, cause: str, **words: Any) -> None:
    baggage = play.create(Baggage(character=member.character, cause=cause, **words))
    what = f"gains Baggage: {baggage.name}" if baggage.name else "gains Baggage"
    why = [f"{cause.rstrip('.')}."] if cause else []
    _tell(play, baggage, what, *why, _count(play, baggage), mark="baggage")


@command(forms.DescribeBaggageForm)
def describe_baggage(play: Play, *, baggage: Baggage, **words: Any) -> None:
    if baggage.name:
        refusal = Stale if play.seat.is_director else Forbidden
        raise refusal(f"It is already described, as {baggage.name}. Only a Director can edit it.")
    play.update(baggage, **words)
    behalf = play.on_behalf_of(play.state.owner(baggage.character_id))
    _tell(play, baggage, f"now carries {baggage.name}", *behalf, mark="baggage")


@command(forms.EditBaggageForm, director_only=True)
def edit_baggage(play: Play, *, baggage: Baggage, edits: dict[str, Any]) -> None:
    if edits:
        play.update(baggage, **edits)
        _tell(play, baggage, f"has Baggage edited: {baggage.name}")


@command(forms.RemoveBaggageForm, director_only=True)
def remove_baggage(play: Play, *, baggage: Baggage) -> None:
    play.archive(baggage)
    _tell(play, baggage, f"is free of {baggage.name or 'one Baggage'}", _count(play, baggage))


@loose_end
def _undescribed(state: TableState, viewer: Viewer) -> Iterator[LooseEnd]:
    for member in state.members:
        if not (member.in_play and viewer.acts_for(member)):
            continue
        due = bool(downtime_of(state, member))
        for baggage in sheet_of(state, member).dossier.baggage:
            if not baggage.name:
                yield LooseEnd(
                    f"baggage-{baggage.pk}",
                    f"{viewer.name_of(member)}'s new Baggage",
                    "To describe in this Respite" if due else "To describe by the next Respite",
                    (asks("Describe", "describe_baggage", baggage=baggage.pk),),
                    pressing=due,
                )
