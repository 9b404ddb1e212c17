"""Telling Players a secret block, and taking that back."""

from dataclasses import dataclass, replace
from hashlib import sha256

from django import forms

from campaigns.engine.lines import Line, LineKind, SharedMark
from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.fields import Chips, IdField, RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.withdrawing import withdraw
from campaigns.models import Note, Revelation, Seat
from campaigns.models.journal import Audience
from campaigns.scenes.handouts.commands import NOT_SEATED, players_at
from campaigns.scenes.handouts.telling import tell_only
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.secrets import Body
from rules.secret_text import Secret, escaped, split

CHANGED = "That secret has been changed or removed. Look at the page again."


def block_key(secret: Secret) -> str:
    """By its words, so that a tap never reveals other words than those on the screen."""
    return sha256(secret.block.encode()).hexdigest()[:32]


class RevealSecretForm(CommandForm):
    heading = "Reveal a secret"
    submits = (Submit("Reveal"),)

    note = IdField()
    block = forms.CharField(widget=forms.HiddenInput, max_length=64)
    seat = RowField(players_at, label="To", blank="Everyone", missing=NOT_SEATED, widget=Chips)


@command(RevealSecretForm, director_only=True)
def reveal_secret(play: Play, *, note: int, block: str, seat: Seat | None) -> None:
    names = Names(play.state, play.viewer)
    page = names.pages.filter(pk=note).exclude(audience=Audience.PRIVATE).first()
    secrets = Body.of(page).secrets if page else ()
    text = next((each.block for each in secrets if block_key(each) == block), "")
    if not (page and text):
        raise Stale(CHANGED)
    told = set(Revelation.objects.filter(note=page, text=text).values_list("seat", flat=True))
    if told & {None, seat and seat.pk}:
        raise Stale("They already know that secret.")
    line = _line(play, page, Secret(0, text))
    warn_of_secret_names(play, line.quote)
    play.create(Revelation(note=page, seat=seat, text=text, sequence=play.sequence))
    if seat:
        tell_only(play, replace(line, who=seat.name), [seat.pk])
    else:
        play.log(line)


def _line(play: Play, page: Note, secret: Secret) -> Line:
    """It names the page only if every Player knows of it."""
    public = Names(play.state, AUDIENCE)
    known = public.subject(page.pk)
    what = f"learns a secret about {public.name(known)}" if known else "learns a secret"
    words = public.as_told(escaped(secret.words), page.mentions.all())
    return Line("The party", what, words, kind=LineKind.CLUE, mark=SharedMark.CLUE, markdown=True)


class HideSecretForm(CommandForm):
    heading = "Take back a secret"
    lede = "It leaves their page and their story."
    submits = (Submit("Take it back"),)

    revelation = IdField()


@command(HideSecretForm, director_only=True)
def hide_secret(play: Play, *, revelation: int) -> None:
    row = Revelation.objects.filter(pk=revelation, note__campaign=play.campaign.pk).first()
    if row is None:
        raise Stale("That secret has already been taken back.")
    play.archive(row)
    for event in play.campaign.events.filter(sequence=row.sequence):
        withdraw(play, event)
    line = Line(play.seat.name, "takes back a secret", minor=True, chore=True)
    if row.seat_id:
        tell_only(play, line, [row.seat_id])
    else:
        play.log(line)


@dataclass(frozen=True)
class SecretTools:
    """What stands at the foot of a secret block."""

    # Who has been told, each with the id by which a Director takes that back.
    told: tuple[tuple[str, int], ...]
    # For a Director, while someone is yet to be told: the block's key, and those Players.
    block: str = ""
    others: tuple[tuple[str, int], ...] = ()
    # For a Director: the page no longer has these words.
    outdated: bool = False


def secret_tools(
    names: Names, note: Note, text: str, told: list[Revelation]
) -> tuple[SecretTools | None, ...]:
    """One for each secret of the text, which is in its stored form."""
    directing = names.viewer.is_director and note.audience != Audience.PRIVATE
    if not (directing or told):
        return ()
    seats = {seat.pk: seat.name for seat in names.state.all_seats}
    seated = [(name, seat.pk) for seat, name in players_at(names.state, names.viewer)]
    present = {each.block for each in Body.of(note).secrets}

    def tools(secret: Secret) -> SecretTools:
        rows = [each for each in told if each.text == secret.block]
        knowing = {each.seat_id for each in rows}
        if not directing:
            return SecretTools((("everyone" if None in knowing else "you", 0),) if rows else ())
        who = tuple((seats[each.seat_id] if each.seat_id else "everyone", each.pk) for each in rows)
        if None in knowing or secret.block not in present or note.binned:
            return SecretTools(who, outdated=secret.block not in present)
        return SecretTools(who, block_key(secret), tuple(e for e in seated if e[1] not in knowing))

    return tuple(tools(each) if each.block else None for each in split(text)[1])
