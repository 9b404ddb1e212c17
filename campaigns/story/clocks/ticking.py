"""Moving a clock, and telling of it. Other rooms offer a tick through `OffersATick`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.engine.lines import Line, LineKind, SharedMark
from campaigns.engine.projection.buttons import Button, asks, does
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import Chips, RowField
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Clock, Thread, ThreadMoment

STOPPED = "That clock is full, or has been put away."


def count(clock: Clock) -> str:
    return f"{clock.filled} of {clock.segments}"


def thread_of(state: TableState, clock: Clock) -> Thread | None:
    """A clock whose thread has been settled runs on alone."""
    return next((each for each in state.rows(Thread) if each.pk == clock.thread_id), None)


def running(state: TableState, viewer: Viewer) -> Iterator[tuple[Clock, str]]:
    for clock in filter(viewer.sees_row, state.rows(Clock)):
        if not clock.is_full:
            yield clock, f"{clock.title}, {count(clock)}{'' if clock.on_stage else ' (secret)'}"


class OffersATick(CommandForm):
    """For a command that settles some trouble. It passes `clock`, if there is one, to `tick`."""

    clock = RowField(
        running, label="Tick a clock", blank="None", initial="", missing=STOPPED, widget=Chips
    )

    def prepare(self) -> None:
        self.fields["clock"] = self.fields.pop("clock")  # Last, since it is an afterthought.
        if not any(running(self.state, self.viewer)):
            self.fields["clock"].widget = forms.HiddenInput()


def tick_offers(
    state: TableState, viewer: Viewer, label: str, command: str, **fields: Any
) -> tuple[Button, ...]:
    """The button for such a command: one tap, unless there are clocks to choose from."""
    clocks = [clock for clock, _ in running(state, viewer)] if viewer.is_director else []
    if len(clocks) == 1:
        return (does(label, command, hint=clocks[0].title, clock=clocks[0].pk, **fields),)
    return (asks(f"{label}…", command, **fields),) if clocks else ()


def tick(play: Play, clock: Clock) -> None:
    play.update(clock, left=clock.segments - clock.filled - 1)
    tell_count(play, clock)


def tell_count(play: Play, clock: Clock) -> None:
    # A secret tick must not put a public Complication among a thread's moments.
    shows = not clock.on_stage and any(line.is_public for line in play.lines)
    if not shows and (thread := thread_of(play.state, clock)):
        play.create(ThreadMoment(thread=thread, sequence=play.sequence))
    if clock.is_full:
        tell(play, clock, Line(clock.title, f"· {count(clock)}, full", mark=SharedMark.FULL_CLOCK))
    else:
        tell(play, clock, Line(clock.title, f"· {count(clock)}"))


def tell(play: Play, clock: Clock, line: Line, *, secret: bool = False) -> None:
    secret = secret or not clock.on_stage
    play.log(replace(line, kind=LineKind.CLOCK), secret=secret)
    if not secret and play.sequence not in clock.told_at:
        play.update(clock, told_at=[*clock.told_at, play.sequence])
