"""Rows as JSON: `{"version": 1, "rows": [...]}`, each a flat object of the editor's fields."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

from rules.resolvers.effects.fields import Field, choice, declared, quoted
from rules.resolvers.effects.fits import VERSION, fields_for, triggers_for, verbs_for
from rules.resolvers.effects.ifs import If
from rules.resolvers.effects.rows import EffectRow
from rules.resolvers.effects.terms import Lasts, To, When
from rules.resolvers.effects.verbs.base import Holder, Verb

MOST_ROWS = 20
_UNSAID = (("to", To.SELF), ("for", Lasts.INSTANT))


class EffectError(ValueError):
    """Effects that cannot be used. `row` counts from 1 and `part` is a field's name."""

    def __init__(self, problem: str, *, row: int | None = None, part: str = "") -> None:
        self.problem, self.row, self.part = problem, row, part
        place = ", ".join(each for each in (row and f"Effect {row}", part and quoted(part)) if each)
        super().__init__(f"{place}: {problem}." if place else f"{problem}.")


def dump(rows: Iterable[EffectRow] = ()) -> dict[str, Any]:
    return {"version": VERSION, "rows": [dump_row(row) for row in rows]}


def dump_row(row: EffectRow) -> dict[str, Any]:
    values = {
        "when": row.when,
        **{f"if_{name}": value for name, value in vars(row.only_if).items()},
        "do": row.do.key,
        **vars(row.do),
        "to": row.to,
        "within": row.within,
        "for": row.lasts,
    }
    return {
        name: value.name.lower() if isinstance(value, Enum) else value
        for name, value in values.items()
        if value and (name, value) not in _UNSAID
    }


def load(data: object, holder: Holder) -> tuple[EffectRow, ...]:
    if not isinstance(data, dict) or data.keys() != {"version", "rows"}:
        raise EffectError("Effects must be an object with a “version” and “rows”, and no more")
    if type(data["version"]) is not int or data["version"] != VERSION:
        raise EffectError(
            f"These effects are of version {quoted(data['version'])}, and this app reads {VERSION}"
        )
    if not isinstance(data["rows"], list) or len(data["rows"]) > MOST_ROWS:
        raise EffectError(f"Effects must be a list of at most {MOST_ROWS} rows")
    return tuple(load_row(each, holder, number) for number, each in enumerate(data["rows"], 1))


def load_row(data: object, holder: Holder, number: int = 1) -> EffectRow:
    """Blanks (null, "" and false) count as left out, so a form's cleaned data loads as it is."""
    try:
        return _row(data, holder)
    except EffectError as error:
        raise EffectError(error.problem, row=number, part=error.part) from None


def _row(data: object, holder: Holder) -> EffectRow:
    if not isinstance(data, dict):
        raise EffectError("must be an object with a “when” and a “do”")
    given = {
        name: raw
        for name, raw in data.items()
        if raw not in (None, "") and raw is not False and (name, raw) not in _UNSAID
    }
    when = _trigger(given.pop("when", None), holder)
    verb = _verb(given.pop("do", None), holder, when)
    values = _values(given, fields_for(holder, when, verb), verb)
    if values.get("if_die_at_least", 0) > values.get("if_die_at_most", 20):
        raise EffectError("no die is both that high and that low", part="if_die_at_most")
    return EffectRow(
        when,
        verb(**{each.name: values[each.name] for each in declared(verb) if each.name in values}),
        If(**{name[3:]: value for name, value in values.items() if name.startswith("if_")}),
        values.get("to", To.SELF),
        values.get("within"),
        values.get("for", Lasts.INSTANT),
    )


def _trigger(raw: object, holder: Holder) -> When:
    offered = triggers_for(holder)
    if raw in tuple(When) and raw not in offered:
        choices = ", ".join(f"{when} ({when.label})" for when in offered)
        problem = f"{holder.label} cannot act “{When(str(raw)).label}”. The choices are {choices}"
        raise EffectError(problem, part="when")
    when: When = _value(choice("When", offered, name="when"), raw)
    return when


def _verb(raw: object, holder: Holder, when: When) -> type[Verb]:
    verb = holder.verbs.get(raw) if isinstance(raw, str) else None
    offered = verbs_for(holder, when)
    if verb and verb in offered:
        return verb
    if verb and holder not in verb.holders:
        raise EffectError(f"{holder.label} can never “{verb.label}”", part="do")
    problem = "needs a value" if raw is None else f"{quoted(raw)} does not fit “{when.label}”"
    choices = ", ".join(each.key for each in offered)
    raise EffectError(f"{problem}. The choices are {choices}", part="do")


def _values(
    given: Mapping[str, Any], fields: tuple[Field, ...], verb: type[Verb]
) -> dict[str, Any]:
    asked = {
        field.name: field
        for field in fields
        if not field.asked_if or given.get(field.asked_if[0], "") in field.asked_if[1]
    }
    values = {name: _value(field, given.get(name)) for name, field in asked.items()}
    for name in given:
        if name not in asked:
            raise EffectError(f"has no place in this “{verb.label}” row", part=name)
    return {name: value for name, value in values.items() if value is not None}


def _value(field: Field, raw: object) -> Any:
    if raw is None:
        if field.required and field.default is None:
            choices = ", ".join(value for value, _ in field.choices)
            hint = f". The choices are {choices}" if choices else ""
            raise EffectError(f"needs a value{hint}", part=field.name)
        return field.default
    try:
        return field.parse(raw)
    except ValueError as error:
        raise EffectError(str(error), part=field.name) from None
