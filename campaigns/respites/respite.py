"""Opening, joining and closing a Respite. The Leads get its benefits when it closes."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.urls import reverse

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import ProseField, RowField, RowsField, TickField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command, to_the_table
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d20 import Downtime, Respite
from campaigns.respites.party import PartyForm, recover, set_off_together
from campaigns.respites.preview import Forecast, rehearse
from characters.derived.d20.recovery import barred_props, picks, put_off_picks, take_respite
from characters.in_play.d20.board import Board
from characters.in_play.d20.marks import Mark
from characters.in_play.d20.state import downtime_of, respite_at, sheet_of
from rules.models.d20 import Skill
from rules.resolvers.effects import When
from rules.resolvers.wording import listed

NONE_OPEN = "No Respite is open."


def taking_part(state: TableState) -> list[CastMember]:
    """Who is in the open Respite. Anyone who has since perished or been removed is not."""
    return [lead for lead in state.leads if downtime_of(state, lead)]


def _open_respite(state: TableState) -> Respite:
    respite = respite_at(state)
    if respite is None:
        raise Stale(NONE_OPEN)
    return respite


def _downtime(state: TableState, member: CastMember) -> Downtime:
    _open_respite(state)
    if downtime := downtime_of(state, member):
        return downtime
    raise Stale(f"{member.shown_name} is not in this Respite.")


def _admit(play: Play, respite: Respite, member: CastMember) -> None:
    play.rule(not Board.of(play.state, member), f"{member.shown_name} is in a fight.", member)
    play.create(Downtime(respite=respite, member=member))


class OpenRespiteForm(PartyForm):
    heading = "Open a Respite"
    lede = "A day or more in safety. Leads spend XP while it is open, and recover when it closes."
    submits = (Submit("Open the Respite"),)

    members = RowsField(choices.leads, label="Who takes it", missing=choices.NOT_IN_CAST)
    place = forms.CharField(label="Where? (optional)", max_length=100, required=False)

    def prepare(self) -> None:
        if respite_at(self.state):
            raise Stale("A Respite is already open. Close it before opening another.")
        super().prepare()


@command(
    OpenRespiteForm,
    director_only=True,
    then=lambda event: reverse("respite", args=[event.campaign_id]),
)
def open_respite(play: Play, *, members: list[CastMember], place: str) -> None:
    respite = play.create(Respite(campaign=play.campaign, place=place))
    for member in members:
        _admit(play, respite, member)
    details = (f"For {listed(member.shown_name for member in members)}.",)
    what = f"begins: {place}" if place else "begins"
    play.log(Line("A Respite", what, details=details, mark=Mark.RESPITE), about=members)


class JoinRespiteForm(CommandForm):
    heading = "Join the Respite"
    submits = (Submit("Join"),)

    member = RowField(choices.leads, missing=choices.NOT_IN_CAST)


@command(JoinRespiteForm)
def join_respite(play: Play, *, member: CastMember) -> None:
    play.must_play(member)
    respite = _open_respite(play.state)
    if downtime_of(play.state, member):
        raise Stale(f"{member.shown_name} is already in this Respite.")
    _admit(play, respite, member)
    play.log(Line(member.shown_name, "joins the Respite"), about=[member])


class LeaveRespiteForm(JoinRespiteForm):
    heading = "Leave the Respite"
    lede = "They gain nothing when it closes. Their picks become plans, and the XP comes back."
    submits = (Submit("Leave it"),)


@command(LeaveRespiteForm)
def leave_respite(play: Play, *, member: CastMember) -> None:
    play.must_play(member)
    play.archive(_downtime(play.state, member))
    refund = put_off_picks(play, sheet_of(play.state, member))
    details = (f"{refund} XP comes back.",) if refund else ()
    line = Line(
        member.shown_name, "leaves the Respite", details=details + play.on_behalf_of(member)
    )
    play.log(line, about=[member])


class DowntimeForm(EditForm):
    member = RowField(choices.playable, missing=choices.NOT_YOURS)
    notes = ProseField(label="How do they spend the time?", rows=6, help_text="Everyone reads it.")

    def prepare(self) -> None:
        self.heading = f"Downtime for {self.row('member').shown_name}"

    def current(self) -> dict[str, Any]:
        return {"notes": _downtime(self.state, self.row("member")).notes}


@command(DowntimeForm)
def write_downtime(play: Play, *, member: CastMember, edits: dict[str, Any]) -> None:
    if not edits:
        return
    play.update(_downtime(play.state, member), **edits)
    notes = edits["notes"]
    what = "spends the Respite" if notes else "has no downtime notes now"
    details = play.on_behalf_of(member)
    play.log(Line(member.shown_name, what, notes, details=details, minor=not notes), about=[member])


class ReadyForm(CommandForm):
    heading = "Ready to move on?"

    member = RowField(choices.playable, missing=choices.NOT_YOURS)
    ready = TickField(label="Ready for the Respite to end")


@command(ReadyForm)
def ready_to_move_on(play: Play, *, member: CastMember, ready: bool) -> None:
    downtime = _downtime(play.state, member)
    if downtime.ready != ready:
        play.update(downtime, ready=ready)
        what = "is ready to move on" if ready else "needs a little longer"
        play.log(Line(member.shown_name, what, minor=True, chore=True), about=[member])


def _respites(state: TableState, viewer: Viewer) -> Iterator[tuple[Respite, str]]:
    return ((respite, "") for respite in [respite_at(state)] if respite)


class CloseRespiteForm(CommandForm):
    heading = "Close the Respite"
    preface = "campaigns/respites/close.html"
    submits = (Submit("Close the Respite"),)

    # The dialog names its Respite, so that a dialog left open cannot close a later one.
    respite = RowField(_respites, required=False, missing="That Respite is already over.")

    def prepare(self) -> None:
        self.initial["respite"] = _open_respite(self.state).pk

    def arguments(self) -> dict[str, Any]:
        return {}

    def not_ready(self) -> str:
        leads = taking_part(self.state)
        waiting = [each for each in leads if not _downtime(self.state, each).ready]
        return listed(each.shown_name for each in waiting) if waiting else ""

    def forecasts(self) -> list[Forecast]:
        return rehearse(self.state.campaign.pk, self.viewer, taking_part, _restore)


@command(CloseRespiteForm, director_only=True, then=to_the_table)
def close_respite(play: Play) -> None:
    respite, members = _open_respite(play.state), taking_part(play.state)
    what = f"ends: {respite.place}" if respite.place else "ends"
    play.log(Line("The Respite", what, mark=Mark.RESPITE))
    play.update(respite, closed=True)
    _restore(play, members)


def _restore(play: Play, members: list[CastMember]) -> None:
    for member in members:
        sheet = sheet_of(play.state, member)
        skills = [sheet.library.get(Skill, unlock.skill_id).name for unlock in picks(sheet)]
        props = [prop.name for prop in barred_props(sheet)]
        recover(play, member, "is restored", take_respite)
        if skills:
            line = Line(member.shown_name, f"learns {listed(skills)}", mark=Mark.UNLOCK)
            play.log(line, about=[member])
        if props:
            line = Line(
                member.shown_name, f"may reach for {listed(props)} again", minor=True, chore=True
            )
            play.log(line, about=[member])
    set_off_together(play, members, When.RESPITE)
