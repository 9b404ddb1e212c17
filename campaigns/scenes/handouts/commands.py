from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from campaigns.engine import pictures
from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.fields import Chips, RowField, RowsField, TickField, WritingField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.picture_forms import PictureForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import Handout, Seat
from campaigns.scenes.handouts.projection import holders, visible_handouts
from campaigns.scenes.handouts.telling import announce, tell, tell_only, withdraw_title
from rules import limits
from rules.secret_text import cut

GONE = "That handout has been discarded."
NOT_SEATED = "That is not a Player at this table."


def handouts_to_show(state: TableState, viewer: Viewer) -> Iterator[tuple[Handout, str]]:
    """Those yet to be revealed come first."""
    rows = sorted(visible_handouts(state, viewer), key=lambda row: row.revealed)
    return ((row, f"{row.title} (again)" if row.revealed else row.title) for row in rows)


def players_at(state: TableState, viewer: Viewer) -> Iterator[tuple[Seat, str]]:
    return ((seat, seat.name) for seat in state.seats if not seat.is_director)


class HandoutForm(PictureForm):
    longest_side = pictures.LONGEST_HANDOUT_SIDE
    field_order = ["title", "text", "picture", "alt"]

    title = forms.CharField(max_length=100)
    text = WritingField(label="Words (optional)", rows=5, max_length=limits.NOTES)
    alt = forms.CharField(
        label="What the picture shows",
        max_length=300,
        required=False,
        help_text="Read out to anyone who cannot see it.",
    )


class AddHandoutForm(HandoutForm):
    heading = "A new handout"
    submits = (Submit("Keep it for later"), Submit("Reveal it now", "now", "on", style=""))
    more_fields = ("players",)
    more_label = "Only for chosen Players?"

    now = TickField()
    players = RowsField(players_at, label="Reveal it only to", required=False, missing=NOT_SEATED)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("players") and not self.cleaned_data.get("now"):
            self.add_error("players", "To keep it for later, untick them. Choose when you show it.")


@command(AddHandoutForm, director_only=True)
def add_handout(
    play: Play, *, picture: bytes | None, now: bool, players: list[Seat], **words: str
) -> None:
    handout = play.create(Handout(campaign=play.campaign, **words))
    if players:
        show_handout(play, handout=handout, players=players)
    elif now:
        reveal_handout(play, handout=handout)
    else:
        tell(play, handout, "prepares")
    if picture:  # Last, so that a refusal leaves no file behind.
        play.update(handout, picture=pictures.keep(play.campaign.pk, picture))


class EditHandoutForm(HandoutForm, EditForm):
    heading = "Edit the handout"

    handout = RowField(handouts_to_show, missing=GONE)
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
    if handout.is_out:
        warn_of_secret_names(play, _words(handout), before=before)
    if picture or remove:
        play.update(handout, picture=pictures.keep(play.campaign.pk, picture) if picture else "")
    if handout.is_out and handout.title != title:
        withdraw_title(play, title)
        # The new line must go too, if their having the handout is taken back.
        play.reset(handout, revealed_to=handout.revealed_to)
        announce(play, handout, to=None if handout.revealed else handout.revealed_to)
    elif play.changes:
        only_a_secret = _words(handout) == before and not (picture or remove)
        tell(play, handout, "changes", secret=only_a_secret)


class RevealHandoutForm(CommandForm):
    heading = "Reveal a handout"
    lede = "It appears on every screen at once, and the Players keep it under World."
    preface = "campaigns/scenes/handouts/or_new.html"
    submits = (Submit("Reveal"),)

    handout = RowField(handouts_to_show, missing=GONE, widget=Chips)

    def prepare(self) -> None:
        self.choose_only_one("handout")


@command(RevealHandoutForm, director_only=True)
def reveal_handout(play: Play, *, handout: Handout) -> None:
    if handout.showing:
        raise Stale("That handout is already showing.")
    again = handout.revealed
    if not again:
        warn_of_secret_names(play, _words(handout))
    for other in play.state.rows(Handout):
        play.update(other, showing=other is handout, showing_to=[])
    play.update(handout, revealed=True, revealed_to=[])
    if again:
        tell(play, handout, "brings back")
    else:
        announce(play, handout)


