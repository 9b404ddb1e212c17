"""A row, read back in English."""

from collections.abc import Mapping

from rules.resolvers.effects.ifs import If
from rules.resolvers.effects.rows import EffectRow
from rules.resolvers.effects.terms import MID_ATTACK, Ending, Lasts, When
from rules.resolvers.effects.verbs.base import ModifierVerb
from rules.resolvers.effects.words import Words, roll_phrase


def sentence(row: EffectRow, names: Mapping[str, str] | None = None) -> str:
    """`names` gives the name for each UUID that the row refers to."""
    mid_attack = row.when in MID_ATTACK
    ifs_belong_to_verb = isinstance(row.do, ModifierVerb) and not mid_attack
    text = row.do.phrase(Words(row.to, row.within, row.only_if, row.lasts, mid_attack, names or {}))
    if row.lasts not in (Lasts.INSTANT, Lasts.NEXT_ROLL):
        text += f" {row.lasts.label[0].lower()}{row.lasts.label[1:]}"
    if row.when is not When.ALWAYS:
        text = f"{_trigger(row.when, If() if ifs_belong_to_verb else row.only_if)}, {text}"
    return text if text.endswith((".”", "!”", "?”")) else f"{text}."


def _trigger(when: When, only_if: If) -> str:
    match when:
        case When.AFTER_ROLL:
            text = f"After I make {_a(roll_phrase(only_if, 'roll'))}"
        case When.I_HIT:
            text = f"When I land {_a(roll_phrase(only_if, 'attack'))}"
        case When.DAMAGED | When.ALLY_DAMAGED if only_if.damage_type:
            text = when.label.replace("Damage", f"{only_if.damage_type.label} Damage")
        case _:
            text = when.label.replace("an attack", _a(roll_phrase(only_if, "attack")))
    results = " and ".join(_results(only_if))
    return f"{text}, if {results}" if results else text


def _results(only_if: If) -> list[str]:
    least, most = only_if.die_at_least, only_if.die_at_most
    results = []
    if only_if.ending:
        results.append("it succeeds" if only_if.ending is Ending.SUCCESS else "it is a Mishap")
    if least and most:
        results.append(f"the kept die is {least if least == most else f'{least} to {most}'}")
    elif least or most:
        results.append(f"the kept die is {least or most} or {'more' if least else 'less'}")
    return results


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aA" else f"a {noun}"
