"""JSON columns as typed values. One type says what a column holds, and where its ids are.

Every whole number in such a type is a `Number` or an id, so that no id is missed when a campaign
moves to another install. The marks below do nothing in play: only a move passes a context.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

Value = TypeVar("Value")

# A whole number that is not an id. JSON is not exact beyond these bounds.
Number = Annotated[int, Field(strict=True, ge=-(2**53), le=2**53)]
# The key is stored only while it has a value.
UNLESS_BLANK = Field(exclude_if=lambda value: not value)
# None is stored as `{}`.
NONE_AS_EMPTY = GetPydanticSchema(
    lambda kind, schema_of: core_schema.no_info_before_validator_function(
        lambda stored: None if stored == {} else stored,
        schema_of(kind),
        serialization=core_schema.wrap_serializer_function_ser_schema(
            lambda value, dump: dump(value) or {}, schema=schema_of(kind)
        ),
    )
)


def when_moved(move: Callable[[Any, Any], Any]) -> AfterValidator:
    """`move` takes the value and a `Move`, and returns the new value or raises ValueError."""
    return AfterValidator(
        lambda value, info: info.context.apply(move, value) if info.context else value
    )


def id_of(label: str) -> AfterValidator:
    """Marks a `Number` as the id of a row of this model. 0 stands for none."""
    return when_moved(lambda old, move: move.id(label, old) if old else 0)


SeatId = Annotated[Number, id_of("campaigns.seat")]


# Each is built when it is first needed.
adapter: Callable[[Any], TypeAdapter] = cache(TypeAdapter)


def from_json(kind: type[Value], stored: Any) -> Value:
    value: Value = adapter(kind).validator.validate_python(stored)
    return value


def to_json(value: Any, kind: Any = None) -> Any:
    """`kind` is needed for a list or a dictionary, whose class does not say what it holds."""
    return adapter(kind or type(value)).serializer.to_python(value, mode="json")
