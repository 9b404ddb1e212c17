"""Errors in effects, reworded for someone who sees dropdowns and not a file."""

from rules.resolvers.effects import EffectError, Holder, fields_for, triggers_for, verbs_for


def explain(error: EffectError, row: object, holder: Holder) -> str:
    """Name the field by its label, and leave out the choices, which the dropdown shows."""
    problem = error.problem.partition(". The choices are")[0]
    label = _labels(row, holder).get(error.part, error.part)
    return f"“{label}”: {problem}." if label else f"{problem}."


def _labels(row: object, holder: Holder) -> dict[str, str]:
    labels = {"when": "When", "do": "Do"}
    if isinstance(row, dict):
        for when in (each for each in triggers_for(holder) if each == row.get("when")):
            for verb in (each for each in verbs_for(holder, when) if each.key == row.get("do")):
                labels |= {field.name: field.label for field in fields_for(holder, when, verb)}
    return labels
