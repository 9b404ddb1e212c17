from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField, TickField, holds_no_secret
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.withdrawing import withdraw
from campaigns.engine.state import TableState
from campaigns.models import Clock, Thread
from campaigns.models.clock import SEGMENTS
from campaigns.story.clocks.ticking import (
    STOPPED,
    count,
    running,
    tell,
    tell_count,
    thread_of,
    tick,
)
from rules import limits

GONE = "That clock has been put away."


def _clocks(state: TableState, viewer: Viewer) -> Iterator[tuple[Clock, str]]:
    return ((clock, clock.title) for clock in state.rows(Clock))


def _threads(state: TableState, viewer: Viewer) -> Iterator[tuple[Thread, str]]:
    return ((thread, thread.text) for thread in state.rows(Thread))


class ClockForm(CommandForm):
    short_fields = ("segments", "filled")

    title = forms.CharField(
        label="What draws nearer?", max_length=100, validators=[holds_no_secret]
    )
    segments = forms.IntegerField(min_value=min(SEGMENTS), max_value=max(SEGMENTS), initial=6)
    filled = forms.IntegerField(label="Filled so far", min_value=0, initial=0, required=False)
    thread = RowField(
        _threads,
        label="On a thread",
        blank="None: it stands alone",
        missing="That thread has been settled or removed.",
        widget=forms.Select,
    )
    on_stage = TickField(label="On stage, where the Players see it")

    def prepare(self) -> None:
        if not (self.state.rows(Thread) or self.data.get("thread")):
            del self.fields["thread"]

    def clean_filled(self) -> int:
        return self.cleaned_data["filled"] or 0


class AddClockForm(ClockForm):
    heading = "A new clock"
    submits = (Submit("Keep it secret"), Submit("Put it on stage", "on_stage", "on", style=""))


@command(AddClockForm, director_only=True)
def add_clock(play: Play, *, segments: int, filled: int, **columns: Any) -> None:
    if len(play.state.rows(Clock)) >= limits.CLOCKS:
        raise Refusal(f"A table has room for {limits.CLOCKS} clocks. Put one away first.")
    left = _left(segments, filled)
    clock = play.create(Clock(campaign=play.campaign, segments=segments, left=left, **columns))
    _announce(play, clock)


def _left(segments: int, filled: int) -> int:
    if filled > segments:
        raise Refusal(f"A clock of {segments} segments cannot have {filled} filled.")
    return segments - filled


def _announce(play: Play, clock: Clock) -> None:
    line = Line(clock.title, f"· a new clock, {count(clock)}", chore=not clock.on_stage)
    tell(play, clock, line)


class EditClockForm(ClockForm, EditForm):
    heading = "Edit the clock"
    submits = (Submit("Save"), Submit("Put it away", "put_away", "on", style=""))

    clock = RowField(_clocks, missing=GONE)
    put_away = TickField()

    def current(self) -> dict[str, Any]:
        clock = self.row("clock")
        names = ("title", "segments", "filled", "on_stage")
        thread = thread_of(self.state, clock)
        return {name: getattr(clock, name) for name in names} | {"thread": thread}


@command(EditClockForm, director_only=True)
def edit_clock(play: Play, *, clock: Clock, edits: dict[str, Any], put_away: bool) -> None:
    if edits:
        _change(play, clock, edits)
    if put_away:
        play.archive(clock)
        tell(play, clock, Line(clock.title, "· the clock is put away", chore=True))


def _change(play: Play, clock: Clock, edits: dict[str, Any]) -> None:
    """A change of thread is not told to the Players, since either thread may be secret."""
    before = count(clock)
    write = play.reset if "filled" in edits else play.update
    write(
        clock, left=_left(edits.get("segments", clock.segments), edits.pop("filled", clock.filled))
    )
    play.update(clock, **edits)
    if "on_stage" in edits and clock.on_stage:
        _announce(play, clock)
    elif "on_stage" in edits:
        _make_secret(play, clock)
    elif count(clock) != before:
        tell_count(play, clock)
    else:
        line = Line(clock.title, "· the clock is edited", chore=True)
        tell(play, clock, line, secret="title" not in edits)


def _make_secret(play: Play, clock: Clock) -> None:
    """The public line names no clock. It is how the Players' screens hear that lines have gone."""
    for event in play.campaign.events.filter(sequence__in=clock.told_at):
        withdraw(play, event, only=LineKind.CLOCK)
    play.update(clock, told_at=[])
    play.log(Line(play.seat.name, "takes back a clock", asides=(f"{clock.title}.",), chore=True))


class TickClockForm(CommandForm):
    heading = "Tick this clock"
    submits = (Submit("Tick"),)

    clock = RowField(running, missing=STOPPED)


@command(TickClockForm, director_only=True)
def tick_clock(play: Play, *, clock: Clock) -> None:
    tick(play, clock)
