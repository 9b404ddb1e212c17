"""Effects that fit their holder, yet can never do anything as the entry is written.

They harm nothing, so a pack file may hold them. Only an author who writes a new one is refused.
"""

from rules.checks.problem import Fault
from rules.models import EffectEntry, Part
from rules.rulesets import from_each

_REASONS = from_each("rules.checks.{key}", "idle_reasons")


def idle_faults(entry: object) -> list[Fault]:
    """Call it only for an entry or a part that passes every other check."""
    if not isinstance(entry, EffectEntry | Part):
        return []
    return [
        (field, f"Effect {number} would do nothing: {reason}.")
        for number, row in enumerate(entry.rows, 1)
        for field, reason in _REASONS[entry.RULESET](entry, row)
    ]
