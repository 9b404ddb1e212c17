"""Refusals that several views share, in the words of the table's ruleset."""

from campaigns.engine.rulesets import ruleset_of
from campaigns.models import Campaign


def directors_only(campaign: Campaign) -> str:
    return f"Only a {ruleset_of(campaign).director} can do that."


def archived(campaign: Campaign) -> str:
    director = ruleset_of(campaign).director
    return f"This campaign is archived. A {director} can reopen it from its settings."
