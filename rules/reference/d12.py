"""What the reference works out for Three Phases."""

from typing import Any

from rules.reference.terms import HouseRule, find
from rules.resolvers.d12.tasks import odds
from rules.resolvers.d12.terms import HARM_LIMIT, UNARMED_PRESENCE, Difficulty
from rules.resolvers.wording import percent
from rules.rulesets import RulesetKey

_READINGS = {"1d12": (False, False), "2d12, higher": (True, False), "2d12, added*": (True, True)}


def context() -> dict[str, Any]:
    return {
        "gist": "roll a twelve-sided die",
        "targets": list(Difficulty),
        "odds": {
            dice: [percent(odds(target, *reading)) for target in Difficulty]
            for dice, reading in _READINGS.items()
        },
    }


def departures(*, add: bool, unarmed_presence: int, harm_limit: int) -> list[HouseRule]:
    """Where a campaign differs from the reference's text."""
    found = {}
    if unarmed_presence != UNARMED_PRESENCE:
        found["Weapon"] = f"With no weapon, count {unarmed_presence}."
    if harm_limit != HARM_LIMIT:
        found["Harm"] = f"A Player's character is Out at {harm_limit} Harm."
    if add:
        found["Tension"] = "With help, add the two dice together."
    return [HouseRule(find(name, RulesetKey.D12), text) for name, text in found.items()]
