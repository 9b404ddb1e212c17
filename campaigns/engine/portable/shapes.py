"""Shapes say where the ids are inside a JSON value or a string.

A shape checks a value and returns it with its ids renumbered. No number passes unless a shape says
whether it is an id, so a new one that nobody has declared is an error and never a wrong row.
"""

import dataclasses
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Protocol, get_type_hints

from django.apps import apps
from django.db.models import Model

from characters.models.d20 import Tweak
from rules.resolvers.effects import Holder, load


class Misfit(ValueError):
    """A value that is not of its shape. `path` leads to it."""

    def __init__(self, problem: str) -> None:
        self.problem, self.path = problem, ""

    def within(self, name: str) -> "Misfit":
        self.path = f"{name[:40]}.{self.path}".rstrip(".")
        return self

    def __str__(self) -> str:
        return f"{self.path or 'it'} {self.problem}"


class Mover(Protocol):
    """One direction of a move."""

    ruleset: str
    # The row that the value is in, by column.
    row: Mapping[str, Any]

    def id(self, model: type[Model], old: int) -> int: ...

    def picture(self, name: str) -> str: ...

    def text(self, text: str) -> str:
        """Words that hold no id."""


Shape = Callable[[Any, Mover], Any]

_LARGEST = 2**53
_DIGITS = re.compile(r"-?[0-9]{1,15}")
_SOURCE_KEY = re.compile(r"([a-z][a-z0-9_]*):(-?[0-9]{1,15})(?=$|[#:])")
_PICTURE = re.compile(r"[0-9a-f]{32}\.webp")


def _a(kind: type, value: Any, called: str) -> Any:
    if type(value) is not kind:
        raise Misfit(f"is not {called}")
    return value


def text(value: Any, mover: Mover) -> str:
    return mover.text(_a(str, value, "text"))


def flag(value: Any, mover: Mover) -> Any:
    return _a(bool, value, "true or false")


def number(value: Any, mover: Mover) -> Any:
    """One that is not an id."""
    if abs(_a(int, value, "a whole number")) > _LARGEST:
        raise Misfit("is too large")
    return value


def words(value: Any, mover: Mover) -> Any:
    """Any JSON with no number in it. This alone needs no declaring."""
    if isinstance(value, str):
        return mover.text(value)
    if isinstance(value, list):
        return [words(each, mover) for each in value]
    if isinstance(value, dict):
        return _any_fields(value, mover)
    if value is None or isinstance(value, bool):
        return value
    raise Misfit("is a number that no shape declares")


def maybe(shape: Shape) -> Shape:
    return lambda value, mover: None if value is None else shape(value, mover)


def id_of(model: type[Model]) -> Shape:
    """0 stands for none."""
    return lambda value, mover: number(value, mover) and mover.id(model, value)


def as_text(shape: Shape) -> Shape:
    """A number written in a string, as JSON's keys must be."""

    def move(value: Any, mover: Mover) -> str:
        if not _DIGITS.fullmatch(_a(str, value, "text")):
            raise Misfit("is not a number written as text")
        return str(shape(int(value), mover))

    return move


def list_of(shape: Shape, *, least: int = 0) -> Shape:
    def move(value: Any, mover: Mover) -> list[Any]:
        if len(_a(list, value, "a list")) < least:
            raise Misfit("is too short")
        return [shape(each, mover) for each in value]

    return move


def in_order(*shapes: Shape) -> Shape:
    def move(value: Any, mover: Mover) -> list[Any]:
        if len(_a(list, value, "a list")) != len(shapes):
            raise Misfit(f"is not a list of {len(shapes)}")
        return [shape(each, mover) for shape, each in zip(shapes, value, strict=True)]

    return move


def keyed(key: Shape, shape: Shape) -> Shape:
    def move(value: Any, mover: Mover) -> dict[str, Any]:
        pairs = sorted(_a(dict, value, "an object").items())
        return {key(name, mover): shape(each, mover) for name, each in pairs}

    return move


def fields(**shapes: Shape) -> Shape:
    """An object. Any field that is not named here may hold only `words`."""

    def move(value: Any, mover: Mover) -> dict[str, Any]:
        moved = {}
        # Sorted, so that both databases meet the ids in one order.
        for name in sorted(_a(dict, value, "an object")):
            try:
                moved[mover.text(name)] = shapes.get(name, words)(value[name], mover)
            except Misfit as misfit:
                raise misfit.within(name) from None
        return moved

    return move


_any_fields = fields()
_PLAIN: dict[Any, Shape] = {str: text, bool: flag, tuple[str, ...]: list_of(text)}


def instance_of(kind: type, /, **shapes: Shape) -> Shape:
    """A dataclass, as `asdict` gives it. Its text and flags need no naming."""
    hints = get_type_hints(kind)
    move_fields = fields(**{n: _PLAIN[h] for n, h in hints.items() if h in _PLAIN} | shapes)
    needed = {
        each.name
        for each in dataclasses.fields(kind)
        if each.default is dataclasses.MISSING and each.default_factory is dataclasses.MISSING
    }

    def move(value: Any, mover: Mover) -> Any:
        moved = move_fields(value, mover)
        if unknown := moved.keys() - hints.keys():
            raise Misfit("is unknown to this release").within(min(unknown))
        if missing := needed - moved.keys():
            raise Misfit("is missing").within(min(missing))
        return moved

    return move


def effects(*holders: Holder) -> Shape:
    """Rows that fit one of the holders. They name entries by UUID, which a move keeps."""

    def move(value: Any, mover: Mover) -> Any:
        for holder in holders:
            try:
                load(value, holder)
            except ValueError as error:
                fault = error
            else:
                return value
        raise Misfit(f"cannot be used ({fault})")

    return move


def picture(value: Any, mover: Mover) -> str:
    """The bare name of a file among the campaign's pictures, or blank."""
    if _a(str, value, "text") and not is_picture_name(value):
        raise Misfit("is not a picture's name")
    return mover.picture(value) if value else ""


def is_picture_name(name: str) -> bool:
    return bool(_PICTURE.fullmatch(name))


@cache
def _key_prefixes() -> dict[str, type[Model] | None]:
    """None for a prefix that a name follows, which may look like a number."""
    owners = (apps.get_app_config(label) for label in ("rules", "characters", "campaigns"))
    models = {str(each._meta.model_name): each for app in owners for each in app.get_models()}
    return {**models, "temper": Tweak, "attack": None, "weakness": None, "innate": None}


def source_key(value: Any, mover: Mover) -> Any:
    """A Source's key, such as `skill:12`, with any `#row` or `:box` after it."""
    if not (found := _SOURCE_KEY.match(_a(str, value, "text"))):
        return value
    if found[1] not in _key_prefixes():
        raise Misfit(f"starts with “{found[1][:40]}”, which names no kind of row")
    if model := _key_prefixes()[found[1]]:
        return f"{found[1]}:{mover.id(model, int(found[2]))}{value[found.end() :]}"
    return value
