"""What fits what: holder, then trigger, then verb, and those three settle every other field.

Only combinations with one obvious meaning are offered. Loading accepts exactly what is offered.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.resolvers.d20.gear import Distance
from rules.resolvers.effects.fields import Field, FieldKind, Option, cached, choice, declared, token
from rules.resolvers.effects.ifs import If
from rules.resolvers.effects.terms import (
    AREAS,
    ATTACKS,
    IN_MY_ZONE,
    MID_ATTACK,
    ON_ALLY,
    ON_ME,
    PASSIVE,
    RECOVERY,
    USES,
    Lasts,
    RollKind,
    To,
    When,
)
from rules.resolvers.effects.verbs.base import Holder, ModifierVerb, Verb
from rules.resolvers.effects.verbs.d20 import D20Holder

VERSION = 1

_ATTACK_IFS = ("roll", "reach", "damage_type")
_MY_ROLL_IFS = (*_ATTACK_IFS, "talent", "this_item", "die_at_least", "die_at_most", "applies")
_TRIGGER_IFS: Mapping[When, tuple[str, ...]] = {
    **dict.fromkeys(ON_ME | ON_ALLY, _ATTACK_IFS),
    **dict.fromkeys((When.DAMAGED, When.ALLY_DAMAGED), ("damage_type",)),
    **dict.fromkeys((When.ON_SUCCESS, When.ON_MISHAP), ("die_at_least", "die_at_most")),
    When.I_HIT: _MY_ROLL_IFS,
    When.AFTER_ROLL: (*_MY_ROLL_IFS, "ending"),
}


def triggers_for(holder: Holder) -> tuple[When, ...]:
    return tuple(when for when in When if when in holder.triggers)


@cached
def verbs_for(holder: Holder, when: When) -> tuple[type[Verb], ...]:
    fitting = (verb for verb in holder.verbs.values() if _targets(holder, when, verb))
    return tuple(sorted(fitting, key=lambda verb: verb.label))


@cached
def fields_for(holder: Holder, when: When, verb: type[Verb]) -> tuple[Field, ...]:
    """Every blank of such a row besides `when` and `do`, under its name in the JSON."""
    fields = [*declared(verb), *_ifs(holder, when, verb)]
    targets, durations = _targets(holder, when, verb), _durations(when, verb)
    if targets != (To.SELF,):
        fields.append(choice("To", targets, name="to", default=_default(targets, To.SELF)))
    if areas := tuple(token(each) for each in targets if each in AREAS):
        fields.append(choice("Within", Distance, name="within", asked_if=("to", areas)))
    if durations != (Lasts.INSTANT,):
        fields.append(choice("For", durations, name="for"))
    return tuple(fields)


def vocabulary(holder: Holder) -> dict[str, Any]:
    """All of the above as JSON for an editor. Verbs name their fields by index into `fields`."""
    index: dict[Field, int] = {}

    def offer(when: When, verb: type[Verb]) -> dict[str, Any]:
        fields = [index.setdefault(each, len(index)) for each in fields_for(holder, when, verb)]
        return {"value": verb.key, "label": verb.label, "fields": fields}

    offers = [
        {
            "value": token(when),
            "label": when.label,
            "do": [offer(when, verb) for verb in verbs_for(holder, when)],
        }
        for when in triggers_for(holder)
    ]
    return {"version": VERSION, "when": offers, "fields": [_described(each) for each in index]}


def _described(field: Field) -> dict[str, Any]:
    described: dict[str, Any] = {
        "name": field.name,
        "label": field.label,
        "kind": field.kind.value,
        "required": field.required,
        "choices": [list(each) for each in field.choices],
        "default": field.default and token(field.default),
        "asked_if": field.asked_if and [field.asked_if[0], [str(v) for v in field.asked_if[1]]],
    }
    if field.kind in (FieldKind.NUMBER, FieldKind.TEXT):
        described |= {"least": field.least, "most": field.most}
    return described


def _default(options: tuple[Option, ...], usual: Option) -> Option | None:
    if len(options) == 1:
        return options[0]
    return usual if usual in options else None


def _targets(holder: Holder, when: When, verb: type[Verb]) -> tuple[To, ...]:
    if when not in holder.triggers:
        return ()
    fitting = verb.targets_for(holder, when) & _present(when)
    return tuple(each for each in To if each in fitting)


def _present(when: When) -> set[To]:
    """Whom the table can point to at that moment."""
    if when in PASSIVE:
        return {To.SELF}
    present = {To.SELF, To.THIS_ITEM, *IN_MY_ZONE}
    if when in RECOVERY:
        return present | {To.COMPANIONS}
    if when is not When.AFTER_ROLL:  # Most rolls are made where no Distances are kept.
        present |= set(AREAS)
    if when in USES | {When.SAYS_SO, When.I_HIT}:
        present.add(To.TARGETS)
    if when in ON_ME | ON_ALLY | {When.DROPPED, When.ALLY_DROPPED}:
        present.add(To.ATTACKER)
    if when in ON_ALLY | {When.ALLY_DROPPED}:
        present.add(To.ALLY)
    return present


def _durations(when: When, verb: type[Verb]) -> tuple[Lasts, ...]:
    if when in PASSIVE | MID_ATTACK:
        return (Lasts.INSTANT,)
    in_a_fight = (Lasts.NEXT_TURN, Lasts.FIGHT)
    return tuple(each for each in verb.durations if when not in RECOVERY or each not in in_a_fight)


def _ifs(holder: Holder, when: When, verb: type[Verb]) -> list[Field]:
    has_item = holder in (D20Holder.ITEM, D20Holder.TWEAK)
    if issubclass(verb, ModifierVerb) and when not in MID_ATTACK:
        names, rolls = verb.ifs, verb.rolls
        has_item = has_item and when in PASSIVE  # What lasts is on a Character, not on the item.
    else:
        names = _TRIGGER_IFS.get(when, ())
        rolls = tuple(RollKind) if when is When.AFTER_ROLL else ATTACKS
    return [
        replace(
            field,
            name=f"if_{field.name}",
            required=False,
            options=rolls if field.name == "roll" else field.options,
            asked_if=field.asked_if if "roll" in names else None,
        )
        for field in declared(If)
        if field.name in names and (has_item or field.name != "this_item")
    ]
