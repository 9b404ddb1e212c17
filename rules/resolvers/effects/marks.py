"""Effects within typed JSON. They name entries by UUID, which a campaign's move keeps."""

from typing import Any

from pydantic import AfterValidator, GetPydanticSchema
from pydantic_core import core_schema

from rules.resolvers.effects.storage import EffectError, dump, load
from rules.resolvers.effects.verbs.base import Holder
from rules.typed_json import when_moved


def fitting(stored: object, *holders: Holder) -> object:
    """The rows, if they fit one of the holders."""
    for holder in holders:
        try:
            return load(stored, holder)
        except EffectError as error:
            fault = error
    raise ValueError(f"cannot be used ({fault})")


def rows_of(holder: Holder) -> GetPydanticSchema:
    """Marks a tuple of rows."""
    schema = core_schema.no_info_plain_validator_function(
        lambda stored: fitting(stored, holder),
        serialization=core_schema.plain_serializer_function_ser_schema(dump),
    )
    return GetPydanticSchema(lambda kind, handler: schema)


def effects_of(holder: Holder) -> AfterValidator:
    """Marks effects that stay as they are stored. A move checks them."""

    def check(stored: object, move: Any) -> object:
        fitting(stored, holder)
        return stored

    return when_moved(check)
