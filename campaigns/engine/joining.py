"""How a feature joins the engine: through the `FEATURE` in its room's `feature.py`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.urls import URLPattern, URLResolver, include, path

from campaigns.engine.kinds import Stored, check_all_declared, declare
from campaigns.engine.registry import OFFERS, OnePerRuleset
from rules.rulesets import RulesetKey

Pages = Sequence[URLPattern | URLResolver]

EVERY_RULESET = tuple(RulesetKey)


@dataclass(frozen=True, kw_only=True)
class Feature:
    # The feature exists only at tables that play one of these.
    rulesets: Sequence[RulesetKey]
    # The models that it keeps.
    stored: Sequence[Stored] = ()
    # The modules that define its commands, panels, cards and hooks.
    modules: Sequence[str] = ()
    # Under `/tables/<id>/`.
    pages: Pages = ()
    # From the site's root, whatever the ruleset.
    site_pages: Pages = ()
    # Each `OnePerRuleset` that it fills, with the value.
    supplies: Sequence[tuple[OnePerRuleset, Any]] = ()

    def urls(self) -> Pages:
        """`access.in_own_seat` takes `rulesets`, and answers 404 at any other table."""
        at_a_table = include(list(self.pages))
        return [
            *self.site_pages,
            path("tables/<int:table_id>/", at_a_table, {"rulesets": self.rulesets}),
        ]


def join(features: Iterable[Feature]) -> None:
    for feature in features:
        for kind in feature.stored:
            declare(kind, feature.rulesets)
        for module in feature.modules:
            import_module(module)
            for add in OFFERS.pop(module, ()):
                for ruleset in feature.rulesets:
                    add(ruleset)
        for slot, thing in feature.supplies:
            slot.update(dict.fromkeys(feature.rulesets, thing))
    if OFFERS:
        raise ImproperlyConfigured(f"No Feature lists {', '.join(OFFERS)} among its modules.")
    check_all_declared()
