"""Adding, rewording, moving and removing a date. Only Directors read these steps."""

from typing import Any

from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.models import Dated, WorldDate
from campaigns.world.timeline.forms import AddDateForm, EditDateForm, MoveDateForm, RemoveDateForm
from campaigns.world.timeline.order import dates_of, free_position
from rules import limits
from rules.text import fold


def date_called(play: Play, words: str) -> WorldDate | None:
    return dates_of(play.campaign.pk).filter(key=fold(words)).first()


def new_date(play: Play, words: str, beside: WorldDate | None, *, before: bool) -> WorldDate:
    if dates_of(play.campaign.pk).count() >= limits.DATES:
        raise Refusal(f"A timeline holds {limits.DATES:,} dates. Remove one first.")
    position = free_position(play, beside, before=before)
    date = WorldDate(campaign=play.campaign, words=words, key=fold(words), position=position)
    return play.create(date)


def _must_be_free(play: Play, words: str, date: WorldDate | None = None) -> None:
    if (twin := date_called(play, words)) and twin != date:
        raise Refusal(f"“{twin.words}” is on the timeline already. Add a year, or another word.")


@command(AddDateForm, director_only=True)
def add_date(play: Play, *, words: str, before: bool, beside: WorldDate | None) -> None:
    _must_be_free(play, words)
    new_date(play, words, beside, before=before)
    log_prep(play, f"adds the date {words}")


@command(EditDateForm, director_only=True)
def edit_date(play: Play, *, date: WorldDate, edits: dict[str, Any]) -> None:
    if words := edits.get("words"):
        _must_be_free(play, words, date)
        if Dated.objects.filter(date=date, prepared=None).exists():
            warn_of_secret_names(play, words, before=date.words)
        log_prep(play, f"rewords the date {date.words} as {words}")
        play.update(date, words=words, key=fold(words))


@command(MoveDateForm, director_only=True)
def move_date(play: Play, *, date: WorldDate, before: bool, beside: WorldDate | None) -> None:
    if date == beside:
        raise Refusal("Choose another date for it to go beside.")
    position = free_position(play, beside, before=before)
    date.refresh_from_db()  # Making room may have moved it.
    play.update(date, position=position)
    log_prep(play, f"moves the date {date.words}")


@command(RemoveDateForm, director_only=True)
def remove_date(play: Play, *, date: WorldDate) -> None:
    for entry in Dated.objects.filter(date=date):
        play.archive(entry)
    play.archive(date)
    log_prep(play, f"removes the date {date.words}")
