import json
from datetime import UTC, datetime
from uuid import UUID

import pytest

from campaigns.models import Event, Seat
from characters.models import Character
from rules.codec import BadValue, decoder, encode
from rules.models import Pack
from rules.models.d20 import Equipment, Species


def column(model, name):
    return model._meta.get_field(name)


NAME, DAMAGE = column(Character, "name"), column(Character, "damage")
TIME, HANDS = column(Event, "created_at"), column(Equipment, "hands")
WRONG_TYPE = [
    (NAME, 7, "is not text"),
    (NAME, None, "is empty"),
    (DAMAGE, "2", "is not a whole number"),
    (DAMAGE, True, "is not a whole number"),
    (HANDS, 1.0, "is not a whole number"),
    (column(Seat, "campaign"), "1", "is not a whole number"),
    (column(Seat, "removed"), 1, "neither true nor false"),
    (TIME, 1_700_000_000, "is not text"),
    (TIME, "2026-02-30T10:00+00:00", "cannot be read"),
    (column(Pack, "uuid"), "nine", "cannot be read"),
]
OVER_A_LIMIT = [
    (NAME, "é" * 61, "longer than 60"),
    (NAME, "a\0b", "null character"),
    (NAME, "\ud800", "broken character"),
    (DAMAGE, -1, "the least is 0"),
    (DAMAGE, 2**15, "the most is 32767"),
    (column(Species, "hp_shift"), 1000, "the most is"),
    (HANDS, -1, "not one of 0, 1, 2"),
    (column(Pack, "ruleset"), "", "not one of d20, d12"),
    (TIME, "2026-01-01T10:00", "usable time"),
    (TIME, "9999-12-31T23:00+00:00", "usable time"),
]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (NAME, " 검술\r\n" + "😀" * 55),
        (DAMAGE, 2**15 - 1),
        (HANDS, 0),
        (column(Seat, "removed"), False),
        (column(Seat, "sealed_at"), None),
        (TIME, datetime(2026, 1, 2, 3, 4, 5, 678901, UTC)),
        (column(Pack, "uuid"), UUID(int=7)),
    ],
)
@pytest.mark.parametrize("before_time", "T ")
def test_a_value_comes_back_from_json_as_it_was(field, value, before_time):
    written = json.dumps(encode(field, value, before_time=before_time))
    back = decoder(field)(json.loads(written))
    assert (back, type(back)) == (value, type(value))


@pytest.mark.parametrize(("field", "raw", "problem"), WRONG_TYPE)
@pytest.mark.parametrize("limits", [True, False])
def test_a_value_of_the_wrong_type_is_refused(field, raw, problem, limits):
    with pytest.raises(BadValue, match=problem):
        decoder(field, limits=limits)(raw)


@pytest.mark.parametrize(("field", "raw", "problem"), OVER_A_LIMIT, ids=ascii)
def test_a_value_over_a_limit_is_refused_unless_limits_are_off(field, raw, problem):
    with pytest.raises(BadValue, match=problem):
        decoder(field)(raw)
    assert decoder(field, limits=False)(raw) == field.to_python(raw)
