"""Filling in any command's dialog so that it goes through, by trying what it offers."""

import json
from contextlib import contextmanager, suppress
from itertools import islice, product

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.run import run
from campaigns.engine.state import TableState

MOST_TRIES = 150


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def filled_in(command, seat, known):
    """As many of its fields as it will take at once, or None if it has no use just now.

    `known` has values for the fields that name something without offering a choice, under
    `field` or `command.field`.
    """

    def goes_through(values):
        with rolled_back(), suppress(Refusal):
            return run(command, seat, QueryDict(urlencode({"overrule": "on"} | values, doseq=True)))
        return None

    for values, extras in islice(_fillings(command, seat, known), MOST_TRIES):
        if goes_through(values):
            for name, value in extras.items():
                values |= {name: value} if goes_through(values | {name: value}) else {}
            return values
    return None


def _fillings(command, seat, known):
    """The least that each dialog needs, then that with each optional field, and those fields."""
    for form in _dialogs(command, seat, known):
        least = {field.name: _drawn(field) for field in form}
        blank = {field.name: _guess(field.field) for field in form if not least[field.name]}
        least |= {name: value for name, value in blank.items() if form.fields[name].required}
        least |= {submit.name: submit.value for submit in form.submits[:1] if submit.name}
        extras = {name: value for name, value in blank.items() if value and not least[name]}
        yield least, extras
        yield from ((least | {name: value}, extras) for name, value in extras.items())


def _dialogs(command, seat, known):
    state, viewer = TableState.snapshot(seat.campaign_id), Viewer.of(seat)
    options = {}
    for name, field in command.form.base_fields.items():
        if values := known.get(f"{command.name}.{name}") or known.get(name):
            options[name] = values
        elif isinstance(field, RowField) and field.required:
            options[name] = [row.pk for row, _ in field.among(state, viewer)]
    for values in product(*options.values()):
        opened_with = dict(zip(options, map(str, values), strict=True))
        with suppress(Refusal):
            form = command.form(state, viewer, initial=opened_with)
            form.draw()
            yield form


def _drawn(field):
    value = field.value()
    if isinstance(value, dict):
        return json.dumps(value)
    return "" if value is None or value is False else value


def _guess(field):
    if isinstance(field, forms.ChoiceField):
        return next((value for value, _ in field.choices if value), "")
    guesses = {forms.BooleanField: "on", forms.IntegerField: 1, forms.CharField: "Word"}
    return next((value for kind, value in guesses.items() if isinstance(field, kind)), "")