class ShowHandoutForm(CommandForm):
    heading = "Show a handout to chosen Players"
    lede = "The others, and the big screen, get no sign of it."
    submits = (Submit("Show it to them"),)

    handout = RowField(handouts_to_show, missing=GONE, widget=Chips)
    players = RowsField(players_at, label="To", missing=NOT_SEATED)

    def prepare(self) -> None:
        if chosen := self.chosen("handout"):
            self.narrow("handout", chosen)
        self.choose_only_one("handout")


@command(ShowHandoutForm, director_only=True)
def show_handout(play: Play, *, handout: Handout, players: list[Seat]) -> None:
    chosen = [seat.pk for seat in players]
    if handout.showing or set(chosen) <= set(handout.showing_to):
        raise Stale("That handout is already on their screens.")
    new = [pk for pk in chosen if not (handout.revealed or pk in handout.revealed_to)]
    if new:
        warn_of_secret_names(play, _words(handout))
    for other in play.state.rows(Handout):
        rest = _without(other.showing_to, chosen)
        play.update(other, showing_to=rest + chosen if other is handout else rest)
    play.update(handout, revealed_to=handout.revealed_to + new)
    if new:
        announce(play, handout, to=new)
    else:
        tell(play, handout, "brings back", secret=True)


class OneHandoutForm(CommandForm):
    heading = "This handout"

    handout = RowField(handouts_to_show, missing=GONE)


@command(OneHandoutForm, director_only=True)
def put_away_handout(play: Play, *, handout: Handout) -> None:
    """Take it off the screens. The Players keep it."""
    if not (handout.showing or handout.showing_to):
        raise Stale("That handout has already been put away.")
    tell(play, handout, "puts away", secret=not handout.showing)
    play.update(handout, showing=False, showing_to=[])


@command(OneHandoutForm, director_only=True)
def hide_handout(play: Play, *, handout: Handout) -> None:
    if not handout.is_out:
        raise Stale("That handout is already hidden.")
    _take_back(play, handout, "takes back")


class WithholdHandoutForm(OneHandoutForm):
    lede = "It leaves their screen, their handouts and their story. The others keep it."
    submits = (Submit("Take it back"),)

    players = RowsField(players_at, label="From", missing="That Player does not have it.")

    def prepare(self) -> None:
        handout = self.row("handout")
        self.heading = f"Take back {handout.title}"
        self.narrow("players", holders(self.state, handout))


@command(WithholdHandoutForm, director_only=True)
def withhold_handout(play: Play, *, handout: Handout, players: list[Seat]) -> None:
    keeping = [seat.pk for seat in holders(play.state, handout) if seat not in players]
    _take_back(play, handout, "takes back", keeping)


@command(OneHandoutForm, director_only=True)
def discard_handout(play: Play, *, handout: Handout) -> None:
    if handout.is_out:
        _take_back(play, handout, "discards")
    else:
        tell(play, handout, "discards")
    play.archive(handout)


def _words(handout: Handout) -> str:
    return "\n".join([handout.title, cut(handout.text), handout.alt])


def _without(seats: list[int], others: Sequence[int]) -> list[int]:
    return [pk for pk in seats if pk not in others]


def _take_back(play: Play, handout: Handout, verb: str, keeping: Sequence[int] = ()) -> None:
    was_public, losing = handout.revealed, _without(handout.revealed_to, keeping)
    looking = [pk for pk in keeping if handout.showing or pk in handout.showing_to]
    play.update(
        handout, showing=False, revealed=False, showing_to=looking, revealed_to=list(keeping)
    )
    withdraw_title(play, handout.title)
    line = Line(
        play.seat.name, f"{verb} a handout", asides=(f"{handout.title}.",), minor=True, chore=True
    )
    if not was_public:
        tell_only(play, line, losing)
        return
    play.log(line)
    if keeping:  # The line that they had was everyone's, and has just been withdrawn.
        announce(play, handout, to=keeping)
