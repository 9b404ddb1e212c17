"""Opening, closing, naming and joining game sessions. All are outside undo."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, tzinfo
from typing import Any

from django import forms
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import HiddenTick, RowField, RowsField, TickField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command, to_the_table
from campaigns.engine.state import TableState
from campaigns.history.game_sessions import sittings
from campaigns.history.game_sessions.discretion import keep_secrets
from campaigns.history.game_sessions.signals import wrapped_up
from campaigns.history.time_zones import DayField, TimeZoneField
from campaigns.models import Event, GameSession, Seat
from rules.secret_text import split, weave

GONE = "That game session is no longer there."


def every_session(state: TableState, viewer: Viewer) -> Iterator[tuple[GameSession, str]]:
    return ((session, "") for session in state.campaign.game_sessions.all())


def _seats(state: TableState, viewer: Viewer) -> Iterator[tuple[Seat, str]]:
    return (
        (seat, f"{seat.name} (left)" if seat.removed else seat.name) for seat in state.all_seats
    )


def _title_field() -> forms.CharField:
    return forms.CharField(label="Title (optional)", max_length=100, required=False)


def _latest_page(event: Event) -> str:
    return reverse("history", args=[event.campaign_id])


class OpenSessionForm(CommandForm):
    submits = (Submit("Open it"),)

    title = _title_field()

    def prepare(self) -> None:
        self.heading = f"Open game session {self.state.campaign.session_number + 1}"


@command(OpenSessionForm, director_only=True, undoable=False, then=to_the_table)
def open_session(play: Play, *, title: str) -> None:
    if play.campaign.played_at:
        raise Stale(f"Game session {play.campaign.session_number} is already open.")
    keep_secrets(play, title)
    session = sittings.begin(play.campaign, title=title)
    play.log(Line(f"Game session {session.number}", "begins", quote=title, kind=LineKind.SESSION))


class CloseSessionForm(CommandForm):
    lede = "Nothing is reset: Scenes, cards and sheets stay just as they are."
    submits = (Submit("Close it"),)

    title = _title_field()
    came = RowsField(_seats, label="Who came", required=False, missing="That seat is not here.")
    # A browser sends nothing for boxes that are all unticked, as if they had not been offered.
    came_offered = TickField(widget=HiddenTick, initial=True)

    def prepare(self) -> None:
        if not self.state.campaign.played_at:
            raise Stale("No game session is open.")
        session = self.session = sittings.latest(self.state.campaign)
        self.heading = f"Close game session {session.number}"
        came = {*sittings.who_played(session), self.viewer.seat_id}
        self.initial.update(title=session.title, came=sorted(came))

    def arguments(self) -> dict[str, Any]:
        """If a script leaves out `title` or `came`, it gets the dialog's default."""
        title = self.cleaned_data["title"] if "title" in self.data else self.session.title
        said = self.cleaned_data["came_offered"] or "came" in self.data
        came = [seat.pk for seat in self.cleaned_data["came"]] if said else self.initial["came"]
        return {"session": self.session, "title": title, "came": came}


@command(CloseSessionForm, director_only=True, undoable=False, then=_latest_page)
def close_session(play: Play, *, session: GameSession, title: str, came: list[int]) -> None:
    _retitle(play, session, title)
    sittings.finish(play.campaign, session, at=play.sequence, came=came)
    play.log(Line(f"Game session {session.number}", "ends", kind=LineKind.SESSION))
    wrapped_up.send(GameSession)


def _retitle(play: Play, session: GameSession, title: str) -> None:
    if title != session.title:
        keep_secrets(play, title)
        session.title = title
        session.save(update_fields=["title"])


class EditSessionForm(EditForm):
    session = RowField(every_session, missing=GONE)
    title = _title_field()
    day = DayField("Date")
    zone = TimeZoneField()
    came = RowsField(_seats, label="Who came", required=False, missing="That seat is not here.")

    def prepare(self) -> None:
        session = self.row("session")
        self.heading = f"Edit game session {session.number}"
        if session.last_sequence is None:
            del self.fields["came"]  # Settled when it closes.

    def current(self) -> dict[str, Any]:
        session = self.row("session")
        day = _instant(session.began_at)
        return {"title": session.title, "day": day, "came": list(session.came.all())}

    def draw(self) -> None:
        """The browser fills in the day, since only it knows the Director's time zone."""
        if not self.is_bound:
            del self.initial["day"]
            began = self.row("session").began_at
            self.fields["day"].widget.attrs["data-instant"] = began.isoformat()

    def clean(self) -> None:
        if "day" in self.cleaned_data:
            self._settle_day(self.cleaned_data.pop("day"), self.cleaned_data.get("zone", UTC))
        super().clean()

    def _settle_day(self, day: date | None, zone: tzinfo) -> None:
        """The hour is kept, so that it falls on the right day for Players in other zones too."""
        began = self.row("session").began_at.astimezone(zone)
        if day is None or day == began.date():
            return
        if day > timezone.localdate(timezone=zone):
            self.add_error("day", "That day has not come yet.")
        else:
            self.cleaned_data["day"] = _instant(datetime.combine(day, began.timetz()))

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in super().arguments().items() if name != "zone"}


def _instant(when: datetime) -> str:
    return when.astimezone(UTC).isoformat(" ", "minutes")


@command(EditSessionForm, director_only=True, undoable=False)
def edit_session(play: Play, *, session: GameSession, edits: dict[str, Any]) -> None:
    _retitle(play, session, edits.get("title", session.title))
    if "day" in edits:
        session.began_at = datetime.fromisoformat(edits["day"])
        session.save(update_fields=["began_at"])
    if "came" in edits:
        session.came.set(edits["came"])


class JoinSessionForm(CommandForm):
    lede = (
        "For one that a stray roll opened, or that was closed too soon. Its story and recap go to "
        "the end of the one before, and later game sessions move down a number. "
        "This cannot be undone."
    )
    submits = (Submit("Join them"),)

    session = RowField(every_session, missing=GONE)

    def prepare(self) -> None:
        number = self.row("session").number
        self.heading = f"Join game session {number} to the one before"


@command(JoinSessionForm, director_only=True, undoable=False, then=_latest_page)
def join_session(play: Play, *, session: GameSession) -> None:
    """Merge it into the one before. The first merges into the prologue, which has no recap."""
    sessions, number = play.campaign.game_sessions, session.number
    if earlier := sessions.filter(number=number - 1).first():
        _absorb(earlier, session)
    elif session.recap or session.recap_draft:
        raise Refusal("The first game session's recap would be lost. Empty it first.")
    elif session.last_sequence is None:
        play.campaign.played_at = None
    session.delete()
    # One at a time, or two rows could briefly share a number, which must be unique.
    for later in sessions.filter(number__gt=number).order_by("number"):
        sessions.filter(pk=later.pk).update(number=F("number") - 1)
    play.campaign.session_number -= 1


def _absorb(earlier: GameSession, later: GameSession) -> None:
    earlier.title = earlier.title or later.title
    earlier.last_sequence, earlier.opened_itself = later.last_sequence, later.opened_itself
    if earlier.recap_draft or later.recap_draft:
        earlier.recap_draft = _joined(*(s.recap_draft or s.recap for s in (earlier, later)))
    earlier.recap = _joined(earlier.recap, later.recap)
    earlier.recap_text = f"{earlier.recap_text} {later.recap_text}".strip()
    earlier.save()
    earlier.came.add(*later.came.all())


def _joined(*texts: str) -> str:
    """Each is rewritten first, or a stray `%%` in one could expose a comment in the other."""
    return "\n\n".join(weave(*split(text)) for text in texts if text)
