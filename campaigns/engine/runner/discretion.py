"""The one check of a Director's words for secret names, which no command has to ask for.

It goes by what the Players would get, lines and panels, so it need not know which box is for prep
and which for the table. That is dear, and is done only once a telling word has turned up.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass

from django import forms
from django.db import transaction

from campaigns.engine.kinds import STORED
from campaigns.engine.names import stem
from campaigns.engine.projection.cast import member_views
from campaigns.engine.projection.log import event_view
from campaigns.engine.projection.panels import panels
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.runner.fields import DiceField, is_ticked
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.recorder import put_back
from campaigns.engine.state import TableState
from campaigns.engine.true_names import SecretNames, giveaway, names_in_sight
from campaigns.models import Event, Seat
from characters.models import Character
from rules.text import fold

_SOMEBODY_ELSE = re.compile(r"\S+'s\b|\bof .*")


def typed_in(form: forms.BaseForm) -> str:
    """Without the boxes that were left as they opened."""
    sent = ((box.data, box.initial) for box in form if _is_a_box(box.field))
    texts = ((now.replace("\r\n", "\n"), was) for now, was in sent if isinstance(now, str))
    return "\n".join(now for now, was in texts if now and now != was)


def _is_a_box(field: forms.Field) -> bool:
    wordless = isinstance(field, forms.ChoiceField | forms.IntegerField | DiceField)
    return not (wordless or isinstance(field.widget, forms.HiddenInput | forms.Select))


def is_discreet(form: forms.BaseForm, seat: Seat) -> bool:
    """For a valid form that is no command, and whose every box is for the whole table.

    If not, the form gets the warning, and `campaigns/engine/anyway.html` offers a way past it.
    """
    if not seat.is_director or is_ticked(form.data.get("overrule")):
        return True
    if warning := giveaway(TableState(seat.campaign), typed_in(form)):
        form.add_error(None, warning)
        form.warned = True  # type: ignore[attr-defined]
    return not warning


def check_words(play: Play, event: Event, typed: str) -> None:
    """Warn of what was typed just now, and of prep that this Event brings out."""
    unveils = not play.redoable and _unveils(play, event)
    if not (typed or unveils) or not (secrets := SecretNames(play.state)):
        return
    # The command's own state lacks rows that it brought onto the table, such as prepared loot.
    state, characters = TableState(play.campaign), play.touched
    fresh = secrets.count_in(typed)
    stored = secrets.count_in(_stored(state, characters)) if unveils else {}
    if not (fresh or stored):
        return
    with _as_it_was(play) as earlier:
        known = [*names_in_sight(earlier), *_true_names_in_sight(play.state)]
        secrets = SecretNames(play.state, known)
        before = secrets.count_in(_on_screens(earlier, characters) if play.changes else "")
    after = secrets.count_in(_on_screens(state, characters) if play.changes else "")
    told = (after - before) + secrets.count_in(_in_the_story(state, event))
    slips = [word for word in told if word in fresh or (word in stored and word not in before)]
    if slips:
        play.warn(secrets.warning(slips))


def _unveils(play: Play, event: Event) -> bool:
    """Judged by what it changed, so that no command has to remember to say so."""
    kinds = STORED.at(play.campaign)
    return bool(event.facts) and any(
        change["after"].keys() & kinds[change["model"]].unveiling for change in event.changes or ()
    )


def _stored(state: TableState, characters: set[int]) -> str:
    """Whatever was written that the command could have brought out."""
    rows = state.rows_in_play(*state.owners(characters))
    texts = [row.look if isinstance(row, Character) else vars(row) for row in rows]
    return "\n".join(_strings(texts))


def _true_names_in_sight(state: TableState) -> Iterator[str]:
    """An NPC may show its own name, even a namesake's. But “Orsino's cook” names another."""
    names = {member: fold(stem(member.name)) for member in state.cast_names}
    secret = {name for member, name in names.items() if member.is_secret}
    for member, name in names.items():
        if not (member.is_secret or member.is_lead):
            yield name if name in secret else _SOMEBODY_ELSE.sub(" ", name)


@contextmanager
def _as_it_was(play: Play) -> Iterator[TableState]:
    with transaction.atomic():
        put_back(play.changes)
        yield TableState(play.campaign)
        transaction.set_rollback(True)


def _players(state: TableState) -> list[Viewer]:
    return [Viewer.of(seat) for seat in state.seats if not seat.is_director] or [AUDIENCE]


def _in_the_story(state: TableState, event: Event) -> str:
    views = {event_view(event, viewer) for viewer in _players(state)}
    return "\n".join(_strings([view.lines for view in views if view]))


def _on_screens(state: TableState, characters: set[int]) -> str:
    pages = [("table", 0), ("handouts", 0)]
    pages += [("sheet", each.pk) for each in state.owners(characters)]
    shown = {
        panel
        for viewer in _players(state)
        for page, subject in pages
        for panel in panels(state, viewer, page, subject)
    }
    # Of the cast's own page, only those whom the command may have changed.
    cast = list(dict.fromkeys([*state.at_hand, *state.owners(characters)]))
    tiles = {member_views(state, viewer, cast) for viewer in _players(state)}
    return "\n".join(_strings([*tiles, *(panel.view for panel in shown)]))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | frozenset):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, dict):
        yield from _strings(list(value.values()))
    elif is_dataclass(value):
        yield from _strings(vars(value))
