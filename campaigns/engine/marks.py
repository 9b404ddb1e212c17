"""The types of ids, pictures and Source keys, which change when a campaign moves."""

import re
from functools import cache
from typing import Annotated, Any, TypeVar

from django.apps import apps
from pydantic import Strict

from rules.typed_json import Number, id_of, when_moved

Value = TypeVar("Value")

_SOURCE_KEY = re.compile(r"([a-z][a-z0-9_]*):(-?[0-9]{1,15})(?=$|[#:])")
_PICTURE = re.compile(r"[0-9a-f]{32}\.webp")


def is_picture_name(name: str) -> bool:
    return bool(_PICTURE.fullmatch(name))


def _move_picture(name: str, move: Any) -> str:
    if name and not is_picture_name(name):
        raise ValueError("is not a picture's name")
    return move.mover.picture(name) if name else ""


@cache
def _key_prefixes() -> dict[str, str | None]:
    """The model that each Source key prefix names, or None if a name follows it and not an id."""
    owners = (apps.get_app_config(label) for label in ("rules", "characters", "campaigns"))
    models = [each._meta for app in owners for each in app.get_models()]
    labels = {str(each.model_name): each.label_lower for each in models}
    return {**labels, "temper": labels["tweak"], "attack": None, "weakness": None, "innate": None}


def _move_source_key(key: str, move: Any) -> str:
    if not (found := _SOURCE_KEY.match(key)):
        return key
    if found[1] not in _key_prefixes():
        raise ValueError(f"starts with “{found[1][:40]}”, which names no kind of row")
    if label := _key_prefixes()[found[1]]:
        return f"{found[1]}:{move.id(label, int(found[2]))}{key[found.end() :]}"
    return key


MemberId = Annotated[Number, id_of("campaigns.castmember")]
SeatId = Annotated[Number, id_of("campaigns.seat")]
CardId = Annotated[Number, id_of("campaigns.card")]
# JSON writes an object's keys as text, so an id that is one is read from text.
AS_KEY = Strict(False)
ByMember = dict[Annotated[MemberId, AS_KEY], Value]
# The bare name of a file among the campaign's pictures, or blank.
Picture = Annotated[str, when_moved(_move_picture)]
# A Source's key, such as `skill:12`, with any `#row` or `:box` after it.
SourceKey = Annotated[str, when_moved(_move_source_key)]
