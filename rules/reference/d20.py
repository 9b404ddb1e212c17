"""What the reference works out for Proscenium."""

from dataclasses import dataclass
from typing import Any

from rules.reference.terms import HouseRule, find
from rules.resolvers.d20 import Challenge, Prowess
from rules.resolvers.d20.stats import STARTING, Capacity
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import HouseRules
from rules.resolvers.wording import percent
from rules.rulesets import RulesetKey


@dataclass(frozen=True)
class Chance:
    percent: str
    complicated: bool


def context() -> dict[str, Any]:
    return {
        "gist": "roll one to three twenty-sided dice and keep the highest",
        "challenges": list(Challenge),
        "odds": {
            prowess: [_chance(Attempt(prowess, challenge)) for challenge in Challenge]
            for prowess in Prowess
        },
    }


def _chance(attempt: Attempt) -> Chance:
    return Chance(percent(attempt.odds), bool(attempt.complications(met=True)))


def departures(rules: HouseRules, *, starting_xp: int, unarmed_damage: int) -> list[HouseRule]:
    """Where a campaign differs from the reference's text."""
    found = {}
    if starting_xp != STARTING[Capacity.XP]:
        found["XP"] = f"A new Lead starts with {starting_xp} XP, before Species."
    if rules.drops_raise_minimum:
        steps = " → ".join(str(challenge.minimum) for challenge in Challenge)
        found["Rank drop"] = f"Each drop raises the number to reach instead: {steps}."
    if unarmed_damage != 1:
        found["Unarmed"] = f"An unarmed attack deals {unarmed_damage} Damage."
    if not rules.new_baggage_counts:
        found["Perish"] = "The Baggage from a Drop does not count in that Drop's roll."
    return [HouseRule(find(name, RulesetKey.D20), text) for name, text in found.items()]
