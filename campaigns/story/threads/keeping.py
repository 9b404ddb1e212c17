"""Starting a thread, from a line of the story or from nothing."""

from typing import Any, cast

from django import forms

from campaigns.engine.runner.fields import Chips, ProseField, SequenceField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.engine.web.pages import whole_number
from campaigns.models import Thread
from campaigns.story.threads.guessing import guess
from campaigns.story.threads.moments import link, main_line, standing_moment
from campaigns.story.threads.sides import NOBODY, ROLES, Choice, SideField, columns_for
from campaigns.story.threads.telling import tell
from rules import limits


class WordsField(ProseField):
    """The box wraps, but what it holds is one line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(rows=2, max_length=limits.THREAD, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ThreadForm(CommandForm):
    """What a thread says, and whom it is between."""

    short_fields = ROLES

    text = WordsField(label="What is left open?", required=True)
    kind = forms.ChoiceField(choices=Thread.Kind, widget=Chips, initial=Thread.Kind.PROMISE)
    owing = SideField("Who owes")
    owed = SideField("To whom")

    def offer_side(self, role: str, known_as: str = "") -> None:
        chosen = (self.data if self.is_bound else self.initial).get(role)
        cast(SideField, self.fields[role]).offer(self.state, self.viewer, chosen, known_as)


class NewThreadForm(ThreadForm):
    heading = "Keep as a thread"
    submits = (Submit("Keep it"),)

    secret = TickField()

    def prepare(self) -> None:
        guesses = self.guesses()
        # A guess that is sent back must count as typed, or it would miss the check for names.
        if not self.is_bound:
            self.initial.update(guesses)
        self.takes_focus = not guesses
        readers = f"the {self.state.ruleset.director}"
        readers = f"{readers}s" if self.viewer.is_director else f"you and {readers}"
        self.fields["secret"].label = f"Secret: only for {readers}"
        for role in ROLES:
            self.offer_side(role)

    def guesses(self) -> dict[str, Any]:
        """The dialog's starting values, from whatever the thread is kept from."""
        raise NotImplementedError


class KeepThreadForm(NewThreadForm):
    sequence = SequenceField(required=False)

    def guesses(self) -> dict[str, Any]:
        sent = (self.data if self.is_bound else self.initial).get("sequence")
        if not sent:
            self.heading, self.submits = "Start a thread", (Submit("Start it"),)
            return {}
        sequence = whole_number(str(sent)) or 0
        event, view = standing_moment(self.state.table_id, self.viewer, sequence)
        if not event.for_directors:
            self.lede = (
                f"Every {self.state.ruleset.director} will read this thread, even if it is secret. "
                "The whisper itself stays private."
            )
        return guess(self.state, self.viewer, main_line(view))


def must_have_room(play: Play, keeper: int | None) -> None:
    """Each Player has a share of their own, so a refusal tells nothing of anyone's secrets."""
    theirs = [row for row in play.state.rows(Thread) if row.keeper_id == keeper and not row.settled]
    if len(theirs) >= limits.OPEN_THREADS:
        raise Refusal(
            f"A Player, or the {play.state.ruleset.director}s together, may have started at most "
            f"{limits.OPEN_THREADS} of the open threads. Settle one first."
        )


@command(KeepThreadForm)
def keep_thread(
    play: Play,
    *,
    text: str,
    kind: str,
    secret: bool,
    owing: Choice = NOBODY,
    owed: Choice = NOBODY,
    sequence: int | None = None,
) -> None:
    keeper = None if play.seat.is_director else play.seat.pk
    must_have_room(play, keeper)
    thread = Thread(
        campaign=play.campaign,
        keeper_id=keeper,
        text=text,
        kind=str(kind),
        secret=secret,
        **columns_for("owing", owing),
        **columns_for("owed", owed),
    )
    play.create(thread)
    if sequence:
        link(play, thread, sequence)
    tell(play, thread, "starts a thread")
