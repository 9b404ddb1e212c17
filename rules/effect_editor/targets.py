"""Whom a new row acts on until its author chooses: harm goes to foes, and help to friends."""

from rules.resolvers.effects import Holder, To, When, fields_for, triggers_for, verbs_for
from rules.resolvers.effects.d20.usable import Aim
from rules.resolvers.effects.terms import USES
from rules.resolvers.effects.verbs.base import Verb

# The aims of Three Phases are among these, under the same words.
_AT_FOES = {Aim.ENEMY, Aim.ALL_ENEMIES, Aim.ANYONE, Aim.EVERYONE}
_AT_FRIENDS = {Aim.ALLY, Aim.ALL_ALLIES, Aim.ANYONE, Aim.EVERYONE}


def usual_targets(holder: Holder) -> dict[str, dict[str, list[To | None]]]:
    """By "trigger verb" and then by aim: for a number above 0, and for one below.

    "any" stands for every aim that is not listed. None leaves it to the field's own default.
    """
    found = {}
    for when in triggers_for(holder):
        for verb in verbs_for(holder, when):
            by_aim = {
                aim.value: [_usual(holder, when, verb, aim, sign) for sign in (1, -1)]
                for aim in Aim
            }
            plain = by_aim[Aim.SELF]
            others = {aim: pair for aim, pair in by_aim.items() if pair != plain}
            if others or any(plain):
                found[f"{when} {verb.key}"] = {"any": plain, **others}
    return found


def _usual(holder: Holder, when: When, verb: type[Verb], aim: Aim, sign: int) -> To | None:
    if holder.is_a_burden or when is When.ON_MISHAP:
        return None
    if holder.is_an_attack or when is When.I_HIT:
        aim = Aim.ENEMY
    good = verb.helps * sign
    suits = (good <= 0 and aim in _AT_FOES) or (good >= 0 and aim in _AT_FRIENDS)
    wanted = [To.TARGETS] if suits else []
    if when not in USES:
        wanted += [To.ATTACKER, To.ZONE_ENEMIES] if good < 0 else [To.ALLY]
    offered = [
        to for each in fields_for(holder, when, verb) if each.name == "to" for to in each.options
    ]
    return next((to for to in wanted if to in offered), None)
