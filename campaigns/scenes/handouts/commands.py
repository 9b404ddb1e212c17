from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.engine import pictures
from campaigns.engine.lines import Line, LineKind, SharedMark, from_facts
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import Chips, ProseField, RowField, TickField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.withdrawing import withdraw
from campaigns.engine.state import TableState
from campaigns.engine.true_names import giveaway
from campaigns.models import Handout
from campaigns.scenes.handouts.projection import visible_handouts
from characters.sheets.portraits import PictureForm
from rules import limits
from rules.secret_text import cut
from rules.text import fold

GONE = "That handout has been discarded."


def _handouts(state: TableState, viewer: Viewer) -> Iterator[tuple[Handout, str]]:
    """Those yet to be revealed come first."""
    rows = sorted(visible_handouts(state, viewer), key=lambda row: row.revealed)
    return ((row, f"{row.title} (again)" if row.revealed else row.title) for row in rows)


class HandoutForm(PictureForm):
    longest_side = pictures.LONGEST_HANDOUT_SIDE
    field_order = ["title", "text", "picture", "alt"]

    title = forms.CharField(max_length=100)
    text = ProseField(
        label="Words (optional)",
        rows=5,
        max_length=limits.NOTES,
        help_text="Markdown works, and %%this%% is kept from the Players.",
    )
    alt = forms.CharField(
        label="What the picture shows",
        max_length=300,
        required=False,
        help_text="Read out to anyone who cannot see it.",
    )


class AddHandoutForm(HandoutForm):
    heading = "A new handout"
    submits = (Submit("Keep it for later"), Submit("Reveal it now", "now", "on", style=""))

    now = TickField()


@command(AddHandoutForm, director_only=True)
def add_handout(play: Play, *, picture: bytes | None, now: bool, **words: str) -> None:
    handout = play.create(Handout(campaign=play.campaign, **words))
    if now:
        reveal_handout(play, handout=handout)
    else:
        _tell(play, handout, "prepares")
    if picture:  # Last, so that a refusal leaves no file behind.
        play.update(handout, picture=pictures.keep(play.campaign.pk, picture))


class EditHandoutForm(HandoutForm, EditForm):
    heading = "Edit the handout"

    handout = RowField(_handouts, missing=GONE)
    remove = TickField(label="Remove the picture")

    def prepare(self) -> None:
        if self.row("handout").picture:
            self.fields["picture"].label = "Another picture"
        else:
            del self.fields["remove"]

    def current(self) -> dict[str, Any]:
        return {name: getattr(self.row("handout"), name) for name in ("title", "text", "alt")}


@command(EditHandoutForm, director_only=True)
def edit_handout(
    play: Play,
    *,
    handout: Handout,
    edits: dict[str, str],
    picture: bytes | None,
    remove: bool = False,
) -> None:
    before = _words(handout)
    title = handout.title
    play.update(handout, **edits)
    if handout.revealed and (warning := giveaway(play.state, _words(handout), before=before)):
        play.warn(warning)
    if picture or remove:
        play.update(handout, picture=pictures.keep(play.campaign.pk, picture) if picture else "")
    if handout.revealed and handout.title != title:
        _withdraw_title(play, title)
        _announce(play, handout)
    elif play.changes:
        only_a_secret = _words(handout) == before and not (picture or remove)
        _tell(play, handout, "changes", secret=only_a_secret)


class RevealHandoutForm(CommandForm):
    heading = "Reveal a handout"
    lede = "It appears on every screen at once, and the Players keep it in the journal."
    preface = "campaigns/scenes/handouts/or_new.html"
    submits = (Submit("Reveal"),)

    handout = RowField(_handouts, missing=GONE, widget=Chips)

    def prepare(self) -> None:
        self.choose_only_one("handout")


@command(RevealHandoutForm, director_only=True)
def reveal_handout(play: Play, *, handout: Handout) -> None:
    if handout.showing:
        raise Stale("That handout is already showing.")
    again = handout.revealed
    if not again and (warning := giveaway(play.state, _words(handout))):
        play.warn(warning)
    for other in play.state.rows(Handout):
        play.update(other, showing=other is handout)
    play.update(handout, revealed=True)
    if again:
        _tell(play, handout, "brings back")
    else:
        _announce(play, handout)


class OneHandoutForm(CommandForm):
    heading = "This handout"

    handout = RowField(_handouts, missing=GONE)


@command(OneHandoutForm, director_only=True)
def put_away_handout(play: Play, *, handout: Handout) -> None:
    """Take it off the screens. The Players keep it in the journal."""
    if not handout.showing:
        raise Stale("That handout has already been put away.")
    play.update(handout, showing=False)
    _tell(play, handout, "puts away")


@command(OneHandoutForm, director_only=True)
def hide_handout(play: Play, *, handout: Handout) -> None:
    if not handout.revealed:
        raise Stale("That handout is already hidden.")
    _take_back(play, handout, "takes back")


@command(OneHandoutForm, director_only=True)
def discard_handout(play: Play, *, handout: Handout) -> None:
    if handout.revealed:
        _take_back(play, handout, "discards")
    else:
        _tell(play, handout, "discards")
    play.archive(handout)


def _words(handout: Handout) -> str:
    return "\n".join([handout.title, cut(handout.text), handout.alt])


def _announce(play: Play, handout: Handout) -> None:
    title = handout.title
    play.log(
        Line("Handout:", title, kind=LineKind.HANDOUT, names=(title,), mark=SharedMark.HANDOUT)
    )


def _take_back(play: Play, handout: Handout, verb: str) -> None:
    play.update(handout, showing=False, revealed=False)
    _withdraw_title(play, handout.title)
    line = Line(
        play.seat.name,
        f"{verb} a handout",
        asides=(f"{handout.title}.",),
        minor=True,
        chore=True,
    )
    play.log(line)


def _withdraw_title(play: Play, title: str) -> None:
    """Take the title out of the Players' story, unless a handout that they keep has it too."""
    if any(each.revealed and each.title == title for each in play.state.rows(Handout)):
        return
    told = play.campaign.events.filter(command__endswith="_handout", text__contains=fold(title))
    for event in told:
        if any(title in line.names for line in from_facts(event.facts)):
            withdraw(play, event)


def _tell(play: Play, handout: Handout, verb: str, *, secret: bool = False) -> None:
    what = f"{verb} the handout {handout.title}"
    line = Line(
        play.seat.name, what, kind=LineKind.HANDOUT, names=(handout.title,), minor=True, chore=True
    )
    play.log(line, secret=secret or not handout.revealed)
