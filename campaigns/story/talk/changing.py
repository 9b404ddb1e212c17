"""Editing, unsaying and striking a line. The old words are written over, and kept nowhere."""

from dataclasses import dataclass, replace
from typing import Any, NoReturn

from campaigns.engine.lines import Line, Privacy, Voice
from campaigns.engine.projection.log import lines_for, whole_telling
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.fields import SequenceField, WritingField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Forbidden, Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.rewording import reword
from campaigns.engine.web.pages import whole_number
from campaigns.models import CastMember, Event
from campaigns.models.event import SAYINGS
from campaigns.story.talk import slashes
from campaigns.story.talk.speakers import may_speak_as
from rules import limits
from rules.secret_text import cut, split


@dataclass(frozen=True)
class Rights:
    """What a viewer may do to a line."""

    # To edit or unsay it.
    own: bool = False
    strike: bool = False


def rights(event: Event, viewer: Viewer) -> Rights:
    """A Director may also strike a roll that was whispered to them, since it is outside undo."""
    lines = lines_for(event, viewer)
    if event.command not in SAYINGS or event.undone or not lines or viewer.previewer:
        return Rights()
    own = lines[0].is_talk and event.seat_id == viewer.seat_id
    return Rights(own, viewer.is_director and (lines[0].is_talk or not event.for_directors))


class LineForm(CommandForm):
    preface = "campaigns/story/talk/line.html"

    sequence = SequenceField()

    def prepare(self) -> None:
        sequence = whole_number(str(self["sequence"].value())) or 0
        if not sequence:
            raise Refusal("There is no recent line of yours to change.")
        event = self.state.campaign.events.filter(sequence=sequence).first()
        if not (event and (lines := lines_for(event, self.viewer))):
            raise Stale("That line is no longer in the story.")
        self.event, self.line = event, lines[0]
        self.check(rights(event, self.viewer))

    def check(self, rights: Rights) -> None:
        if not rights.own:
            raise Forbidden("You can change only what you said yourself, and never a roll.")

    def arguments(self) -> dict[str, Any]:
        return {"event": self.event}


class UnsayForm(LineForm):
    heading = "Unsay this line?"
    lede = "It leaves every screen, search and export, and cannot be brought back."
    submits = (Submit("Unsay it", style="btn-danger"),)


@command(UnsayForm, undoable=False)
def unsay(play: Play, *, event: Event) -> None:
    reword(play, event, None)


class StrikeForm(UnsayForm):
    heading = "Strike this line?"
    submits = (Submit("Strike it", style="btn-danger"),)

    def check(self, rights: Rights) -> None:
        if not rights.strike:
            raise Refusal("Only talk can be struck. Take anything else back.")


@command(StrikeForm, director_only=True, undoable=False)
def strike_line(play: Play, *, event: Event) -> None:
    reword(play, event, None)


def _stays_as_it_is(text: str = "") -> NoReturn:
    raise Refusal("An edit keeps the line's speaker and listeners, and cannot roll dice.")


class EditLineForm(LineForm):
    heading = "Edit your line"
    preface = ""

    text = WritingField(label="Your line", rows=5, required=True, max_length=limits.TALK)

    def prepare(self) -> None:
        super().prepare()
        if not self._still_plays():
            raise Forbidden(f"You no longer play {self.line.who}, so you can only unsay that.")
        self.initial["text"] = slashes.as_typed(self.line.quote, acted=self.line.acted)
        self.fields["text"].widget.attrs["data-enter-sends"] = ""
        if not self.line.markdown:
            self.lede = "This line is plain text, and stays so."
            del self.fields["text"].widget.attrs["data-writing"]

    def _still_plays(self) -> bool:
        if self.viewer.is_director or self.line.voice in (Voice.NONE, Voice.OUT_OF_CHARACTER):
            return True
        members = self.state.among(CastMember, self.line.about)
        return any(may_speak_as(self.viewer, member) for member in members)

    def arguments(self) -> dict[str, Any]:
        text = self.cleaned_data["text"]
        typed = slashes.read(text, speaker=_stays_as_it_is, listener=_stays_as_it_is)
        if typed.speaker or typed.rolled:
            _stays_as_it_is()
        return {"event": self.event, "words": typed.words, "acted": typed.acted}


@command(EditLineForm, undoable=False)
def edit_line(play: Play, *, event: Event, words: str, acted: bool) -> None:
    (old,) = whole_telling(event)
    new = replace(old, quote=words, acted=acted)
    if not old.markdown and len(split(words)[1]) > len(split(old.quote)[1]):
        raise Refusal("This line is plain text, so it cannot hold a secret. Say that anew.")
    now, before = _heard(new), _heard(old)
    if now and not before:
        raise Refusal("That line is only a secret, and others do not have it. Say this anew.")
    reaches_players = event.facts or event.audience.filter(is_director=False).exists()
    checked = play.seat.is_director and reaches_players
    if checked:
        warn_of_secret_names(play, now, before=before)
    # A change to its secrets alone is kept from the others, or it would show that it has some.
    shows = (now, acted) != (before, old.acted)
    reword(play, event, replace(new, edited=old.edited or shows))
    if not shows:
        play.audience.add(play.seat.pk)
        play.log(Line(play.seat.name, "edits a line", privacy=Privacy.PRIVATE, chore=True))


def _heard(line: Line) -> str:
    return cut(line.quote).strip() if line.markdown else line.quote
