"""A column's value as JSON, and back. Backups, campaign files and Packs all go through here."""

import json
import math
from collections.abc import Callable
from datetime import datetime
from types import SimpleNamespace
from typing import Annotated, Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.utils import timezone
from pydantic import AfterValidator, StrictBool, StrictInt, StrictStr, confloat, conint, constr
from pydantic import ValidationError as TypeMismatch

from rules.resolvers.effects.fields import cached
from rules.typed_json import adapter

Convert = Callable[[Any], Any]

_PLAIN = (str, int, float, type(None))
# Our words for pydantic's kinds of error.
_PROBLEMS = {
    "missing": "is missing",
    **dict.fromkeys(("bool_type", "bool_parsing"), "is neither true nor false"),
    **dict.fromkeys(("int_type", "int_parsing", "int_parsing_size"), "is not a whole number"),
    **dict.fromkeys(("float_type", "finite_number"), "is not a number"),
    **dict.fromkeys(("list_type", "tuple_type", "named_tuple_type"), "is not a list"),
    **dict.fromkeys(("dict_type", "dataclass_type"), "is not an object"),
    **dict.fromkeys(
        ("extra_forbidden", "unexpected_keyword_argument"), "is unknown to this release"
    ),
    "enum": "is not one of {expected}",
    "too_short": "is too short",
    "too_long": "is too long",
    "greater_than_equal": "is out of range: the least is {ge}",
    "less_than_equal": "is out of range: the most is {le}",
    "string_type": "is not text in quotes",
    "string_too_long": "is longer than {max_length:,} characters",
    "string_unicode": "contains a broken character",
    "string_pattern_mismatch": "contains a null character",
    "value_error": "{error}",
}


class BadValue(ValueError):
    """`problem` reads on from the value's name, as in "is missing". `path` leads to the value."""

    def __init__(self, problem: str, path: str = "") -> None:
        self.problem, self.path = problem, path

    def within(self, name: str) -> "BadValue":
        self.path = f"{name[:40]}.{self.path}".rstrip(".")
        return self

    def __str__(self) -> str:
        return f"{self.path or 'it'} {self.problem}"


def encode(field: Any, value: Any, *, before_time: str = "T") -> Any:
    """Django's serializers are not used, because they round times to milliseconds."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, datetime):
        return value.isoformat(before_time)
    return field.value_to_string(SimpleNamespace(**{field.attname: value}))


@cached
def decoder(field: Any, *, limits: bool = True) -> Convert:
    """Reads the column's value from JSON, or raises BadValue.

    `limits` are its length, range and choices. SQLite enforces none, so a backup may break them.
    """
    read = reader(_type_of(field.target_field if field.is_relation else field, limits))
    choices = [value for value, _ in field.flatchoices] if limits else []

    def decode(raw: Any) -> Any:
        if raw is None:
            if not field.null:
                raise BadValue("is empty")
            return None
        value = read(raw)
        if choices and value not in choices and not (field.blank and value == ""):
            raise BadValue(f"is not one of {', '.join(map(str, choices))}")
        return value

    return decode


def for_database(field: Any, value: Any) -> Any:
    """The value as a plain INSERT takes it."""
    if value is not None and isinstance(field, models.JSONField):
        return json.dumps(value)
    if isinstance(value, _PLAIN):
        return value
    return field.get_db_prep_save(value, connections[DEFAULT_DB_ALIAS])


@cached
def reader(kind: Any) -> Convert:
    """Reads JSON as any type that pydantic knows, or raises BadValue."""
    validate = adapter(kind).validator.validate_python

    def read(raw: Any) -> Any:
        try:
            return validate(raw)
        except TypeMismatch as mismatch:
            raise in_plain_words(mismatch) from None

    return read


def in_plain_words(mismatch: TypeMismatch) -> BadValue:
    """The first thing that is wrong."""
    error = mismatch.errors()[0]
    details = error.get("ctx", {})
    if isinstance(cause := details.get("error"), BadValue):
        details = {"error": cause.problem}
    elif isinstance(cause, ValueError) and str(cause).endswith("."):
        # A resolver objects in a whole sentence.
        details = {"error": f"cannot be used ({cause})"}
    problem = _PROBLEMS.get(error["type"], "cannot be used").format(**details)
    return BadValue(problem, ".".join(str(step)[:40] for step in error["loc"]))


def _type_of(field: Any, limits: bool) -> Any:
    if isinstance(field, models.JSONField):
        return Any
    if isinstance(field, models.BooleanField):
        return StrictBool
    if isinstance(field, models.IntegerField):
        return _number_in_range(field) if limits and not field.choices else StrictInt
    if isinstance(field, models.FloatField):
        least, most = _bounds(field, -math.inf, math.inf) if limits else (None, None)
        return confloat(strict=True, allow_inf_nan=False, ge=least, le=most)
    if isinstance(field, models.CharField | models.TextField):
        no_null = r"^[^\x00]*$"
        fitting = constr(strict=True, max_length=field.max_length, pattern=no_null)
        return fitting if limits else StrictStr
    return Annotated[StrictStr, AfterValidator(lambda text: _from_text(field, text, limits))]


def _number_in_range(field: Any) -> Any:
    """The range that both databases can hold, narrowed by the field's own validators."""
    least, most = _bounds(field, *connection.ops.integer_field_ranges[field.get_internal_type()])
    return conint(strict=True, ge=least, le=most)


def _bounds(field: Any, least: Any, most: Any) -> tuple[Any, Any]:
    for validator in field.validators:
        if isinstance(validator, MinValueValidator):
            least = max(least, validator.limit_value)
        elif isinstance(validator, MaxValueValidator):
            most = min(most, validator.limit_value)
    return least, most


def _from_text(field: Any, text: str, limits: bool) -> Any:
    """Times, UUIDs and the like are written as text."""
    try:
        value = field.to_python(text)
    except ValidationError:
        raise ValueError("cannot be read") from None
    # In the years 1 and 9999, showing a time in another time zone could overflow.
    is_time = isinstance(value, datetime)
    if limits and is_time and (timezone.is_naive(value) or not 1 < value.year < 9999):
        raise ValueError("is not a usable time with its time zone")
    return value
