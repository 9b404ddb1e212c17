"""Giving a Scene or a page its date, and taking it off again."""

from collections.abc import Sequence
from typing import Any

from campaigns.engine.runner.discretion import warn_of_secret_names
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.models import Dated, PreparedScene, Scene, WorldDate
from campaigns.scenes.prep.scenes import when_started
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.picking import subjects_of
from campaigns.world.relations.ends import must_not_be_private
from campaigns.world.timeline.dates import date_called, new_date
from campaigns.world.timeline.forms import DatePageForm, DatePreparedForm, DateSceneForm
from campaigns.world.timeline.reading import entries_for, entries_of
from rules import limits


@command(DateSceneForm, director_only=True)
def date_scene(play: Play, *, scene: Scene, **when: Any) -> None:
    _date(play, scene.title, Dated(scene=scene), [*Dated.objects.filter(scene=scene)], **when)


@command(DatePreparedForm, director_only=True)
def date_prepared_scene(play: Play, *, prepared: PreparedScene, **when: Any) -> None:
    old = [*Dated.objects.filter(prepared=prepared)]
    _date(play, prepared.title, Dated(prepared=prepared), old, **when)


@command(DatePageForm, director_only=True)
def date_page(play: Play, *, page: Subject, **when: Any) -> None:
    must_not_be_private(page)
    names = Names(play.state, play.viewer)
    note_id, member_id = subjects_of(names, page)
    entry = Dated(note_id=note_id, member_id=member_id)
    _date(play, names.name(page), entry, entries_of(names, page), **when)


def _date(
    play: Play,
    name: str,
    entry: Dated,
    old: Sequence[Dated],
    *,
    words: str,
    before: bool,
    beside: WorldDate | None,
) -> None:
    """Put `entry` in the place of the `old`. With no words, just take those off."""
    if not (words or old):
        raise Refusal(f"Type a date for {name}.")
    date = date_called(play, words) if words else None
    if date and (beside or before):
        raise Refusal(f"“{date.words}” already has its place. Move it on the timeline.")
    if date and [each.date_id for each in old] == [date.pk]:
        return
    for each in old:
        play.archive(each)
    if not words:
        log_prep(play, f"takes the date off {name}")
        return
    entry.date = date or new_date(play, words, beside, before=before)
    if entries_for(play.viewer).filter(date=entry.date).count() >= limits.ON_A_DATE:
        raise Refusal(f"A date holds {limits.ON_A_DATE} Scenes and pages. Add another beside it.")
    # Even for a secret page, since sharing that is no command and could not warn.
    if not entry.prepared_id:
        warn_of_secret_names(play, entry.date.words)
    play.create(entry)
    if date:  # So that no earlier wording, which was never checked, can come back under it.
        play.reset(date, words=date.words)
    log_prep(play, f"dates {name}: {entry.date.words}")


@when_started
def _keep_the_date(play: Play, prepared: PreparedScene, scene: Scene) -> None:
    for entry in Dated.objects.filter(prepared=prepared).select_related("date"):
        warn_of_secret_names(play, entry.date.words)
        play.update(entry, prepared=None, scene=scene)
