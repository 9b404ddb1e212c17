"""One value from a file, checked against its column and made ready for the database."""

import json
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils import timezone

from campaigns.engine.portable import shapes
from campaigns.engine.portable.registry import SHAPES
from campaigns.engine.portable.shapes import Misfit, Mover, Shape


def reader_for(field: Any) -> Shape:
    """SQLite enforces no length, range or type, so they are all checked here."""
    shape, store = SHAPES[field.model].get(field.name) or _shape_of(field), _storer(field)
    choices = {value for value, _ in field.flatchoices} | ({""} if field.blank else set())
    has_choices, longest = bool(field.flatchoices), field.max_length

    def read(value: Any, mover: Mover) -> Any:
        if value is None:
            if not field.null:
                raise Misfit("is empty")
            return None
        value = shape(value, mover)
        if has_choices and value not in choices:
            raise Misfit("is not one of the values that this release knows")
        if longest and isinstance(value, str) and len(value) > longest:
            raise Misfit(f"is longer than {longest} characters")
        return store(value)

    return read


def default_of(field: Any) -> Any:
    """For a column that the file is too old to have, or that never travels."""
    value = timezone.now() if getattr(field, "auto_now_add", False) else field.get_default()
    if not (field.has_default() or field.null or (field.blank and value is not None)):
        raise Misfit("is missing")
    return None if value is None else _storer(field)(value)


def _storer(field: Any) -> Callable[[Any], Any]:
    if isinstance(field, models.JSONField):
        return json.dumps
    if isinstance(field, _AS_THEY_ARE):
        return lambda value: value
    database = connections[DEFAULT_DB_ALIAS]
    return lambda value: field.get_db_prep_save(value, database)


_TEXTS = (models.CharField, models.TextField)
_AS_THEY_ARE = (*_TEXTS, models.BooleanField, models.IntegerField, models.ForeignKey)


def _shape_of(field: Any) -> Shape:
    if field.is_relation:
        return _link(field.related_model)
    if isinstance(field, models.BooleanField):
        return shapes.flag
    if isinstance(field, models.IntegerField):
        return _within(field)
    return shapes.text if isinstance(field, _TEXTS) else _parsed(field)


def _link(target: type[models.Model]) -> Shape:
    def read(value: Any, mover: Mover) -> int:
        if shapes.number(value, mover) < 1:
            raise Misfit("names no row")
        return mover.id(target, value)

    return read


def _within(field: Any) -> Shape:
    ranges = connections[DEFAULT_DB_ALIAS].ops.integer_field_ranges
    least, most = ranges[field.get_internal_type()]

    def read(value: Any, mover: Mover) -> Any:
        if not least <= shapes.number(value, mover) <= most:
            raise Misfit("is out of range")
        return value

    return read


def _parsed(field: Any) -> Shape:
    """Times and the like are written as text."""

    def read(value: Any, mover: Mover) -> Any:
        try:
            parsed = field.to_python(shapes.text(value, mover))
        except ValidationError:
            raise Misfit("cannot be read") from None
        # At the calendar's ends, a reader's time zone would fall off it.
        if isinstance(field, models.DateTimeField) and not (
            timezone.is_aware(parsed) and 1 < parsed.year < 9999
        ):
            raise Misfit("is not a usable time with its time zone")
        return parsed

    return read
