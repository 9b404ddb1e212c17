"""The date of the next game session. Setting it is outside undo."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner.fields import TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.history.game_sessions import sittings
from campaigns.history.time_zones import TimeZoneField


class NextGameForm(CommandForm):
    heading = "The next game session"
    lede = "Give it by your own clock. Everyone sees it by theirs."
    submits = (Submit("Set the date"), Submit("No date yet", "clear", "on", style=""))

    when = forms.DateTimeField(
        label="Date and time",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    zone = TimeZoneField()
    clear = TickField()

    def prepare(self) -> None:
        if not self.is_bound and (planned := self.state.campaign.next_game_at):
            self.fields["when"].widget.attrs["data-instant"] = planned.isoformat()

    def full_clean(self) -> None:
        """Django reads a time in the current zone, and refuses one that the clocks skip."""
        try:
            zone = self.fields["zone"].clean(self.data.get("zone"))
        except forms.ValidationError:
            zone = None
        with timezone.override(zone):
            super().full_clean()

    def clean(self) -> None:
        when = self.cleaned_data.get("when")
        if self.cleaned_data["clear"] or self.errors:
            return
        if when is None:
            self.add_error("when", "Give a date and a time.")
        elif not timezone.now() < when < timezone.now() + sittings.FURTHEST_AHEAD:
            self.add_error("when", "Give a time in the next ten years.")

    def arguments(self) -> dict[str, Any]:
        return {"when": None if self.cleaned_data["clear"] else self.cleaned_data["when"]}


@command(NextGameForm, director_only=True, undoable=False)
def plan_session(play: Play, *, when: datetime | None) -> None:
    """The line leaves out the time, since its readers may be in different time zones."""
    play.campaign.next_game_at = when
    play.campaign.save(update_fields=["next_game_at"])
    what = f"{'sets' if when else 'clears'} the date of the next game session"
    play.log(Line(play.seat.name, what, minor=True, kind=LineKind.SESSION))
