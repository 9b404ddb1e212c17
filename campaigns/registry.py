"""Keeping what a ruleset's package defines to that ruleset's tables."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from campaigns.models import Campaign
from rules.rulesets import RulesetKey

Thing = TypeVar("Thing")


def home_of(function: Callable[..., Any]) -> str:
    """The key of the ruleset whose package defines this, or nothing if every table has it."""
    _, package, *_ = *function.__module__.split("."), ""
    return package if package in RulesetKey.values else ""


class Registry(Generic[Thing]):
    """Things by name. Two rulesets may use one name, since no table has both."""

    def __init__(self) -> None:
        self._things: dict[str, dict[str, Thing]] = {key: {} for key in RulesetKey.values}

    def add(self, name: str, thing: Thing, *, defined_by: Callable[..., Any]) -> None:
        home = home_of(defined_by)
        for key in [home] if home else RulesetKey.values:
            if name in self._things[key]:
                raise ValueError(f"The name {name} is already taken.")
            self._things[key][name] = thing

    def at(self, campaign: Campaign) -> dict[str, Thing]:
        return self._things[campaign.ruleset]
