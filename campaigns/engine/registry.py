"""Where the engine looks up what features have added, for the ruleset of one table."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

from campaigns.models import Campaign

Thing = TypeVar("Thing")
Arguments = ParamSpec("Arguments")

# What each module's decorators have offered, until a Feature lists the module. Each is a function
# that adds one thing for one ruleset.
OFFERS: dict[str, list[Callable[[str], None]]] = defaultdict(list)


class Registry(Generic[Thing]):
    """Things by name. Two rulesets may use one name, since no table has both."""

    def __init__(self) -> None:
        self._things: dict[str, dict[str, Thing]] = defaultdict(dict)

    def offer(self, name: str, thing: Thing, *, decorated: Callable[..., Any]) -> None:
        OFFERS[decorated.__module__].append(partial(self.add, name, thing))

    def add(self, name: str, thing: Thing, ruleset: str) -> None:
        if name in self._things[ruleset]:
            raise ValueError(f"The name {name} is already taken.")
        self._things[ruleset][name] = thing

    def at(self, campaign: Campaign) -> dict[str, Thing]:
        return self._things[campaign.ruleset]


class Hook(Generic[Arguments, Thing]):
    """A decorator, by which a floor calls the functions of floors that it may not import."""

    def __init__(self) -> None:
        self._functions: Registry[Callable[Arguments, Thing]] = Registry()

    def __call__(self, function: Callable[Arguments, Thing]) -> Callable[Arguments, Thing]:
        name = f"{function.__module__}.{function.__name__}"
        self._functions.offer(name, function, decorated=function)
        return function

    def run(
        self, campaign: Campaign, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> list[Thing]:
        return [function(*args, **kwargs) for function in self._functions.at(campaign).values()]


class OnePerRuleset(dict[str, Thing]):
    """Something that every ruleset supplies, in its Feature's `supplies`."""

    def at(self, campaign: Campaign) -> Thing:
        return self[campaign.ruleset]
